"""The ruling ladder, on which each difficulty is shown with its odds, an example and any like task that had it."""

from collections.abc import Mapping, Sequence
from fractions import Fraction

from timaeus_cogs.games.atlantis.controls import ALLOW, RULE, RULING_FORM, RUNG
from timaeus_cogs.games.atlantis.wording.tasks.odds import roughly
from timaeus_cogs.games.atlantis.wording.tasks.queue import to_be_ruled
from timaeus_cogs.ui.text.markup import phrase, plain
from timaeus_cogs.ui.widgets.cards import Card, lines, paragraphs
from timaeus_cogs.wording.my_turn import Agenda
from timaeus_rules.atlantis.actions import RESIST_AGE
from timaeus_rules.atlantis.tasks.cards import TaskCard, Wait
from timaeus_rules.atlantis.tasks.difficulty.odds import Hand, Ladder, Rung
from timaeus_rules.atlantis.tasks.difficulty.precedents import Precedent
from timaeus_rules.atlantis.tasks.task import ASSASSINATION
from timaeus_rules.atlantis.tasks.verdicts import AUTOMATIC, CULTURAL_SCALE, NATURAL_SCALE
from timaeus_rules.atlantis.views import View
from timaeus_rules.parsing.dice import write_dice
from timaeus_rules.parsing.text import listing
from timaeus_service.core.view import CampaignView

PROJECT, FEAT = "project", "feat"
_SCALES = {PROJECT: CULTURAL_SCALE, FEAT: NATURAL_SCALE}
_NAMES = {PROJECT: "a project", FEAT: "a bodily feat"}
EXAMPLES = {
    PROJECT: {
        5: "stage a festival",
        10: "drain a marsh",
        20: "sway a hostile council",
        30: "end a plague",
        40: "turn a sea current",
        50: "make an island float",
    },
    FEAT: {
        5: "climb a harbour wall",
        10: "swim an icy strait",
        20: "hold a gate against ten",
        30: "wrestle a mammoth",
        40: "outrun an avalanche",
        50: "walk on the sea",
    },
}


def scale_for(view: View, card: TaskCard) -> str:
    """Return the scale that probably fits. An action takes a year, and so is a project whatever its skill."""
    is_physical = any(card.skill in sheet.physical for sheet in view.sheets if sheet.name == card.who)
    return FEAT if card.kind == ASSASSINATION or (is_physical and not card.is_action) else PROJECT


def _parts(chances: Mapping[str, Fraction]) -> list[str]:
    return [f"{roughly(chance)} {what}" for what, chance in chances.items() if chance]


def _odds(ladder: Ladder, rung: Rung) -> str:
    if not (rung.wins or rung.beaten):
        return "no chance"
    if ladder.opponent:
        others = {plain(ladder.opponent.who): rung.beaten, "neither": 1 - rung.wins - rung.beaten}
        return " · ".join((f"**{roughly(rung.wins)}** {plain(ladder.hand.who)}", *_parts(others)))
    barely = " (only barely)" if rung.marginal == rung.wins + rung.beaten else f" ({roughly(rung.marginal)} barely)"
    success = f"**{roughly(rung.wins)}** succeeds{barely if rung.marginal else ''}"
    return " · ".join((success, *_parts({"resisted": rung.beaten, "too low": rung.too_low, "too high": rung.too_high})))


def _dice(hand: Hand, *, is_rival: bool) -> str:
    who, dice = plain(hand.who), write_dice(hand.dice)
    skill = f", at skill {hand.skill}" * is_rival
    if hand.lacking:
        return f"{who} has too few dice so far. The odds suppose that awards bring {dice}{skill}."
    if hand.assumed:
        return f"{who} has chosen no dice yet. The odds are for {dice}{skill}, which I would suggest."
    return f"{who} rolls {dice}{skill}." * is_rival


