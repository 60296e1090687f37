"""Putting a check together, seeing its odds, and rolling it. What was typed travels with the odds."""

from collections.abc import Sequence
from dataclasses import asdict, replace

from timaeus_cogs.games.drives import controls
from timaeus_cogs.games.drives.forms.sheets import menu_or_box, own
from timaeus_cogs.games.drives.wording.checks import add_label, outcome, preview, target
from timaeus_cogs.ui.request import Request
from timaeus_cogs.ui.text.markup import bold, bold_phrase, length, phrase, plain
from timaeus_cogs.ui.widgets.buttons import Button
from timaeus_cogs.ui.widgets.cards import CONTENT_LIMIT, Page, lines, view_of
from timaeus_cogs.ui.widgets.forms import Field, Filled, Form, recover
from timaeus_cogs.wording.posts import MY_TURN
from timaeus_rules.drives.commands.calls import AnswerCall
from timaeus_rules.drives.commands.checks import RollCheck
from timaeus_rules.drives.events import CheckRolled
from timaeus_rules.drives.game import DRIVES
from timaeus_rules.drives.model.characters import Character, Rated
from timaeus_rules.drives.model.checks import MOST_DICE, SIDES, Check
from timaeus_rules.drives.play import attempts
from timaeus_rules.drives.play.attempts import WHAT_LIMIT, Attempt
from timaeus_rules.drives.play.lookup import Who
from timaeus_rules.drives.views import View
from timaeus_rules.parsing.lists import read_names
from timaeus_rules.parsing.names import meant
from timaeus_rules.refusal import Refusal
from timaeus_service.core.view import CampaignView

LIST_LIMIT = 1200

_WHAT = Field("what", "What do you try?", 2 * WHAT_LIMIT, "Climb the tower in the rain", required=False)
_HITS = ", ".join(f"{modifier:+} {(3 + modifier) / SIDES:.0%}" for modifier in range(-2, 3))
MODIFIER = Field(
    "modifier", "Modifier", 300, "-1", f"For all dice, or like Climbing +1. A rating of 3 hits: {_HITS}", required=False
)
_USES = Field("uses", "What helps?", LIST_LIMIT, "Climbing, Body", "A d6 for each", most=MOST_DICE)
_MORE = Field("uses", "What else helps?", LIST_LIMIT, "Climbing", "A d6 for each", required=False, most=MOST_DICE)
_AGAINST = Field(
    "against",
    "Does a trait work against you?",
    LIST_LIMIT,
    about="It may spoil this check, and earns luck for later ones",
    required=False,
    most=MOST_DICE,
)
_LUCK = Field("luck", "Luck to spend", 300, "0", "+1 to a target for each point: 2, or Climbing 1, Body 1", False)

CHECK = Form("drives-check", "Make a check", (_WHAT, _USES, MODIFIER, _AGAINST, _LUCK))
ANSWER = Form("drives-answer", "Add to the check", (_MORE, _AGAINST, _LUCK))


def _menu(rated: Sequence[Rated]) -> list[str]:
    return menu_or_box([f"{each.name} {each.rating}" for each in rated])


async def _open(
    request: Request, view: View, filled: Filled, character: Character, taken: Sequence[str] = (), intro: str = ""
) -> None:
    """Open a check's form, with only the fields and choices that this character can use, apart from those `taken`."""
    traits = [each for each in character.traits if each.name not in taken]
    helps = [*(each for each in character.attributes if each.name not in taken), *traits]
    choices = {"uses": _menu(helps), "against": _menu(traits)}
    useless = {"against": not (view.settings.luck and traits), "luck": not view.has_luck(character.id)}
    fields = [each for each in filled.form.fields if not useless.get(each.name)]
    fields = [replace(each, label=f"Luck to spend, of {character.luck}") if each is _LUCK else each for each in fields]
    values = dict(filled.values)
    for name, offered in choices.items():
        if offered and name in values:
            labels = {each.name: f"{each.name} {each.rating}" for each in helps} | {each: each for each in offered}
            values[name] = "\n".join(
                meant(item, labels) or item for item in read_names(values[name], [*labels, *labels.values()])
            )
    await request.open(Filled(replace(filled.form, fields=tuple(fields)), filled.arguments, values), intro, choices)


async def _offer_roll(
    request: Request, campaign: CampaignView[View], check: Check, filled: Filled, roll: Button, change: Button
) -> None:
    """Show a check's odds. The buttons to roll or change it are there only if what was typed fits in the message."""
    character = campaign.view.characters[check.character]
    text, embeds = preview(check, character.luck), filled.keepsake()
    if embeds is None or length(text) > CONTENT_LIMIT:
        await request.say(text)
        return
    seal = check.seal(campaign.view.last_check_of(character.id))
    buttons = [roll(campaign.id, *filled.arguments, seal)] if campaign.view.in_play else []
    buttons.append(change(campaign.id, *filled.arguments))
    await request.send(Page(content=text, embeds=embeds, view=view_of(*buttons)))


def _filled(form: Form, attempt: Attempt, *arguments: int) -> Filled:
    """Fill in a form from an attempt. A menu's choices get commas, since a box of one line would run them together."""
    typed = asdict(attempt) | {name: ", ".join(getattr(attempt, name).splitlines()) for name in ("uses", "against")}
    return form(*arguments, **{name: text for name, text in typed.items() if text})


