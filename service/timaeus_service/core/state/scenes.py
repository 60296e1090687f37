"""A scene that is being played, and the events with which one begins and ends."""

from datetime import datetime

from timaeus_rules.core.events import Event
from timaeus_rules.core.models import Model
from timaeus_rules.core.passages import Passage, Role
from timaeus_rules.core.rooms import Room, SceneId
from timaeus_rules.core.seats import TABLE, Seat, SeatId, with_gm
from timaeus_rules.writing.prose import Prose

SCENE_SUMMARIES = "scene-closed:"
"""How the key of a closed scene's entry in the chronicle begins."""


def scene_topic(scene_id: str) -> str:
    return f"scene-opened:{scene_id}"


class Scene(Model):
    id: SceneId
    """It comes from no counter, since a gap in a count would give a private scene away."""
    title: Prose
    cast: tuple[SeatId, ...]
    private: bool = False
    by: SeatId | None = None
    window: str | None = None
    """`by` is the seat that opened the scene. Or else the game did, and `window` is the wait that is played as it."""
    thread_id: int | None = None
    thread_is_due: bool = True
    """Whether its thread is still to be opened. After that, a scene with no thread is played in the channel."""
    waiting: tuple[SeatId, ...] = ()
    """Who has yet to post in the present round."""
    active_at: datetime | None = None
    """When someone last posted or rolled."""
    ends_by: datetime | None = None
    """The latest to which play can move its wait's deadline, once that has begun to move."""

    @property
    def room(self) -> Room:
        return Room(scene=self.id, audience=with_gm(*self.cast) if self.private else TABLE)

    def may_be_closed_by(self, seat: Seat) -> bool:
        return self.by is not None and (seat.gm or seat.id in self.cast)

    def note_post(self, seat: SeatId, here: set[SeatId]) -> None:
        """Stop waiting for a seat. Once all who are `here` have posted, a new round waits for the others."""
        rest = tuple(each for each in self.waiting if each != seat)
        self.waiting = rest if here.intersection(rest) else tuple(each for each in self.cast if each != seat)


class SceneOpened(Event):
    kind = "table.scene-opened"
    title: Prose
    cast: tuple[SeatId, ...]
    names: tuple[Prose, ...] = ()
    """The signed names of the people in a private scene's cast, all of whom must agree to its being shown."""
    of_the_game: bool = False
    """Whether the game opened the scene, for one of its waits."""

    @property
    def passage(self) -> Passage:
        return Passage(scene_topic(self.in_scene or ""), Role.SCENE, self.title)


class SceneClosed(Event):
    kind = "table.scene-closed"
    title: Prose
    summary: Prose = ""

    @property
    def passage(self) -> Passage | None:
        key = f"{SCENE_SUMMARIES}{self.in_scene}"
        return Passage(key, Role.SCENE, self.title, self.summary) if self.summary else None


class SceneConsent(Event):
    """Someone has agreed that a private scene is shown to the table when the story ends, or has taken that back."""

    kind = "table.scene-consent"
    venues = ()
    name: Prose
    agrees: bool


class ScenesRevealed(Event):
    kind = "table.scenes-revealed"
    titles: tuple[Prose, ...]
