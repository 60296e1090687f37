"""What a campaign keeps from its GM: opening it for its player, sealing it for an export, and parting with it."""

from collections.abc import Mapping, Sequence
from typing import Any

from timaeus_rules.core.seats import SeatId, only
from timaeus_rules.core.secrecy import Secrets
from timaeus_rules.refusal import Refusal
from timaeus_service.core.bulk.export_format import Record
from timaeus_service.core.campaign import LoadedCampaign
from timaeus_service.core.campaign_events import person_topic
from timaeus_service.secrets.keys import Keys
from timaeus_service.secrets.sealing import Owner, Packet, origin_of, seal_alike, unseal
from timaeus_storage.tables import HolderRow

_KEY_IS_GONE = (
    "Your secrets are sealed under a key that I no longer have. Ask this bot's host to put it back from a backup. "
    "If it is lost for good, the GM can use /campaign export, and then /campaign import with afresh:True, and you "
    "play on there with new secrets. You can still use /campaign leave, /campaign handover and /privacy."
)


def _owner(campaign: LoadedCampaign[Any], holder: HolderRow) -> Owner:
    return Owner(game=campaign.game.key, seat=SeatId(holder.seat), user_id=holder.user_id)


def _opened(keys: Keys, secrets: Secrets, owner: Owner) -> Secrets | None:
    """Return the secrets unsealed, or None if their key is gone."""
    if not secrets.sealed:
        return secrets
    if (packet := unseal(keys, secrets.sealed)) is None:
        return None
    found = _opened(keys, packet.secrets_like(secrets), owner) if packet.owner == owner else type(secrets)()
    return found and secrets.opened(found)


def open_own(campaign: LoadedCampaign[Any], keys: Keys, *, if_possible: bool) -> None:
    """Unseal the caller's secrets, which lasts only if the command is recorded.

    If the key is missing this refuses, unless they are wanted only `if_possible`, and then they stay sealed.
    """
    holder, secrets = campaign.holder(campaign.user_id), campaign.game.secrets(campaign.state)
    if holder is None or (own := secrets.get(seat := SeatId(holder.seat))) is None or not own.sealed:
        return
    try:
        if (opened := _opened(keys, own, _owner(campaign, holder))) is None:
            raise Refusal(_KEY_IS_GONE)
    except Refusal:
        if if_possible:
            return
        raise
    campaign.still_sealed, secrets[seat] = own, opened


def is_sealed(campaign: LoadedCampaign[Any], seat: SeatId) -> bool:
    own = campaign.game.secrets(campaign.state).get(seat)
    return own is not None and bool(own.sealed)


def require_open(campaign: LoadedCampaign[Any], seat: SeatId) -> None:
    """Refuse what needs the caller's secrets, if `open_own` had to leave them sealed."""
    if is_sealed(campaign, seat):
        raise Refusal(_KEY_IS_GONE)


def close_again(campaign: LoadedCampaign[Any], seat: SeatId) -> None:
    """Seal again the secrets that this command opened. Leaving an imported copy is no consent to its being played."""
    if campaign.still_sealed:
        campaign.game.secrets(campaign.state)[seat] = campaign.still_sealed


def sealed_for(
    campaign: LoadedCampaign[Any], keys: Keys, records: Mapping[SeatId, Sequence[tuple[int, Record]]], fingerprint: str
) -> dict[SeatId, str]:
    """Seal some seats' secrets and private records for the export that has this fingerprint.

    Secrets whose key is gone are sealed again as they are, so that they can still be opened if it is found.
    """
    packets = []
    for owner in (_owner(campaign, holder) for holder in campaign.holders if holder.seat in records):
        secrets: Secrets = campaign.game.secrets(campaign.state)[owner.seat]
        packet = Packet(
            owner=owner,
            secrets=(_opened(keys, secrets, owner) or secrets).model_dump(mode="json"),
            records=tuple(records[owner.seat]),
            origin=origin_of(campaign.row),
            fingerprint=fingerprint,
        )
        packets.append(packet)
    return dict(zip((each.owner.seat for each in packets), seal_alike(keys, packets, campaign.year), strict=True))


def state_without_others(campaign: LoadedCampaign[Any], own: SeatId) -> Any:
    """Return a copy of the state in which every seat but `own` has a newcomer's secrets."""
    state = campaign.state.model_copy(deep=True)
    secrets = campaign.game.secrets(state)
    for seat in secrets.keys() - {own}:
        secrets[seat] = type(secrets[seat])()
    return state


async def withhold(campaign: LoadedCampaign[Any], seat: SeatId, user_id: int) -> None:
    """Reset a seat's secrets, and file its private records under their holder, so that an erasure finds them."""
    secrets = campaign.game.secrets(campaign.state)
    if seat in secrets:
        secrets[seat] = type(secrets[seat])()
        for record in await campaign.store.history.records(campaign.row.id, [only(seat)]):
            record.audience = person_topic(user_id)
