"""Starting, chapters, the deadline, settings and the GM's hooks."""

from dataclasses import dataclass

from timaeus_rules.core.seats import available, responsible
from timaeus_rules.drives.events import ChapterBegun, HookUsed, StoryEnded, TimeRanOut
from timaeus_rules.drives.play import rolling
from timaeus_rules.drives.play.hit_points import with_hit_dice
from timaeus_rules.drives.play.lookup import named_character, require_started
from timaeus_rules.drives.state import STORY, DrivesCommand, DrivesTurn, Hook
from timaeus_rules.parsing.text import listing, read_line, read_passage, tidy
from timaeus_rules.refusal import Refusal, Stale

TITLE_LIMIT = 80


class Start(DrivesCommand):
    gm_only = True

    def run(self, turn: DrivesTurn) -> None:
        if turn.state.started:
            raise Refusal("The campaign has started already. See where it stands with /campaign status.")
        turn.state.started, turn.state.wait = True, turn.context.next_id()
        turn.tell(ChapterBegun(number=turn.state.chapter, calls=available(turn.seats)))


@dataclass(frozen=True)
class BeginChapter(DrivesCommand):
    """Begin the next chapter. Open calls carry on into it, and a story that had ended is taken up again."""

    title: str = ""
    text: str = ""
    after: int | None = None
    """The chapter in which the form was opened, so that a stale form is refused."""
    hook: "UseHook | None" = None
    """The drive with which the chapter opens, if it opens with one."""

    chore = STORY

    def run(self, turn: DrivesTurn) -> None:
        state = turn.state
        require_started(state, even_ended=True)
        if self.after not in (None, state.chapter):
            raise Stale(f"It is chapter {state.chapter} already. /drives chapter begins another.")
        state.chapter, state.ended = state.chapter + 1, False
        state.title = turn.sign(read_line(self.title, "A chapter's title", TITLE_LIMIT)) if tidy(self.title) else ""
        text = turn.sign(read_passage(self.text, "A chapter's opening")) if tidy(self.text) else ""
        turn.tell(
            ChapterBegun(
                number=state.chapter, title=state.title, text=text, author=turn.actor.id, filed_under=state.chapter
            )
        )
        if self.hook and self.hook.character in state.characters:
            self.hook.run(turn)


@dataclass(frozen=True)
class EndStory(DrivesCommand):
    text: str = ""

    chore = STORY

    def run(self, turn: DrivesTurn) -> None:
        state = turn.state
        require_started(state)
        text = turn.sign(read_passage(self.text, "An ending")) if tidy(self.text) else ""
        turn.warn("The story ends, and nobody rolls again unless you begin a new chapter.")
        known = state.known_to(turn.actor).open_calls
        if late := listing(dict.fromkeys(each.who for call in known for each in call.waiting)):
            turn.warn(f"The checks that you called for from {late} have not been rolled, and are taken back.")
        for call in state.open_calls:
            state.calls[call.id] = call.withdrawn()
        state.ended, state.wait = True, turn.context.next_id()
        turn.tell(StoryEnded(chapter=state.chapter, text=text, author=turn.actor.id, calls=available(turn.seats)))


class DeadlinePassed(DrivesCommand):
    def run(self, turn: DrivesTurn) -> None:
        if calls := turn.state.table_calls:
            rolling.roll_as_called(turn, calls)
        else:
            # The GM can give free play a deadline too, and only a new wait is rid of it.
            turn.state.wait = turn.context.next_id()
            turn.tell(TimeRanOut(calls=responsible(turn.seats, STORY)))


@dataclass(frozen=True)
class Configure(DrivesCommand):
    name: str
    value: str

    gm_only = True
    while_paused = True

    def run(self, turn: DrivesTurn) -> None:
        state = turn.state
        state.settings = state.settings.changed(self.name, self.value)
        for character in list(state.characters.values()):
            state.keep(with_hit_dice(turn, character, hushed=False))


@dataclass(frozen=True)
class UseHook(DrivesCommand):
    """The GM notes that a drive has come into this chapter."""

    character: int
    drive: int

    gm_only = True
    while_paused = True

    def run(self, turn: DrivesTurn) -> None:
        state = turn.state
        character = named_character(state, turn.seats, self.character)
        others = [each for each in state.hooks if (each.character, each.drive) != (self.character, self.drive)]
        state.hooks = [*others, Hook(character=self.character, drive=self.drive, chapter=state.chapter)]
        turn.tell(HookUsed(who=character.name, drive=character.drives[self.drive].text))
