"""What Atlantis needs of the service beyond its state: the ledger of awards."""

from timaeus_service.atlantis.custody import CUSTODY
from timaeus_service.atlantis.ledger import add_praise
from timaeus_service.sitting import Hosted

HOSTED = Hosted(CUSTODY, add_praise)
