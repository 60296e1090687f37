"""What the service needs of it."""

from timaeus_service.sitting import Hosted

HOSTED: tuple[Hosted, ...] = ()
