"""The GM's forms for harm and healing."""

from dataclasses import replace

from timaeus_cogs.games.drives import controls
from timaeus_cogs.games.drives.forms.gm import WHO, call_receipt, open_about
from timaeus_cogs.games.drives.wording.sheets import condition
from timaeus_cogs.ui.request import Request
from timaeus_cogs.ui.text.markup import bold
from timaeus_cogs.ui.widgets.cards import lines
from timaeus_cogs.ui.widgets.forms import Field, Form
from timaeus_rules.drives.commands.harm import EFFECT_LIMIT, DealHarm, Heal, NameEffect
from timaeus_rules.drives.events import CallShown
from timaeus_rules.drives.game import DRIVES
from timaeus_rules.drives.model.characters import ATTRIBUTES, MOST_EFFECTS, Character
from timaeus_rules.drives.play.attempts import WHAT_LIMIT
from timaeus_rules.drives.play.lookup import named_character
from timaeus_rules.drives.settings import Harm
from timaeus_rules.drives.state import MOST_CALLS, STORY
from timaeus_rules.drives.views import View
from timaeus_rules.parsing.text import read_number, tidy

_WHAT = Field("what", "What happens?", 2 * WHAT_LIMIT, "A falling beam", required=False)
_SUFFERED = Field("what", "What do they suffer?", EFFECT_LIMIT, "A broken arm", "It stays on the sheet until healed")
_SAVE = Field("attribute", "Which attribute do they roll?", 20, about="If the roll fails, you name the effect")
_HARMS = {
    Harm.HIT_POINTS: Form("drives-damage", "Deal harm", (WHO, Field("amount", "Hit points lost", 4, "2"), _WHAT)),
    Harm.SAVE: Form("drives-save", "Call for a save against harm", (WHO, _SAVE, _WHAT)),
    Harm.STORY: Form("drives-mark", "Deal harm", (WHO, _SUFFERED)),
}
_HEALED = Field("amount", "Hit points", 4, about="Leave it empty to heal everything, effects included", required=False)
HEALING = Form("drives-heal", "Heal someone", (WHO, _HEALED))
EFFECT = Form(
    "drives-effect",
    "Name the effect",
    (Field("effect", "What do they suffer?", EFFECT_LIMIT, "A broken arm", "It goes on the sheet. Or type none"),),
)


def can_be_harmed(view: View, character: Character) -> bool:
    return {
        Harm.HIT_POINTS: character.hp > 0,
        Harm.SAVE: len(view.calls) < MOST_CALLS,
        Harm.STORY: len(character.effects) < MOST_EFFECTS,
    }[view.settings.harm]


def is_hurt(view: View, character: Character) -> bool:
    return bool(character.effects or (character.damage and view.settings.keeps_hit_points))


async def play(request: Request, command: DealHarm | Heal | NameEffect) -> None:
    """Play the command, and say how its character now stands."""
    campaign = await request.play(DRIVES, command)
    if isinstance(command, DealHarm) and campaign.told(CallShown):
        await request.say(call_receipt(campaign))
        return
    character = named_character(campaign.view, campaign.seats, command.who)
    is_private = any(event.room.is_secret for event in campaign.events)
    said = "Only the private scene is told. The table can see the sheet." if is_private else "The table is told."
    await request.say(lines(said, bold(character.name), condition(character, campaign.view.settings)))


@controls.HARM.pressed
async def _open_harm(request: Request) -> None:
    campaign = await request.glance(DRIVES, chore=STORY)
    form = _HARMS[campaign.view.settings.harm]
    await open_about(request, campaign, form(attribute=ATTRIBUTES[0]), can_be_harmed, attribute=ATTRIBUTES)


@_HARMS[Harm.HIT_POINTS].submitted
@_HARMS[Harm.SAVE].submitted
@_HARMS[Harm.STORY].submitted
async def _harm(
    request: Request, *, character: str, what: str, amount: str | None = None, attribute: str | None = None
) -> None:
    await play(request, DealHarm(character, None if amount is None else read_number(amount, "Harm"), attribute, what))


@controls.HEAL.pressed
async def _open_healing(request: Request) -> None:
    campaign = await request.glance(DRIVES, chore=STORY)
    form = HEALING if campaign.view.settings.keeps_hit_points else replace(HEALING, fields=(WHO,))
    await open_about(request, campaign, form(), is_hurt)


@HEALING.submitted
async def _heal(request: Request, *, character: str, amount: str) -> None:
    await play(request, Heal(character, read_number(amount, "Healing") if tidy(amount) else None))


@controls.NAME_EFFECT.pressed
async def _open_effect(request: Request, who: str, *save: str) -> None:
    await request.rehearse(DRIVES, NameEffect(int(who), "none" if save else "A wound", *map(int, save)))
    await request.open(EFFECT(who, *save))


@EFFECT.submitted
async def _effect(request: Request, who: str, *save: str, effect: str) -> None:
    await play(request, NameEffect(int(who), effect, *map(int, save)))
