"""The wording of sheets, and of what happens to them."""

from collections.abc import Iterable

from timaeus_cogs.games.drives import controls
from timaeus_cogs.ui.text.markup import bold, phrase, plain, quoted
from timaeus_cogs.ui.widgets.cards import Card, Colour, lines, paragraphs
from timaeus_cogs.wording.posts import MY_TURN, name, word
from timaeus_rules.drives import events
from timaeus_rules.drives.model.characters import Character, Drive, DriveKind, Rated, xp_to_leave
from timaeus_rules.drives.settings import DrivesSettings, Growth
from timaeus_rules.parsing.text import counted
from timaeus_service.posts.outbox import Dispatch

_DRIVE_SIGNS = {DriveKind.BELIEF: "⚖️", DriveKind.HISTORY: "📜", DriveKind.GOAL: "🎯"}


def drive_line(drive: Drive) -> str:
    return f"{_DRIVE_SIGNS[drive.kind]} **{drive.kind}:** {phrase(drive.text)}"


def _ratings(rated: Iterable[Rated]) -> str:
    return " · ".join(f"{plain(each.name)} **{each.rating}**" for each in rated)


def condition(character: Character, settings: DrivesSettings) -> str:
    """Return a character's effects, and those of their numbers that this table keeps."""
    facts = []
    if settings.keeps_hit_points and character.hit_dice:
        facts.append(f"❤️ {character.hp}/{character.max_hp} HP" + ("" if character.hp else ", **down**"))
    if settings.luck:
        facts.append(f"🍀 {character.luck} luck")
    if settings.growth is Growth.LEVELS:
        facts.append(f"level {character.level}, {character.xp}/{xp_to_leave(character.level)} XP")
    if character.points:
        facts.append(f"⭐ {counted(character.points, 'trait point')}")
    if character.untrained:
        facts.append(f"{counted(character.untrained, 'point')} in training")
    return lines(" · ".join(facts), f"🩹 {plain('; '.join(character.effects))}" if character.effects else "")


def numbers_explained(settings: DrivesSettings) -> str:
    """Say what the numbers in `condition` mean."""
    return lines(
        "HP are hit points: harm takes them away, and at 0 you are down." * (settings.keeps_hit_points),
        "Luck is earned by letting a trait work against you, and spent to make a later check easier." * settings.luck,
        "XP is experience, which the GM gives. Each new level improves a trait." * (settings.growth is Growth.LEVELS),
    )


def sheet(character: Character, settings: DrivesSettings, player: str) -> Card:
    body = paragraphs(
        lines(f"{bold(character.calling)}, played by {plain(player)}", quoted(character.description)),
        lines(*map(drive_line, character.drives)),
        _ratings(character.attributes),
        _ratings(sorted(character.traits, key=lambda each: -each.rating)),
        condition(character, settings),
    )
    return Card(body, plain(character.name))


@word.register
def _shown(event: events.SheetShown, post: Dispatch) -> Card:
    character, who = event.character, plain(event.character.name)
    body = sheet(character, event.settings, post.seats[character.seat].name).body
    if event.standing == "asks":
        buttons = tuple(each(post.campaign_id, character.id) for each in (controls.APPROVE, controls.TURN_DOWN))
        return Card(body, f"{who} asks to join at level {character.level}", buttons=buttons)
    if event.standing in ("turned-down", "withdrawn"):
        why = "was turned down" if event.standing == "turned-down" else "gave way to another sheet"
        return Card(body, f"{who}, at level {character.level}, {why}", Colour.STONE)
    return Card(body, f"{who} joins the story", Colour.GOLD)


@word.register
def _judged(event: events.LevelJudged, post: Dispatch) -> Card:
    if event.approved:
        return Card(f"👤 {bold(event.who)} is approved, and joins at level {event.level}.")
    return Card(
        f"👤 The GM turns down {bold(event.who)} at level {event.level}. Agree on a level, and send a new sheet.",
        buttons=(MY_TURN(post.campaign_id),),
    )


@word.register
def _hit_dice(event: events.HitDiceRolled, post: Dispatch) -> Card:
    return Card(f"❤️ {bold(event.who)} rolls for hit points: {' + '.join(map(str, event.faces))}.")


@word.register
def _changed(event: events.SheetChanged, post: Dispatch) -> Card:
    return Card(f"✏️ {name(post, event.by)} changes {bold(event.who)}'s sheet: {plain('; '.join(event.changes))}")


@word.register
def _switched(event: events.Switched, post: Dispatch) -> Card:
    return Card(f"👤 {name(post, event.seat)} now plays {bold(event.who)}.")


@word.register
def _retired(event: events.Retired, post: Dispatch) -> Card:
    return Card(f"🕯️ {bold(event.character.name)} leaves the story.", buttons=(MY_TURN(post.campaign_id),))
