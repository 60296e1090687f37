"""The wording of characters and their motivations."""

from collections.abc import Iterable, Sequence
from dataclasses import replace

from timaeus_cogs.games.atlantis.controls import SORT_SKILL, name_mark
from timaeus_cogs.games.atlantis.lookups import abilities_of
from timaeus_cogs.games.atlantis.wording.tasks.cards import plan_list
from timaeus_cogs.games.atlantis.wording.tasks.dice import pool_summary, starting_dice
from timaeus_cogs.ui.text.markup import bold, phrase, plain, quoted
from timaeus_cogs.ui.widgets.cards import Card, Colour, lines, paragraphs
from timaeus_cogs.wording.posts import MY_TURN, name, word
from timaeus_rules.atlantis import events
from timaeus_rules.atlantis.characters.abilities import Ability
from timaeus_rules.atlantis.characters.aging import Cost, write_threats
from timaeus_rules.atlantis.characters.people import ADULT, PURE, Schooling
from timaeus_rules.atlantis.lookup import ELSEWHERE
from timaeus_rules.atlantis.views import Sheet, View
from timaeus_rules.core.seats import Seats
from timaeus_rules.parsing.text import counted, listing
from timaeus_service.core.view import CampaignView
from timaeus_service.posts.outbox import Dispatch


def _abilities(heading: str, abilities: Iterable[Ability], unspent: int) -> str:
    ranked = sorted(abilities, key=lambda ability: -ability.level)
    listed = (
        f"{plain(each.name)} **{each.level}**" + (f" ({plain(', '.join(each.supports))})" if each.supports else "")
        for each in ranked
    )
    left = f" · {counted(unspent, 'point')} to spend" if unspent else ""
    return lines(f"**{heading}**{left}", " · ".join(listed) or "None yet")


def _standing(sheet: Sheet, seats: Seats) -> str:
    blood = "Atlantean" if sheet.heritage == PURE else f"{sheet.heritage}% Atlantean" if sheet.affinities else "Human"
    facts = [
        "Philosopher king" if sheet.king else "",
        "" if sheet.king and sheet.heritage == PURE else blood,
        f"aged {sheet.age}",
        f"child of {plain(listing(sheet.parents))}" if sheet.parents else "",
        "living in no city" if sheet.place == ELSEWHERE else f"living in {plain(sheet.place)}",
        ""
        if sheet.schooling is Schooling.ATLANTEAN
        else f"{sheet.schooling} schooling ({counted(sheet.school_years, 'year')})",
    ]
    player = "No player." if sheet.seat is None else f"Played by {plain(seats[sheet.seat].name)}."
    return f"{', '.join(filter(None, facts))}. {player}"


def _sheet(sheet: Sheet, seats: Seats, *sections: str) -> Card:
    body = paragraphs(
        lines(_standing(sheet, seats), quoted(sheet.notes)),
        _abilities("Affinities", sheet.affinities, sheet.affinity_points) if sheet.affinities else "",
        _abilities("Skills", sheet.skills, sheet.skill_points),
        *sections,
    )
    return Card(body, title=plain(sheet.name), colour=Colour.GOLD)


def _health(sheet: Sheet) -> str:
    burdens = {
        "physical decline": sheet.physical_decline,
        "mental decline": sheet.mental_decline,
        "Degeneration": sheet.degeneration,
    }
    return lines(
        "**Age**" + "".join(f" · {name} {level}" for name, level in burdens.items() if level),
        "⚠️ Their life is forfeit: the GM chooses when death comes." if sheet.forfeit else "",
        _years_aging(sheet) if sheet.threats else "It is no threat yet.",
        _kinds(sheet),
    )


def _kinds(sheet: Sheet) -> str:
    """Say which decline comes off which skills."""
    everything = [each.name for each in abilities_of(sheet)]
    physical, unsorted = plain(listing(sheet.physical)), plain(listing(sheet.unsorted))
    if len(sheet.physical) == len(everything):
        return physical and f"Physical decline comes off {physical}."
    return lines(
        f"Physical decline comes off {physical}, and mental decline off the rest."
        if physical
        else "Mental decline comes off all of these, and physical decline off none.",
        unsorted and f"Counted as mental until their player says: {unsorted}.",
    )


