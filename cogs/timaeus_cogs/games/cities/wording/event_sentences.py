"""A sentence for each event, in `/catchup`, `/log` and an undo's preview. The service has chosen who sees which."""

from collections.abc import Callable, Sequence
from typing import TypeVar

from timaeus_cogs.games.cities.wording.rolls import USES, meaning, move_name
from timaeus_cogs.games.cities.wording.sheets import FATES, changes, learned
from timaeus_cogs.wording.event_sentences import Brief, Weight, brief, leave_out
from timaeus_rules.cities import events
from timaeus_rules.cities.model.endings import TITLES
from timaeus_rules.cities.model.rolls import Roll
from timaeus_rules.cities.model.soldiers import Condition
from timaeus_rules.cities.state import Phase
from timaeus_rules.core.events import Event
from timaeus_rules.core.rooms import is_private
from timaeus_rules.core.seats import Seats
from timaeus_rules.parsing.text import counted, listing

E = TypeVar("E", bound=Event)

MINOR, STORY, MILESTONE = Weight.MINOR, Weight.STORY, Weight.MILESTONE
_CHOICES = {
    "up": "You tried to move your Loyalty up",
    "down": "You tried to move your Loyalty down",
    "stay": "You left your Loyalty where it was",
    "accept": "You accepted your roll",
    "disclose": "You chose to show your Loyalty",
    "withhold": "You chose to show nothing",
    "vouch": "You vouched for",
    "doubt": "You did not vouch for",
    "request": "You asked for the profile of",
}
_CONDITIONS = {
    Condition.STANDING: "was up again",
    Condition.UNCONSCIOUS: "fell unconscious",
    Condition.DYING: "lay dying",
}
_TURNS = {"steeled": "steeled themselves", "passed": "passed", "swayed": "swayed", "answered": "answered a persuader"}


def _line(
    kind: type[E],
    weight: Weight,
    sign: str,
    headline: Callable[[E], str],
    others: Callable[[E], Sequence[str]] = lambda event: (),
) -> None:
    """Register a sentence. It is about the soldier in the event's `who`, and any `others`."""

    def told(event: E, seats: Seats) -> Brief:
        return Brief(weight, sign, headline(event), about=(getattr(event, "who", None), *others(event)))

    brief.register(kind, told)


def _why(roll: Roll) -> str:
    terms = [f"{source} {'added' if n > 0 else 'took off'} {abs(n)}" for source, n in roll.modifiers if n]
    return f"{listing((f'The dice showed {sum(roll.dice)}', *terms))}. {meaning(roll)}".strip()


@brief.register
def _rolled(event: events.RollShown, seats: Seats) -> Brief:
    roll = event.roll
    aim = f"to persuade {event.target}" if event.target else f"for a Moment of {roll.purpose.title()}"
    aim = f"on {event.move.stat}" if event.move else aim
    where = "private" if is_private(event.number) else f"#{event.number}"
    said = f"{roll.who} rolled {roll.total} {aim} in {where}, which is a {roll.grade.label}"
    return Brief(STORY, "🎲", said, about=(roll.seat, event.target), more=_why(roll))


@brief.register
def _rolled_in_private(event: events.RolledInPrivate, seats: Seats) -> Brief:
    roll = event.roll
    said = f"You rolled {roll.total} for your {roll.purpose}, which is a {roll.grade.label}"
    return Brief(MILESTONE, "🔒", said, more=_why(roll))


def _opening(event: events.PhaseOpened) -> str:
    if event.phase is Phase.REVIEW:
        return f"The mission ended in {event.outcome}, and its review began"
    return f"Play moved on to {event.title}"


def _profiles(event: events.ProfilesClosed) -> str:
    said = (
        f"The City profiled {listing(event.subjects) or 'nobody'}.",
        *(f"{who} was taken for re-education." for who in event.re_educated),
        *(f"{who} was found solid." for who in event.commended),
    )
    return " ".join(said)


def _call(event: events.MoveCalled) -> str:
    did = {None: "was asked to roll", "rolled": "answered the call for", "dropped": "was no longer asked to roll"}
    return f"{event.who} {did[event.closed]} {move_name(event.move)}"


def _condition(event: events.ConditionChanged) -> str:
    return f"{event.who} was saved from death" if event.saved_by else f"{event.who} {_CONDITIONS[event.condition]}"


def _honour(event: events.Honoured) -> str:
    return f"{event.who} was " + (f"promoted to {event.rank}" if event.rank else f"awarded {event.award}")


