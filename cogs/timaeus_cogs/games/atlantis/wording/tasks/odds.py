"""The wording of chances and suggested dice."""

from collections.abc import Mapping, Sequence
from fractions import Fraction

from timaeus_cogs.ui.text.markup import plain
from timaeus_cogs.ui.widgets.cards import Card, lines, paragraphs
from timaeus_rules.atlantis.dice.picker import Advice, Pick
from timaeus_rules.atlantis.dice.pyramids import D10
from timaeus_rules.atlantis.lookup import YEAR
from timaeus_rules.atlantis.tasks.cards import TaskCard
from timaeus_rules.parsing.dice import Die, write_dice
from timaeus_rules.parsing.text import counted, listing

_LONG_SHOT = Fraction(1, 5)


def is_long_shot(advice: Advice, card: TaskCard) -> bool:
    """Say whether an action of known difficulty will probably fail, even with the dice that could yet be awarded."""
    return (
        card.is_action and card.difficulty is not None and max(advice.likeliest.success, advice.with_extra) < _LONG_SHOT
    )


def percent(chance: Fraction) -> str:
    """Write a chance as a percentage, never rounding it to certain or impossible."""
    shown = f"{float(chance * 100):.1f}%"
    if chance not in (0, 1):
        return {"0.0%": "under 0.1%", "100.0%": "over 99.9%"}.get(shown, shown)
    return shown


def roughly(chance: Fraction) -> str:
    """Work as `percent` does, to the nearest whole one."""
    shown = f"{float(chance):.0%}"
    return shown if chance in (0, 1) else {"0%": "<1%", "100%": ">99%"}.get(shown, shown)


def odds_line(dice: Sequence[Die], low: int, high: int, chance: Fraction) -> str:
    return f"🎲 {write_dice(dice)}: **{percent(chance)}** for a total from {low} to {high}."


def _small(pick: Pick) -> int:
    return sum(die.sides < D10 for die in pick.dice)


def merits(advice: Advice) -> dict[Pick, list[str]]:
    """Return the picks that are worth offering, each with what it has over the likeliest."""
    best = advice.likeliest
    found = {best: ["likeliest"]}
    for pick in (advice.fewest, advice.sparing):
        spared = "fewer small dice" if _small(pick) else "d10s only"
        gains = {"fewer dice": len(pick.dice) < len(best.dice), spared: _small(pick) < _small(best)}
        if any(gains.values()):
            found[pick] = [merit for merit, is_true in gains.items() if is_true]
    return found


def _pick(pick: Pick, merits: list[str]) -> str:
    return lines(
        f"**{write_dice(pick.dice)}** · {listing(merits)}",
        f"**{percent(pick.success)}** success · {percent(pick.too_low)} too low · {percent(pick.too_high)} too high",
    )


def _aim(guess: int, card: TaskCard) -> str:
    skill, is_guess = card.reckoning.effective, card.difficulty is None
    source = f"The difficulty is secret, and **{guess}** is a guess at it" if is_guess else f"You aim at **{guess}**"
    if guess <= skill:
        return f"{source}. The total should be from **{guess}** to **{skill}**, which is the effective skill."
    then = "If the guess is right, only" if is_guess else "So only"
    return f"⚠️ {source}. That is above the effective skill of {skill}. {then} a total of exactly {guess} succeeds."


def advice_card(
    advice: Advice, picks: Mapping[Pick, list[str]], guess: int, card: TaskCard, pools: Sequence[str], others: str
) -> Card:
    """Return the card of suggested dice. `others` names the tasks whose dice have been left alone."""
    body = paragraphs(
        lines(
            _aim(guess, card),
            f"The dice come from {plain(listing('your year dice' if each == YEAR else each for each in pools))}"
            + (f", and leave those in {others} alone." if others else "."),
        ),
        "" if advice.likeliest.success else "⚠️ No dice that are free in those pools can give such a total.",
        "**This is a long shot**, and the dice are spent even if it fails. You can change your action on **My turn**."
        if is_long_shot(advice, card)
        else "",
        *(_pick(*each) for each in picks.items()),
        f"With {counted(advice.extra, 'more d10')}, the chance could be {percent(advice.with_extra)}."
        if advice.extra
        else "",
        "" if advice.exact else "The odds are exact, but with so many dice the search for the best is approximate.",
    )
    return Card(body, title="Suggested dice")
