"""How the duties that touch Loyalty are put on My turn: the private waits, and the EndGame."""

from timaeus_cogs.games.cities import controls
from timaeus_cogs.games.cities.wording.duties import own_of
from timaeus_cogs.games.cities.wording.missions import TERMS
from timaeus_cogs.games.cities.wording.rolls import REROLL_COST, meaning, sum_of
from timaeus_cogs.games.cities.wording.sheets import learned, soldier_options
from timaeus_cogs.ui.text.markup import bold
from timaeus_cogs.ui.widgets.cards import lines
from timaeus_cogs.ui.widgets.rows import Control
from timaeus_cogs.wording.my_turn import Agenda, list_duty
from timaeus_rules.cities.commands.reviews import has_room, needs_roll
from timaeus_rules.cities.model.dossiers import WAVERING, Direction, Side
from timaeus_rules.cities.model.rolls import Grade
from timaeus_rules.cities.play import duties
from timaeus_rules.cities.state import Phase
from timaeus_rules.cities.views import View
from timaeus_rules.core.duties import Duty

_MOST_BALLOTS = 4
_WAYS = {Direction.UP: "Up, to the City", Direction.DOWN: "Down, to revolution", Direction.STAY: "Stay put"}
_CONSEQUENCES = {
    Side.REVOLUTION: "You would be re-educated: back to Soldat, with no awards and 3 more Loyalty.",
    Side.CITIZENSHIP: "You would get a promotion or an award.",
}


def _put(duty: Duty, agenda: Agenda[View], line: str, *offered: Control) -> None:
    """Put a line on My turn: as owed, or only as a note once it has been answered, though the answer may change."""
    (agenda.owe if duty.lost_by_ready else agenda.note)(line, *offered)


def _open_ways(agenda: Agenda[View]) -> list[Direction]:
    own = own_of(agenda)
    return [each for each in Direction if each is not own.answer.direction and has_room(own.loyalty, each)]


def _own_roll(duty: Duty, agenda: Agenda[View]) -> None:
    answer, wait = own_of(agenda).answer, agenda.campaign.view.wait
    if answer.roll:
        _put(duty, agenda, lines(sum_of(answer.roll), meaning(answer.roll)))
    if answer.roll and not answer.accepted and answer.roll.grade is not Grade.FULL:
        choices = (agenda.button(each, wait) for each in (controls.ACCEPT_OWN, controls.REROLL_OWN))
        _put(duty, agenda, f"🔁 {REROLL_COST}", *choices)


@list_duty.register(duties.Reviewing)
def _reviewing(duty: duties.Reviewing, agenda: Agenda[View]) -> None:
    view, answer = agenda.campaign.view, own_of(agenda).answer
    outcome = view.mission.outcome
    assert outcome is not None
    line = {
        None: f"The mission was a {outcome}. Stay put, or try to move your Loyalty a point. {TERMS[outcome]}",
        Direction.STAY: "You stay put.",
    }.get(answer.direction, f"You go for a point {answer.direction}, which counts when the review ends.")
    ways = (
        agenda.button(controls.TRY, view.wait, way, label=f"{_WAYS[way]} (roll)")
        if needs_roll(outcome, way)
        else agenda.button(controls.ANSWER, view.wait, way, label=_WAYS[way])
        for way in ([] if answer.roll else _open_ways(agenda))
    )
    _put(duty, agenda, f"🔒 {line}", *ways)
    _own_roll(duty, agenda)


@list_duty.register(duties.Voting)
def _voting(duty: duties.Voting, agenda: Agenda[View]) -> None:
    view, votes = agenda.campaign.view, own_of(agenda).answer.vouches
    others = [seat for seat in view.mission.subjects if seat != duty.seat]
    shown = sorted(others, key=votes.__contains__)[:_MOST_BALLOTS]
    said = {
        True: "You vouch for {}.",
        False: "You do not vouch for {}.",
        None: "Will you vouch for {}? If every teammate does, they have +1 to keep their Loyalty from the Commander.",
    }
    for seat in others:
        name = view.soldiers[seat].name
        ballots = (
            agenda.button(controls.VOUCH, view.wait, seat, int(vouches), label=f"{label} {name}")
            for vouches, label in ((True, "Vouch for"), (False, "Do not vouch for"))
            if seat in shown and votes.get(seat) is not vouches
        )
        (agenda.note if seat in votes else agenda.owe)("🗳️ " + said[votes.get(seat)].format(bold(name)), *ballots)
    if duty.seat in view.mission.subjects:
        agenda.note("🗂️ You are to be profiled: when the ballot ends, a private roll decides what the Commander learns.")


