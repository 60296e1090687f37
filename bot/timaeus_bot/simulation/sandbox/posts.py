"""Naming the posts of the channel or thread on the page, in a terminal: by number, author or words."""

import re

import discord
import simcord

from timaeus_bot.simulation.sandbox.campaign import GUIDE
from timaeus_bot.simulation.sandbox.window import Window
from timaeus_rules.parsing.names import known
from timaeus_rules.parsing.text import fold, quote, shorten, tidy
from timaeus_rules.refusal import Refusal

_LISTED = 12
_GIST = 70
_REFERENCES = re.compile(r"(?:[ (]*<(?:@|#|t:)[^>]*>\)?)+")
_COMMAND = re.compile(r"<(/[^:>]+):\d+>")
_MARKUP = re.compile(r"^-# |\]\(<?https?:[^)]*\)|\[(?=[^\]]*\]\()|[*_`>\\]", re.MULTILINE)


class Posts:
    def __init__(self, env: simcord.Env, window: Window) -> None:
        self._env = env
        self._window = window
        self._numbers: dict[int, int] = {}

    def public(self) -> list[discord.Message]:
        """Return the public posts, newest first. Each keeps its number, whatever is posted or deleted later."""
        history = self._window.place.history()
        posts = [
            post for post in history if not (post.flags.ephemeral or post.is_system() or post.author.name == GUIDE)
        ]
        for post in posts:
            self._numbers.setdefault(post.id, len(self._numbers) + 1)
        return posts[::-1]

    def menus(self) -> list[str]:
        """Return the names of what a post's Apps menu offers."""
        commands = self._env.backend.commands[None].values()
        return [each["name"] for each in commands if each["type"] == discord.AppCommandType.message.value]

    def listing(self) -> str:
        return "\n".join(
            "  ".join((f"{self._numbers[post.id]:>3}", _gist(post), *(f"{r.emoji} {r.count}" for r in post.reactions)))
            for post in reversed(self.public()[:_LISTED])
        )

    def name(self, post: discord.Message) -> str:
        return f"post {self._numbers[post.id]} ({_gist(post)})"

    def reactions_of(self, member: simcord.MemberActor, post: discord.Message) -> set[str]:
        stored = self._env.backend.get_message(post.channel.id, post.id)
        return {reaction.emoji for reaction in stored.reactions if member.id in reaction.user_ids}

    def matching(self, typed: str) -> list[discord.Message]:
        """Return the posts that match a number, an author or some words, newest first. Refuse if there are none."""
        posts, wanted = self.public(), fold(typed).strip("\"'").removeprefix("post ")
        authors = {post.author.name: post.author.name for post in posts}
        if wanted.isdecimal():
            found = [post for post in posts if str(self._numbers[post.id]) == wanted]
        elif author := known(wanted.removesuffix(" post").removesuffix("'s"), authors):
            found = [post for post in posts if post.author.name == author]
        else:
            found = [post for post in posts if wanted in fold(_words(post))]
        if not found:
            raise Refusal(f"No post matches {quote(typed)}. Type posts, and choose one by its number.")
        return found


def _words(post: discord.Message) -> str:
    parts = (*(text for embed in post.embeds for text in (embed.title, embed.description)), post.content)
    text = _COMMAND.sub(r"\1", "\n".join(part for part in parts if part))
    return tidy(_MARKUP.sub("", _REFERENCES.sub(" …", text)))


def _gist(post: discord.Message) -> str:
    return f"{post.author.name}: {shorten(_words(post), _GIST)}"
