"""What every campaign has, whatever its game: a name, seats, settings, and whether it is running."""

from collections.abc import Iterable
from datetime import timedelta
from functools import cache
from typing import Annotated
from zoneinfo import available_timezones

from timaeus_rules.models import Model
from timaeus_rules.names import find, known
from timaeus_rules.seats import Seat, SeatId, Seats
from timaeus_rules.settings import Setting, Settings, length, switch
from timaeus_storage.tables import HolderRow

MOST_SEATS = 25


@cache
def _zones() -> dict[str, str]:
    """Each zone by its full name, and by its city."""
    zones = sorted(available_timezones() - {"localtime", "Factory"}, key=lambda zone: ("/" in zone, zone))
    cities = {zone.rpartition("/")[2]: zone for zone in reversed(zones) if not zone.startswith("Etc/")}
    return {name.replace("_", " "): zone for name, zone in (cities | {zone: zone for zone in zones}).items()}


def _read_zone(text: str) -> str:
    name = text.replace("_", " ")
    return known(name, _zones()) or find(name, _zones(), "Name a city, such as Europe/Paris. There is no zone")


class TableSettings(Settings):
    joining: Annotated[bool, switch("Anyone who can use the channel may join")] = True
    timezone: Annotated[str, Setting("The time zone in which typed times are read", _read_zone)] = "UTC"
    reminder: Annotated[
        timedelta | None, length("How long before a deadline its reminder comes, or halfway if that is later")
    ] = timedelta(hours=12)


class Chair(Model):
    gm: bool = False
    present: bool = True
    away: bool = False
    ready: str | None = None
    """The wait, or the year, for which they have said Ready."""
    chores: tuple[str, ...] = ()
    removed: bool = False
    """Sent away by the GM, and so not free to rejoin."""


class Table(Model):
    name: str
    chairs: dict[SeatId, Chair] = {}
    settings: TableSettings = TableSettings()
    paused: bool = False
    archived: bool = False
    asked_about: str | None = None
    """The last wait for which the GM was asked whether to go on without most of the table."""

    def seats(self, holders: Iterable[HolderRow]) -> Seats:
        names = {holder.seat: holder.name for holder in holders}
        return {
            seat: Seat(seat, names[seat], chair.gm, chair.present, chair.away, chair.chores)
            for seat, chair in self.chairs.items()
        }
