"""The buttons for all that touches Loyalty: downtimes, reviews, profiles and the EndGame."""

from collections.abc import Callable

from timaeus_cogs.games.cities import controls
from timaeus_cogs.games.cities.forms.fields import name_at
from timaeus_cogs.games.cities.forms.sheets import own_in
from timaeus_cogs.games.cities.my_turn import play, show_turn
from timaeus_cogs.ui.request import Request
from timaeus_cogs.ui.widgets.cards import Card, paragraphs
from timaeus_rules.cities.commands import endgame, profiles
from timaeus_rules.cities.commands.finale import CrossOver
from timaeus_rules.cities.commands.missions import Shift
from timaeus_rules.cities.commands.moves import AcceptRoll, Reroll
from timaeus_rules.cities.commands.reviews import AnswerReview
from timaeus_rules.cities.game import CITIES
from timaeus_rules.cities.model.dossiers import Direction
from timaeus_rules.cities.state import CitiesCommand, Mood
from timaeus_rules.core.seats import SeatId

REQUESTED = "🔒 Your request goes in with this mission's review, and nobody is told who made it."

CHOICES: dict[str, tuple[Callable[[bool, int | None], CitiesCommand], bool]] = {
    "steel": (endgame.TakeTurn, True),
    "pass": (endgame.TakeTurn, False),
    "sway": (endgame.PressHome, False),
    "purge": (endgame.PressHome, True),
    "recoil": (endgame.AnswerPersuader, True),
    "stay": (endgame.AnswerPersuader, False),
    "cross": (CrossOver, True),
    "remain": (CrossOver, False),
}


@controls.SHIFT.pressed
async def shift(request: Request, wait: str | None, direction: str) -> None:
    await request.answer_last()
    campaign = await request.play(CITIES, Shift(Direction(direction), int(wait) if wait else None))
    moved = f"🔒 Your Loyalty is now **{own_in(campaign).loyalty}**. Nobody is told that you moved."
    await show_turn(request, campaign, "" if direction == Direction.STAY else moved)


@controls.TRY.pressed
async def _try(request: Request, wait: str, direction: str) -> None:
    campaign = await request.rehearse(CITIES, AnswerReview(Direction(direction), wait=int(wait)))
    body = paragraphs(
        "Roll 2d6 and add Heart, with −1 at Loyalty 3 or less, or 10 or more. The roll is your answer.",
        "**10 or more:** the point moves.\n**7 to 9:** it moves, and you are profiled.\n**6 or less:** it stays.",
        "You can add 1 by taking a Hope out of the Future Bag, if it has one, or by putting a Despair in.",
    )
    pushes = {"": "Roll", Mood.HOPE: "+1, burning a Hope", Mood.DESPAIR: "+1, making a Despair"}
    if Mood.HOPE not in own_in(campaign).in_the_bag:
        del pushes[Mood.HOPE]
    buttons = (controls.ANSWER(campaign.id, wait, direction, push, label=label) for push, label in pushes.items())
    await request.say(Card(body, f"A point {direction}"), *buttons)


@controls.ANSWER.pressed
async def _answer(request: Request, wait: str, direction: str, push: str = "") -> None:
    await play(request, AnswerReview(Direction(direction), Mood(push) if push else None, int(wait)))


@controls.REROLL_OWN.pressed
async def _reroll(request: Request, wait: str) -> None:
    await play(request, Reroll(wait=int(wait)), "The new roll stands. The bag pays when this wait is over.")


@controls.ACCEPT_OWN.pressed
async def _accept(request: Request, wait: str) -> None:
    await play(request, AcceptRoll(wait=int(wait)), "The roll stands.")


@controls.VOUCH.pressed
async def _vouch(request: Request, wait: str, seat: str, vouches: str) -> None:
    await play(request, profiles.Vouch(SeatId(int(seat)), bool(int(vouches)), int(wait)))


@controls.DISCLOSE.pressed
async def _disclose(request: Request, wait: str, discloses: str) -> None:
    await play(request, profiles.Disclose(bool(int(discloses)), int(wait)))


@controls.REQUEST.pressed
async def _request(request: Request, seat: str) -> None:
    await play(request, profiles.RequestProfile(await name_at(request, seat)), REQUESTED)


@controls.CALL_ENDGAME.pressed
@controls.CONFIRM_ENDGAME.pressed
async def call_endgame(request: Request) -> None:
    await play(request, endgame.CallEndGame(), "You have called the EndGame.")


@controls.CHOOSE.pressed
async def choose(request: Request, wait: str | None, choice: str) -> None:
    command, answer = CHOICES[choice]
    await play(request, command(answer, int(wait) if wait else None))


@controls.PERSUADE.pressed
async def _persuade(request: Request, wait: str, seat: str) -> None:
    await play(request, endgame.Persuade(SeatId(int(seat)), int(wait)))
