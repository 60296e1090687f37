"""The rules of *The Fall of Atlantis and the Dawn of Human History*."""

from timaeus_rules.atlantis import events
from timaeus_rules.atlantis.characters.origins import Origin
from timaeus_rules.atlantis.characters.skill_kinds import Mark
from timaeus_rules.atlantis.commands.awards import GiveDice
from timaeus_rules.atlantis.commands.characters.cast import (
    GiveCharacter,
    JudgePastAging,
    Move,
    PlayCharacter,
    RollAging,
)
from timaeus_rules.atlantis.commands.characters.motivations import (
    AddMotivation,
    EditMotivation,
    KeepForStatist,
    RetireMotivation,
)
from timaeus_rules.atlantis.commands.characters.sheets import (
    AllowYoungCharacter,
    AskForSheet,
    CorrectCharacter,
    CreateCharacter,
    Edit,
    EditCharacter,
    GrowAsBefore,
)
from timaeus_rules.atlantis.commands.characters.skill_kinds import MarkSubject, SortSkill
from timaeus_rules.atlantis.commands.engine import AddValue, BeginDawn, ChangeValue, RetireValue
from timaeus_rules.atlantis.commands.pyramids import (
    BuildPyramid,
    KeepToBlueprint,
    MoveDice,
    PlaceDice,
    RemoveGmDie,
    ShareYearDice,
)
from timaeus_rules.atlantis.commands.table import ComeBack
from timaeus_rules.atlantis.commands.tasks.actions import DeclareAction
from timaeus_rules.atlantis.commands.tasks.challenges import MeetChallenge, OfferRoll
from timaeus_rules.atlantis.commands.tasks.orders import Cancel, PlanGrowth, RepeatAction, SetDefence, SetOrder, Terms
from timaeus_rules.atlantis.commands.tasks.plans import DropPlan, GrantPlan, MakePlan, PassPlan, RollInstinct, UsePlans
from timaeus_rules.atlantis.commands.tasks.projects import BeginProject, EndProject, HandProject
from timaeus_rules.atlantis.commands.tasks.requests import (
    Attempt,
    KeepDice,
    Later,
    RemoveDice,
    RequestGmTask,
    RequestTask,
    SetDice,
    Withdraw,
    WriteScene,
)
from timaeus_rules.atlantis.commands.tasks.rulings import (
    AllowLocalShift,
    Amend,
    Decide,
    Nod,
    Rule,
    Split,
    WaiveResistance,
)
from timaeus_rules.atlantis.commands.tasks.statists import AddStatist, Delegate
from timaeus_rules.atlantis.commands.world import Answer, Assume, Propose, SetFact, TellEulogy
from timaeus_rules.atlantis.commands.year.phases import (
    ChooseStart,
    CloseYear,
    NameNarrator,
    NextPhase,
    Report,
    SetEngineValue,
    SetStake,
    TellOutcome,
    TellVignette,
    TurnEngine,
)
from timaeus_rules.atlantis.commands.year.quiet import RunQuietYears
from timaeus_rules.atlantis.events import Gift
from timaeus_rules.atlantis.game import ATLANTIS
from timaeus_rules.atlantis.state import Motion, Phase, State
from timaeus_rules.atlantis.tasks.task import Ending
from timaeus_rules.atlantis.views import View

__all__ = [
    "ATLANTIS", "AddMotivation", "AddStatist", "AddValue", "AllowLocalShift", "AllowYoungCharacter", "Amend", "Answer",
    "AskForSheet", "Assume", "Attempt", "BeginDawn", "BeginProject", "BuildPyramid", "Cancel", "ChangeValue",
    "ChooseStart", "CloseYear", "ComeBack", "CorrectCharacter", "CreateCharacter", "Decide", "DeclareAction",
    "Delegate", "DropPlan", "Edit", "EditCharacter", "EditMotivation", "EndProject", "Ending", "Gift", "GiveCharacter",
    "GiveDice", "GrantPlan", "GrowAsBefore", "HandProject", "JudgePastAging", "KeepDice", "KeepForStatist",
    "KeepToBlueprint", "Later", "MakePlan", "Mark", "MarkSubject", "MeetChallenge", "Motion", "Move", "MoveDice",
    "NameNarrator", "NextPhase", "Nod", "OfferRoll", "Origin", "PassPlan", "Phase", "PlaceDice", "PlanGrowth",
    "PlayCharacter", "Propose", "RemoveDice", "RemoveGmDie", "RepeatAction", "Report", "RequestGmTask", "RequestTask",
    "RetireMotivation", "RetireValue", "RollAging", "RollInstinct", "Rule", "RunQuietYears", "SetDefence", "SetDice",
    "SetEngineValue", "SetFact", "SetOrder", "SetStake", "ShareYearDice", "SortSkill", "Split", "State", "TellEulogy",
    "TellOutcome", "TellVignette", "Terms", "TurnEngine", "UsePlans", "View", "WaiveResistance", "Withdraw",
    "WriteScene", "events",
]  # fmt: skip
