"""Drives and Traits: a light, setting-free game of d6s."""

from timaeus_rules.drives import events
from timaeus_rules.drives.commands.calls import AnswerCall, CallForCheck, ResolveCall, WithdrawCall
from timaeus_rules.drives.commands.characters import (
    JudgeLevel,
    MakeCharacter,
    RetireCharacter,
    RewriteCharacter,
    SetNumber,
    SwitchCharacter,
)
from timaeus_rules.drives.commands.checks import RollCheck, RollInSecret, StrikeClaim, Toss
from timaeus_rules.drives.commands.growth import EndTraining, GiveExperience, RaiseTrait, RewardDeed
from timaeus_rules.drives.commands.harm import DealHarm, Heal, NameEffect
from timaeus_rules.drives.commands.table import BeginChapter, EndStory, UseHook
from timaeus_rules.drives.game import DRIVES
from timaeus_rules.drives.play.attempts import Attempt
from timaeus_rules.drives.state import State
from timaeus_rules.drives.views import View

__all__ = [
    "DRIVES", "AnswerCall", "Attempt", "BeginChapter", "CallForCheck", "DealHarm", "EndStory", "EndTraining",
    "GiveExperience", "Heal", "JudgeLevel", "MakeCharacter", "NameEffect", "RaiseTrait", "ResolveCall",
    "RetireCharacter", "RewardDeed", "RewriteCharacter", "RollCheck", "RollInSecret", "SetNumber", "State",
    "StrikeClaim", "SwitchCharacter", "Toss", "UseHook", "View", "WithdrawCall", "events",
]  # fmt: skip
