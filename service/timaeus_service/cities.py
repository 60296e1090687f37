"""Fallen Cities needs nothing of the service beyond its state."""

from timaeus_rules.cities.game import CITIES
from timaeus_service.sitting import Hosted

HOSTED: tuple[Hosted, ...] = (Hosted(CITIES),)
