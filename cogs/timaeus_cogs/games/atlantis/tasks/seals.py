"""The choice to act in secret, and the revealing of what is sealed."""

from timaeus_cogs.games.atlantis.controls import ACT_IN_SECRET, ASK_FOR_SEALED_ROLL, UNSEAL, WITHDRAW
from timaeus_cogs.games.atlantis.lookups import own_sheet
from timaeus_cogs.games.atlantis.my_turn import go_on
from timaeus_cogs.games.atlantis.wording.year.duties import action_menu, ask_for_roll
from timaeus_cogs.ui.request import Request
from timaeus_cogs.ui.widgets.cards import Card, paragraphs
from timaeus_cogs.wording.my_turn import Agenda
from timaeus_rules.atlantis.commands.tasks.requests import Withdraw
from timaeus_rules.atlantis.game import ATLANTIS
from timaeus_rules.atlantis.state import Phase
from timaeus_service.games.atlantis.seals import Unseal

_WHAT_A_SEAL_IS = (
    "Only you and the GM see something sealed, and its result. The table is told that someone has handed one in, and "
    "later sees only what the world would see, such as a death. A victim is warned and can resist, but does not learn "
    "who strikes.",
    "The others may still guess, since you will seem to take no action, and your dice will leave their pool. You or "
    "the GM can reveal it, and the end of the story does.",
)


@ACT_IN_SECRET.pressed
async def _offer_seals(request: Request) -> None:
    campaign = await request.look(ATLANTIS)
    view, sheet, agenda = campaign.view, own_sheet(campaign), Agenda(campaign)
    if not view.phase.is_after_the_actions and sheet.name not in view.acted:
        agenda.offer(action_menu(agenda, sheet, sealed=True))
    if view.phase in (Phase.REFLEXIVE, Phase.TURNING_POINT) and ask_for_roll(agenda):
        agenda.offer(agenda.button(ASK_FOR_SEALED_ROLL))
    too_late = "There is nothing that you can hand in just now." * (not agenda.others)
    await request.say(Card(paragraphs(*_WHAT_A_SEAL_IS, too_late), "🔒 Acting in secret", buttons=agenda.controls()))


@UNSEAL.pressed
async def _unseal(request: Request, number: str) -> None:
    await request.manage(Unseal(int(number)))
    await request.say(f"#{number} is revealed. The table is told, and the chronicle and the book have it.")


@WITHDRAW.pressed
async def _withdraw(request: Request, number: str) -> None:
    await go_on(request, await request.play(ATLANTIS, Withdraw(number)), "It is withdrawn, and stays a secret.")
