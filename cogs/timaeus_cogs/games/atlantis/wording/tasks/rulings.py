"""The questions that the rules put to a player: whether to keep their dice, and whether a skill is physical."""

from timaeus_cogs.games.atlantis.controls import KEEP_DICE, SORT_SKILL, SUGGEST_DICE, name_mark
from timaeus_cogs.games.atlantis.lookups import still_open
from timaeus_cogs.ui.text.markup import clip, plain
from timaeus_cogs.ui.widgets.cards import Card
from timaeus_cogs.wording.event_sentences import Brief, Weight, brief
from timaeus_cogs.wording.my_turn import Agenda, list_duty
from timaeus_cogs.wording.posts import word
from timaeus_rules.atlantis.tasks.questions import SkillChanged, SkillSorted
from timaeus_rules.atlantis.views import View
from timaeus_rules.atlantis.year import duties
from timaeus_rules.core.seats import Seats
from timaeus_service.posts.outbox import Dispatch


def _change(number: int, who: str, before: int, after: int) -> str:
    return f"After a ruling, the effective skill of {who}'s #{number} is {after}. Its dice were chosen for {before}."


def _keep_or_change(campaign_id: int, number: int, who: str, before: int, after: int) -> Card:
    question = (
        f"🎲 {plain(_change(number, who, before, after))} The roll waits for you to keep them or change them. If "
        "the time for that roll runs out first, they are kept."
    )
    change = SUGGEST_DICE(campaign_id, number, label=f"Change dice of #{number}")
    return Card(question, buttons=(change, KEEP_DICE(campaign_id, number, after, label=f"Keep dice of #{number}")))


@word.register
def _skill_changed(event: SkillChanged, post: Dispatch) -> Card:
    return _keep_or_change(post.campaign_id, event.number, event.who, event.before, event.after)


@list_duty.register
def _keep_or_change_dice(duty: duties.KeepOrChangeDice, agenda: Agenda[View]) -> None:
    card = still_open(agenda.campaign, duty.number)
    assert card.skill_was is not None
    question = _keep_or_change(agenda.campaign.id, card.number, card.who, card.skill_was, card.reckoning.effective)
    agenda.owe(question.body, *question.buttons)


@brief.register
def _skill_changed_briefly(event: SkillChanged, seats: Seats) -> Brief:
    return Brief(Weight.ASIDE, "🎲", _change(event.number, event.who, event.before, event.after), about=(event.who,))


def _which_kind(campaign_id: int, who: str, skill: str) -> Card:
    question = (
        f"⌛ Is {plain(who)}'s {plain(skill)} physical or mental? Age's decline of that kind comes off it. "
        "It counts as mental until you say, and nothing waits for your answer."
    )
    answers = (
        SORT_SKILL(campaign_id, name_mark(who), physical, name_mark(skill), label=f"{clip(skill, 24)} is {kind}")
        for physical, kind in ((1, "physical"), (0, "mental"))
    )
    return Card(question, buttons=tuple(answers))


def _sorted_as(event: SkillSorted) -> str:
    return f"{event.who}'s {event.skill} is {'physical' if event.physical else 'mental'}."


def sorted_as(event: SkillSorted) -> str:
    return f"⌛ {plain(_sorted_as(event))}"


@word.register
def _skill_sorted(event: SkillSorted, post: Dispatch) -> Card:
    if event.physical is not None:
        return Card(sorted_as(event))
    return _which_kind(post.campaign_id, event.who, event.skill)


@list_duty.register
def _say_skills_kind(duty: duties.SaySkillsKind, agenda: Agenda[View]) -> None:
    question = _which_kind(agenda.campaign.id, duty.name, duty.skill)
    agenda.note(question.body, *question.buttons)


@brief.register
def _skill_sorted_briefly(event: SkillSorted, seats: Seats) -> Brief:
    asked = f"{event.who}'s player was asked whether {event.skill} is physical or mental"
    return Brief(Weight.ASIDE, "⌛", asked if event.physical is None else _sorted_as(event), about=(event.who,))
