"""What autocomplete offers for each kind of name."""

from collections.abc import Collection, Iterator

from discord.app_commands import Namespace

from timaeus_cogs.games.atlantis.lookups import abilities_of, active_sheet, pools_of
from timaeus_cogs.ui.autocomplete import suggest
from timaeus_rules.atlantis.characters.abilities import NO_SKILL
from timaeus_rules.atlantis.characters.origins import UNNAMED
from timaeus_rules.atlantis.game import ATLANTIS
from timaeus_rules.atlantis.lookup import ELSEWHERE
from timaeus_rules.atlantis.tasks.claims import WORDS, project_label
from timaeus_rules.atlantis.tasks.modifiers import EDGES_AND_FLAWS, Kind
from timaeus_rules.atlantis.views import Sheet, View
from timaeus_rules.core.seats import gms
from timaeus_rules.parsing.names import known
from timaeus_rules.parsing.text import shorten
from timaeus_service.core.view import CampaignView


def _abilities(sheet: Sheet | None) -> list[str]:
    return [each.name for each in abilities_of(sheet)] if sheet else []


def _all_skills(campaign: CampaignView[View], _: Namespace) -> list[str]:
    return [name for each in campaign.view.sheets for name in _abilities(each)]


def _own_motivations(campaign: CampaignView[View], _: Namespace) -> list[str]:
    return [each.name for each in campaign.view.players[campaign.viewer.id].motivations] if campaign.viewer else []


def _receivers_pools(campaign: CampaignView[View], options: Namespace) -> list[str]:
    seat = campaign.users.get(options.player.id) if options.player else None
    if seat is None or seat not in campaign.view.players:
        return []
    return [each.name for each in pools_of(campaign.view, seat)]


def _tasks(campaign: CampaignView[View], _: Namespace) -> list[str]:
    """Return the open tasks. A GM gets those that await a ruling first, and a player gets their own first."""
    viewer = campaign.viewer
    tasks = sorted(
        campaign.view.tasks,
        key=lambda task: not viewer or (not task.awaits_gm if viewer.gm else task.seat != viewer.id),
    )
    return [shorten(f"#{task.number} {task.who}: {task.what}", 50) for task in tasks]


def _modifiers(campaign: CampaignView[View], _: Namespace) -> Iterator[str]:
    own, is_gm = active_sheet(campaign), campaign.viewer and campaign.viewer.gm
    yield from (each.name for each in campaign.view.statists if each.supports)
    gifts = (Kind.DRAMA, Kind.NO_DECLINE)
    yield from (word.value for word in (*EDGES_AND_FLAWS, *WORDS) if is_gm or word not in gifts)
    yield from (project_label(each.name, each.years) for each in campaign.view.projects if each.years)
    yield "1 preparation"
    yield from _abilities(own)
    for sheet in campaign.view.sheets:
        yield from (f"{sheet.name}: {skill}" for skill in _abilities(sheet) if sheet is not own)


def _plans(campaign: CampaignView[View], options: Namespace) -> list[str]:
    sheet = known(options.character or "", {each.name: each for each in campaign.view.sheets}) or active_sheet(campaign)
    hidden = [plan for holder, plan in campaign.view.secret_plans if sheet and holder == sheet.name]
    return [plan.name for plan in (*sheet.plans, *hidden)] if sheet else []


def _descriptors(campaign: CampaignView[View], options: Namespace) -> tuple[str, ...]:
    return known(options.statist or "", {each.name: each.descriptors for each in campaign.view.statists}) or ()


def _facts(campaign: CampaignView[View], options: Namespace) -> Collection[str]:
    facts = known(options.subject or "", campaign.view.facts)
    return facts() if facts else ()


def gms_pools(campaign: CampaignView[View]) -> Iterator[str]:
    for seat in gms(campaign.seats):
        player = campaign.view.players[seat]
        yield from (
            f"{campaign.seats[seat].name}'s {each.name}"
            for each in (*player.motivations, player.year)
            if each.pool.size
        )


def _parents(campaign: CampaignView[View], _: Namespace) -> tuple[str, ...]:
    return (
        *(each.name for each in campaign.view.sheets),
        *reversed(campaign.view.forebears),
        *(each.name for each in UNNAMED),
    )


characters = suggest(ATLANTIS, lambda campaign, _: (sheet.name for sheet in campaign.view.sheets))
several_characters = suggest(ATLANTIS, lambda campaign, _: (sheet.name for sheet in campaign.view.sheets), several=True)
skills = suggest(ATLANTIS, lambda campaign, _: (*_abilities(active_sheet(campaign)), NO_SKILL))
any_skills = suggest(ATLANTIS, _all_skills)
several_skills = suggest(ATLANTIS, _all_skills, several=True)
motivations = suggest(ATLANTIS, _own_motivations)
pool = suggest(ATLANTIS, lambda campaign, options: ("year", *_own_motivations(campaign, options)))
pools = suggest(ATLANTIS, lambda campaign, _: campaign.view.usable_pools, several=True)
receivers_pools = suggest(ATLANTIS, _receivers_pools)
tasks = suggest(ATLANTIS, _tasks)
modifiers = suggest(ATLANTIS, _modifiers, several=True)
targets = suggest(ATLANTIS, lambda campaign, options: campaign.view.targets.get(options.kind, ()))
engine_values = suggest(ATLANTIS, lambda campaign, _: (value.name for value in campaign.view.engine))
engine_links = suggest(ATLANTIS, lambda campaign, _: (value.name for value in campaign.view.engine), several=True)
engine_levels = suggest(ATLANTIS, lambda campaign, _: (each.name for each in campaign.view.readings))
statists = suggest(ATLANTIS, lambda campaign, _: (each.name for each in campaign.view.statists))
doctors = suggest(
    ATLANTIS, lambda campaign, _: (*_abilities(active_sheet(campaign)), *(each.name for each in campaign.view.statists))
)
places = suggest(ATLANTIS, lambda campaign, _: (*campaign.view.places, ELSEWHERE))
newcomers = suggest(ATLANTIS, lambda campaign, _: (each.name for each in campaign.view.newcomers))
parents = suggest(ATLANTIS, _parents, several=True)
plans = suggest(ATLANTIS, _plans, several=True)
descriptors = suggest(ATLANTIS, _descriptors)
subjects = suggest(ATLANTIS, lambda campaign, _: campaign.view.facts)
facts = suggest(ATLANTIS, _facts)
gm_pools = suggest(ATLANTIS, lambda campaign, _: gms_pools(campaign))
