"""The questions that a game leaves to each table. Anyone may answer one, and the answer is an ordinary note."""

from timaeus_cogs.commands.story.notes import NOTE
from timaeus_cogs.plugins.registry import guide_to
from timaeus_cogs.plugins.set_up import Question
from timaeus_cogs.ui.request import Request
from timaeus_cogs.ui.text.markup import bold, phrase, plain
from timaeus_cogs.ui.widgets.buttons import Button
from timaeus_cogs.ui.widgets.cards import Card, Colour, lines, paragraphs
from timaeus_cogs.wording.posts import OUR_WORLD
from timaeus_rules.parsing.text import fold
from timaeus_rules.refusal import Stale
from timaeus_service.chronicle.entries import handle_of
from timaeus_service.chronicle.notes import Note
from timaeus_service.core.view import CampaignView

ANSWER = Button("world-answer", "Answer a question…")

_OPEN = 0
_LONGEST_ANSWER = 150


async def _answers(request: Request) -> tuple[CampaignView[object], dict[Question, Note | None]]:
    request.campaign, notes = await request.service.notes.all(request.caller)
    by_name = {fold(note.name): note for note in notes if not (note.secret or note.removed)}
    questions = guide_to(request.campaign.game).set_up.questions
    return request.campaign, {each: by_name.get(fold(each.note)) for each in questions}


@OUR_WORLD.pressed
async def _list_questions(request: Request) -> None:
    await request.acknowledge()
    campaign, answers = await _answers(request)
    listed = (
        lines(bold(each.asks), phrase(note.text, _LONGEST_ANSWER) if note else "*Nobody has said yet.*")
        for each, note in answers.items()
    )
    body = paragraphs(*listed, "-# An answer is a note, which the whole table can read and change. Any can stay open.")
    options = {handle_of(each.note): each.asks for each in sorted(answers, key=lambda each: bool(answers[each]))}
    menus = [ANSWER.menu(campaign.id, options)] if options and campaign.viewer and not campaign.archived else []
    await request.say(Card(body, "Our world", Colour.GOLD), *menus)


@ANSWER.pressed
async def _ask(request: Request, handle: str) -> None:
    campaign, answers = await _answers(request)
    question = next((each for each in answers if handle_of(each.note) == handle), None)
    if question is None:
        raise Stale("That question is no longer asked. /note write makes a note about anything.")
    old = answers[question]
    seen = f"-# The whole table can read this, as {plain(campaign.seat.name)}'s."
    form = NOTE(_OPEN, handle_of(old.text) if old else "", name=question.note, text=old and old.text)
    await request.open(form, lines(bold(question.asks), plain(question.ideas), seen))