def _years_aging(sheet: Sheet) -> str:
    score = (
        f"With no total of their own, they have the local medicine's {sheet.aging_skill}"
        if sheet.aging_total is None
        else f"They keep a total of {sheet.aging_total}, against a skill of {sheet.aging_skill}"
    )
    brings = _costs(sheet.aging_costs) or "no harm"
    return f"This year it takes {write_threats(sheet.threats)}. {score}, so the year's close will bring {brings}."


def _costs(costs: Sequence[Cost]) -> str:
    return listing("a forfeit life" if cost is Cost.LIFE else cost for cost in reversed(costs))


def toll(aged: events.Aged) -> str:
    """Say what a year's aging cost, if anything, and why."""
    if not aged.kept:
        why = "the local medicine is not enough"
    elif aged.total > aged.skill:
        why = f"the kept total of {aged.total} is above the skill of {aged.skill}"
    else:
        why = f"the kept total of {aged.total} is too low"
    return f"⌛ Age brings {_costs(aged.costs)}, because {why}." if aged.costs else ""


def full_sheet(sheet: Sheet, campaign: CampaignView[View]) -> Card:
    player = None if sheet.seat is None else campaign.view.players.get(sheet.seat)
    unplaced = starting_dice(sheet.starting_dice)
    dice = [
        "**Dice**" + (f" · {unplaced} to give to motivations" if sheet.starting_dice else ""),
        *map(pool_summary, (*sheet.motivations, *([player.year] if player else []))),
    ]
    routines = ", ".join(f"{phrase(what)} ({total})" for what, total in sheet.routines)
    held = (each for each in campaign.view.projects if each.holder == sheet.name)
    projects = ", ".join(f"{plain(each.name)} ({counted(each.years, 'year')})" for each in held)
    kept = lines(
        f"**Plans**: {plan_list(sheet.plans)}" if sheet.plans else "",
        routines and f"**Routines**: {routines}",
        projects and f"**Projects**: {projects}",
    )
    card = _sheet(sheet, campaign.seats, lines(*dice), kept, _health(sheet))
    if not (sheet.unsorted and campaign.viewer and campaign.viewer.id == sheet.keeper):
        return card
    skills = {name_mark(skill): skill for skill in sheet.unsorted}
    return replace(card, buttons=(SORT_SKILL.menu(campaign.id, skills, name_mark(sheet.name), 1),))


def _motivations(sheet: Sheet) -> str:
    motivations = [f"{each.emoji} {plain(each.name)}" for each in sheet.motivations]
    return lines("**Motivations**", *motivations) if motivations else ""


def last_sheet(event: events.Departed, seats: Seats) -> Card:
    """Show the sheet of someone who has left the story, as it then stood."""
    sheet = event.sheet
    fate = f"🕯️ {plain(sheet.name)} {plain(event.fate)}, aged {sheet.age}. This is the sheet as it stood then."
    return replace(_sheet(sheet, seats, _motivations(sheet)).after(fate), colour=Colour.STONE)


@word.register
def _introduced(event: events.CharacterShown, post: Dispatch) -> Card:
    return _sheet(event.sheet, post.seats, _motivations(event.sheet))


@word.register
def _departed(event: events.Departed, post: Dispatch) -> Card:
    sheet = event.sheet
    best = sorted(abilities_of(sheet), key=lambda each: -each.level)[:3]
    body = lines(
        f"{plain(sheet.name)} {plain(event.fate)}, aged {sheet.age}.",
        f"Remembered for {plain(listing(each.name for each in best))}." if best else "",
        *(f"{each.emoji} {plain(each.name)}" for each in sheet.motivations),
    )
    heirs = f"Their player can go on as {plain(listing(event.heirs, 'or'))}." if event.heirs else ""
    wait = f"With no heir, their player can make a descendant once the actions of year {event.sits_out} are rolled."
    future = heirs or (wait if event.sits_out else "")
    buttons = (MY_TURN(post.campaign_id),) if future else ()
    return Card(paragraphs(body, future), f"🕯️ {plain(sheet.name)}", Colour.STONE, buttons=buttons)


@word.register
def _past_aging(event: events.PastAgingJudged, post: Dispatch) -> Card:
    years = (f"At {each.age}: {toll(each) or f'{each.total} escapes it all.'}" for each in event.years)
    return Card(lines(*years), title=f"The years behind {plain(event.years[0].name)}")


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
