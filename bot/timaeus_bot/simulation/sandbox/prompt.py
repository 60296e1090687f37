"""The terminal's commands, for what the page cannot do."""

from collections.abc import Awaitable, Callable, Sequence

import discord
import emoji
import simcord

from timaeus_bot.simulation.sandbox.posts import Posts
from timaeus_bot.simulation.sandbox.window import Window
from timaeus_rules.parsing.durations import read_duration, write_duration
from timaeus_rules.parsing.emojis import read_emoji
from timaeus_rules.parsing.names import find
from timaeus_rules.parsing.text import listing, tidy
from timaeus_rules.refusal import Refusal

HELP = """\
Here you can do what the page cannot:
  skip 2 days            let time pass, and deadlines with it
  go [scene]             show a scene's thread. With no name: the newest, or back to the channel
  posts                  list the latest posts
  menu award [post]      use a post's Apps menu, from the page's seat. With no name, list it
  react Ana 🎲 [post]    react to a post, given by its number, its author or some of its words
  unreact Ana 🎲 [post]  take the reaction off
  help, quit"""

_SYNONYMS = {"wait": "skip", "apps": "menu", "list": "posts", "ls": "posts", "?": "help", "exit": "quit", "q": "quit"}


class Quit(Exception):
    """The person has asked to leave the sandbox."""


class Prompt:
    def __init__(self, window: Window, posts: Posts, members: Sequence[simcord.MemberActor]) -> None:
        self.window = window
        self._posts = posts
        self._members = {member.name: member for member in members}
        self._commands: dict[str, Callable[[str], Awaitable[str]]] = {
            "skip": self._skip,
            "go": self._go,
            "posts": self._list,
            "menu": self._menu,
            "react": self._react,
            "unreact": self._unreact,
            "help": self._help,
            "quit": self._quit,
        }

    async def answer(self, line: str) -> str:
        word, _, rest = tidy(line).partition(" ")
        if not word:
            return ""
        name = word.lower().removeprefix("/")
        if word.startswith("/") and name not in self._commands:
            return "Slash commands go in the page's message box. For what goes here, type help."
        try:
            return await find(_SYNONYMS.get(name, name), self._commands, "There is no command")(rest)
        except Refusal as refusal:
            return str(refusal)

    async def _skip(self, typed: str) -> str:
        if not typed:
            raise Refusal("Say how long, as in: skip 2 days")
        length = read_duration(typed)
        await self.window.skip(length)
        return f"Skipped {write_duration(length)}. It is now {self.window.now:%a %d %b %Y, %H:%M} UTC."

    async def _go(self, typed: str) -> str:
        channel = self.window.channel
        if typed:
            place = find(typed.removeprefix("to ").removeprefix("#"), self.window.places, "There is no thread")
        elif channel.threads:
            place = channel if self.window.place.is_thread else channel.threads[-1]
        else:
            raise Refusal("There is no thread yet. Begin a scene in the page, with /scene open.")
        await self.window.show(place)
        return f"The page shows {place.name}." + " To come back, type go." * place.is_thread

    async def _list(self, _: str) -> str:
        return self._posts.listing()

    async def _menu(self, typed: str) -> str:
        """Use a message menu, which is named by its first word or in full."""
        menus = {name.split()[0]: name for name in self._posts.menus()}
        if not typed:
            return f"A post's menu has {listing(menus.values())}. Name one and a post, as in: menu keep Ben"
        first, _, rest = typed.partition(" ")
        name, viewer = find(first, menus, "There is no menu"), self.window.viewer
        which = typed[len(name) :] if typed.lower().startswith(name.lower()) else rest
        async with self.window.turn():
            post = self._posts.matching(which.strip().removeprefix("on "))[0]
            try:
                result = await viewer.context_menu(self.window.place, name, post)
            except (simcord.SetupError, simcord.BackendError):
                raise Refusal(f"{viewer.name} cannot use that here. Change seats in the page.") from None
            if result.modal:
                self.window.open_form(result)
        return f"{viewer.name} chooses {name} on {self._posts.name(post)}. The answer is in the page."

    async def _react(self, typed: str) -> str:
        member, emojis, which = self._read_reaction("react", typed)
        async with self.window.turn():
            posts = self._posts.matching(which)
            post = posts[0] if which else next((post for post in posts if _invites_award(post, member)), posts[0])
            for each in emojis:
                await member.react(post, each)
        return f"{member.name} reacts with {' '.join(emojis)} to {self._posts.name(post)}."

    async def _unreact(self, typed: str) -> str:
        member, emojis, which = self._read_reaction("unreact", typed)
        async with self.window.turn():
            posts = self._posts.matching(which)
            post = next((post for post in posts if self._posts.reactions_of(member, post) >= set(emojis)), None)
            if post is None:
                where = self._posts.name(posts[0]) if which else "any post"
                raise Refusal(f"{member.name} has no {' '.join(emojis)} on {where}.")
            for each in emojis:
                await member.unreact(post, each)
        return f"{member.name} takes {' '.join(emojis)} off {self._posts.name(post)}."

    def _read_reaction(self, verb: str, typed: str) -> tuple[simcord.MemberActor, list[str], str]:
        """Return who reacts, with which emoji, and the words that name the post."""
        spaced = emoji.replace_emoji(emoji.emojize(typed, language="alias"), lambda found, _: f" {found} ")
        words = spaced.split()
        if words[1:2] == ["with"]:
            del words[1]
        if len(words) < 2 or emoji.is_emoji(words[0]):
            raise Refusal(f"Say who, and with what, as in: {verb} Ana 🎲 (or :game_die:)")
        member = find(words.pop(0).removeprefix("@"), self._members, "There is nobody")
        emojis = [read_emoji(words.pop(0))]
        while words and emoji.is_emoji(words[0]):
            emojis.append(read_emoji(words.pop(0)))
        if words[1:] and words[0].lower() in ("to", "on", "from"):
            del words[0]
        return member, list(dict.fromkeys(emojis)), " ".join(words)

    async def _help(self, _: str) -> str:
        return f"{HELP}\nThe page is at {self.window.url}"

    async def _quit(self, _: str) -> str:
        raise Quit


def _invites_award(post: discord.Message, member: simcord.MemberActor) -> bool:
    """Say whether a post is somebody else's writing. The bot reacts to those of its own posts that carry any."""
    return post.author.id != member.id and (not post.author.bot or bool(post.reactions))
