"""The wording of checks, their odds, and the calls for them."""

from collections.abc import Sequence
from fractions import Fraction
from typing import NamedTuple

from timaeus_cogs.games.drives import controls
from timaeus_cogs.ui.text.markup import bold, bold_phrase, phrase, plain, when
from timaeus_cogs.ui.widgets.cards import Card, Colour, lines, paragraphs
from timaeus_cogs.wording.invitations import with_invitation
from timaeus_cogs.wording.posts import name, word
from timaeus_rules.core.rooms import is_private
from timaeus_rules.drives import events
from timaeus_rules.drives.model.checks import SIDES, Check, CheckDie, Verdict, odds
from timaeus_rules.drives.state import Asked, Call
from timaeus_rules.parsing.text import counted
from timaeus_service.posts.outbox import Dispatch


class Look(NamedTuple):
    sign: str
    label: str
    colour: Colour


VERDICTS = {
    Verdict.SUCCESS: Look("✅", "Success", Colour.SUCCESS),
    Verdict.PARTIAL: Look("⚖️", "Partial success", Colour.GOLD),
    Verdict.FAILURE: Look("❌", "Failure", Colour.FAILURE),
}


def _percent(chance: Fraction) -> str:
    """Write a chance as a percentage, never rounding it to certain or impossible."""
    shown = f"{float(chance):.1%}"
    if chance in (0, 1):
        return f"{chance * 100}%"
    return {"0.0%": "under 0.1%", "100.0%": "over 99.9%"}.get(shown, shown)


def odds_line(dice: Sequence[CheckDie]) -> str:
    chances = odds(dice)
    return " · ".join(
        f"{verdict} {_percent(chance)}" for verdict, chance in chances.items() if chance or verdict != Verdict.PARTIAL
    )


def target(die: CheckDie) -> str:
    """Write a die's target with its sum, as in "Climbing 3 −1 +1 luck = 3"."""
    changes = f" {die.modifier:+}".replace("-", "−") * bool(die.modifier) + f" +{die.luck} luck" * bool(die.luck)
    total = f" = {die.target}".replace("-", "−") if changes else ""
    return f"{plain(die.name)} {die.rating}{changes}{total}" + " (opposing)" * die.opposing


def _result(die: CheckDie) -> str:
    rolled = f"{target(die)} · rolled **{die.face}**"
    if die.struck:
        return f"✂️ ~~{rolled}~~, struck out"
    if die.opposing:
        return (
            f"🟥 {rolled}, and gets in the way as a miss" if die.succeeds else f"⬜ {rolled}, and stays out of the way"
        )
    sign, kind = ("🟩", "success") if die.succeeds else ("🟥", "failure")
    result = f"a **critical {kind}**" if die.critical else "a hit" if die.succeeds else "a miss"
    return f"{sign} {rolled}, which is {'not over' if die.succeeds else 'over'} {die.target}: {result}"


def outcome(check: Check) -> str:
    sign, verdict, _ = VERDICTS[check.verdict]
    note = ""
    if check.verdict is Verdict.PARTIAL:
        note = ", with a complication"
    elif check.verdict is Verdict.SUCCESS and any(die.score < 0 for die in check.dice):
        note = ", though it may have a cost"
    elif check.is_failed_save:
        note = ": the GM names the effect"
    hits, misses = (sum(die.score == score for die in check.dice) for score in (1, -1))
    return f"{sign} **{verdict}**{note}. The dice gave {counted(hits, 'hit')} and {counted(misses, 'miss', 'misses')}."


def result(check: Check) -> str:
    return paragraphs(bold_phrase(check.what) if check.what else "", lines(*map(_result, check.dice)), outcome(check))


def add_label(call: Call, *, has_luck: bool) -> str:
    """Return the label for adding to a called check, or nothing if there is nothing to add."""
    if call.save:
        return "Spend luck" if has_luck else ""
    return controls.ADD_TO_ANSWER.label


