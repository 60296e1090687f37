"""Projects: their list and their pages, and the controls that begin, hand on and end one."""

from timaeus_cogs.games.atlantis import controls
from timaeus_cogs.games.atlantis.controls import PROJECTS, marked_name, name_mark
from timaeus_cogs.games.atlantis.lookups import BEFORE_THE_ROLL, active_sheet, acts_in_secret
from timaeus_cogs.games.atlantis.wording.tasks.cards import kind_name
from timaeus_cogs.ui.autocomplete import CHOICE_LIMIT
from timaeus_cogs.ui.request import Request
from timaeus_cogs.ui.text.markup import bold, clip, plain
from timaeus_cogs.ui.widgets.buttons import Button
from timaeus_cogs.ui.widgets.cards import Card, Colour, lines, paragraphs
from timaeus_cogs.ui.widgets.forms import Field, Form
from timaeus_cogs.wording.my_turn import Agenda
from timaeus_rules.atlantis.actions import PROJECT, SUPPORT
from timaeus_rules.atlantis.commands.tasks.projects import MOST_PROJECTS, BeginProject, EndProject, HandProject
from timaeus_rules.atlantis.game import ATLANTIS
from timaeus_rules.atlantis.state import Phase
from timaeus_rules.atlantis.views import ProjectView, Sheet, View
from timaeus_rules.parsing.text import NAME_LIMIT, counted, listing
from timaeus_rules.refusal import Stale
from timaeus_service.core.view import CampaignView

BEGIN = Button("project-begin", "Begin a project")
OPEN = Button("project", "Open a project…")
HAND = Button("project-hand", "Hand it to…")
END = Button("project-end", "Close it: done, or given up")
NAMING = Form(
    "project", "A project", (Field("name", "What is the great work?", NAME_LIMIT, example="The Wall of Gadeira"),)
)

_ABOUT = (
    "A project is a work of many years. Each year's action that anyone gives to it needs no dice, and adds 1 to the "
    "effective skill of the roll that it prepares. Its years are never used up, and pass to an heir."
)


def marked_project(view: View, mark: str) -> ProjectView:
    found = next((each for each in view.projects if name_mark(each.name) == mark), None)
    if found is None:
        raise Stale("That project has been ended. /world show leads to those that there are.")
    return found


def _may_act(campaign: CampaignView[View]) -> bool:
    """Say whether the viewer has a seat, and play is going on."""
    return campaign.viewer is not None and not campaign.paused and campaign.view.phase is not Phase.ENDED


def _line(project: ProjectView) -> str:
    holder = f"held by {plain(project.holder)}" if project.holder else "held by nobody"
    return f"🏛️ {bold(project.name)} · {counted(project.years, 'year')} · {holder}"


def _offer_actions(agenda: Agenda[View], project: ProjectView, sheet: Sheet) -> None:
    view, mark = agenda.campaign.view, name_mark(project.name)
    if view.phase not in BEFORE_THE_ROLL or sheet.name in view.acted:
        return
    if acts_in_secret(view, sheet.name):
        return  # These forms would change the secret action, and not every kind can be a secret.
    agenda.first.append(agenda.button(controls.WORK_ON_PROJECT, mark))
    kinds = (key for key in view.open_actions(sheet.name) if key not in (PROJECT.key, SUPPORT.key))
    if project.years:
        agenda.offer(agenda.menu(controls.TRY_PROJECT, {key: kind_name(key) for key in kinds}, mark))


def _offer_handing(agenda: Agenda[View], project: ProjectView) -> None:
    campaign, seat, mark = agenda.campaign, agenda.campaign.seat, name_mark(project.name)
    own = [each.name for each in campaign.view.sheets if each.keeper == seat.id]
    if seat.gm or project.holder in own:
        others = (each.name for each in campaign.view.sheets if each.name != project.holder)
        heirs = sorted(others, key=lambda name: name not in own)
        agenda.offer(agenda.menu(HAND, {name_mark(name): clip(name, CHOICE_LIMIT) for name in heirs}, mark))
        agenda.last.append(agenda.button(END, mark))
    elif not project.holder:
        agenda.offer(*(agenda.button(HAND, mark, name_mark(name), label=f"Take it up, as {name}") for name in own[:3]))


def _page(campaign: CampaignView[View], project: ProjectView) -> Card:
    agenda = Agenda(campaign)
    if _may_act(campaign):
        if sheet := active_sheet(campaign):
            _offer_actions(agenda, project, sheet)
        _offer_handing(agenda, project)
    hands = plain(listing(project.hands)) or "hands now forgotten"
    use = (
        f"It gives **+{project.years}** to a roll that it prepares, up to the skill that is rolled. "
        + (f"{plain(project.holder)} has that by right, and anyone else" if project.holder else "Anyone has that")
        + " with the GM's nod. Any roll's form offers it under **What helps?**"
    )
    body = paragraphs(
        lines(
            f"It was begun in year {project.begun}, and has had "
            + (f"**{counted(project.years, 'year')}** of work, from {hands}." if project.years else "no work yet."),
            f"{plain(project.holder)} holds it." if project.holder else "Nobody holds it now.",
        ),
        use if project.years else _ABOUT,
    )
    return Card(body, f"🏛️ {plain(project.name)}", Colour.GOLD, agenda.controls())


def project_list(campaign: CampaignView[View]) -> Card:
    agenda, projects = Agenda(campaign), campaign.view.projects
    if _may_act(campaign) and active_sheet(campaign) and len(projects) < MOST_PROJECTS:
        agenda.offer(agenda.button(BEGIN))
    agenda.offer(agenda.menu(OPEN, {name_mark(each.name): clip(each.name, CHOICE_LIMIT) for each in projects}))
    body = paragraphs(_ABOUT, lines(*map(_line, projects)) or "Nobody has begun one yet.")
    return Card(body, PROJECTS.label, Colour.GOLD, agenda.controls())


@PROJECTS.pressed
async def _list(request: Request) -> None:
    await request.say(project_list(await request.look(ATLANTIS)))


@OPEN.pressed
async def _open(request: Request, mark: str) -> None:
    campaign = await request.look(ATLANTIS)
    await request.say(_page(campaign, marked_project(campaign.view, mark)))


@BEGIN.pressed
async def _ask_for_name(request: Request) -> None:
    await request.open(NAMING(), f"{_ABOUT} Naming one costs nothing, and the whole table sees it.")


@NAMING.submitted
async def _begin(request: Request, name: str) -> None:
    campaign = await request.play(ATLANTIS, BeginProject(name))
    await request.say(_page(campaign, campaign.view.projects[-1]))


@HAND.pressed
async def _hand(request: Request, mark: str, heir: str) -> None:
    view = (await request.look(ATLANTIS)).view
    gone = "That character is no longer in the story under that name. Open the project again."
    name = marked_name(heir, (each.name for each in view.sheets), gone)
    campaign = await request.play(ATLANTIS, HandProject(marked_project(view, mark).name, name))
    await request.say(_page(campaign, marked_project(campaign.view, mark)))


@END.pressed
async def _end(request: Request, mark: str) -> None:
    name = marked_project((await request.look(ATLANTIS)).view, mark).name
    await request.say(project_list(await request.play(ATLANTIS, EndProject(name))).after(f"{bold(name)} is ended."))
