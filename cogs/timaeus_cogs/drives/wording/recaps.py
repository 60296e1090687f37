"""A line for each event, in `/catchup` and `/log`."""

from timaeus_cogs.drives.wording.board import BRIEF
from timaeus_cogs.drives.wording.checks import VERDICTS
from timaeus_cogs.drives.wording.story import chapter_name
from timaeus_cogs.recaps import Brief, Weight, brief
from timaeus_rules.drives import events
from timaeus_rules.seats import Seats
from timaeus_rules.text import counted, listing, shorten


@brief.register
def _chapter(event: events.ChapterBegun, seats: Seats) -> Brief:
    return Brief(Weight.MILESTONE, "📖", chapter_name(event.number, event.title))


@brief.register
def _answered(event: events.AllAnswered, seats: Seats) -> Brief:
    return Brief(Weight.MINOR, "▶️", "Back to free play")


@brief.register
def _time(event: events.TimeRanOut, seats: Seats) -> Brief:
    return Brief(Weight.MINOR, "⏰", "The scene's time ran out")


@brief.register
def _sheet(event: events.SheetShown, seats: Seats) -> Brief:
    did = {"joins": "joined the story", "rewritten": "has a new sheet", "asks": "asks to join"}
    character = event.character
    return Brief(Weight.STORY, "👤", f"{character.name} {did.get(event.standing, 'did not join')}", character.calling)


@brief.register
def _hit_dice(event: events.HitDiceRolled, seats: Seats) -> Brief:
    return Brief(Weight.MINOR, "❤️", event.dice_rolled)


@brief.register
def _judged(event: events.LevelJudged, seats: Seats) -> Brief:
    return Brief(Weight.MINOR, "👤", f"{event.who}'s level was {'approved' if event.approved else 'turned down'}")


@brief.register
def _changed(event: events.SheetChanged, seats: Seats) -> Brief:
    return Brief(Weight.MINOR, "✏️", f"{event.who}: {shorten('; '.join(event.changes), BRIEF)}")


@brief.register
def _switched(event: events.Switched, seats: Seats) -> Brief:
    return Brief(Weight.MINOR, "👤", f"{seats[event.seat].name} now plays {event.who}")


@brief.register
def _retired(event: events.Retired, seats: Seats) -> Brief:
    return Brief(Weight.MILESTONE, "🕯️", f"{event.character.name} left the story")


@brief.register
def _call(event: events.CallShown, seats: Seats) -> Brief:
    call = event.call
    if waiting := listing(each.who for each in call.waiting):
        return Brief(Weight.MILESTONE, "⏳", f"A check waits for {waiting}", shorten(call.what, BRIEF))
    how = "withdrawn" if any(each.excused for each in call.asked) else "rolled"
    return Brief(Weight.MINOR, "🎲", f"A called check was {how}", shorten(call.what, BRIEF))


@brief.register
def _check(event: events.CheckShown, seats: Seats) -> Brief:
    check = event.check
    sign, verdict, _ = VERDICTS[check.verdict]
    about = check.what or listing(die.name for die in check.dice)
    return Brief(Weight.STORY, sign, f"#{check.number} {check.who}, {verdict.lower()}", shorten(about, BRIEF))


@brief.register
def _struck(event: events.ClaimStruck, seats: Seats) -> Brief:
    return Brief(Weight.MINOR, "✂️", f"{event.name} was struck from #{event.check.number}")


@brief.register
def _secret(event: events.SecretlyRolled, seats: Seats) -> Brief:
    check = event.check
    about = shorten(check.what or listing(die.name for die in check.dice), BRIEF)
    return Brief(Weight.STORY, "🤫", f"{event.dice_rolled}, {check.verdict} ({about})")


@brief.register
def _tossed(event: events.Tossed, seats: Seats) -> Brief:
    return Brief(Weight.MINOR, "🤫" if event.hushed else "🎲", event.dice_rolled, shorten(event.what, BRIEF))


@brief.register
def _hit_points(event: events.HitPointsChanged, seats: Seats) -> Brief:
    if not event.hp:
        return Brief(Weight.MILESTONE, "💥", f"{event.who} went down", shorten(event.what, BRIEF))
    said = f"{event.who} {event.change:+} HP, to {event.hp}"
    return Brief(Weight.STORY, "💚" if event.change > 0 else "💥", said, shorten(event.what, BRIEF))


@brief.register
def _effect(event: events.EffectChanged, seats: Seats) -> Brief:
    did = "recovered" if event.lifted else "was harmed" if event.effect else "came through"
    return Brief(Weight.STORY, "🩹", f"{event.who} {did}", shorten(event.effect, BRIEF))


@brief.register
def _experience(event: events.ExperienceGiven, seats: Seats) -> Brief:
    character = event.character
    if event.levels:
        return Brief(Weight.MILESTONE, "✨", f"{character.name} reached level {character.level}")
    return Brief(Weight.MINOR, "✨", f"{character.name} gained {event.amount} XP", shorten(event.why, BRIEF))


@brief.register
def _points(event: events.PointsGiven, seats: Seats) -> Brief:
    said = f"{event.character.name} gained {counted(event.points, 'trait point')}"
    return Brief(Weight.STORY, "✨", said, shorten(event.deed, BRIEF))


@brief.register
def _raised(event: events.TraitRaised, seats: Seats) -> Brief:
    return Brief(Weight.MINOR, "⭐", f"{event.who} has {event.name} at {event.rating}")


@brief.register
def _hook(event: events.HookUsed, seats: Seats) -> Brief:
    return Brief(Weight.MINOR, "🪝", f"{event.who}: {shorten(event.drive, BRIEF)}")
