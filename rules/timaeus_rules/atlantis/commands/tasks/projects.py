"""Beginning a project, handing it on, and ending it. The action `project` puts the years in."""

import re
from dataclasses import dataclass

from timaeus_rules.atlantis.characters.people import Project
from timaeus_rules.atlantis.commands.tasks.requests import played_character
from timaeus_rules.atlantis.lookup import named_character, named_project
from timaeus_rules.atlantis.state import AtlantisCommand, AtlantisTurn
from timaeus_rules.atlantis.world.news import ProjectChanged
from timaeus_rules.atlantis.world.notices import notify
from timaeus_rules.parsing.names import known
from timaeus_rules.parsing.text import counted, read_line
from timaeus_rules.refusal import Refusal
from timaeus_rules.writing.signed import as_label

MOST_PROJECTS = 20


@dataclass(frozen=True)
class BeginProject(AtlantisCommand):
    """Name a project for the actor's character. That costs nothing, and gives nothing until years are put in."""

    name: str

    def run(self, turn: AtlantisTurn) -> None:
        state, holder = turn.state, played_character(turn, None)
        name = read_line(re.sub("[,;]", " ", self.name), "A project's name")  # It must stand in a list of modifiers.
        if known(name, {each.name: each for each in state.projects}):
            raise Refusal(f"There is a project called {name} already, and anyone can work on it. Choose another name.")
        if len(state.projects) >= MOST_PROJECTS:
            raise Refusal(f"A campaign has at most {MOST_PROJECTS} projects at once. One must be ended first.")
        name = as_label(turn.sign(name))
        state.projects.append(Project(name=name, holder=holder.id, begun=state.year.number))
        notify(turn, ProjectChanged(change="begun", name=name, who=holder.name), historic=True)


def _require_holder(turn: AtlantisTurn, project: Project) -> None:
    holder = None if project.holder is None else turn.state.characters[project.holder]
    if not (turn.actor.gm or (holder and holder.keeper == turn.actor.id)):
        whose = f"{holder.name}'s player or the GM" if holder else "the GM"
        raise Refusal(f"Only {whose} can do that with {project.name}.")


@dataclass(frozen=True)
class HandProject(AtlantisCommand):
    """Hand a project to another character. One that nobody holds can be taken up for one's own."""

    name: str
    to: str

    def run(self, turn: AtlantisTurn) -> None:
        project, heir = named_project(turn.state, self.name), named_character(turn.state, self.to)
        if project.holder is not None or heir.keeper != turn.actor.id:
            _require_holder(turn, project)
        if project.holder == heir.id:
            raise Refusal(f"{heir.name} holds {project.name} already.")
        project.holder = heir.id
        news = ProjectChanged(change="passed", name=project.name, who=heir.name, years=project.years)
        notify(turn, news, historic=True)


@dataclass(frozen=True)
class EndProject(AtlantisCommand):
    """End a project that has been achieved or given up. Being tried does not end one, since preparation is kept."""

    name: str

    def run(self, turn: AtlantisTurn) -> None:
        project = named_project(turn.state, self.name)
        _require_holder(turn, project)
        if project.years:
            turn.warn(f"{project.name} would end, and its {counted(project.years, 'year')} would help no roll again.")
        turn.state.projects.remove(project)
        notify(turn, ProjectChanged(change="ended", name=project.name, years=project.years), historic=True)
