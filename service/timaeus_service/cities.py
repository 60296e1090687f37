"""What Fallen Cities needs of the service beyond its state: only its part in importing and erasing."""

from timaeus_rules.cities import arrival, authorship
from timaeus_rules.cities.game import CITIES
from timaeus_service.custody import Authorship, Checks, Custody
from timaeus_service.sitting import Hosted

HOSTED = Hosted(
    Custody(
        CITIES,
        Checks(arrival.check_state, arrival.check_part, arrival.rehearse),
        Authorship(authorship.in_state, authorship.in_event, authorship.WRITTEN),
    )
)
