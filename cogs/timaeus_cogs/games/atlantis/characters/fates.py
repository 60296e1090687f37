"""The buttons that decide a character's fate, and those that bring a player or a character back into play."""

from typing import TypeVar

from timaeus_cogs.games.atlantis.controls import (
    COME_BACK,
    END_LIFE,
    FLEE,
    MOVE_TO,
    SPARE,
    SWITCH,
    WAIVE,
    marked_name,
)
from timaeus_cogs.games.atlantis.my_turn import go_on, play_and_say
from timaeus_cogs.ui.request import Request
from timaeus_cogs.ui.text.markup import bold
from timaeus_rules.atlantis.commands import table, world
from timaeus_rules.atlantis.commands.characters import cast
from timaeus_rules.atlantis.commands.tasks import rulings
from timaeus_rules.atlantis.game import ATLANTIS
from timaeus_rules.atlantis.lookup import ELSEWHERE
from timaeus_rules.atlantis.year import duties
from timaeus_rules.refusal import Stale

D = TypeVar("D", bound=duties.CharacterDuty)

_COLONY_IS_GONE = "That colony is gone. Press My turn to see where else there is to go."


async def offered_duty(request: Request, kind: type[D], character: str) -> D:
    """Return the duty for which a button was offered, if the person still has it."""
    for duty in (request.campaign or await request.look(ATLANTIS)).duties:
        if isinstance(duty, kind) and duty.character == int(character):
            return duty
    raise Stale("That has been settled since. Press My turn to see where things stand.")


@FLEE.pressed
async def _flee(request: Request, character: str, colony: str) -> None:
    duty = await offered_duty(request, duties.Flee, character)
    if (place := dict(duty.colonies).get(int(colony))) is None:
        raise Stale(_COLONY_IS_GONE)
    campaign = await request.play(ATLANTIS, cast.Move(place, duty.name))
    await go_on(request, campaign, f"{bold(duty.name)} has reached {bold(place)}.")


@MOVE_TO.pressed
async def _move(request: Request, colony: str) -> None:
    place = marked_name(colony, (await request.look(ATLANTIS)).view.places, _COLONY_IS_GONE)
    await go_on(request, await request.play(ATLANTIS, cast.Move(place)), f"You have reached {bold(place)}.")


@SPARE.pressed
async def _spare(request: Request, character: str) -> None:
    duty = await offered_duty(request, duties.Flee, character)
    campaign = await request.play(ATLANTIS, world.SetFact(duty.name, "place", ELSEWHERE))
    await go_on(request, campaign, f"{bold(duty.name)} has escaped into the wilds.")


@END_LIFE.pressed
async def _end_life(request: Request, character: str) -> None:
    duty = await offered_duty(request, duties.Forfeit, character)
    campaign = await request.play(ATLANTIS, world.SetFact(duty.name, "life", "dead"))
    await go_on(request, campaign, f"{bold(duty.name)} is dead.")


@WAIVE.pressed
async def _waive(request: Request, number: str) -> None:
    await play_and_say(request, rulings.WaiveResistance(number), f"#{number} no longer waits for its victim.")


@SWITCH.pressed
async def _switch(request: Request, character: str) -> None:
    name = (await offered_duty(request, duties.CharacterDuty, character)).name
    await go_on(request, await request.play(ATLANTIS, cast.PlayCharacter(name)), f"You now play {bold(name)}.")


@COME_BACK.pressed
async def _come_back(request: Request) -> None:
    campaign = await request.play(ATLANTIS, table.ComeBack())
    await go_on(request, campaign, "👋 You are waited for and pinged as usual. `/catchup` tells what you have missed.")
