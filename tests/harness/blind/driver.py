"""One run of the blind table: it keeps the clock, lets each person visit in their time, and asks the checks."""

from collections import Counter
from contextlib import closing
from dataclasses import dataclass, field
from datetime import timedelta
from random import Random
from textwrap import indent
from unittest import mock

from tests.harness.blind import checks, habits, stories
from tests.harness.blind.backstage import Backstage
from tests.harness.blind.people import Visitor
from tests.harness.blind.phone import Phone
from tests.harness.blind.regulars import Regular
from timaeus_service.core import unit_of_work

_NAMES = ("Ana", "Ben", "Cleo", "Dara", "Emil", "Fern")
_MOMENT = timedelta(seconds=1)


@dataclass(frozen=True)
class Plan:
    game: str
    seed: int = 1
    days: float = 30
    """After so many simulated days, the table would like the story to end."""
    days_to_end: float = 300
    """It has so many more in which to get there."""
    gm: habits.Habits = habits.GM
    players: tuple[habits.Habits, ...] = (habits.STEADY, habits.HASTY, habits.FLAKY)
    options: dict[str, str] = field(default_factory=dict)
    """For `/campaign create`, beyond those that it requires."""


@dataclass(frozen=True)
class Failure:
    check: str
    day: int
    what: str

    def __str__(self):
        return f"Day {self.day}, {self.check}: {self.what}"


@dataclass
class Run:
    failures: list[Failure] = field(default_factory=list)
    transcript: list[str] = field(default_factory=list)
    events: Counter = field(default_factory=Counter)
    """How many there were of each kind."""
    taps: Counter = field(default_factory=Counter)
    visits: Counter = field(default_factory=Counter)
    """These two are by person."""
    years: int = 0
    """Or missions, or chapters."""
    days: float = 0
    silences: int = 0
    """How often someone came back after weeks away."""
    met: dict[str, int] = field(default_factory=lambda: stories.met([]))
    """How often the table met each of the great events of a story, such as a death."""

    @property
    def ended(self):
        return any(self.events[kind] for kind in stories.ENDINGS)


async def play(table, plan, watching=checks.ALL, *, until=lambda run: False):
    """Play from an empty channel to the ending, or `until` something holds of the run."""
    dice = Random(f"{plan.seed} dice")
    players = [table.ana, table.ben, table.cleo, *map(table.person, _NAMES[3 : len(plan.players)])]
    with (
        mock.patch.object(unit_of_work, "roll_die", lambda sides: dice.randint(1, sides)),
        closing(Backstage(table, [table.gm, *players[: len(plan.players)]])) as backstage,
    ):
        return await _Driver(table, plan, backstage, [check(backstage) for check in watching]).play(until)


class _Driver:
    def __init__(self, table, plan, backstage, watching):
        self._table, self._plan, self._backstage, self._checks = table, plan, backstage, watching
        self._run, self._began, self._last_record, self._last_post = Run(), backstage.now, 0, 0
        self._visitors = [
            (Regular if isinstance(its_habits, habits.Routine) else Visitor)(
                Phone(table, person, self._note),
                its_habits,
                Random(f"{plan.seed} {person.member.name}"),
                gm=person is backstage.gm,
                tires_at=self._began + timedelta(days=plan.days),
            )
            for person, its_habits in zip(backstage.people, (plan.gm, *plan.players), strict=True)
        ]

    async def play(self, until):
        run, plan = self._run, self._plan
        await self._visitors[0].create(plan.game, **plan.options)
        while not (run.ended or until(run)) and run.days < plan.days + plan.days_to_end:
            visitor = min(self._visitors, key=lambda each: each.next_visit)
            if visitor.next_visit > self._backstage.now:
                await self._wait(visitor.next_visit)
                continue
            await self._let_visit(visitor)
        if not until(run):
            for visitor in self._visitors if run.ended else ():
                await self._let_visit(visitor)
            await self._ask(lambda check: check.at_the_end(run.ended))
        run.met = stories.met(self._backstage.records())
        return run

    async def _let_visit(self, visitor):
        self._run.visits[visitor.phone.name] += 1
        self._run.silences += visitor.silent and visitor.next_visit <= self._backstage.now
        await visitor.visit()

    async def _wait(self, moment):
        """Stop at each deadline, so that the checks see what people were shown before it."""
        await self._ask(lambda check: check.before_a_wait())
        now = self._backstage.now
        await self._table.simulation.skip(max(min(moment, self._backstage.due_at() or moment), now) - now + _MOMENT)
        self._run.days = (self._backstage.now - self._began) / timedelta(days=1)
        await self._note(None)

    async def _note(self, step):
        run, records = self._run, self._backstage.records(self._last_record)
        if step:
            run.taps[step.who] += step.taps
            run.transcript.append(f"Day {run.days:.1f}: {step}")
            run.transcript += [_shown("│ ", each) for each in step.answer.messages]
        for record in records:
            run.events[record.kind] += 1
            run.years, self._last_record = max(run.years, record.year), record.id
        self._deliver_posts()
        await self._ask(lambda check: check.after(step, records))

    def _deliver_posts(self):
        for post in reversed(list(self._visitors[0].phone.scroll(self._last_post))):
            self._last_post = post.id
            self._run.transcript.append(_shown("# ", post))
            for visitor in self._visitors:
                if visitor.phone.user_id in post.pings:
                    visitor.is_pinged()

    async def _ask(self, question):
        """Put a question to every check, and note each fault the first time that it is found."""
        run = self._run
        for check in self._checks:
            for what in await question(check):
                if what not in (each.what for each in run.failures):
                    run.failures.append(failure := Failure(check.name, int(run.days), what))
                    run.transcript.append(f"FAILURE. {failure}")


def _shown(margin, message):
    buttons = " ".join(f"[{each.label}]" for each in message.controls)
    return indent(f"{message.text}\n{buttons}".strip(), f"    {margin}", lambda _: True)
