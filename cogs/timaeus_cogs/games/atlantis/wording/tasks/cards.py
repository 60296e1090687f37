"""The wording of tasks: their cards and their outcomes."""

from collections.abc import Iterable

from timaeus_cogs.games.atlantis.controls import ALLOW, RULE, SUGGEST_DICE, WRITE_SCENE
from timaeus_cogs.games.atlantis.lookups import dice_in
from timaeus_cogs.games.atlantis.pictures.roll import number_line
from timaeus_cogs.games.atlantis.wording.tasks.dice import thrown
from timaeus_cogs.ui.text.markup import bold, bold_phrase, phrase, plain, prose, quoted
from timaeus_cogs.ui.widgets.cards import Card, Colour, Picture, Voice, lines, paragraphs
from timaeus_cogs.wording.invitations import with_invitation
from timaeus_cogs.wording.posts import word
from timaeus_rules.atlantis import events
from timaeus_rules.atlantis.actions import PROJECT, RESIST_AGE
from timaeus_rules.atlantis.characters.people import Plan
from timaeus_rules.atlantis.tasks.cards import TaskCard, Wait
from timaeus_rules.atlantis.tasks.modifiers import EDGES_AND_FLAWS, Kind, Term
from timaeus_rules.atlantis.tasks.task import Deed, Ending, Result
from timaeus_rules.atlantis.tasks.verdicts import AUTOMATIC, Standing, Verdict
from timaeus_rules.core.seats import Seats
from timaeus_rules.parsing.dice import write_dice
from timaeus_rules.parsing.text import listing
from timaeus_service.posts.outbox import Dispatch

_BRIEF, _VERY_BRIEF = 150, 80

_VERDICTS = {
    Verdict.SUCCESS: ("Success", "The total of {total} reached {difficulty} and stayed within {skill}."),
    Verdict.MARGINAL: ("Marginal success", "The total of {total} was exactly enough, which succeeds at any skill."),
    Verdict.TOO_LOW: ("Too low", "The total of {total} fell short of {difficulty}: it fails for want of conviction."),
    Verdict.TOO_HIGH: ("Too high", "The total of {total} went over {skill}: it fails through rashness."),
}
_CONTESTS = {
    Standing.LOST: ("Beaten", "The total of {total} was good in itself, but it did not beat the other side's."),
    Standing.DRAW: ("Draw", "The total of {total} was good in itself, but the other side's was just as good."),
}
_ENDINGS = {
    Ending.AUTOMATIC: ("Automatic success", "It needs no roll, and no dice are spent."),
    Ending.GRANTED: ("Success", "The GM grants it, and no dice are spent."),
    Ending.DENIED: ("Failure", "The GM rules it so, and no dice are spent."),
    Ending.REFUSED: ("Refused", "The GM does not allow it, and no dice are spent."),
    Ending.WITHDRAWN: ("Withdrawn", "No dice are spent."),
    Ending.LAPSED: ("Lapsed", "It could not be rolled, and no dice are spent."),
}
_NAMES = {
    "other": "Anything you like",
    "resist-engine": "Resist the Engine",
    "project": "Work on a project",
    "sink-atlantis": "Sink Atlantis",
    "preserve-atlantis": "Preserve Atlantis",
    "destroy-atlantis": "Destroy Atlantis",
    "local-shift": "Local paradigm shift",
}
_STANDINGS = {
    Standing.WON: "prevails over",
    Standing.LOST: "is beaten by",
    Standing.DRAW: "draws with",
    Standing.BOTH_FAILED: "fails, as does",
}


def in_brief(text: str) -> str:
    """Return the start of what someone wrote, to stand in a line of My turn or of a preview."""
    return phrase(text, _VERY_BRIEF)


def _term(term: Term) -> str:
    kind, amount, label = term.modifier.kind, term.modifier.amount, plain(term.modifier.name)
    if kind in EDGES_AND_FLAWS:
        label = f"a {kind} ({label})" if label else f"a {kind}"
    elif label and kind is Kind.PREPARATION:
        label = f"the years put into {label}"
    elif label:
        why = "only the strongest backer counts" if term.outdone else f"a tenth of {amount}"
        label = f"{'the support of ' * (kind is Kind.STATIST)}{label} ({why})"
    else:
        named = {
            Kind.MARGINAL: "a skill that hardly fits",
            Kind.PHYSICAL: "physical decline",
            Kind.MENTAL: "mental decline",
            Kind.NO_DECLINE: "decline, which is waived",
        }
        label = named.get(kind, kind)
    return f"{'−' if term.worth < 0 else '+'}{abs(term.worth)} for {label}"


def effective_skill(card: TaskCard) -> str:
    reckoning = card.reckoning
    parts = [f"{plain(card.skill) or 'base'} {reckoning.base}", *map(_term, reckoning.terms)]
    if reckoning.over_cap:
        parts.append(f"−{reckoning.over_cap} because bonuses can at most double the skill")
    heading = f"**Effective skill {reckoning.effective}**"
    return f"{heading}: {', '.join(parts)}" if card.skill or reckoning.terms else heading


