"""What Drives and Traits proposes and asks in `/campaign setup`."""

from timaeus_cogs.plugins.set_up import Chapters, Question, SetUp
from timaeus_rules.drives.views import View

CHAPTERS = Chapters("chapter", visits=14, ending="Bring each character's strongest drive to a head in it.")

_QUESTIONS = (
    Question("The setting", "Where and when does the story take place?", "The game has no world of its own."),
    Question("The company", "Why do the characters stay together?", "It may be a debt, an oath or a shared enemy."),
    Question("The uncanny", "What can be done here that cannot be done in our world?", "Say what it costs, too."),
    Question("The trouble", "What will go wrong if nobody acts?"),
    Question("Home", "Which place would all of them hate to lose?"),
)

SETUP: SetUp[View] = SetUp(CHAPTERS, _QUESTIONS)
