"""Who is still waited for, and whether a wait can end before its deadline."""

from typing import Any

from timaeus_rules.core.game import Window
from timaeus_rules.core.seats import TABLE, SeatId
from timaeus_service.core.campaign import LoadedCampaign


def for_the_year(year: int) -> str:
    return f"year {year}"


def is_ready(campaign: LoadedCampaign[Any], window: Window, seat: SeatId) -> bool:
    return campaign.table.chairs[seat].ready in (window.key, for_the_year(campaign.year))


def _players(campaign: LoadedCampaign[Any]) -> list[SeatId]:
    return [seat for seat, chair in campaign.table.chairs.items() if chair.present and not chair.gm]


def _concerned(campaign: LoadedCampaign[Any], window: Window) -> list[SeatId]:
    return [seat for seat in _players(campaign) if seat in window.awaited or not window.only_the_awaited]


def _counted(campaign: LoadedCampaign[Any], window: Window) -> list[SeatId]:
    """Return the players who count towards Ready: not those who are away, nor absent ones who are not Ready."""
    here = (seat for seat in _concerned(campaign, window) if not campaign.table.chairs[seat].away)
    return [seat for seat in here if seat not in window.absent or is_ready(campaign, window, seat)]


def not_ready(campaign: LoadedCampaign[Any], window: Window) -> tuple[SeatId, ...]:
    return tuple(
        seat for seat in _counted(campaign, window) if window.ends_early and not is_ready(campaign, window, seat)
    )


def awaited(campaign: LoadedCampaign[Any], window: Window) -> tuple[SeatId, ...]:
    """Return the seats that the game waits for, less the players who are away, absent or Ready.

    Ready does not excuse someone whose chore holds the wait open.
    """
    free = (seat for seat in window.awaited if not (window.hold and seat in window.holders))
    excused = (seat for seat in free if window.ends_early and is_ready(campaign, window, seat))
    skipped = {*excused, *(set(_players(campaign)) - set(_counted(campaign, window)))}
    return tuple(seat for seat in window.awaited if seat not in skipped)


def all_ready(campaign: LoadedCampaign[Any], window: Window) -> bool:
    return window.ends_early and bool(_counted(campaign, window)) and not not_ready(campaign, window)


def most_are_absent(campaign: LoadedCampaign[Any], window: Window) -> bool:
    return 2 * len(_counted(campaign, window)) < len(_concerned(campaign, window))


def lapse_for_those_touched(campaign: LoadedCampaign[Any]) -> None:
    """Clear Ready for everyone whom the command's events call on to do something.

    A private scene's calls clear nothing, since the board shows who is Ready.
    """
    for event in (each for _, each in campaign.events if each.audience == TABLE or not each.in_scene):
        for seat in event.calls if event.needs_answer or event.ends_ready else ():
            campaign.table.chairs[seat].ready = None
