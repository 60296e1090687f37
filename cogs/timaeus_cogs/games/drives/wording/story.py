"""The wording of chapters, harm and growth."""

from typing import Any

import discord

from timaeus_cogs.games.drives import controls
from timaeus_cogs.ui.text.markup import bold, phrase, plain, prose
from timaeus_cogs.ui.widgets.cards import Card, Colour, lines
from timaeus_cogs.wording.posts import MY_TURN, word
from timaeus_rules.drives import events
from timaeus_rules.drives.model.characters import Character, xp_to_leave
from timaeus_rules.parsing.text import counted
from timaeus_service.posts.outbox import Dispatch


def chapter_name(number: int, title: str) -> str:
    return f"Chapter {number}" + (f": {title}" if title else "")


def _because(why: str) -> str:
    return f": {phrase(why)}" if why else "."


@word.register
def _chapter(event: events.ChapterBegun, post: Dispatch) -> Card:
    opening = (
        "The story begins. Write what your character does, here in the channel. When it could go wrong, "
        "make a check from **My turn**, or answer one that the GM calls for."
        if event.number == 1
        else "The story goes on."
    )
    return Card(prose(event.text) or opening, f"📖 {plain(chapter_name(event.number, event.title))}", Colour.GOLD)


@word.register
def _ended(event: events.StoryEnded, post: Dispatch) -> Card:
    return Card(prose(event.text) or "The story has ended.", "📖 The end", Colour.GOLD, (MY_TURN(post.campaign_id),))


@word.register
def _time(event: events.TimeRanOut, post: Dispatch) -> Card:
    return Card("⏰ The time that the GM gave this scene is up.", buttons=(MY_TURN(post.campaign_id),))


@word.register
def _hit_points(event: events.HitPointsChanged, post: Dispatch) -> Card:
    sign, deed = ("💚", f"is healed by {event.amount}") if event.change > 0 else ("💥", f"takes {event.amount} damage")
    return Card(
        lines(
            f"{sign} {bold(event.who)} {deed}, and goes from {event.hp - event.change} HP to {event.hp} of "
            f"{event.max_hp}{_because(event.what)}",
            "" if event.hp else f"With no hit points left, {plain(event.who)} is **down**. The GM says what follows.",
        )
    )


@word.register
def _effect(event: events.EffectChanged, post: Dispatch) -> Card:
    if not event.effect:
        return Card(f"🩹 {bold(event.who)} comes through without a mark.")
    if event.lifted:
        return Card(f"💚 {bold(event.who)} is rid of: {phrase(event.effect)}")
    return Card(f"🩹 {bold(event.who)} suffers: {phrase(event.effect)}")


def _point_buttons(character: Character, post: Dispatch) -> tuple[discord.ui.Item[Any], ...]:
    offered = (*[controls.SPEND_POINT] * bool(character.points), *[controls.TRAINED] * bool(character.untrained))
    return tuple(button(post.campaign_id, character.id) for button in offered)


def _in_hand(character: Character) -> str:
    spend = f"{counted(character.points, 'trait point')} to spend" if character.points else ""
    train = f"{counted(character.untrained, 'trait point')} to train for" if character.untrained else ""
    return f"⭐ {', and '.join(filter(None, (spend, train)))}."


@word.register
def _experience(event: events.ExperienceGiven, post: Dispatch) -> Card:
    character = event.character
    toward = f"{character.xp} of {xp_to_leave(character.level)} toward level {character.level + 1}"
    if not event.levels:
        return Card(f"✨ {bold(character.name)} gains {event.amount} XP, and has {toward}{_because(event.why)}")
    rolled = " + ".join(map(str, event.hit_dice))
    body = lines(
        f"✨ {event.amount} XP{_because(event.why)}",
        rolled and f"❤️ Rolls {rolled} more hit points, and has {character.hp} of {character.max_hp}.",
        _in_hand(character),
        f"Now {toward}.",
    )
    heading = f"{plain(character.name)} reaches level {character.level}"
    return Card(body, heading, Colour.GOLD, _point_buttons(character, post))


@word.register
def _points(event: events.PointsGiven, post: Dispatch) -> Card:
    earns = f"earns {counted(event.points, 'trait point')}{_because(event.deed)}"
    said = f"✨ {bold(event.character.name)} {'has finished training.' if event.trained else earns}"
    return Card(lines(said, _in_hand(event.character)), buttons=_point_buttons(event.character, post))


@word.register
def _raised(event: events.TraitRaised, post: Dispatch) -> Card:
    did = f"raises {bold(event.name)} to {event.rating}" if event.rating > 1 else f"takes up {bold(event.name)}, at 1"
    return Card(f"⭐ {bold(event.who)} {did}.")
