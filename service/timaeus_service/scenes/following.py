"""Keeping the scenes in step with the game and the seats, after each command."""

from typing import Any

from timaeus_rules.core.events import WindowOpened
from timaeus_rules.core.seats import available, present, seats_in
from timaeus_service.chronicle.deletion import show_again
from timaeus_service.core.campaign import LoadedCampaign
from timaeus_service.core.campaign_events import SeatErased
from timaeus_service.core.events import SeatChanged, SeatHandedOver
from timaeus_service.core.state.scenes import Scene, scene_topic
from timaeus_service.scenes import revealing
from timaeus_service.scenes.commands import begin, end, new_id


async def follow(campaign: LoadedCampaign[Any]) -> None:
    _note_play(campaign)
    await _follow_seats(campaign)
    _follow_window(campaign)
    table, has_ended = campaign.table, campaign.game.has_ended(campaign.state)
    if has_ended and not table.has_ended:
        for scene in list(table.scenes.values()):
            end(campaign, scene)
        await revealing.reveal_agreed(campaign)
    table.has_ended = has_ended


def _note_play(campaign: LoadedCampaign[Any]) -> None:
    """Note that the caller has posted or rolled in a scene."""
    scenes, viewer = campaign.table.scenes, campaign.viewer
    if not scenes or viewer is None:
        return
    played = {event.in_scene for _, event in campaign.events} | {campaign.room.scene if campaign.has_posted else None}
    for scene in (each for each in scenes.values() if each.window and each.id in played):
        scene.active_at = campaign.now
    if campaign.has_posted and (own := scenes.get(campaign.room.scene or "")):
        own.note_post(viewer.id, set(available(campaign.seats)))


async def _follow_seats(campaign: LoadedCampaign[Any]) -> None:
    """Have each private thread's members put right after a change of seats.

    Someone who has been erased cannot be taken out, since their id is forgotten, and so their scenes are closed.
    """
    changes = [each for _, each in campaign.events if isinstance(each, SeatChanged | SeatHandedOver | SeatErased)]
    if not changes:
        return
    for scene in [each for each in campaign.table.scenes.values() if each.private]:
        readers = seats_in(scene.room.audience)
        if any(isinstance(each, SeatErased) and (each.seat in readers or each.was_gm) for each in changes):
            end(campaign, scene)
        elif any(each.seat in readers or _may_change_the_gms(each) for each in changes):
            show_again(campaign, await campaign.store.posts.showing(campaign.row.id, scene_topic(scene.id)))


def _may_change_the_gms(event: SeatChanged | SeatHandedOver | SeatErased) -> bool:
    return not (isinstance(event, SeatChanged) and event.change in ("away", "back", "joined"))


def _follow_window(campaign: LoadedCampaign[Any]) -> None:
    """Open a scene for a wait that is played as one, and close it when that wait is over."""
    window, scene = campaign.window, campaign.table.games_scene
    if scene and (window is None or window.key != scene.window):
        end(campaign, scene)
        scene = None
    if window and window.scene and scene is None and not campaign.table.archived:
        cast = present(campaign.seats)
        scene = Scene(id=new_id((window.key, campaign.occasion)), title=window.scene, cast=cast, window=window.key)
        begin(campaign, scene)
        # The wait's announcement is the scene's first post, so that its thread starts with the buttons and the pings.
        for year, event in [each for each in campaign.events if isinstance(each[1], WindowOpened)]:
            campaign.events.remove((year, event))
            campaign.events.append((year, event.within(scene.room)))
    elif scene:
        scene.cast = present(campaign.seats)
