"""What Atlantis needs of the service beyond its state: the ledger of awards."""

from timaeus_rules.atlantis.game import ATLANTIS
from timaeus_service.atlantis.ledger import add_praise
from timaeus_service.sitting import Hosted

HOSTED = Hosted(ATLANTIS, add_praise)
