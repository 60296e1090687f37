"""Offering someone's latest post for a form, and seeing that its words are not shown twice once it is taken."""

import json
from datetime import timedelta
from typing import Any

from timaeus_rules.core.events import Event, read_event
from timaeus_rules.core.seats import TABLE, with_gm
from timaeus_rules.writing.prose import rewritten, writings_in
from timaeus_rules.writing.signed import writers_of
from timaeus_service.chronicle.entries import PostKept, PostTaken, Spoke, bare_words, post_key
from timaeus_service.chronicle.records import History, entries_in, find_entries, history_of, latest_posts
from timaeus_service.core.campaign import LoadedCampaign
from timaeus_service.core.snowflakes import posted_at

RECENT = timedelta(days=2)
_MOST_SEARCHED = 100
"""How many of the table's latest posts are searched for someone's own."""
_NEAR = 3
"""A post is just above the bot's own if fewer posts than this have followed it in its channel."""


def _topic(key: str) -> str:
    return f"took:{key}"


async def _latest(campaign: LoadedCampaign[Any]) -> list[PostKept]:
    records = await latest_posts(campaign, _MOST_SEARCHED)
    return [post for each in records if isinstance(post := each.read_event(), PostKept)]


def _standing_post(history: History) -> PostKept | None:
    """Return the post whose history this is, unless it has been deleted, taken out, or edited by the GM."""
    found = (each.event for each in entries_in(history) if each.stands and not each.edited)
    return next((each for each in found if isinstance(each, PostKept)), None)


async def _is_in_use(campaign: LoadedCampaign[Any], key: str, history: History) -> bool:
    """Say whether a post's words are in store to be told later, or are told by an entry that stands."""
    takers = [event.by for _, event in history if isinstance(event, PostTaken)]
    if not takers:
        return False
    return "" in takers or all(each.passage.key != key for each in await find_entries(campaign, [key, *takers]))


async def on_offer(campaign: LoadedCampaign[Any], message_id: int | None) -> PostKept | None:
    """Return the viewer's latest post, or the one with this id, if it is recent and is not in use already.

    Only a post that the whole table can read is offered, so that no form can take one out of a private scene.
    """
    ids = {each.message_id for each in await _latest(campaign) if campaign.viewer and each.author == campaign.viewer.id}
    for each in sorted(ids if message_id is None else ids & {message_id}, reverse=True):
        if campaign.now - posted_at(each) > RECENT:
            break
        history = await history_of(campaign, [post_key(each)])
        post = _standing_post(history)
        if post and writers_of(post.text) == {campaign.writer}:
            return None if await _is_in_use(campaign, post_key(each), history) else post
    return None


async def note_taken(campaign: LoadedCampaign[Any], message_id: int) -> None:
    """Record that this command has taken a post's words. The record is as secret as what took them."""
    if (post := _standing_post(await history_of(campaign, [post_key(message_id)]))) is None:
        return
    events, words = [event for _, event in campaign.events], bare_words(post.text)
    taken = PostTaken(key=post.passage.key, by="")
    for event in events:
        if (passage := event.passage) and words in bare_words(passage.heading + passage.text):
            others = await _latest(campaign)
            below = sum(each.channel_id == post.channel_id and each.message_id > message_id for each in others)
            topic = _topic(passage.key) if below < _NEAR else None
            taken = taken.but(by=passage.key, topic=topic).within(event.room)
            break
    else:
        if any(event.audience != TABLE for event in events):
            taken = taken.but(audience=with_gm(campaign.actor.id))
    campaign.events.insert(0, (campaign.year, taken))


async def without_repeat(campaign: LoadedCampaign[Any], event: Event, channel_id: int | None) -> Event:
    """Return the event as a channel shows it: with a link in place of words that it took from a post just above."""
    passage = event.passage
    if not (passage and passage.text) or isinstance(event, Spoke):
        return event
    for record in await campaign.store.history.on_topic(campaign.row.id, _topic(passage.key)):
        post = _standing_post(await history_of(campaign, [record.entry or ""]))
        if post and post.link and post.channel_id == channel_id:
            body = json.loads(event.model_dump_json())
            repeats = (each for each in writings_in(body) if each in passage.text and each in post.text)
            if repeat := max(repeats, key=len, default=""):
                return _with_link(event, body, repeat, post.link)
    return event


def _with_link(event: Event, body: Any, words: str, link: str) -> Event:
    return read_event(event.kind, json.dumps(rewritten(body, lambda text: f"⬆️ {link}" if text == words else text)))
