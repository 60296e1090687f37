"""The buttons and forms that a soldier uses in the open: moves, gains, Moments, scenes, ventures and fates."""

from dataclasses import replace
from typing import cast

from timaeus_cogs.games.cities import controls
from timaeus_cogs.games.cities.forms.fields import (
    MOVE_FIELDS,
    MOVE_KINDS,
    ORDINARY,
    name_at,
    pick,
    read_attempt,
    titles,
)
from timaeus_cogs.games.cities.forms.sheets import own_in
from timaeus_cogs.games.cities.my_turn import play
from timaeus_cogs.games.cities.wording.rolls import USES
from timaeus_cogs.games.cities.wording.sheets import soldier_options
from timaeus_cogs.ui.request import Request
from timaeus_cogs.ui.text.markup import plain
from timaeus_cogs.ui.widgets.forms import Field, Form
from timaeus_rules.cities.commands import fates, moments, moves, ventures
from timaeus_rules.cities.commands.gains import Spend
from timaeus_rules.cities.commands.scenes import TakeScene
from timaeus_rules.cities.events import Telling
from timaeus_rules.cities.game import CITIES
from timaeus_rules.cities.model.uses import Use
from timaeus_rules.cities.state import Cause, Mood
from timaeus_rules.core.seats import SeatId
from timaeus_rules.parsing.names import find
from timaeus_rules.refusal import Refusal

_BURNING = {"No": False, "Yes": True}
_MOMENT_TERMS = (
    "You then roll 2d6 and add Opinion. **Of Hope:** on 7 or more you gain a Hope to spend. **Of Despair:** it always "
    "puts Despair into the Future Bag, and brings a boon such as supplies or healing."
)


def _story_box(name: str, label: str, limit: int, example: str) -> Field:
    return Field(name, label, limit, example, long=True, takes_post=True)


_MOOD = Field("mood", "Of Hope, or of Despair?", 10)
_MOMENT = _story_box("text", "Tell it", moments.MOMENT_LIMIT, "A heron lands on the wire, and nobody fires.")
_BURN = Field("burn", "Burn a Resource for +1?", 3, required=False)
_EULOGY = _story_box("story", "Tell of the dead", ventures.STORY_LIMIT, "They always gave away their sugar.")
_FAREWELL = _story_box("words", "How they go", fates.WORDS_LIMIT, "They hand in their rifle, and take the lift down.")

MOVING = Form("cities-move", "Make a move", MOVE_FIELDS)
MOMENT = Form("cities-moment", "A Moment", (_MOOD, _MOMENT, _BURN))
FUNERAL = Form("cities-funeral", "A funeral", (_EULOGY,))
LEAVING = Form("cities-exit", "Leave the war for good", (_FAREWELL,))


@controls.MOVE.pressed
async def _open_move(request: Request) -> None:
    stats = list(own_in(await request.glance(CITIES)).soldier.stats)
    await request.open(MOVING(stat=stats[0], kind=ORDINARY), choices={"stat": stats, "kind": MOVE_KINDS})


@MOVING.submitted
async def _move(request: Request, **typed: str) -> None:
    await play(request, moves.MakeMove(read_attempt(**typed)), "It is rolled.")


@controls.ROLL_CALLED.pressed
async def _roll_called(request: Request, seat: str, call: str = "0") -> None:
    if (await request.glance(CITIES)).seat.id != int(seat):
        raise Refusal("That roll is asked of another soldier. For one of your own, use /cities move.")
    await play(request, moves.MakeMove(call=int(call)), "It is rolled.")


@controls.REROLL.pressed
async def _reroll(request: Request, number: str) -> None:
    await play(request, moves.Reroll(int(number)), "It is re-rolled, and the new roll stands.")


@controls.ACCEPT.pressed
async def _accept(request: Request, number: str) -> None:
    await play(request, moves.AcceptRoll(int(number)), "The roll stands.")


