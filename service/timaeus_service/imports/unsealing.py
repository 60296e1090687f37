"""Taking in an export's sealed texts.

The host itself has made them, so what they hold is not checked against the rest of the file: whether such a check
failed would tell a GM, who can edit that, something of the secrets.
"""

from collections.abc import Mapping, MutableMapping, Sequence
from dataclasses import dataclass
from typing import Any

from timaeus_rules.refusal import Refusal
from timaeus_rules.seats import SeatId
from timaeus_rules.soundness import require
from timaeus_service.imports.layout import Record
from timaeus_service.keys import Keys
from timaeus_service.sealing import Owner, seal, unseal
from timaeus_storage.tables import HolderRow

_NO_KEY = (
    "That export's secrets are sealed under a key that this host does not have, or have been edited. Ask this bot's "
    "host to bring the key from the host that made the file, or import it with afresh:True, and the players start "
    "with new secrets."
)


@dataclass(frozen=True)
class Unsealer:
    keys: Keys | None = None
    afresh: bool = False
    """Whether to go on without what cannot be opened."""

    def take_in(
        self, texts: Mapping[SeatId, str], game: str, holders: Sequence[HolderRow], secrets: MutableMapping[SeatId, Any]
    ) -> list[tuple[int, Record]]:
        """Gives the private records, which only their seat can read. The state gets its secrets still sealed."""
        require(texts.keys() <= secrets.keys(), ("campaign", "sealed"), "names a seat that has no secrets")
        records: list[tuple[int, Record]] = []
        for holder in holders:
            if (seat := SeatId(holder.seat)) not in texts:
                continue
            secrets[seat] = type(secrets[seat])()
            packet = unseal(self.keys, texts[seat]) if self.keys else None
            if packet is None and not self.afresh:
                raise Refusal(_NO_KEY)
            if self.keys and packet and packet.owner == Owner(game=game, seat=seat, user_id=holder.user_id):
                secrets[seat].sealed = seal(self.keys, packet.but(records=()))
                records += packet.records
        return records