@list_duty.register(duties.Profiling)
def _profiling(duty: duties.Profiling, agenda: Agenda[View]) -> None:
    own = own_of(agenda)
    answer, finding = own.answer, own.finding
    if answer.roll is None:
        agenda.note("🗂️ You are not being profiled, and so have nothing to answer.")
        return
    _own_roll(duty, agenda)
    choices = (
        agenda.button(controls.DISCLOSE, agenda.campaign.view.wait, int(shows), label=label)
        for shows, label in ((False, "Show nothing"), (True, "Show my Loyalty"))
        if answer.roll.grade is Grade.FULL and not (answer.accepted and answer.discloses is shows)
    )
    then = _CONSEQUENCES[finding.leaning] if finding.leaning else ""
    _put(duty, agenda, f"🔒 As it stands, your profile says: **{learned(finding)}**. {then}".strip(), *choices)


@list_duty.register(duties.Shifting)
def _shifting(duty: duties.Shifting, agenda: Agenda[View]) -> None:
    chosen = own_of(agenda).answer.direction
    if chosen in (Direction.UP, Direction.DOWN):
        agenda.note(f"🔒 You have moved a point {chosen} in this downtime.")
        return
    line = "You stay put." if chosen else "You may move your Loyalty one point, and nobody is told."
    ways = (
        agenda.button(controls.SHIFT, agenda.campaign.view.wait, way, label=_WAYS[way]) for way in _open_ways(agenda)
    )
    _put(duty, agenda, f"🔒 {line}", *ways)


@list_duty.register(duties.Wavering)
def _wavering(duty: duties.Wavering, agenda: Agenda[View]) -> None:
    danger = (
        "**You stand at 7, and will be killed when the sides are drawn, unless a persuader moves you.**"
        if own_of(agenda).loyalty == WAVERING
        else "If you are moved to Loyalty 7, you will be killed when the sides are drawn."
    )
    agenda.owe(f"⚠️ You are uncommitted, so a persuader may sway you or purge you. {danger} Argue in the channel.")


@list_duty.register(duties.Deciding)
def _deciding(duty: duties.Deciding, agenda: Agenda[View]) -> None:
    view, endgame = agenda.campaign.view, agenda.campaign.view.endgame
    assert endgame is not None
    speaker, target = endgame.names[endgame.speaker], endgame.names[endgame.target or duty.seat]
    persuading = " Or persuade someone uncommitted: on 10 or more with History, you may sway or purge them."
    question, choices = {
        Phase.PERSUASION: (
            "Steel yourself, which moves your Loyalty a point toward your side's end, or pass."
            + persuading * bool(view.uncommitted),
            {"steel": "Steel myself", "pass": "Pass"},
        ),
        Phase.MERCY: (
            f"Move {bold(target)} a point your way, or purge them from the game for 1 Despair.",
            {"sway": "Sway", "purge": "Purge"},
        ),
        Phase.RECOIL: (
            f"You may move a point away from {bold(speaker)}. Nobody is told, unless it makes you declare.",
            {"recoil": "Move away", "stay": "Stay put"},
        ),
        Phase.ENVELOPES: (
            "You may cross over as a double agent, for 1 Despair. Your Hope then counts for the winners.",
            {"cross": "Cross over", "remain": "Stand with the losers"},
        ),
    }[view.phase]
    targets = soldier_options(view, view.uncommitted if view.phase is Phase.PERSUASION else ())
    agenda.owe(
        f"🚩 {question}",
        *(agenda.button(controls.CHOOSE, view.wait, choice, label=label) for choice, label in choices.items()),
        agenda.menu(controls.PERSUADE, targets, view.wait),
    )