def _offers(card: TaskCard, seats: Seats) -> str:
    offers = [
        (f"{plain(seats[offer.seat].name)}'s " if len(card.offers) > 1 or offer.seat != card.seat else "")
        + write_dice(offer.dice)
        + (f" from {plain(listing(offer.pools))}" if offer.dice or offer.more else "")
        + (f", and up to {offer.more} more that are awarded in time" if offer.more else "")
        for offer in card.offers
    ]
    return f"**Dice**: {'; '.join(offers)}" if offers else ""


def needs_no_dice(card: TaskCard) -> bool:
    """Say whether this is a year's work on a project, to which neither its player nor the GM has added any numbers."""
    return card.kind == PROJECT.key and card.difficulty == AUTOMATIC and not (dice_in(card) or Wait.DICE in card.waits)


def facts(card: TaskCard, seats: Seats) -> str:
    if needs_no_dice(card):
        return _aim(card)
    return lines(
        _aim(card),
        f"**Resists** action #{card.resists}" if card.resists else "",
        f"**Opposed** by #{card.against}" if card.against else "",
        _routine(card),
        effective_skill(card),
        f"**Difficulty** {card.difficulty}" if card.difficulty is not None and card.kind != RESIST_AGE.key else "",
        _offers(card, seats),
        f"**Plans**: {plan_list(card.plans)}" if card.plans else "",
    )


def _routine(card: TaskCard) -> str:
    if card.routine:
        return "**Routine**: a success is kept, and serves in later years at no cost"
    if not card.wants_routine:
        return ""
    if Wait.RULING in card.waits:
        return "**Routine**, if the GM rules that it is a minor action"
    return "**Not routine**: the GM has not ruled it minor, so its total is not kept"


def kind_name(key: str) -> str:
    return _NAMES.get(key, key.replace("-", " ").capitalize())


def _aim(card: TaskCard) -> str:
    kind = "" if card.kind in ("", "other") else f"**{kind_name(card.kind)}**"
    return f"{kind}: {plain(card.aim)}" if kind and card.aim else kind


def plan_list(plans: Iterable[Plan]) -> str:
    def one(plan: Plan) -> str:
        note = " (held in secret)" if plan.secret else " (forced)" if plan.forced and plan.task is None else ""
        return f"{plain(plan.name)} {plan.value:+}{note}".replace(" -", " −")

    return ", ".join(map(one, plans))


def title(card: TaskCard) -> str:
    if card.delegated:
        kind = "delegated task"
    elif card.by_order:
        kind = "standing order"
    else:
        kind = "action" if card.is_action else "task"
    return f"{plain(card.who)} · {'sealed ' * card.sealed}{kind} #{card.number}"


def _moment_of_roll(card: TaskCard) -> str:
    if card.is_action or card.resists:
        return "the end of the actions phase"
    return "the aftermath" if card.kind == RESIST_AGE.key else "the GM's report"


def waiting_for(card: TaskCard) -> str:
    if card.shortfall:
        return "short of dice"
    reasons = {
        Wait.RULING: "the GM's ruling",
        Wait.NOD: "the GM's nod on its modifiers",
        Wait.DICE: "dice",
        Wait.KEEP_OR_CHANGE: "its player's second look at the dice",
        Wait.OPPONENT: "the other side's dice",
        Wait.VICTIM: "the victim to resist",
        Wait.PHASE: _moment_of_roll(card),
    }
    return f"waiting for {listing(reasons[wait] for wait in card.waits) or 'play to resume'}"


def outcome(result: Result, card: TaskCard | None = None) -> tuple[str, str, str]:
    """Return a sign, a word or two, and a sentence that says why. Only a card's open difficulty is named."""
    short, sentence = _ENDINGS.get(result.ending, ("", ""))
    if result.ending is Ending.ROLLED and result.verdict:
        short, sentence = _VERDICTS[result.verdict]
        if result.verdict.succeeds and result.standing in _CONTESTS:
            short, sentence = _CONTESTS[result.standing]
    elif result.standing is Standing.LOST:
        short, sentence = "Beaten", "The other side's roll undoes it."
    skill = card.reckoning.effective if card else result.skill
    known = card.difficulty if card and card.kind != RESIST_AGE.key else None
    sentence = sentence.format(
        total=result.total,
        skill="the skill" if skill is None else f"the skill of {skill}",
        difficulty="the difficulty" if known is None else f"the difficulty of {known}",
    )
    if not result.ending.was_tried:
        return "➖", short, sentence
    return "✅" if result.succeeded else "➖" if result.standing is Standing.DRAW else "❌", short, sentence


def _consequences(who: str, result: Result) -> list[str]:
    contest = f"{who} {_STANDINGS[result.standing]} {result.opponent}." if result.standing else ""
    return [plain(sentence) for sentence in (contest, result.effect) if sentence]