def _venture(event: events.VentureShown) -> str:
    return f"A {event.venture.cause} was proposed, and {counted(len(event.venture.agreed), 'soldier')} agreed to it"


def _sides(event: events.Allocated) -> str:
    result = f"{event.winner.title()} won" if event.winner else "the status quo held"
    return " ".join((f"The sides were drawn, and {result}.", *(f"{who} was killed." for who in event.killed)))


def _turn(event: events.TurnTaken) -> str:
    return f"{event.who} {_TURNS[event.deed]}" + f" {event.target}" * (event.deed == "swayed")


# The wait's own post tells of this.
leave_out(events.Summoned)

_line(events.PhaseOpened, STORY, "⏳", _opening, lambda e: e.names)
_line(events.MissionBegun, MILESTONE, "📣", lambda e: f"Mission {e.number} began")
_line(events.Enlisted, STORY, "✉️", lambda e: f"{e.who} enlisted")
_line(events.SheetChanged, MINOR, "✏️", lambda e: f"{e.who}'s sheet changed: {changes(e)}")
_line(events.Honoured, STORY, "🎖️", _honour)
_line(events.MoveCalled, MINOR, "📣", _call)
_line(events.RerollPaid, MINOR, "🔁", lambda e: f"{e.who} re-rolled for a {e.paid.title()}", lambda e: [e.roll.who])
_line(events.Granted, MINOR, "✨", lambda e: f"{e.who or 'The table'} gained {e.points} {e.mood.title()}")
_line(events.GainUsed, MINOR, "✨", lambda e: f"{e.who} chose {USES[e.use]}", lambda e: [e.target])
_line(events.TokenGiven, MINOR, "✨", lambda e: f"{e.who} got a {e.token.name.title()} token")
_line(events.MomentTold, STORY, "🖋️", lambda e: f"{e.moment.who} told a Moment of {e.moment.mood.title()}")
_line(events.SceneOffered, STORY, "🖋️", lambda e: "The GM told a scene twice, with hope and with despair")
_line(events.SceneTaken, MINOR, "✨", lambda e: f"{e.who} took a scene")
_line(events.ConditionChanged, STORY, "🩸", _condition)
_line(events.Departed, MILESTONE, "⚰️", lambda e: f"{e.who} {FATES[e.fate]}")
_line(events.VentureShown, MINOR, "🤝", _venture)
_line(events.StoryTold, STORY, "🖋️", lambda e: f"{e.who} remembered the dead")
_line(events.VentureDone, STORY, "🕯️", lambda e: f"The {e.cause} added a Hope", lambda e: [who for who, _ in e.paid])
_line(events.ProfilesClosed, MILESTONE, "🗂️", _profiles, lambda e: e.subjects)
_line(events.Polled, MILESTONE, "🚩", lambda e: f"{e.caller} called the EndGame, for {e.side.title()}")
_line(events.TurnTaken, MINOR, "🗣️", _turn, lambda e: [e.target])
_line(events.Declared, STORY, "🚩", lambda e: f"{e.who} declared for {e.side.title()}")
_line(events.Allocated, MILESTONE, "🚩", _sides, lambda e: e.killed)
_line(events.EnvelopesOpened, MILESTONE, "✉️", lambda e: "The envelopes were opened")
_line(events.Crossed, STORY, "✉️", lambda e: f"{e.who} {'crossed over' if e.crossed else 'did not cross over'}")
_line(events.FutureTold, MILESTONE, "🌅", lambda e: f"The story ended in the future called “{TITLES[e.future]}”")
_line(events.MissesCounted, STORY, "🔒", lambda e: f"The review had {counted(e.misses, 'miss', 'misses')}")
_line(events.MoveMade, MINOR, "🔒", lambda e: "An owed move was made")
_line(events.Found, MILESTONE, "🔒", lambda e: f"{e.finding.who}'s profile said: {learned(e.finding)}")
_line(events.EndingWritten, MINOR, "🔒", lambda e: f"The ending {e.ending} was rewritten")
_line(events.Sealed, MINOR, "🔒", lambda e: f"You sealed a wish for {e.wish.title()}")
_line(events.LoyaltyMoved, MILESTONE, "🔒", lambda e: f"Your Loyalty went from {e.before} to {e.after}")
_line(events.Chose, MINOR, "🔒", lambda e: f"{_CHOICES[e.choice]} {e.about}".strip())