def _recovered(request: Request, form: Form, *arguments: str) -> Attempt:
    """Read the attempt back from the message that showed its odds, and keep it for a refusal to hand back."""
    assert request.origin.message is not None
    request.typed = recover(form, arguments, request.origin.message.embeds)
    return Attempt(**request.typed.values)


async def roll(request: Request, command: RollCheck | AnswerCall) -> None:
    """Roll a check, tell the player its result, which is also in the channel, and offer any call that they owe."""
    campaign = await request.play(DRIVES, command)
    check = campaign.told(CheckRolled)[0].check
    owed = [
        (call, asked) for call in campaign.view.open_calls for asked in call.waiting if asked.seat == campaign.seat.id
    ]
    said = f"{check.named().capitalize()}: {outcome(check)}"
    if not owed:
        await request.say(said)
        return
    call, asked = owed[0]
    add = add_label(call, has_luck=campaign.view.has_luck(asked.character))
    await request.say(
        lines(said, f"⏳ The GM still calls on {bold(asked.who)}: {phrase(call.what, 200)}"),
        controls.ANSWER(campaign.id, call.id, asked.character),
        *[controls.ADD_TO_ANSWER(campaign.id, call.id, asked.character, label=add)] * bool(add),
    )


async def open_check(request: Request, who: Who, attempt: Attempt) -> None:
    campaign = await request.glance(DRIVES)
    if who is None and campaign.seat.gm and not campaign.view.characters_of(campaign.seat.id):
        raise Refusal("You have no character. Use /drives call, or name someone's in /drives check.")
    character = own(campaign, who)
    await _open(request, campaign.view, _filled(CHECK, attempt, character.id), character)


@controls.NEW_CHECK.pressed
async def _new_check(request: Request) -> None:
    """Open a check's form. The button is on the board, so the GM and others with no character may press it too."""
    campaign = await request.glance(DRIVES)
    if characters := campaign.view.characters_of(campaign.seat.id):
        await _open(request, campaign.view, CHECK(characters[0].id), characters[0])
    else:
        said = "A check is rolled for a character, and you have none. **My turn** has what you can do."
        await request.say(said, MY_TURN(campaign.id))


@controls.CHANGE_CHECK.pressed
async def _change_check(request: Request, who: str) -> None:
    await open_check(request, int(who), _recovered(request, CHECK, who))


async def show_odds(request: Request, who: Who, attempt: Attempt) -> None:
    campaign = await request.look(DRIVES)
    check = attempts.own_check(campaign.view, campaign.seats, campaign.seat, attempt, who)
    filled = _filled(CHECK, attempt, check.character)
    await _offer_roll(request, campaign, check, filled, controls.ROLL_CHECK, controls.CHANGE_CHECK)


@CHECK.submitted
async def _check_sent(request: Request, who: str, **typed: str) -> None:
    request.typed = _filled(CHECK, Attempt(**typed), int(who))
    await show_odds(request, int(who), Attempt(**typed))


@controls.ROLL_CHECK.pressed
async def _roll_check(request: Request, who: str, seal: str) -> None:
    await roll(request, RollCheck(_recovered(request, CHECK, who), int(who), seal))


@controls.ANSWER.pressed
async def _answer(request: Request, call: str, who: str | None = None) -> None:
    await roll(request, AnswerCall(int(call), character=int(who) if who else None))


@controls.ADD_TO_ANSWER.pressed
async def _open_answer(request: Request, which: str, who: str | None = None, attempt: Attempt | None = None) -> None:
    campaign = await request.glance(DRIVES)
    call, asked = attempts.owed_roll(campaign.view, campaign.seat, int(which), int(who) if who else None)
    character, dice = campaign.view.characters[asked.character], attempts.as_called(campaign.view, call, asked).dice
    if call.save and not campaign.view.has_luck(character.id):
        raise Refusal(f"{character.name} has no luck to spend, and nothing else helps a save. Press Roll.")
    filled = _filled(ANSWER, attempt or Attempt(), call.id, character.id)
    if call.save:
        filled = replace(filled, form=replace(ANSWER, fields=(_LUCK,)))
    intro = lines(bold_phrase(call.what), f"{plain(character.name)} rolls {' · '.join(map(target, dice))}.")
    await _open(request, campaign.view, filled, character, taken=[die.name for die in dice], intro=intro)


@controls.CHANGE_ANSWER.pressed
async def _change_answer(request: Request, call: str, who: str) -> None:
    await _open_answer(request, call, who, _recovered(request, ANSWER, call, who))


@ANSWER.submitted
async def _answer_sent(request: Request, which: str, who: str, **typed: str) -> None:
    request.typed = filled = _filled(ANSWER, Attempt(**typed), int(which), int(who))
    campaign = await request.look(DRIVES)
    call, asked = attempts.owed_roll(campaign.view, campaign.seat, int(which), int(who))
    check = attempts.answer(campaign.view, campaign.seat, call, asked, Attempt(**typed))
    await _offer_roll(request, campaign, check, filled, controls.ROLL_ANSWER, controls.CHANGE_ANSWER)


@controls.ROLL_ANSWER.pressed
async def _roll_answer(request: Request, call: str, who: str, seal: str) -> None:
    await roll(request, AnswerCall(int(call), _recovered(request, ANSWER, call, who), int(who), seal))
