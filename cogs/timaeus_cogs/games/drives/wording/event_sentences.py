"""A sentence for each event, in `/catchup`, `/log` and the preview of an undo."""

from timaeus_cogs.games.drives.wording.checks import VERDICTS
from timaeus_cogs.games.drives.wording.story import chapter_name
from timaeus_cogs.wording.event_sentences import Brief, Weight, brief, excerpt
from timaeus_rules.core.seats import Seats
from timaeus_rules.drives import events
from timaeus_rules.drives.model.checks import Check, CheckDie, Verdict
from timaeus_rules.parsing.text import counted, listing, shorten

ASIDE, MINOR, STORY, MILESTONE = Weight
_LONGEST_CHANGES = 70
_DID = {Verdict.SUCCESS: "succeeded", Verdict.PARTIAL: "partly succeeded", Verdict.FAILURE: "failed"}


@brief.register
def _chapter(event: events.ChapterBegun, seats: Seats) -> Brief:
    return Brief(MILESTONE, "📖", f"The GM began {chapter_name(event.number, event.title)}")


@brief.register
def _ended(event: events.StoryEnded, seats: Seats) -> Brief:
    return Brief(MILESTONE, "📖", "The GM ended the story")


@brief.register
def _answered(event: events.AllAnswered, seats: Seats) -> Brief:
    return Brief(ASIDE, "▶️", "Every call was answered, and free play went on")


@brief.register
def _time(event: events.TimeRanOut, seats: Seats) -> Brief:
    return Brief(MINOR, "⏰", "The scene's time ran out")


@brief.register
def _sheet(event: events.SheetShown, seats: Seats) -> Brief:
    did = {"joins": "joined the story", "rewritten": "got a new sheet", "asks": "asked to join"}
    character = event.character
    said = f"{character.name}, {character.calling}, {did.get(event.standing, 'did not join')}"
    return Brief(STORY, "👤", said, about=(character.seat,))


@brief.register
def _hit_dice(event: events.HitDiceRolled, seats: Seats) -> Brief:
    return Brief(ASIDE, "❤️", f"{event.who} rolled {listing(map(str, event.faces))} for hit points", about=(event.seat,))


@brief.register
def _judged(event: events.LevelJudged, seats: Seats) -> Brief:
    said = f"{event.who}'s level was {'approved' if event.approved else 'turned down'}"
    return Brief(MINOR, "👤", said, about=(event.who, *event.calls))


@brief.register
def _changed(event: events.SheetChanged, seats: Seats) -> Brief:
    changes = shorten("; ".join(event.changes), _LONGEST_CHANGES)
    return Brief(MINOR, "✏️", f"{event.who}'s sheet changed: {changes}", about=(event.who,))


@brief.register
def _switched(event: events.Switched, seats: Seats) -> Brief:
    return Brief(MINOR, "👤", f"{seats[event.seat].name} switched to playing {event.who}")


@brief.register
def _retired(event: events.Retired, seats: Seats) -> Brief:
    return Brief(MILESTONE, "🕯️", f"{event.character.name} left the story", about=(event.character.seat,))


@brief.register
def _call(event: events.CallShown, seats: Seats) -> Brief:
    call = event.call
    if waiting := call.waiting:
        said = f"The GM called on {listing(each.who for each in waiting)} for a check"
        return Brief(MILESTONE, "⏳", said, excerpt(call.what), tuple(each.seat for each in waiting))
    excused = tuple(each.seat for each in call.asked if each.excused)
    said = f"A call for a check was {'withdrawn' if excused else 'answered'}"
    return Brief(ASIDE, "🎲", said, excerpt(call.what), excused)


def _die(die: CheckDie) -> str:
    fell = ("got in the way", "stayed out of the way") if die.opposing else ("hit", "missed")
    return f"{die.name} needed {die.target} or less, rolled {die.face} and {fell[not die.succeeds]}."


def _rolled(check: Check, sign: str, what: str) -> Brief:
    silent = ["It was rolled for you, since you had not answered."] if check.by is None else []
    why = " ".join((*silent, *(_die(die) for die in check.dice if not die.struck)))
    said = f"{check.who} {_DID[check.verdict]} in {what}"
    return Brief(STORY, sign, said, excerpt(check.what), (check.seat,), why)


@brief.register
def _check(event: events.CheckShown, seats: Seats) -> Brief:
    check = event.check
    return _rolled(check, VERDICTS[check.verdict].sign, check.named("save" if check.save else "check"))


@brief.register
def _struck(event: events.ClaimStruck, seats: Seats) -> Brief:
    return Brief(MINOR, "✂️", f"{event.name} was struck from {event.check.named('check')}", about=(event.check.seat,))


@brief.register
def _secret(event: events.SecretlyRolled, seats: Seats) -> Brief:
    check = event.check
    about = excerpt(check.what or listing(die.name for die in check.dice))
    faces = listing(str(die.face) for die in check.dice)
    return Brief(STORY, "🤫", f"In secret, {check.who} rolled {faces} and {_DID[check.verdict]} ({about})")


@brief.register
def _tossed(event: events.Tossed, seats: Seats) -> Brief:
    said = f"A coin came up {event.coin}" if event.coin else f"A d{event.sides} showed {event.face}"
    return Brief(MINOR, "🤫" if event.hushed else "🎲", said, excerpt(event.what))


@brief.register
def _hit_points(event: events.HitPointsChanged, seats: Seats) -> Brief:
    did = f"was healed by {event.amount}" if event.change > 0 else f"took {event.amount} damage"
    left = f"which left {event.hp} of {event.max_hp} hit points" if event.hp else "and went down"
    said = f"{event.who} {did}, {left}"
    weight = STORY if event.hp else MILESTONE
    return Brief(weight, "💚" if event.change > 0 else "💥", said, excerpt(event.what), (event.who,))


@brief.register
def _effect(event: events.EffectChanged, seats: Seats) -> Brief:
    did = "recovered from an effect" if event.lifted else "suffered an effect" if event.effect else "came through"
    return Brief(STORY, "🩹", f"{event.who} {did}", excerpt(event.effect), (event.who,))


@brief.register
def _experience(event: events.ExperienceGiven, seats: Seats) -> Brief:
    character = event.character
    said = f"{character.name} gained {event.amount} XP" + f" and reached level {character.level}" * bool(event.levels)
    return Brief(MILESTONE if event.levels else MINOR, "✨", said, excerpt(event.why), (character.seat,))


@brief.register
def _points(event: events.PointsGiven, seats: Seats) -> Brief:
    said = f"{event.character.name} gained {counted(event.points, 'trait point')}"
    return Brief(STORY, "✨", said, excerpt(event.deed), (event.character.seat,))


@brief.register
def _raised(event: events.TraitRaised, seats: Seats) -> Brief:
    return Brief(MINOR, "⭐", f"{event.who} raised {event.name} to {event.rating}", about=(event.who,))


@brief.register
def _hook(event: events.HookUsed, seats: Seats) -> Brief:
    return Brief(ASIDE, "🪝", f"One of {event.who}'s drives came into the story", excerpt(event.drive))
