"""Building the My turn card in any game: what someone owes, what they may do, and a control for each."""

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, field
from functools import singledispatch
from typing import Any, Generic

import discord

from timaeus_cogs.ui.text.markup import bold, clip, when
from timaeus_cogs.ui.widgets.buttons import Button
from timaeus_cogs.ui.widgets.cards import Card, lines, paragraphs
from timaeus_cogs.ui.widgets.rows import MOST_ROWS, Control, control_id, in_rows, is_menu, numbered
from timaeus_cogs.wording.posts import (
    ARCHIVE,
    BACK,
    BOOK,
    GM_IS_BACK,
    KEEP_WAITING,
    LIMITS,
    MORE,
    NOT_READY,
    RESUME,
    SET_UP,
    STAND_IN,
    STORY_SO_FAR,
    WRITING,
    scene_line,
    seat_names,
    subject_lists,
)
from timaeus_rules.core.duties import Duty, Urgency
from timaeus_rules.core.game import V_co
from timaeus_service.core.view import CampaignView, Vote

NOTHING_WAITS = "✅ Nothing waits for you."
_LONGEST_LABEL = 40

BRIEFING = Button("briefing", "Briefing", discord.ButtonStyle.primary)


def others_awaited(campaign: CampaignView[Any]) -> str:
    """Name those, apart from the viewer, who owe something or are not yet Ready."""
    late = (seat for seat in dict.fromkeys((*campaign.awaited, *campaign.not_ready)) if seat != campaign.seat.id)
    return seat_names(campaign.seats, late)


def _not_kept(campaign: CampaignView[Any]) -> str:
    """Remind the viewer that their posts are not being kept, where the table has been told that posts are."""
    if campaign.keeps_posts:
        return "-# Your posts are left out of the book. **Scenes and posts** can change that." * campaign.is_left_out
    return "-# No posts are being kept, since Discord does not let me read them. `/say` is kept." * campaign.wants_posts


@singledispatch
def list_duty(duty: Duty, agenda: "Agenda[Any]") -> None:
    """Put a duty on My turn. Each kind of duty registers its own wording here."""
    raise NotImplementedError(f"{type(duty).__name__} has no wording")


