"""Paired scenes: one event, told with hope and with despair."""

from dataclasses import dataclass

from timaeus_rules.cities.events import SceneOffered, SceneTaken, Telling
from timaeus_rules.cities.play import bag
from timaeus_rules.cities.play.lookup import own_soldier, require_open_play
from timaeus_rules.cities.state import STORY, CitiesCommand, CitiesTurn, Mood, Scene
from timaeus_rules.parsing.text import read_passage
from timaeus_rules.refusal import Refusal, Stale

TELLING_LIMIT = 1500
MOST_SCENES = 5


@dataclass(frozen=True)
class OfferScene(CitiesCommand):
    hope: str
    despair: str

    chore = STORY

    def run(self, turn: CitiesTurn) -> None:
        require_open_play(turn.state)
        scenes = turn.state.mission.scenes
        if len(scenes) >= MOST_SCENES:
            raise Refusal(f"A mission has at most {MOST_SCENES} pairs of scenes. Keep this one for the next.")
        hope, despair = (
            turn.sign(read_passage(text, "A telling", TELLING_LIMIT)) for text in (self.hope, self.despair)
        )
        scenes.append(Scene(id=turn.context.next_id(), hope=hope, despair=despair))
        turn.tell(SceneOffered(author=turn.actor.id, scene=scenes[-1], can_banish=turn.state.despair > 0))


@dataclass(frozen=True)
class TakeScene(CitiesCommand):
    telling: Telling
    scene: int | None = None

    def run(self, turn: CitiesTurn) -> None:
        require_open_play(turn.state)
        state, soldier = turn.state, own_soldier(turn)
        if not any(self.scene in (None, each.id) for each in state.mission.scenes):
            raise Stale("No such scene is on offer in this mission. The GM offers them with /commander scene.")
        if soldier.took_scene:
            raise Refusal(f"{soldier.name} has taken a scene in this mission. There will be more in the next.")
        if self.telling != "banish":
            bag.gain(state, soldier, Mood(self.telling))
        elif not bag.take(state, Mood.DESPAIR, soldier.seat):
            raise Refusal("There is no Despair in the bag to banish. Gain a Hope instead.")
        soldier.took_scene = True
        turn.tell(SceneTaken(id=turn.context.next_id(), who=soldier.name, telling=self.telling))