def _assumptions(ladder: Ladder, card: TaskCard) -> str:
    rivals = [ladder.opponent] if ladder.opponent else ladder.resisters
    return lines(
        _dice(ladder.hand, is_rival=False),
        "The odds count your secret plans." * (ladder.hand.plans != sum(plan.value for plan in card.plans)),
        f"{plain(listing(each.who for each in ladder.resisters))} will resist." if ladder.resisters else "",
        *(_dice(each, is_rival=True) for each in rivals),
    )


def _precedent(precedent: Precedent) -> str:
    card = precedent.card
    return f"-# ↳ Given in year {card.year} to {'🔒 ' * card.secret}{plain(card.who)}: {phrase(card.what, 60)}"


def _meanings(ladder: Ladder, scale: str, precedents: Sequence[Precedent], present: int | None) -> dict[int, str]:
    """Return the difficulties to show, from the lowest, each with the words that follow its number."""
    words, examples = _SCALES[scale], EXAMPLES[scale]
    meanings = {each.difficulty: "as you ruled before" for each in precedents}
    meanings |= {number: f"{words[number]}: {example}" for number, example in examples.items()}
    if ladder.opponent or AUTOMATIC in meanings:
        meanings[AUTOMATIC] = "only the other side stands in the way" if ladder.opponent else "too easy to fail"
    if ladder.by_the_rules is not None:
        meanings[ladder.by_the_rules] = "what the rules give"
    if present is not None:
        meanings[present] = "the ruling that stands"
    return dict(sorted(meanings.items()))


def _given(ladder: Ladder, card: TaskCard) -> str:
    if card.kind == RESIST_AGE.key:
        return "The aging table gives its difficulties."
    if card.difficulty is None:
        return "It takes the difficulty of the action that it concerns."
    return f"**{card.difficulty}** · what the rules give\n> {_odds(ladder, ladder.rung(card.difficulty))}"


def ladder_card(
    campaign: CampaignView[View], card: TaskCard, precedents: Sequence[Precedent], scale: str, others: int
) -> Card:
    """Return a task's ladder. No rung stands out, since the choice is the GM's. `others` also wait for a ruling."""
    ladder, agenda, number = campaign.view.ladder(card.number), Agenda(campaign), card.number
    head = paragraphs(to_be_ruled(card, campaign.seats), _assumptions(ladder, card))
    title = f"Your ruling on #{number}" + (f", and {others} more after it" if others else "")
    if ladder.is_given or Wait.NOD in card.waits:
        agenda.first += [agenda.button(ALLOW, number, card.revision, label=f"Allow #{number}")] * card.awaits_gm
        agenda.first.append(agenda.button(RULING_FORM, number, label=f"Amend #{number}"))
        return Card(paragraphs(head, _given(ladder, card)), title, buttons=agenda.controls())
    present = campaign.view.difficulties.get(number, card.difficulty)
    meanings, said = _meanings(ladder, scale, precedents, present), []
    for difficulty, meaning in meanings.items():
        rung = ladder.rung(difficulty)
        like = (_precedent(each) for each in precedents if each.difficulty == difficulty)
        between = "\n-# " if rung.wins or rung.beaten else " · "
        said += [f"**{difficulty}** · {meaning}{between}{_odds(ladder, rung)}", *like]
        label = f"{difficulty} ({roughly(rung.wins)})"
        agenda.first.append(agenda.button(RUNG, number, card.revision, difficulty, label=label))
    other = FEAT if scale == PROJECT else PROJECT
    needs_no_roll = ladder.can_be_automatic and AUTOMATIC not in meanings
    agenda.offer(
        agenda.button(RUNG, number, card.revision, AUTOMATIC, label="No roll: it succeeds") if needs_no_roll else None,
        agenda.button(RULING_FORM, number),
        agenda.button(RULE, number, other, label=f"Show as {_NAMES[other]}"),
    )
    players = "players" if campaign.seat.gm else "other players"
    question = f"How hard is it, as {_NAMES[scale]}? The {players} will not see your answer."
    return Card(paragraphs(head, lines(question, *said)), title, buttons=agenda.controls())
