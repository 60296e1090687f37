"""Acts out a file from `plays` on the real cogs, so that the manual's examples are tried as they are printed.

Each line is a person and one step. Any words after `=>` must be in the answer, or in a post that the step caused.

    Ana /task what:Mend the wall skill:Engineering => Mend the wall
    Ana presses Roll for me…      A button on her last answer or on a post. A final `…` stands for any words
    Ana chooses Found colony      An option of a menu there
    Ana saves                     The file in her last answer, which the next command's attachment then holds
    Ana sends dice:2d10           The open form, with these fields changed
    Ana writes Ione climbs.
    Ben reacts 🎲                 To the latest post that someone wrote
"""

import re
from pathlib import Path

from discord import AppCommandOptionType, app_commands

from tests.harness.table import Answer, controls, read

PLAYS = Path(__file__).with_name("plays")


def steps(play):
    """Each line's person, step and expected words."""
    for line in (PLAYS / f"{play}.txt").read_text("utf-8").splitlines():
        if line and not line.startswith("#"):
            step, _, expected = line.partition(" => ")
            yield *step.split(" ", 1), expected


def _named(text, names):
    """Split `a:1 b:2` at the names that are known, as Discord does with a pasted command."""
    before, *parts = re.split(rf"(?:^| )({'|'.join(map(re.escape, names))}):", text) if names else [text]
    assert not before, f"{before!r} is not one of the options {names}"
    return dict(zip(parts[::2], parts[1::2], strict=True))


def _fits(label, wanted):
    return label == wanted or (wanted.endswith("…") and label.startswith(wanted[:-1]))


class Stage:
    def __init__(self, table):
        self.table = table
        self.people = {"Greta": table.gm, "Ana": table.ana, "Ben": table.ben, "Cleo": table.cleo}
        self.answers = {}
        self.written = self.saved = None

    async def act(self, play):
        for name, step, expected in steps(play):
            before = {read(each) for each in self.table.messages()}
            verb, _, rest = ("/", "", step[1:]) if step.startswith("/") else step.partition(" ")
            perform = self._types if verb == "/" else getattr(self, f"_{verb}")
            answer = await perform(self.people[name], rest)
            shown = [text for text in map(read, self.table.messages()) if text not in before]
            if answer:
                self.answers[self.people[name]] = answer
                shown += [answer.text, *(" · ".join(_labels(each)) for each in answer.messages)]
                shown += [str(answer.fields)] if answer.result.modal else []
            print(f"▶ {name} {step}", *shown, sep="\n")  # noqa: T201  pytest shows this if a step fails.
            if answer and not (answer.asks_first and expected):
                answer.accepted()
            assert expected in "\n".join(shown), f"{name} {step}"

    async def _types(self, person, line):
        commands = (each for each in self.table.env.bot.tree.walk_commands() if isinstance(each, app_commands.Command))
        (command,) = (each for each in commands if f"{line} ".startswith(f"{each.qualified_name} "))
        options = {each.display_name: each for each in command.parameters}
        typed = _named(line.removeprefix(command.qualified_name), list(options))
        readers = {
            AppCommandOptionType.string: str,
            AppCommandOptionType.integer: int,
            AppCommandOptionType.boolean: {"True": True, "False": False}.__getitem__,
            AppCommandOptionType.user: lambda name: self.people[name].member,
            AppCommandOptionType.attachment: lambda name: (name, self.saved),
        }
        values = {name: readers[options[name].type](text) for name, text in typed.items()}
        return await person.tries(command.qualified_name, **values)

    def _in_sight(self, person):
        answer = self.answers.get(person)
        messages = [*self.table.messages(), *(answer.messages if answer else ())]
        return [(message, each) for message in reversed(messages) for each in controls(message)]

    async def _presses(self, person, wanted):
        found = [(message, each) for message, each in self._in_sight(person) if _fits(each.get("label", ""), wanted)]
        assert found, f"There is no button {wanted!r}."
        message, button = found[0]
        return Answer(await person.member.click(message, custom_id=button["custom_id"]))

    async def _chooses(self, person, wanted):
        for message, menu in self._in_sight(person):
            for option in menu.get("options", ()):
                if _fits(option["label"], wanted):
                    return Answer(await person.member.select(message, [option["value"]], custom_id=menu["custom_id"]))
        raise AssertionError(f"No menu offers {wanted!r}.")

    async def _sends(self, person, text):
        form = self.answers[person]
        boxes = {each["custom_id"]: each for part in form.result.modal["components"] if (each := part.get("component"))}
        values = _named(text, list(boxes))
        for name, wanted in values.items():
            if "options" in boxes[name]:
                values[name] = [next(each["value"] for each in boxes[name]["options"] if _fits(each["label"], wanted))]
        return await person.submits(form, **values)

    async def _saves(self, person, _):
        self.saved = await self.answers[person].messages[0].attachments[0].read()

    async def _writes(self, person, text):
        self.written = await person.writes(text)

    async def _reacts(self, person, emoji):
        await person.reacts(self.written, *emoji.split())


def _labels(message):
    for each in controls(message):
        yield each.get("label") or f"{each['placeholder']} ({', '.join(o['label'] for o in each['options'])})"
