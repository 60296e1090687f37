"""The wording of characters and their motivations."""

from collections.abc import Iterable

from timaeus_cogs.atlantis.wording.dice import pool_summary
from timaeus_cogs.cards import Card, Colour, lines, paragraphs
from timaeus_cogs.markup import bold, plain, quoted
from timaeus_cogs.wording import name, word
from timaeus_rules.atlantis import events
from timaeus_rules.atlantis.abilities import Ability
from timaeus_rules.atlantis.commands.characters import ADULT
from timaeus_rules.atlantis.views import Sheet, View
from timaeus_rules.text import counted, listing
from timaeus_service.outbox import Dispatch
from timaeus_service.sight import Sight


def _abilities(heading: str, abilities: Iterable[Ability], unspent: int) -> str:
    ranked = sorted(abilities, key=lambda ability: -ability.level)
    listed = (
        f"{plain(each.name)} **{each.level}**" + (f" ({plain(', '.join(each.supports))})" if each.supports else "")
        for each in ranked
    )
    left = f" · {counted(unspent, 'point')} to spend" if unspent else ""
    return lines(f"**{heading}**{left}", " · ".join(listed) or "None yet")


def _sheet(sheet: Sheet, player: str, dice: Iterable[str]) -> Card:
    declines = {"physical": sheet.physical_decline, "mental": sheet.mental_decline}
    decline = listing(f"{kind} {level}" for kind, level in declines.items() if level)
    body = paragraphs(
        lines(f"Philosopher king of Atlantis, aged {sheet.age}. Played by {player}.", quoted(sheet.notes)),
        _abilities("Affinities", sheet.affinities, sheet.affinity_points),
        _abilities("Skills", sheet.skills, sheet.skill_points),
        decline and f"**Decline**: {decline}",
        lines(*dice),
    )
    return Card(body, title=plain(sheet.name), colour=Colour.GOLD)


def full_sheet(sheet: Sheet, sight: Sight[View]) -> Card:
    player = sight.view.players.get(sheet.seat)
    unplaced = counted(sheet.starting_dice, "starting die", "starting dice")
    dice = [
        "**Dice**" + (f" · {unplaced} to give to motivations" if sheet.starting_dice else ""),
        *map(pool_summary, (*sheet.motivations, *([player.year] if player else []))),
    ]
    return _sheet(sheet, plain(sight.seats[sheet.seat].name), dice)


@word.register
def _introduced(event: events.CharacterShown, post: Dispatch) -> Card:
    motivations = [f"{each.emoji} {plain(each.name)}" for each in event.sheet.motivations]
    return _sheet(event.sheet, name(post, event.sheet.seat), ["**Motivations**", *motivations] if motivations else [])


@word.register
def _changed(event: events.SheetChanged, post: Dispatch) -> Card:
    changes = plain(", ".join(event.changes))
    if event.corrected:
        return Card(f"✏️ {name(post, event.by)} corrects the sheet of {bold(event.name)}: {changes}.")
    return Card(f"📖 {bold(event.name)}: {changes}.")


@word.register
def _motivation(event: events.MotivationChanged, post: Dispatch) -> Card:
    verb = {"announced": "has a new motivation", "changed": "now has", "retired": "sets aside"}[event.change]
    return Card(f"{bold(event.who)} {verb}: {event.motivation.emoji} {plain(event.motivation.name)}")


@word.register
def _young(event: events.YoungCharacterAllowed, post: Dispatch) -> Card:
    return Card(f"{name(post, event.seat)} has the GM's leave to play a character under {ADULT}.")
