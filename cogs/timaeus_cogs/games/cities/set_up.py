"""What Fallen Cities proposes and asks in `/campaign setup`."""

from timaeus_cogs.plugins.set_up import Chapters, Question, SetUp
from timaeus_rules.cities.model.dossiers import HIGHEST, LOWEST
from timaeus_rules.cities.views import View

MISSIONS = Chapters(
    "mission",
    visits=10,
    ending=f"Tell the squad so, since only a soldier at Loyalty {LOWEST} or {HIGHEST} can call the EndGame.",
    caveat="The players choose when it ends, since a soldier can call the EndGame after a few missions.",
)

_QUESTIONS = (
    Question("The City", "What is the City called, and what holds it up?", "Say what lies in its shadow, too."),
    Question("The enemy", "What has the squad seen of the aliens?", "Is that what the City says of them?"),
    Question("Citizenship", "What does a citizen have that a soldier lacks?", "It should be worth a betrayal."),
    Question("The revolution", "How does the revolution make itself known?", "It may be a chalk mark, or a song."),
    Question("The squad", "What is the squad called, and how did it earn the name?"),
)

SETUP: SetUp[View] = SetUp(MISSIONS, _QUESTIONS)