@controls.SPEND.pressed
async def _spend(request: Request, *chosen: str) -> None:
    """Spend a gain, asking on whom if need be. The count of gains comes before the use, but older menus lack it."""
    campaign = await request.glance(CITIES)
    own, use = own_in(campaign), Use(chosen[-1])
    held = int(chosen[0]) if len(chosen) > 1 else None
    targets = own.uses.get(use, [own.soldier.seat])
    if targets != [own.soldier.seat] and held in (None, len(own.soldier.gains)):
        menu = controls.SPEND_ON.menu(campaign.id, soldier_options(campaign.view, targets), *chosen)
        await request.say(f"You choose {USES[use]}.", menu)
    else:
        await play(request, Spend(use, held=held), f"You choose {USES[use]}.")


@controls.SPEND_ON.pressed
async def _spend_on(request: Request, *chosen: str) -> None:
    *held, use, seat = chosen
    name = await name_at(request, seat)
    command = Spend(Use(use), name, int(held[0]) if held else None)
    await play(request, command, f"You choose {USES[Use(use)]}, for {plain(name)}.")


@controls.MOMENT.pressed
async def open_moment(request: Request, mood: Mood | None = None, burn: bool = False) -> None:
    campaign = await request.rehearse(CITIES, moments.TellMoment(Mood.HOPE, "…", burn))
    form = MOMENT if own_in(campaign).soldier.resources else replace(MOMENT, fields=(_MOOD, _MOMENT))
    filled = form(mood=(mood or Mood.HOPE).title(), burn="Yes" if burn else "No")
    await request.open(filled, _MOMENT_TERMS, choices={"mood": titles(Mood), "burn": list(_BURNING)})


@MOMENT.submitted
async def _tell_moment(request: Request, mood: str, text: str, burn: str) -> None:
    burns = find(burn or "No", _BURNING, "There is no choice")
    await play(request, moments.TellMoment(pick(mood, Mood), text, burns), "Your Moment is told.")


@controls.ADMIRE.pressed
async def _admire(request: Request, moment: str) -> None:
    """Admire a Moment. Its teller sees the same button, and is offered the roll instead."""
    campaign = await request.glance(CITIES)
    if any(each.id == int(moment) and each.seat == campaign.seat.id for each in campaign.view.mission.moments):
        roll = controls.ROLL_MOMENT(campaign.id, moment, label="Roll my Moment")
        await request.say("That is for the others to say, and earns you +1. Or roll without waiting for them.", roll)
    else:
        await play(request, moments.AdmireMoment(int(moment)), "You find it better than the last.")


@controls.ROLL_MOMENT.pressed
async def _roll_moment(request: Request, moment: str) -> None:
    await play(request, moments.RollMoment(int(moment)), "It is rolled.")


@controls.TAKE_SCENE.pressed
async def _take_scene(request: Request, scene: str, telling: str) -> None:
    await play(request, TakeScene(cast("Telling", telling), int(scene)), "You take the scene.")


@controls.VENTURE.pressed
async def join_venture(request: Request, cause: str, venture: str | None = None) -> None:
    number = int(venture) if venture else None
    if cause == Cause.FUNERAL:
        campaign = await request.rehearse(CITIES, ventures.JoinVenture(Cause.FUNERAL, "…", number))
        if not any(each.cause == cause and campaign.seat.id in each.agreed for each in campaign.view.mission.ventures):
            await request.open(FUNERAL(venture) if venture else FUNERAL())
            return
    await play(request, ventures.JoinVenture(Cause(cause), venture=number), f"You agree to the {cause}.")


@FUNERAL.submitted
async def _mourn(request: Request, venture: str | None = None, *, story: str) -> None:
    command = ventures.JoinVenture(Cause.FUNERAL, story, int(venture) if venture else None)
    await play(request, command, "Your story is told.")


@controls.REFUSE_DEATH.pressed
async def _refuse_death(request: Request, seat: str, peril: str = "0") -> None:
    await play(request, fates.RefuseDeath(SeatId(int(seat)), int(peril)), "Death is refused.")


@controls.DIE.pressed
async def _die(request: Request, seat: str, peril: str = "0") -> None:
    await play(request, fates.Die(SeatId(int(seat)), int(peril)), "They are gone.")


@controls.EXIT.pressed
async def open_exit(request: Request) -> None:
    await request.rehearse(CITIES, fates.Exit("…"))
    await request.open(LEAVING())


@LEAVING.submitted
async def _exit(request: Request, words: str) -> None:
    await play(request, fates.Exit(words), "They are gone.")
