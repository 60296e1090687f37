"""What anyone at the table can ask for without being named: a pause, or that a subject is ruled out.

The caller is needed only to check that they have a seat. The campaign is then loaded again with no caller, so that
nothing which follows can depend on who they are.
"""

from dataclasses import dataclass
from datetime import UTC, datetime, time, timedelta
from hashlib import blake2b
from typing import Any

from timaeus_rules.core.events import Event
from timaeus_rules.core.seats import SeatId, gms, present, stand_ins
from timaeus_rules.parsing.text import bare, quote, read_line
from timaeus_rules.refusal import Refusal, Stale
from timaeus_service.core.caller import Caller
from timaeus_service.core.campaign import LoadedCampaign, require_seat
from timaeus_service.core.state.document import OFF_THE_RECORD
from timaeus_service.core.state.table import RuledOut
from timaeus_service.core.table_command import TableCommand
from timaeus_service.core.unit_of_work import Transaction, UnitOfWork
from timaeus_service.deadlines import waits

SUBJECT_LIMIT = 60
MOST_SUBJECTS = 25
_OCCASIONS = ("Deadline", "Start", "Resume")
"""The commands with which the table is told of new subjects. None of them shows when a subject was added."""


class PauseAsked(Event):
    kind = "table.pause-asked"


class SubjectsChanged(Event):
    """The list of subjects has changed. The event holds none of them, so one that is taken off is really gone."""

    kind = "table.subjects"
    ends_ready = False
    taken_off_by: SeatId | None = None


class Unnamed:
    def __init__(self, unit_of_work: UnitOfWork) -> None:
        self._unit_of_work = unit_of_work

    async def pause(self, caller: Caller) -> None:
        """Pause play until someone resumes it on purpose. Asking again changes nothing."""
        async with self._unit_of_work.writing() as transaction:
            campaign = await _without_caller(transaction, caller)
            table = campaign.table
            if not table.pause_asked:
                table.silence.was_paused = table.paused
                table.paused, table.pause_asked, table.awaits_a_gm = True, True, False
                waits.stop(campaign)
                campaign.tell(PauseAsked(calls=stand_ins(campaign.seats) or gms(campaign.seats)))
                await transaction.record(campaign, "AskForPause")

    async def rule_out(self, caller: Caller, subject: str, *, off_stage: bool) -> None:
        """Add a subject to the list. One that is there already can only be made stricter.

        There is no journal entry and no post, since their time would point to whoever had just been playing.
        """
        new = RuledOut(subject=read_line(subject, "A subject", SUBJECT_LIMIT), off_stage=off_stage)
        async with self._unit_of_work.writing() as transaction:
            campaign = await _without_caller(transaction, caller)
            table = campaign.table
            listed = {bare(each.subject): each for each in table.ruled_out}
            if (old := listed.get(bare(new.subject))) and (off_stage or not old.off_stage):
                return
            listed[bare(new.subject)] = new
            if len(listed) > MOST_SUBJECTS:
                raise Refusal(
                    f"The list holds {MOST_SUBJECTS} subjects, and is full. You can still ask for a pause, in which "
                    "the GM can take off those that overlap."
                )
            table.ruled_out, table.subjects_untold = tuple(listed[key] for key in sorted(listed)), True
            campaign.found.body["table"] |= table.model_dump(mode="json", include=set(OFF_THE_RECORD))
            campaign.row.document = campaign.found.write()
            _set_alarm(campaign)
            transaction.recorded.append(campaign)


async def _without_caller(transaction: Transaction, caller: Caller) -> LoadedCampaign[Any]:
    found = await transaction.find(caller)
    require_seat(found.viewer, found.table.name)
    if found.table.archived:
        raise Refusal(f"{found.table.name} is archived, so nothing is being played.")
    return await transaction.load(found.row.id)


def mark_of(subject: RuledOut) -> str:
    """Return a short stand-in for a subject, for a menu to carry."""
    return blake2b(subject.subject.encode(), digest_size=6).hexdigest()


@dataclass(frozen=True)
class TakeOffSubject(TableCommand):
    """Take a subject off the list. A GM does it by name, and everyone is called, so that its asker can put it back."""

    mark: str

    async def run(self, campaign: LoadedCampaign[Any], caller: Caller) -> None:
        table, by = campaign.table, campaign.actor.id
        if (gone := next((each for each in table.ruled_out if mark_of(each) == self.mark), None)) is None:
            raise Stale("That subject is no longer on the list.")
        campaign.warnings.append(
            f"Someone asked for {quote(gone.subject)} to be on the list, and cannot object without being known. "
            "Take it off only if it is a mistake, or another subject covers it. Everyone is told that you did."
        )
        table.ruled_out = tuple(each for each in table.ruled_out if each != gone)
        campaign.tell(SubjectsChanged(taken_off_by=by, calls=tuple(s for s in present(campaign.seats) if s != by)))


def follow(campaign: LoadedCampaign[Any], command: str) -> None:
    """After a command, tell the table of new subjects if this is an occasion for that, or else see that one comes."""
    if campaign.table.subjects_untold and command in _OCCASIONS:
        campaign.table.subjects_untold = False
        campaign.tell(SubjectsChanged())
    _set_alarm(campaign)


def _set_alarm(campaign: LoadedCampaign[Any]) -> None:
    if campaign.table.subjects_untold and not campaign.table.paused:
        campaign.wake_by(datetime.combine(campaign.now.date() + timedelta(days=1), time(), UTC))
