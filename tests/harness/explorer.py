"""Someone who tries every command, button, menu, form and suggestion, and notes all that they are shown."""

import json
import random
import re
from hashlib import blake2b

from discord import AppCommandOptionType as Type
from discord import app_commands

from tests.harness.table import Answer, controls

_NUMBERS = (1, 2, 3, 10)
_LAST = ("away", "campaign leave", "campaign handover", "privacy erase")
"""These would make the rest trivial."""
_NOISE = re.compile(r"\d{15,}|(?<=:)[0-9a-f]{8}(?=\")")
"""Discord's ids, and the random end of a form's."""


def _content(data):
    return blake2b(data).hexdigest() if data.startswith(b"\x89PNG") else data.decode()


async def seen(message):
    return {
        "content": message.content,
        "embeds": [(each.title, each.description, str(each.colour)) for each in message.embeds],
        "controls": [{key: value for key, value in each.items() if key != "id"} for each in controls(message)],
        "files": [(each.filename, each.description, _content(await each.read())) for each in message.attachments],
    }


class Explorer:
    def __init__(self, person, seed, words, *, skipping=(), blur=lambda text: text):
        """`words` has likely texts by the name of an option or field."""
        self.person, self.table, self.words = person, person.table, words
        self.notes, self._random = [], random.Random(seed)
        # The first would repeat a command, perhaps one that must come last, and the second would stop the game.
        self._pressed = {"more-run", "ask-for-pause"}
        self._skipping, self._blur = skipping, blur

    def note(self, what, shown):
        self.notes.append((what, self._blur(_NOISE.sub("0", json.dumps(shown, ensure_ascii=False)))))

    async def try_everything(self):
        tree = self.table.env.bot.tree
        commands = [each for each in tree.walk_commands() if isinstance(each, app_commands.Command)]
        self._random.shuffle(commands)
        for command in sorted(commands, key=lambda each: each.qualified_name in _LAST):
            if not command.qualified_name.startswith(self._skipping):
                await self._use(command)
        for message in self.table.messages():
            await self._press_all(message)
        for message in self.table.messages():
            self.note("the channel", await seen(message))
        return self.notes

    async def try_named(self, *beginnings):
        """Try the commands whose names begin in one of these ways."""
        for command in self.table.env.bot.tree.walk_commands():
            if isinstance(command, app_commands.Command) and command.qualified_name.startswith(beginnings):
                await self._use(command)

    async def try_only(self, name):
        """Give one command, and try whatever its answer leads to."""
        await self._follow(f"/{name}", await self.person.tries(name))
        return self.notes

    def _text(self, name, offered=()):
        return self._random.choice([*offered, *self.words.get(name, ())] or ["Something"])

    async def _use(self, command):
        name, options = command.qualified_name, {}
        for each in command.parameters:
            offered = await self.person.suggestions(name, each.display_name) if each.autocomplete else []
            self.note(f"suggestions for {name} {each.display_name}", offered)
            if each.type is Type.attachment:
                return
            if each.required or (each.display_name in self.words and self._random.random() < 0.4):
                options[each.display_name] = self._value(each, offered)
        await self._follow(f"/{name}", await self.person.tries(name, **options))

    def _value(self, parameter, offered):
        if parameter.choices:
            return self._random.choice(parameter.choices).value
        return {
            Type.string: lambda: self._text(parameter.display_name, offered),
            Type.integer: lambda: self._random.choice(_NUMBERS),
            Type.boolean: lambda: self._random.random() < 0.5,
            Type.user: lambda: self._random.choice((self.table.ana, self.table.ben, self.table.gm)),
            Type.channel: lambda: self.table.channel,
        }[parameter.type]()

    async def _follow(self, what, answer):
        if form := answer.result.modal:
            self.note(what, form)
            boxes = [part["component"] for part in form["components"] if "component" in part]
            blank = (box for box in boxes if not answer.fields[box["custom_id"]] and box.get("required", True))
            values = {
                box["custom_id"]: [box["options"][0]["value"]]
                if "options" in box
                else self._text(box["custom_id"])[: box["max_length"]]
                for box in blank
            }
            await self._follow(f"{what}, sent", await self.person.submits(answer, **values))
        for message in answer.messages:
            self.note(what, await seen(message))
            await self._press_all(message)

    async def _press_all(self, message):
        """Each kind of control is tried once."""
        for control in controls(message):
            custom_id, member = control["custom_id"], self.person.member
            action = custom_id.split(":")[1]
            edited_away = custom_id not in repr(
                self.table.env.backend.get_message(self.table.channel.id, message.id).components
            )
            if action in self._pressed or action.startswith(self._skipping) or edited_away:
                continue
            self._pressed.add(action)
            if "options" in control:
                result = await member.select(
                    message, [self._random.choice(control["options"])["value"]], custom_id=custom_id
                )
            else:
                result = await member.click(message, custom_id=custom_id)
            await self._follow(f"the control {action}", Answer(result))
