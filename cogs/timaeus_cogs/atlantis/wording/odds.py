"""The wording of chances and suggested dice."""

from collections.abc import Sequence
from fractions import Fraction

from timaeus_cogs.cards import Card, lines, paragraphs
from timaeus_cogs.markup import plain
from timaeus_rules.atlantis.cards import TaskCard
from timaeus_rules.atlantis.picker import Advice, Pick
from timaeus_rules.dice import Die, write_dice
from timaeus_rules.text import counted, listing


def percent(chance: Fraction) -> str:
    """What is merely very likely, or very unlikely, is never shown as certain."""
    shown = f"{float(chance * 100):.1f}%"
    if chance not in (0, 1):
        return {"0.0%": "under 0.1%", "100.0%": "over 99.9%"}.get(shown, shown)
    return shown


def odds_line(dice: Sequence[Die], low: int, high: int, chance: Fraction) -> str:
    return f"🎲 {write_dice(dice)}: **{percent(chance)}** for a total from {low} to {high}."


def _pick(pick: Pick, merits: list[str]) -> str:
    return lines(
        f"**{write_dice(pick.dice)}** · {listing(merits)}",
        f"**{percent(pick.success)}** success · {percent(pick.too_low)} too low · {percent(pick.too_high)} too high",
    )


def advice_card(advice: Advice, guess: int, card: TaskCard, pools: Sequence[str]) -> Card:
    merits: dict[Pick, list[str]] = {}
    named = {"likeliest": advice.likeliest, "fewest dice": advice.fewest, "spares the small dice": advice.sparing}
    for merit, pick in named.items():
        merits.setdefault(pick, []).append(merit)
    more = counted(advice.extra, "more counter")
    body = paragraphs(
        f"For a total from **{guess}** to **{max(card.reckoning.effective, guess)}**, out of {plain(listing(pools))}:",
        f"⚠️ The effective skill is {card.reckoning.effective}, so only exactly {guess} would succeed."
        if guess > card.reckoning.effective
        else "",
        *(_pick(*each) for each in merits.items()),
        f"With {more}, the chance could be {percent(advice.with_extra)}." if advice.extra else "",
        "" if advice.exact else "The odds are exact, but with so many dice the search for the best is approximate.",
    )
    return Card(body, title="Suggested dice")