@dataclass
class Agenda(Generic[V_co]):
    """The lines and controls of My turn, or of a card like it, while they are being gathered."""

    campaign: CampaignView[V_co]
    owed: list[str] = field(default_factory=list)
    notes: list[str] = field(default_factory=list)
    first: list[Control] = field(default_factory=list)
    others: list[Control] = field(default_factory=list)
    last: list[Control] = field(default_factory=list)
    """`first` has the controls for what is owed, `others` for what is optional, and `last` for being done."""
    under_more: list[Control] = field(default_factory=list)

    def button(
        self, button: Button, *arguments: int | str, label: str = "", highlighted: bool | None = None
    ) -> discord.ui.Button[Any]:
        return button(self.campaign.id, *arguments, label=clip(label, _LONGEST_LABEL), highlighted=highlighted)

    def menu(self, button: Button, options: Mapping[str, str], *arguments: int | str) -> Control | None:
        return button.menu(self.campaign.id, options, *arguments) if options else None

    def owe(self, line: str, *controls: Control | None) -> None:
        self.owed.append(line)
        self.first.extend(filter(None, controls))

    def note(self, line: str, *controls: Control | None) -> None:
        self.notes.append(line)
        self.offer(*controls)

    def offer(self, *controls: Control | None) -> None:
        self.others.extend(filter(None, controls))

    def put_under_more(self, *controls: Control | None) -> None:
        self.under_more.extend(filter(None, controls))

    def list_duties(self, duties: Iterable[Duty] | None = None) -> None:
        """List the viewer's duties, or only these, with the threats first."""
        duties = self.campaign.duties if duties is None else duties
        for duty in sorted(duties, key=lambda duty: duty.urgency != Urgency.THREAT):
            list_duty(duty, self)

    def list_attendance(self, ready: Sequence[Control], explained: str = "") -> None:
        """Say whether the viewer is away, is Ready, or is waited on to press one of the `ready` buttons."""
        campaign = self.campaign
        if campaign.seat.away:
            self.notes.append("💤 You are away, and not waited for.")
            self.last.append(self.button(BACK))
        elif campaign.is_ready:
            self.notes.append("✅ You are Ready.")
            self.last.append(self.button(NOT_READY))
        else:
            if campaign.seat.id in campaign.not_ready:
                self.owed.append(f"👍 Press **Ready** when you are done. {explained}")
            self.last.extend(ready)

    def _list_vote(self, vote: Vote) -> None:
        """Say where the vote on standing in for the GM stands. Whatever the viewer owes it comes before all else."""
        campaign, seat = self.campaign, self.campaign.seat
        willing = seat_names(campaign.seats, (each for each, answer in vote.answers.items() if answer))
        tally = f"In favour: {willing}." if willing else "Nobody is in favour yet."
        yes, no = self.button(STAND_IN), self.button(KEEP_WAITING)
        if seat.gm:
            news = f"Standing in for you: {willing}." if vote.carried and willing else "The players may go on alone."
            self.owed.insert(0, f"🪑 I had not heard from you for a while. {news} Any command of yours ends that.")
            self.first.insert(0, self.button(GM_IS_BACK))
        elif seat.stands_in:
            self.note("🪑 You stand in for the GM.", self.button(KEEP_WAITING, label="Stop standing in"))
        elif vote.carried and willing:
            yes.style = discord.ButtonStyle.secondary
            self.note(f"🪑 Standing in for the GM: {willing}. You can take a share.", yes)
        elif vote.answers.get(seat.id) is None or vote.carried:
            question = "🪑 Play is waiting for the GM. Will you share their chores, so that the story goes on?"
            self.owed.insert(0, f"{question} {tally}")
            self.first.insert(0, yes)
            self.offer(None if vote.carried else no)
        else:
            late = f" Those who have not answered {when(vote.ends_at)} are not counted." if vote.ends_at else ""
            mine = vote.answers[seat.id]
            yes.style = discord.ButtonStyle.secondary
            self.note(f"🪑 Going on without the GM takes most of the players. {tally}{late}", no if mine else yes)

    def _list_table(self) -> None:
        """Add what any table has, whatever its game: a vote that is open, and the way to its limits."""
        campaign = self.campaign
        if campaign.vote:
            self._list_vote(campaign.vote)
        if campaign.ruled_out and campaign.ruled_out_is_news:
            self.notes.insert(0, subject_lists(campaign.ruled_out))
        self.last.append(self.button(LIMITS))

    def paused(self) -> Card:
        """Return the card for a campaign that is paused, with a way to resume for whoever may."""
        campaign = self.campaign
        why = "Someone has asked for a pause. " * campaign.pause_asked
        if campaign.seat.gm or campaign.seat.stands_in:
            self.owe(f"⏸️ {why}The campaign is paused until you resume it.", self.button(RESUME))
        else:
            self.note(f"⏸️ {why}The campaign is paused until the GM uses `/campaign resume`.")
        self._list_table()
        self.last.append(self.button(MORE))
        return Card(paragraphs(lines(*self.owed), lines(*self.notes)), buttons=self.controls())

    def _offer_set_up(self) -> None:
        """Lead a GM to the set-up until it is done. Once play has begun, it is only on offer."""
        campaign, button = self.campaign, self.button(SET_UP)
        if not campaign.seat.gm or campaign.schedule.posting or campaign.schedule.has_ended:
            return
        if campaign.window:
            button.style = discord.ButtonStyle.secondary
            self.offer(button)
        else:
            self.owed.insert(0, "🧭 Press **Set up** and say how long you want to play, and I propose a plan.")
            self.first.insert(0, button)

    def card(self, *foot: str) -> Card:
        """Return My turn with all that has been listed, and with what every table has. `foot` closes its text."""
        self._offer_set_up()
        campaign = self.campaign
        self._list_table()
        ends = f" · ends {when(campaign.due_at)}." if campaign.due_at else ""
        clock = bold(campaign.window.title) + ends if campaign.window else ""
        seat, others = campaign.seat.id, others_awaited(campaign)
        scenes = {scene_line(each, campaign.seats, seat): seat in each.waiting for each in campaign.scenes}
        mine = [line for line, waits in scenes.items() if waits]
        notes = lines(*self.notes, *(line for line, waits in scenes.items() if not waits), _not_kept(campaign))
        idle = f"{NOTHING_WAITS} The table is waiting for {others}." if others else NOTHING_WAITS
        owed = lines(*map(str.strip, self.owed), *mine) or idle
        self.offer(self.button(WRITING), self.button(STORY_SO_FAR) if campaign.window else None)
        self.last.append(self.button(MORE))
        self._highlight_what_is_owed()
        shown = self.controls()
        ids = set(map(control_id, shown))
        offered = (*self.first, *self.others, *self.under_more)
        overflow = {control_id(each): each for each in offered if control_id(each) not in ids}
        return Card(paragraphs(clock, owed, notes, *foot), buttons=shown, overflow=tuple(overflow.values()))

    def _highlight_what_is_owed(self) -> None:
        """While something is owed, take the colour from every other button, unless it warns of danger."""
        for control in (*self.others, *self.last) if self.first else ():
            if isinstance(control, discord.ui.Button) and control.style is not discord.ButtonStyle.danger:
                control.style = discord.ButtonStyle.secondary

    def ending(self, *foot: str) -> Card:
        """Return the card for a story that is over, with the book and, for the GM, a way to put the campaign away."""
        self.owe("📖 The story has ended, and the book has all of it.", self.button(BOOK))
        if self.campaign.seat.gm:
            archive = (
                "When the table has had its last word, archive the campaign to free its channels. Nothing is deleted."
            )
            self.note(archive, self.button(ARCHIVE))
        return self.card(*foot)

    def controls(self) -> tuple[Control, ...]:
        """Lay out each control once, starting a row for each group. What does not fit is left out."""
        seen: dict[str | None, Control] = {}
        first, others, last = (
            in_rows([each for each in group if seen.setdefault(control_id(each), each) is each])
            for group in (self.first, self.others, self.last)
        )
        rows = [*first, *others, *last]
        if len(rows) > MOST_ROWS:
            packed, room = in_rows([each for row in (*first, *others) for each in row]), MOST_ROWS - len(last)
            menus = [row for row in packed if is_menu(row[0])][: room - 1]
            buttons = [row for row in packed if not is_menu(row[0])][: room - len(menus)]
            owed_on_top = sorted((*buttons, *menus), key=lambda row: row[0] not in self.first)
            rows = [*owed_on_top, *last]
        return numbered(rows)
