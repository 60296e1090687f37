"""The wording of rolls, and of what they gain."""

from timaeus_cogs.games.cities import controls
from timaeus_cogs.ui.text.markup import bold, phrase, plain
from timaeus_cogs.ui.widgets.cards import Card, Colour, lines, paragraphs
from timaeus_cogs.wording.invitations import with_invitation
from timaeus_cogs.wording.posts import MY_TURN, word
from timaeus_rules.cities import events
from timaeus_rules.cities.model.rolls import Grade, Purpose, Roll
from timaeus_rules.cities.model.soldiers import Gain, Move, Token
from timaeus_rules.cities.model.uses import Use
from timaeus_rules.cities.state import Mood
from timaeus_rules.core.rooms import is_private
from timaeus_service.posts.outbox import Dispatch

REROLL_COST = "A re-roll costs a Hope from the Future Bag or, if it has none, puts a Despair in."
_SPANS = {Grade.FULL: "10 or more", Grade.PARTIAL: "7 to 9", Grade.MISS: "6 or less"}
SIGNS = {Mood.HOPE: "🕯️", Mood.DESPAIR: "🌑"}
GAINS = {
    Gain.HOPE: "Hope",
    Gain.DESPAIR: "Despair's boon",
    Gain.EDGE: "Moment's edge",
    Gain.FEAT: "Heroic feat",
    Gain.LESSON: "Lesson of History",
}
USES = {
    Use.BAG: "a point in the Future Bag, toward a better ending",
    Use.MEND: "2 wounds healed",
    Use.STAGGER: "staggering to safety",
    Use.NOTHING: "nothing",
    Use.ONGOING: "+1 to every roll in this mission",
    Use.RESOURCES: "2 Resources",
    Use.AMMO: "4 Ammo",
    Use.HEAL: "3 wounds healed",
    Use.WAKE: "waking long enough to get out",
    Use.SPOILS: "2 Resources",
    Use.MIND: "+1 to Mind until downtime",
    Use.CALM: "+1 to Calm until downtime",
    Use.BONUS: "the move's bonus",
    Use.FEAT_TOKEN: "a Hope token, which is +1 to every roll",
    Use.EXPERIENCE: "an experience point",
    Use.LESSON_TOKEN: "a Hope token, which is +1 to every roll",
}
_COLOURS = {Grade.FULL: Colour.SUCCESS, Grade.PARTIAL: Colour.GOLD, Grade.MISS: Colour.FAILURE}
_MEANINGS = {
    Purpose.MOVE: (
        "It works.",
        "It works in part, and the Commander says how far.",
        "The Commander says what goes wrong.",
    ),
    Purpose.HOPE: (
        "It brings 1 Hope to spend, and +1 to the next roll.",
        "It brings 1 Hope to spend, and −1 to the next roll.",
        "Nothing comes of it.",
    ),
    Purpose.DESPAIR: (
        "1 Despair goes into the Future Bag. It brings a boon and an edge: two benefits, chosen under **My turn**.",
        "1 Despair goes into the Future Bag. It brings +1 to the next roll, and a boon: "
        "a benefit, chosen under **My turn**.",
        "2 Despair go into the Future Bag. They bring a boon: a benefit, chosen under **My turn**.",
    ),
    Purpose.PERSUASION: ("The persuader may sway or purge.", "Nothing changes.", "The target may move a point away."),
    Purpose.REVIEW: (
        "The point moves when the review ends.",
        "The point moves when the review ends, and you will be profiled.",
        "The point does not move, and the GM is owed a move, without learning by whom.",
    ),
    Purpose.PROFILE: (
        "You choose whether the GM learns your Loyalty, or nothing.",
        "The GM learns “a risk” if you stand at 4 or less, “solid” at 10 or more, and otherwise nothing.",
        "The GM learns your Loyalty.",
    ),
}
"""What a roll means on a full hit, a partial hit and a miss."""


def signed(number: int) -> str:
    return f"{number:+}".replace("-", "−")


def sum_of(roll: Roll) -> str:
    terms = "".join(f" · {plain(source)} {signed(amount)}" for source, amount in roll.modifiers)
    before = "" if roll.replaced is None else f"; re-rolled from {roll.replaced}"
    result = f"**{roll.total}, a {roll.grade.label}** ({_SPANS[roll.grade]}{before})"
    return f"🎲 `{roll.dice[0]}` `{roll.dice[1]}`{terms} → {result}"


