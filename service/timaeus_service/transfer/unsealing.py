"""Taking in an export's sealed texts.

The host itself has made them, so what they hold is not checked against the rest of the file: whether such a check
failed would tell a GM, who can edit that, something of the secrets.
"""

from collections.abc import Mapping, MutableMapping, Sequence
from dataclasses import dataclass
from typing import Any

from timaeus_rules.core.seats import SeatId
from timaeus_rules.refusal import Refusal
from timaeus_service.core.bulk.export_format import Campaign
from timaeus_service.secrets.keys import Keys
from timaeus_service.secrets.sealing import Owner, Packet, origin_of, seal_alike, unseal
from timaeus_storage.tables import CampaignRow, HolderRow

_WAY_OUT = "or import it with afresh:True, and the players start with new secrets."
_NO_KEY = (
    "That export's secrets are sealed under a key that this host does not have, or have been edited. Ask this bot's "
    f"host to bring the key from the host that made the file, {_WAY_OUT}"
)
_ELSEWHERE = (
    "That export's secrets were sealed for another campaign, or its name, state or history has been edited since. "
    f"Use the file as /campaign export gave it, {_WAY_OUT}"
)


@dataclass(frozen=True)
class Unsealer:
    keys: Keys
    afresh: bool
    """Whether to go on without the secrets that cannot be opened."""

    def open(self, campaign: Campaign, holders: Sequence[HolderRow], fingerprint: str) -> dict[SeatId, Packet]:
        """Return each packet that was sealed for this very export, and for the person who holds its seat."""
        packets = {}
        for holder in holders:
            if (seat := SeatId(holder.seat)) not in campaign.sealed:
                continue
            packet = self._unseal("".join(campaign.sealed[seat]))
            if packet and packet.origin in ("", campaign.origin) and packet.fingerprint in ("", fingerprint):
                if packet.owner == Owner(game=campaign.game, seat=seat, user_id=holder.user_id):
                    packets[seat] = packet
            elif not self.afresh:
                raise Refusal(_ELSEWHERE if packet else _NO_KEY)
        return packets

    def _unseal(self, text: str) -> Packet | None:
        """Return the packet, or None if the host lacks its key or the key of an older sealed text inside it."""
        packet = unseal(self.keys, text)
        inner = packet and packet.secrets.get("sealed")
        return None if inner and self._unseal(inner) is None else packet


def keep_sealed(
    packets: Mapping[SeatId, Packet], secrets: MutableMapping[SeatId, Any], keys: Keys, campaign: CampaignRow
) -> None:
    """Put the secrets into the new campaign's state, sealed to that campaign until their players come to it."""
    kept = [packet.but(records=(), origin=origin_of(campaign), fingerprint="") for packet in packets.values()]
    for seat, text in zip(packets, seal_alike(keys, kept), strict=True):
        secrets[seat].sealed = text
