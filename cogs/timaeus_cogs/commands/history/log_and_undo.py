"""The commands `/undo`, `/log` and `/luck`, and the wording of an undo."""

from collections.abc import Sequence
from dataclasses import replace

from discord import ButtonStyle, app_commands
from discord.utils import format_dt

from timaeus_cogs.commands.history.log_lines import deed
from timaeus_cogs.commands.history.luck import luck_card
from timaeus_cogs.plugins.guide import no_cast
from timaeus_cogs.plugins.registry import guide_to
from timaeus_cogs.ui.host import Cog
from timaeus_cogs.ui.listing import CAMPAIGN, HISTORY, listed
from timaeus_cogs.ui.request import Request, answered
from timaeus_cogs.ui.text.markup import as_typed, bold, clip, plain, when
from timaeus_cogs.ui.widgets.buttons import Button
from timaeus_cogs.ui.widgets.cards import Card, Colour, lines, paragraphs
from timaeus_cogs.wording.event_sentences import briefs_of
from timaeus_cogs.wording.posts import MY_TURN, name, word
from timaeus_rules.core.seats import SeatId
from timaeus_rules.parsing.text import counted, listing, read_number
from timaeus_service.core import events
from timaeus_service.core.view import CampaignView
from timaeus_service.history.log import IN_SECRET, LogEntry, Proposal
from timaeus_service.history.undo import Undo
from timaeus_service.posts.outbox import Dispatch

CONFIRM = Button("undo", "Undo", ButtonStyle.danger)
FURTHER = Button("undo-further", "Go further back…")
EARLIER = Button("log", "Earlier")

_MOST_DETAILS = 3
_MOST_LISTED = 15
_PRIVATE_CHOICES = "Any private choices made since are taken back too, and everyone must say Ready again."


def _deed(
    seat: SeatId | None, command: str, table: CampaignView[object] | Dispatch, before_handover: bool = False
) -> str:
    """Return who did what as a sentence in plain text, without its full stop."""
    if command == IN_SECRET:
        return "Someone did something in secret"
    if before_handover or (seat is None and command == "HandOver"):
        return f"A former player {deed(command, table.game)}"
    return f"{'The bot' if seat is None else table.seats[seat].name} {deed(command, table.game)}"


def _line(entry: LogEntry, campaign: CampaignView[object], mark: str = "") -> str:
    """Return a log entry's lines: who did what, and its most important results."""
    deed_done = _deed(entry.seat, entry.command, campaign, entry.before_handover)
    briefs = dict.fromkeys(said for record in entry.records for said in briefs_of(record.event, campaign.seats))
    # The journal does not say whether a post was new, so what is true only of a new one is left out.
    details = sorted((each for each in briefs if not each.once and each.headline != deed_done), key=lambda e: -e.weight)
    more = f"There is more: {counted(len(details) - _MOST_DETAILS, 'lesser thing')}." * (len(details) > _MOST_DETAILS)
    # A quotation here would outlast its being struck from the chronicle.
    said = (each._replace(detail="").line() for each in details[:_MOST_DETAILS])
    return lines(f"{format_dt(entry.at, 'R')} {bold(deed_done + '.')}{mark}", *said, more)


def _rolls(heading: str, rolls: Sequence[str]) -> str:
    return f"🎲 {heading}: {'; '.join(map(as_typed, rolls))}." if rolls else ""


@word.register
def _undone(event: events.Undone, post: Dispatch) -> Card:
    def listed(heading: str, sign: str, steps: Sequence[tuple[SeatId | None, str]]) -> str:
        return lines(heading, *(f"{sign} {plain(_deed(*step, post))}." for step in steps)) if steps else ""

    steps = paragraphs(listed("This is taken back:", "↩️", event.steps), listed("This stands again:", "↪️", event.redone))
    until = f", until {when(event.due_at)}" if event.due_at else ""
    terms = event.terms
    now = f"It is {bold(event.title)}{until}." if event.title else ""
    body = paragraphs(
        steps or "It changes nothing that the table had seen.",
        lines(_rolls("Void, and still on record", event.voided), _rolls("These stand again", event.restored)),
        _PRIVATE_CHOICES * terms.takes_private_choices,
        f"{now} {'Awards stand.' * terms.awards_stand}".strip(),
    )
    return Card(body, f"{name(post, event.by)} undoes", Colour.STONE, (MY_TURN(post.campaign_id),))


@word.register
def _voided(voided: events.Voided, post: Dispatch) -> Card:
    card = word(voided.event, post)
    return replace(card, body=lines("↩️ **Undone.**", card.body), colour=Colour.STONE, buttons=(), picture=None)


