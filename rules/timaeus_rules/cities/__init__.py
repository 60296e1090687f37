"""Fallen Cities: soldiers who each drift, in secret, toward the City or toward revolution."""

from timaeus_rules.cities import events
from timaeus_rules.cities.commands.endgame import AnswerPersuader, CallEndGame, Persuade, PressHome, TakeTurn
from timaeus_rules.cities.commands.fates import Die, Exit, RefuseDeath, SetCondition, Wake
from timaeus_rules.cities.commands.finale import CrossOver, WriteEnding
from timaeus_rules.cities.commands.gains import Grant, HandOutDespair, Spend
from timaeus_rules.cities.commands.missions import CallDowntime, EndWait, Shift
from timaeus_rules.cities.commands.moments import AdmireMoment, RollMoment, TellMoment
from timaeus_rules.cities.commands.moves import AcceptRoll, Attempt, CallForMove, MakeMove, Reroll, WithdrawCall
from timaeus_rules.cities.commands.profiles import Disclose, RequestProfile, Vouch
from timaeus_rules.cities.commands.reviews import AnswerReview, MakeOwedMove, OpenReview
from timaeus_rules.cities.commands.scenes import OfferScene, TakeScene
from timaeus_rules.cities.commands.sheets import EditSheet, Enlist, Honour, SetFact
from timaeus_rules.cities.commands.ventures import JoinVenture
from timaeus_rules.cities.game import CITIES
from timaeus_rules.cities.model.dossiers import Direction, Side
from timaeus_rules.cities.model.soldiers import Condition
from timaeus_rules.cities.model.uses import Use
from timaeus_rules.cities.state import Cause, Mood, Outcome, Phase, State
from timaeus_rules.cities.views import View

__all__ = [
    "CITIES", "AcceptRoll", "AdmireMoment", "AnswerPersuader", "AnswerReview", "Attempt", "CallDowntime", "CallEndGame",
    "CallForMove", "Cause", "Condition", "CrossOver", "Die", "Direction", "Disclose", "EditSheet", "EndWait", "Enlist",
    "Exit", "Grant", "HandOutDespair", "Honour", "JoinVenture", "MakeMove", "MakeOwedMove", "Mood", "OfferScene",
    "OpenReview", "Outcome", "Persuade", "Phase", "PressHome", "RefuseDeath", "RequestProfile", "Reroll", "RollMoment",
    "SetCondition", "SetFact", "Shift", "Side", "Spend", "State", "TakeScene", "TakeTurn", "TellMoment", "Use", "View",
    "Vouch", "Wake", "WithdrawCall", "WriteEnding", "events",
]  # fmt: skip