def deed_line(deed: Deed, heading: str = "", limit: int = _BRIEF) -> str:
    sign, short, why = outcome(deed.result)
    what = phrase(deed.what.rstrip("."), limit)
    return " ".join((sign, f"{heading}{what}", f"— *{short.lower()}*.", why, *_consequences(deed.who, deed.result)))


def open_task(card: TaskCard) -> str:
    number = f"{'🔒 ' * card.secret}#{card.number}"
    return f"{number} {bold(card.who)}: {phrase(card.what, _BRIEF)} — *{waiting_for(card)}*"


def _voice(card: TaskCard) -> Voice | None:
    scene = card.scene and f"\n{quoted(card.scene)}"
    return Voice(card.who, prose(card.scene), scene) if card.is_action else None


@word.register
def _shown(event: events.TaskShown, post: Dispatch) -> Card:
    card, wait = event.card, waiting_for(event.card)
    state = f"⚠️ {plain(card.shortfall)}" if card.shortfall else f"⏳ {wait[0].upper()}{wait[1:]}."
    return Card(
        paragraphs(lines(bold_phrase(card.what), quoted(card.scene)), facts(card, post.seats), state),
        title=title(card),
        buttons=(
            *([] if needs_no_dice(card) else [SUGGEST_DICE(post.campaign_id, card.number)]),
            WRITE_SCENE(post.campaign_id, card.number),
            RULE(post.campaign_id, card.number),
            *([ALLOW(post.campaign_id, card.number, card.revision)] if Wait.NOD in card.waits else []),
        ),
        voice=_voice(card),
    )


def _picture(event: events.TaskEnded) -> Picture | None:
    """Return a roll's number line, unless it would mislead: a contest has two totals, and aging three difficulties."""
    card, result = event.card, event.result
    if result.total is None or result.verdict is None or result.standing or card.kind == RESIST_AGE.key:
        return None
    return number_line(event.faces, result.total, card.reckoning.effective, result.verdict, card.difficulty)


@word.register
def _ended(event: events.TaskEnded, post: Dispatch) -> Card:
    card, result = event.card, event.result
    sign, short, sentence = outcome(result, card)
    rolled = result.ending is Ending.ROLLED
    if rolled and result.succeeded and result.total == card.reckoning.effective and card.kind != RESIST_AGE.key:
        sentence += " It could not have gone better."
    planned = f" · plans {sum(plan.value for plan in event.plans):+}" if event.plans else ""
    verdict = lines(
        f"🎲 {thrown(event.faces) or 'no dice'}{planned} → **total {result.total}**" if rolled else "",
        " ".join(filter(None, (sign, f"**{short}.**", sentence, *_consequences(card.who, result)))),
        quoted(event.reason),
    )
    details = (
        facts(card.but(offers=card.offers if rolled else (), plans=event.plans), post.seats)
        if result.ending.was_tried
        else ""
    )
    shown = Card(
        paragraphs(lines(bold_phrase(card.what), quoted(card.scene)), details, verdict),
        title=title(card),
        colour={"✅": Colour.SUCCESS, "❌": Colour.FAILURE}.get(sign, Colour.STONE),
        picture=_picture(event),
        voice=_voice(card),
    )
    is_upkeep = card.kind == RESIST_AGE.key or card.by_order
    return with_invitation(shown, post) if event.faces and not is_upkeep else shown


@word.register
def _results(event: events.ResultsIn, post: Dispatch) -> Card:
    def heading(deed: Deed) -> str:
        link = post.links.get(events.task_topic(deed.number))
        return f"{f'[#{deed.number}](<{link}>)' if link else f'#{deed.number}'} {bold(deed.who)}: "

    return Card(lines(*(deed_line(deed, heading(deed)) for deed in event.deeds)))


@word.register
def _unsealed(event: events.Unsealed, post: Dispatch) -> Card:
    numbers = listing(f"#{number}" for number, _ in event.versions)
    said = (
        "The story has ended, and every seal is broken."
        if event.by is None
        else f"{plain(post.seats[event.by].name)} breaks the seal on {numbers}."
    )
    deeds = (deed_line(deed, f"#{deed.number} {bold(deed.who)}: ") for deed in event.deeds)
    return Card(lines(f"🔓 {said} The chronicle now has what was sealed.", *deeds), colour=Colour.GOLD)


@word.register
def _held(event: events.TaskHeld, post: Dispatch) -> Card:
    return Card(
        f"⚠️ #{event.number} is held, and nothing is spent. {plain(event.shortfall)} It rolls once that is mended.",
        buttons=(SUGGEST_DICE(post.campaign_id, event.number, label="Choose other dice"),),
    )


@word.register
def _ruling_wanted(event: events.RulingWanted, post: Dispatch) -> Card:
    return Card(
        f"#{event.number} has changed, and needs the GM's word again.", buttons=(RULE(post.campaign_id, event.number),)
    )
