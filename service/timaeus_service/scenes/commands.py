"""Opening and closing a scene."""

from dataclasses import dataclass
from hashlib import blake2b
from typing import Any

from timaeus_rules.core.seats import SeatId, present
from timaeus_rules.parsing.names import find
from timaeus_rules.parsing.text import fold, listing, quote, read_line, read_passage
from timaeus_rules.refusal import Refusal, Stale
from timaeus_service.core.caller import Caller, Person
from timaeus_service.core.campaign import LoadedCampaign
from timaeus_service.core.gate import check_newcomer
from timaeus_service.core.state.scenes import Scene, SceneClosed, SceneOpened, scene_topic
from timaeus_service.core.state.table import MOST_OPEN_SCENES
from timaeus_service.core.table_command import TableCommand

CLOSED_ALREADY = "That scene is closed already."
NOT_IN_THE_CAST = "Only someone in that scene's cast, or the GM, can close it."
TITLE_LIMIT = 80


def new_id(source: object) -> str:
    return blake2b(str(source).encode(), digest_size=6).hexdigest()


def begin(campaign: LoadedCampaign[Any], scene: Scene) -> None:
    campaign.table.scenes[scene.id] = scene
    seats = campaign.seats
    opened = SceneOpened(
        topic=scene_topic(scene.id),
        title=scene.title,
        cast=scene.cast,
        names=tuple(seats[seat].signed_name for seat in scene.cast) if scene.private else (),
        of_the_game=scene.by is None,
        calls=tuple(seat for seat in scene.cast if scene.by and seat != scene.by and not seats[seat].away),
    )
    campaign.tell(opened.within(scene.room))


def end(campaign: LoadedCampaign[Any], scene: Scene, summary: str = "") -> None:
    author = campaign.actor.id if summary else None
    # The game announces its own next wait, so its scene needs a last word only in a thread.
    hushed = scene.by is None and scene.thread_id is None
    campaign.tell(SceneClosed(title=scene.title, summary=summary, author=author, hushed=hushed).within(scene.room))
    campaign.closed_scenes[scene.id] = campaign.table.scenes.pop(scene.id)


@dataclass(frozen=True)
class OpenScene(TableCommand):
    title: str
    cast: tuple[SeatId, ...] | None = None
    """Who plays in it besides its opener. Left out, that is everyone, or in a private scene the GMs."""
    private: bool = False

    gm_only = False

    async def run(self, campaign: LoadedCampaign[Any], caller: Caller) -> None:
        actor, seats, title = campaign.actor, campaign.seats, read_line(self.title, "A scene's title", TITLE_LIMIT)
        if campaign.table.paused:
            raise Refusal("The campaign is paused. The GM can carry on with /campaign resume.")
        if not campaign.table.has_room_for_scene(actor.id):
            raise Refusal(f"You have {MOST_OPEN_SCENES} scenes open, which is the most. End one with /scene close.")
        if any(fold(scene.title) == fold(title) for scene in _known(campaign)):
            raise Refusal(f"A scene called {quote(title)} is open already. Choose another title.")
        everyone = [seat for seat in present(seats) if seats[seat].gm or not self.private]
        cast = tuple(seat for seat in present(seats) if seat == actor.id or seat in (self.cast or everyone))
        if self.private and all(seats[seat].gm for seat in cast):
            raise Refusal("A private scene needs a player in it. Name one with the option cast.")
        for holder in (each for each in campaign.holders if self.private and each.seat in cast):
            await check_newcomer(campaign, caller, Person(holder.user_id, holder.name))
        scene = Scene(
            id=new_id(caller.id), title=campaign.sign(title), cast=cast, private=self.private, by=actor.id, waiting=cast
        )
        begin(campaign, scene)


def _known(campaign: LoadedCampaign[Any]) -> list[Scene]:
    """Return the open scenes that the viewer may know of."""
    return [scene for scene in campaign.table.scenes.values() if scene.room.admits(campaign.viewer)]


@dataclass(frozen=True)
class CloseScene(TableCommand):
    """Close a scene, as one of its cast or as a GM."""

    scene: str | None = None
    """The scene's id or title. Left out, it is the one that the caller is in, or else their only one."""
    summary: str = ""

    gm_only = False

    async def run(self, campaign: LoadedCampaign[Any], caller: Caller) -> None:
        actor, scene = campaign.actor, self._scene(campaign)
        if scene.by is None:
            raise Refusal(f"{scene.title} ends with its phase. Press Ready on My turn when you are done.")
        if not scene.may_be_closed_by(actor):
            raise Refusal(NOT_IN_THE_CAST)
        end(campaign, scene, campaign.sign(read_passage(self.summary, "A summary")) if self.summary.strip() else "")

    def _scene(self, campaign: LoadedCampaign[Any]) -> Scene:
        known, actor = _known(campaign), campaign.actor
        if self.scene and self.scene.startswith("#"):
            if scene := next((each for each in known if f"#{each.id}" == self.scene), None):
                return scene
            raise Stale(CLOSED_ALREADY)
        if self.scene:
            return find(self.scene, {each.title: each for each in known}, "There is no open scene")
        own = [campaign.scene] if campaign.scene else [each for each in known if actor.gm or actor.id in each.cast]
        if not own:
            raise Refusal("You are in no open scene. /scene open begins one.")
        if len(own) > 1:
            titles = listing((quote(each.title) for each in own), "or")
            raise Refusal(f"Say which scene, with the option scene: {titles}. Or use this in its thread.")
        return own[0]