def title(check: Check) -> str:
    return f"{'🔒' if is_private(check.number) else check.named()} {plain(check.who)}" + "'s save" * check.save


def _certainty(die: CheckDie) -> str:
    return " · cannot miss" if die.target >= SIDES else " · cannot be met" if die.target <= 0 else ""


def preview(check: Check, luck: int) -> str:
    return lines(
        f"{bold(check.who)} would roll:",
        *(f"🎲 {target(die)}{_certainty(die)}" for die in check.dice),
        f"**{odds_line(check.dice)}**",
        _luck(check, luck - check.luck_spent + check.luck_earned),
    )


def _luck(check: Check, left: int) -> str:
    changes = [
        f"{number} {how}" for number, how in ((check.luck_spent, "spent"), (check.luck_earned, "earned")) if number
    ]
    return f"🍀 Luck: {' and '.join(changes)}, which makes {left}." if changes else ""


@word.register
def _rolled(event: events.CheckShown, post: Dispatch) -> Card:
    check = event.check
    by = ""
    if check.by != check.seat:
        by = f"Rolled by {name(post, check.by)}." if check.by else "Rolled as called, without waiting longer."
    buttons = (controls.NAME_EFFECT(post.campaign_id, check.character, check.number),) if check.is_failed_save else ()
    body = lines(result(check), _luck(check, event.luck), by and f"*{by}*")
    return with_invitation(Card(body, title(check), VERDICTS[check.verdict].colour, buttons), post)


@word.register
def _struck(event: events.ClaimStruck, post: Dispatch) -> Card:
    check, link = event.check, post.links.get(events.check_topic(event.check.number))
    number = f"[{check.named()}](<{link}>)" if link else check.named()
    luck = f"{plain(check.who)} {'gets back' if event.luck_change > 0 else 'gives back'} {abs(event.luck_change)} luck."
    return Card(
        f"✂️ The GM strikes {bold(event.name)} from {number}. {outcome(check)} {luck * bool(event.luck_change)}".strip()
    )


def _asked(asked: Asked, post: Dispatch) -> str:
    if asked.check:
        link = post.links.get(events.check_topic(asked.check))
        which = "it" if is_private(asked.check) else f"#{asked.check}"
        return f"🎲 {bold(asked.who)} has rolled " + (f"[{which}]({link})" if link else which)
    if asked.excused:
        return f"➖ {bold(asked.who)} need not roll"
    return lines(f"⏳ {bold(asked.who)}: {' · '.join(map(target, asked.dice))}", f"*{odds_line(asked.dice)}*")


@word.register
def _called(event: events.CallShown, post: Dispatch) -> Card:
    call = event.call
    heading = f"The GM calls for a {'save' if call.save else 'check'}"
    body = paragraphs(bold_phrase(call.what), lines(*(_asked(each, post) for each in call.asked)))
    if not call.waiting:
        return Card(body, heading, Colour.STONE)
    clock = event.due_at and (
        f"Answer by {when(event.due_at)}, unless the board shows another time. "
        "After that it is rolled as called, and no luck is spent."
    )
    rule = "Each die hits if it comes at or under its number, and more hits than misses succeed."
    stakes = " If a save fails, the GM names the harm." * call.save
    label = add_label(call, has_luck=any(each.has_luck for each in call.waiting))
    add = [controls.ADD_TO_ANSWER(post.campaign_id, call.id, label=label)] * bool(label)
    buttons = (controls.ANSWER(post.campaign_id, call.id), *add)
    return Card(paragraphs(body, lines(rule + stakes, clock or "")), heading, buttons=buttons)


def toss(event: events.Tossed) -> str:
    fell = f"🪙 **{event.coin.title()}**" if event.coin else f"🎲 **{event.face}** on a d20"
    return fell + (f": {phrase(event.what)}" if event.what else ".")


@word.register
def _tossed(event: events.Tossed, post: Dispatch) -> Card:
    return Card(f"{name(post, event.by)} leaves it to chance. {toss(event)}")
