"""One seat's secrets and private records, as a text that only the host can open, and only for their player."""

import hashlib
import json
import re
import zlib
from collections.abc import Iterable, Sequence
from contextlib import suppress
from datetime import UTC, datetime
from itertools import chain
from typing import Any

from timaeus_rules.core.models import Value
from timaeus_rules.core.seats import SeatId
from timaeus_rules.core.secrecy import Secrets
from timaeus_service.core.bulk.export_format import Record
from timaeus_service.secrets.keys import Keys
from timaeus_storage.tables import CampaignRow

_ROOM_A_YEAR = 2048
_MOST_USUAL_ROOM = 256 * 1024
"""Both sizes are in compressed bytes. A year's secrets take a few hundred."""
_A_TIME = re.compile(r"\d{4}-\d\d-\d\d[T ]\d\d:[\d:.]+(?:Z|[+-][\d:]+)")


class Owner(Value):
    game: str
    seat: SeatId
    user_id: int


class Packet(Value):
    owner: Owner
    secrets: dict[str, Any]
    records: tuple[tuple[int, Record], ...] = ()
    """The private records, oldest first, each with the number of the export's own records that come before it."""
    origin: str = ""
    """The campaign that the packet was sealed in. The first release did not record this."""
    fingerprint: str = ""
    """The fingerprint of the export that the packet was sealed for. It is empty in a packet kept in the database."""

    def secrets_like(self, other: Secrets) -> Secrets:
        return type(other).model_validate(self.secrets)


def origin_of(campaign: CampaignRow) -> str:
    """Return a label that no other campaign has, on this host or another."""
    return _digest([campaign.guild_id, campaign.id, campaign.created_at.timestamp()])[:32]


def fingerprint(name: object, state: object, history: Iterable[object]) -> str:
    """Return a digest of all that an export says of its campaign's story, however its JSON is laid out.

    A GM could copy an origin from one file to another along with the sealed texts, but cannot make two stories agree.
    """
    return _digest(chain((name, state), history))


def _digest(values: Iterable[object]) -> str:
    digest = hashlib.sha256()
    for value in values:
        digest.update(json.dumps(_with_plain_times(value), sort_keys=True).encode() + b"\n")
    return digest.hexdigest()


def _with_plain_times(value: object) -> object:
    """Spell every time alike, since a program that saves the file again may write them in another zone."""
    if isinstance(value, dict):
        return {key: _with_plain_times(each) for key, each in value.items()}
    if isinstance(value, list):
        return [_with_plain_times(each) for each in value]
    if isinstance(value, str) and _A_TIME.fullmatch(value):
        with suppress(ValueError, OverflowError):
            return datetime.fromisoformat(value).astimezone(UTC).isoformat()
    return value


def seal_alike(keys: Keys, packets: Sequence[Packet], year: int = 0) -> list[str]:
    """Return texts of one length, so that none shows what its seat has done.

    The length follows from the year, and is doubled for all of them until the largest fits.
    """
    packed = [zlib.compress(packet.model_dump_json().encode()) for packet in packets]
    room = min(_ROOM_A_YEAR * (year + 1), _MOST_USUAL_ROOM)
    while any(len(each) > room for each in packed):
        room *= 2
    return [keys.seal(each.ljust(room, b"\0")) for each in packed]


def unseal(keys: Keys, text: str) -> Packet | None:
    """Return the packet in a sealed text, or None if no key here opens it. The caller must check its owner."""
    padded = keys.open(text)
    return None if padded is None else Packet.model_validate_json(zlib.decompressobj().decompress(padded))