def meaning(roll: Roll) -> str:
    return _MEANINGS[roll.purpose][list(Grade).index(roll.grade)]


def move_name(move: Move) -> str:
    return f"{'heroic ' * move.heroic}{move.stat}" + (f" {signed(move.modifier)}" if move.modifier else "")


def roll_title(event: events.RollShown) -> str:
    """Return a roll's title, in plain text."""
    if event.move:
        deed = f" rolls {event.move.stat}{', heroically' * event.move.heroic}"
    else:
        deed = f" works on {event.target}" if event.target else f"'s Moment of {event.roll.purpose.title()}"
    return f"{'🔒' if is_private(event.number) else f'#{event.number}'} {event.roll.who}{deed}"


@word.register
def _roll(event: events.RollShown, post: Dispatch) -> Card:
    roll, move, campaign = event.roll, event.move, post.campaign_id
    is_feat = move and move.is_feat(roll)
    feat = "⭐ At 13 or more it is a heroic feat: take its bonus, or a Hope token." if is_feat else ""
    is_open = move and isinstance(event, events.Rolled) and roll.replaced is None
    buttons = [button(campaign, event.number) for button in (controls.ACCEPT, controls.REROLL) if is_open]
    if feat or roll.purpose is Purpose.DESPAIR or (roll.purpose is Purpose.HOPE and roll.grade is not Grade.MISS):
        buttons.append(MY_TURN(campaign))
    body = paragraphs(
        phrase(move.what) if move else "", lines(sum_of(roll), meaning(roll), feat, REROLL_COST if is_open else "")
    )
    card = Card(body, plain(roll_title(event)), _COLOURS[roll.grade], tuple(buttons))
    return with_invitation(card, post) if move or event.target else card  # A Moment has been told already.


@word.register
def _called(event: events.MoveCalled, post: Dispatch) -> Card:
    what = f": {phrase(event.move.what)}" if event.move.what else "."
    body = f"📣 {bold(event.who)}, roll {bold(move_name(event.move))}{what}"
    if event.closed:
        return Card(lines(body, "*It has been rolled.*" if event.closed == "rolled" else "*It is no longer asked.*"))
    return Card(body, buttons=(controls.ROLL_CALLED(post.campaign_id, event.seat, event.move.call),))


@word.register
def _rerolled(event: events.RerollPaid, post: Dispatch) -> Card:
    cost = "spends a Hope" if event.paid is Mood.HOPE else "finds no Hope in the bag, and adds a Despair"
    whose = "" if event.who == event.roll.who else f" for {plain(event.roll.who)}"
    return Card(lines(f"🔁 {bold(event.who)} {cost} to re-roll{whose}.", sum_of(event.roll)))


@word.register
def _granted(event: events.Granted, post: Dispatch) -> Card:
    points = f"{event.points} {event.mood.title()}"
    if event.who is None:
        return Card(f"{SIGNS[event.mood]} The Commander puts {points} into the Future Bag.")
    choice = " to spend" if event.mood is Mood.HOPE else " for the Future Bag, and a boon: a benefit of their choice"
    return Card(f"{SIGNS[event.mood]} {bold(event.who)} gains {points}{choice}.", buttons=(MY_TURN(post.campaign_id),))


@word.register
def _used(event: events.GainUsed, post: Dispatch) -> Card:
    if event.use is Use.BAG:
        return Card(f"🕯️ {bold(event.who)} puts {event.times} Hope into the Future Bag.")
    times = f" ×{event.times}" if event.times > 1 else ""
    whom = "" if event.target == event.who else f", for {bold(event.target)}"
    return Card(f"✨ {bold(event.who)} chooses {USES[event.use]}{times}{whom}.")


@word.register
def _token(event: events.TokenGiven, post: Dispatch) -> Card:
    mood = Mood[event.token.name]
    if event.held is Token.NONE:
        effect = f"It is {signed(event.token)} to every roll."
    elif event.held is event.token:
        effect = "It is their second, and goes into the bag as a point."
    else:
        effect = "It meets their other token, and both are gone."
    return Card(f"{SIGNS[mood]} {bold(event.who)} gets a {mood.title()} token. {effect}")
