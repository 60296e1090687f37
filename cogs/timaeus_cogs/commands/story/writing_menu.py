"""**Scenes and posts** on My turn, from which all the ways of writing can be reached without a command."""

from dataclasses import replace

from timaeus_cogs.commands.listeners import reposting
from timaeus_cogs.commands.story import notes, rolls, scenes
from timaeus_cogs.ui.autocomplete import CHOICE_LIMIT
from timaeus_cogs.ui.request import Request
from timaeus_cogs.ui.text.markup import clip
from timaeus_cogs.ui.widgets.cards import Card, lines, paragraphs
from timaeus_cogs.wording.my_turn import Agenda
from timaeus_cogs.wording.open_threads import OPEN_THREADS
from timaeus_cogs.wording.posts import KEEP_MINE, LEAVE_MINE_OUT, WRITING
from timaeus_service.core.view import CampaignView

_SHOW = replace(scenes.AGREE, label="Show a private scene when the story ends…")
_HIDE = replace(scenes.KEEP_PRIVATE, label="Keep a private scene private after all…")


def _posts(agenda: Agenda[object], *, can_read: bool) -> None:
    campaign = agenda.campaign
    if campaign.is_left_out:
        agenda.note("Your posts are left out of the chronicle and the book.", agenda.button(KEEP_MINE))
    elif campaign.keeps_posts:
        kept = (
            "Just write: your posts are kept for the book. Put an aside in `((` and `))`, or start its line with `//`."
        )
        agenda.note(kept, agenda.button(LEAVE_MINE_OUT))
    else:
        agenda.note("Plain posts are not kept in this campaign. What you write with `/say` is.")
    if campaign.reposts:
        agenda.offer(agenda.button(reposting.REPOSTING, 0, label="Stop posting as my character"))
    elif can_read:
        how = "I can post whatever starts with your character's name and a colon under that name and portrait."
        agenda.note(how, agenda.button(reposting.REPOSTING, 1))


@WRITING.pressed
async def _offer_ways_to_write(request: Request) -> None:
    campaign: CampaignView[object] = await request.look()
    agenda = Agenda(campaign)
    if campaign.may_open_scene:
        agenda.first.append(agenda.button(scenes.OPEN, 0))
        has_players = any(each.present and not each.gm for each in campaign.seats.values())
        if has_players and not await scenes.bar_to_privacy(request, campaign):
            agenda.first.append(agenda.button(scenes.OPEN, 1, label="Open a private scene"))
    agenda.offer(agenda.button(rolls.ROLL), agenda.button(notes.SECRET_NOTE), agenda.button(OPEN_THREADS))
    _posts(agenda, can_read=request.service.typed_posts.can_read)
    titles = await request.service.private_scenes.titles(request.caller)
    labels = {scene_id: clip(title, CHOICE_LIMIT) for scene_id, title in titles.items()}
    agenda.offer(agenda.menu(_SHOW, labels), agenda.menu(_HIDE, labels))
    about = (
        "A scene has a title and a cast. What is written and rolled in it stays together, and the book prints it whole."
    )
    await request.say(Card(paragraphs(about, lines(*agenda.notes)), WRITING.label, buttons=agenda.controls()))