def _landing(proposal: Proposal) -> str:
    """Say where the game will stand, and who will be in it."""
    before, after, guide = proposal.before, proposal.after, guide_to(proposal.after.game)
    now, then, old, new = guide.moment(before), guide.moment(after), guide.cast(before), guide.cast(after)
    played = sorted(who for who, seat in new.items() if seat is not None)
    back, gone = listing(who for who in new if who not in old), listing(who for who in old if who not in new)
    return lines(
        f"The game will stay at {bold(then)}."
        if then == now
        else f"The game will stand at {bold(then)}. It is now at {plain(now)}.",
        f"The deadline will be {when(after.due_at)}." if after.due_at and after.due_at != before.due_at else "",
        back and f"{bold(back)} will be in the story again.",
        gone and f"{bold(gone)} will no longer be in the story.",
        f"The players will have {plain(listing(played)) or 'no characters'}." * (guide.cast is not no_cast),
        "Dice that were waiting will be rolled at once, which may change this." * proposal.rolls_anew,
    )


def _listed(heading: str, entries: Sequence[LogEntry], campaign: CampaignView[object]) -> str:
    shown = [_line(entry, campaign) for entry in entries[:_MOST_LISTED]]
    rest = f"So are {counted(len(entries) - len(shown), 'earlier step')}." if len(entries) > len(shown) else ""
    return paragraphs(f"__{heading}__", *shown, rest) if entries else ""


@FURTHER.pressed
async def _preview(request: Request, steps: str) -> None:
    await request.acknowledge()
    number = int(steps)
    proposal = await request.service.histories.propose_undo(request.caller, number)
    campaign, rolls = proposal.before, [(voided, event.dice_rolled) for event, voided in proposal.changed]
    forward = bool(proposal.brought_back) and not proposal.taken_back
    way_back = " To go back instead, choose from the menu below." * bool(proposal.further)
    body = paragraphs(
        f"**This goes forward, and not back.** It undoes an undo, so what that took back stands again.{way_back}"
        if forward
        else "",
        _landing(proposal),
        _listed("These are taken back, newest first", proposal.taken_back, campaign),
        _listed("These are brought back, newest first", proposal.brought_back, campaign),
        lines(
            _rolls("These rolls become void, and stay on record", [roll for void, roll in rolls if roll and void]),
            _rolls("These rolls stand again", [roll for void, roll in rolls if roll and not void]),
        ),
        _PRIVATE_CHOICES * proposal.terms.takes_private_choices,
        f"{'Awards and seats' if proposal.terms.awards_stand else 'Seats'} stay as they are. "
        "The table is told, and this can itself be undone.",
    )
    further = {
        str(index): clip(f"{index} steps, to before {_deed(entry.seat, entry.command, campaign)}", 100)
        for index, entry in enumerate(proposal.further, number + 1)
    }
    menus = [FURTHER.menu(campaign.id, further)] if further else []
    title = "Undo the undo, and go forward again?" if forward else f"Undo {counted(number, 'step')}?"
    confirm = CONFIRM(campaign.id, number, proposal.seal, label="Go forward" * forward)
    await request.say(Card(body, title), confirm, *menus)


@CONFIRM.pressed
async def _undo(request: Request, steps: str, seal: str) -> None:
    campaign = await request.manage(Undo(int(steps), seal))
    await request.say(
        f"That is done, and the table is told. The game stands at {bold(guide_to(campaign.game).moment(campaign))}. "
        "Another `/undo` would reverse this one, and has a menu for going further back.",
        MY_TURN(campaign.id),
    )


@EARLIER.pressed
async def _log(request: Request, page: str) -> None:
    await request.acknowledge()
    campaign, entries, more = await request.service.histories.log(request.caller, int(page))
    said = (_line(each, campaign, " *(undone)*" * any(voided for _, voided in each.records)) for each in entries)
    card = Card(paragraphs(*said) or "There is nothing earlier.", "Who did what")
    await request.say(card, *[EARLIER(campaign.id, int(page) + 1)] * more)


@listed(subject=HISTORY)
class HistoryCog(Cog):
    @app_commands.command()
    @app_commands.describe(steps="How many commands to take back. Awards do not count")
    @listed(subject=CAMPAIGN)
    @answered
    async def undo(self, request: Request, steps: int = 1) -> None:
        """GM: take back the last thing that happened. You are shown it first."""
        await _preview(request, str(steps))

    @app_commands.command()
    @app_commands.describe(roll="A roll's number, for its whole record")
    @answered
    async def log(self, request: Request, roll: str | None = None) -> None:
        """Who did what, newest first."""
        if roll is None:
            await _log(request, "0")
        else:
            campaign: CampaignView[object] = await request.look()
            number = read_number(roll.replace("#", ""), "A roll's number")
            await request.say(await guide_to(campaign.game).record_of(request, number))

    @app_commands.command()
    @answered
    async def luck(self, request: Request) -> None:
        """Every face that you have rolled, against what fair dice would give."""
        campaign: CampaignView[object] = await request.look()
        await request.say(luck_card(await guide_to(campaign.game).faces_of(request, campaign.seat.id)))
