"""Enlisting, and keeping a sheet."""

from dataclasses import dataclass

from timaeus_rules.cities.events import Change, Enlisted, Honoured, Sealed, SheetChanged
from timaeus_rules.cities.model.dossiers import Dossier, Side
from timaeus_rules.cities.model.soldiers import (
    COUNTS,
    HIGHEST_COUNT,
    HIGHEST_MODIFIER,
    HIGHEST_STAT,
    MOST_AWARDS,
    MOST_STATS,
    STATS,
    Gain,
    Soldier,
    Token,
)
from timaeus_rules.cities.play.lookup import named_soldier, own_soldier, require_before_endgame
from timaeus_rules.cities.state import PERSUADING, CitiesCommand, CitiesTurn, State
from timaeus_rules.core.game import require_gm
from timaeus_rules.core.rooms import OPEN, Room
from timaeus_rules.core.seats import only
from timaeus_rules.parsing.lists import read_entries, read_items
from timaeus_rules.parsing.names import find, find_name, known, misspelling_of
from timaeus_rules.parsing.text import check_range, quote, read_line, read_number, read_passage, straighten
from timaeus_rules.refusal import Refusal, Stale, Unchanged

NOTES_LIMIT = 1500
STAT_LIMIT = 20
HISTORY_PER_LESSON = 3
FACTS = (*(count.replace("_", " ") for count in COUNTS), "forward", "ongoing", "name")
GM_FACTS = ("rank", "token", "awards")


def _free_name(state: State, typed: str, soldier: Soldier | None = None) -> str:
    name = read_line(typed, "A soldier's name")
    if known(name, {each.name: each for each in state.soldiers.values() if each is not soldier}):
        raise Refusal(f"There is a soldier called {name} already. Choose another name.")
    return name


@dataclass(frozen=True)
class Enlist(CitiesCommand):
    """Enlist a soldier. Someone who has taken over a soldier only seals a new envelope, and nobody is told."""

    name: str
    wish: Side

    def run(self, turn: CitiesTurn) -> None:
        state, seat = turn.state, turn.actor.id
        if turn.actor.gm:
            raise Refusal("The GM is the Commander, and has no soldier. The players enlist with this command.")
        if seat not in state.soldiers or state.phase not in PERSUADING:
            require_before_endgame(state)
        if seat not in state.soldiers:
            state.soldiers[seat] = Soldier(seat=seat, name=_free_name(state, self.name))
            state.private[seat] = Dossier(**state.private[seat].model_dump(include={"hope_owed", "despair_owed"}))
            turn.tell(Enlisted(who=state.soldiers[seat].name, seat=seat))
        elif state.private[seat].wish:
            raise Refusal(
                f"You play {state.soldiers[seat].name}, whose envelope is sealed and cannot be changed. "
                "To change the sheet, use /cities set."
            )
        state.private[seat].wish = self.wish
        turn.tell(Sealed(audience=only(seat), wish=self.wish))


def _editable(turn: CitiesTurn, typed: str | None) -> Soldier:
    """Return the named soldier, or else the actor's own. Only the GM may change another player's sheet."""
    require_before_endgame(turn.state)
    if not typed and turn.actor.gm:
        raise Refusal("Say whose sheet, with the option soldier.")
    soldier = named_soldier(turn.state, typed) if typed else own_soldier(turn)
    if soldier.seat != turn.actor.id:
        require_gm(turn.actor, turn.seats)
    return soldier


def _tell_changes(turn: CitiesTurn, who: str, changes: list[Change], room: Room = OPEN) -> None:
    if not (real := tuple(each for each in changes if each.before != each.after)):
        raise Unchanged("The sheet says that already, so nothing has changed.")
    turn.tell(SheetChanged(who=who, by=turn.actor.id, changes=real).within(room))


def _set_stat(soldier: Soldier, typed: str, value: str) -> Change:
    stat = known(typed, {name: name for name in soldier.stats}) or read_line(typed, "A stat's name", STAT_LIMIT)
    if known(stat, dict.fromkeys((*FACTS, *GM_FACTS), True)):
        raise Refusal(f"{quote(stat)} is not a stat. Change it with /cities set.")
    if stat not in soldier.stats and (near := misspelling_of(stat, STATS)):
        raise Refusal(f"There is no stat called {quote(stat)}. Did you mean {near}?")
    if stat not in soldier.stats and len(soldier.stats) >= MOST_STATS:
        raise Refusal(f"A sheet holds at most {MOST_STATS} stats. Use one that is there.")
    before = f"{soldier.stats[stat]:+}" if stat in soldier.stats else "none"
    soldier.stats[stat] = check_range(read_number(value, stat), stat, -HIGHEST_STAT, HIGHEST_STAT)
    return Change(stat, before, f"{soldier.stats[stat]:+}")


@dataclass(frozen=True)
class EditSheet(CitiesCommand):
    stats: str | None = None
    notes: str | None = None
    soldier: str | None = None

    def run(self, turn: CitiesTurn) -> None:
        soldier, changes = _editable(turn, self.soldier), []
        for entry in read_entries(self.stats or "", soldier.stats, signed=True, title="stats"):
            if entry.number is None or entry.note or not entry.name:
                raise Refusal(f"I cannot read {quote(entry.typed)} as a stat. Write them like Heart 2, Face -1.")
            if entry.number < 0 and f" - {-entry.number}" in straighten(entry.typed):
                name, size = entry.name, -entry.number
                raise Refusal(f"Is {quote(entry.typed)} {name} {size} or {name} -{size}? Write it one of those ways.")
            changes.append(_set_stat(soldier, entry.name, str(entry.number)))
        if self.notes is not None:
            notes = read_passage(self.notes, "The notes", NOTES_LIMIT) if self.notes.strip() else ""
            if notes != soldier.notes:
                changes.append(Change("notes", "", "rewritten"))
            soldier.notes = turn.rewrite(notes, soldier.notes, f"{soldier.name}'s notes")
        _tell_changes(turn, soldier.name, changes)


@dataclass(frozen=True)
class SetFact(CitiesCommand):
    """Set one fact on a sheet. A count that is given with a sign moves by that much."""

    what: str
    to: str
    soldier: str | None = None

    def run(self, turn: CitiesTurn) -> None:
        soldier = _editable(turn, self.soldier)
        what = find_name(self.what, (*FACTS, *GM_FACTS, *soldier.stats), "A sheet has nothing")
        who = soldier.name
        if what in GM_FACTS:
            require_gm(turn.actor, turn.seats)
        if what in soldier.stats:
            change = _set_stat(soldier, what, self.to)
        else:
            field = what.replace(" ", "_")
            before, after = getattr(soldier, field), self._read(turn.state, soldier, field)
            lessons = soldier.history_earned // HISTORY_PER_LESSON
            setattr(soldier, field, after)
            soldier.gains += [Gain.LESSON] * (soldier.history_earned // HISTORY_PER_LESSON - lessons)
            change = Change(what, _written(before), _written(after))
        # A wound or a supply belongs to its scene. A new name or rank is news for the whole table.
        is_news = what in ("name", *GM_FACTS)
        _tell_changes(turn, who, [change], OPEN if is_news else turn.room_with(soldier.seat, who))

    def _read(self, state: State, soldier: Soldier, field: str) -> int | str | list[str]:
        if field == "name":
            return _free_name(state, self.to, soldier)
        if field == "rank":
            return find_name(self.to, state.settings.ranks, "There is no rank")
        if field == "token":
            return find(self.to, {token.name.lower(): token for token in Token}, "There is no token")
        if field == "awards":
            awards = read_items(self.to, soldier.awards)
            check_range(len(awards), "The number of awards", 0, MOST_AWARDS)
            return [read_line(award, "An award") for award in awards]
        label = field.replace("_", " ").capitalize()
        number = read_number(self.to, label)
        if field not in COUNTS:
            return check_range(number, label, -HIGHEST_MODIFIER, HIGHEST_MODIFIER)
        if straighten(self.to).lstrip().startswith(("+", "-")):
            number += getattr(soldier, field)
        return check_range(number, label, 0, HIGHEST_COUNT)


def _written(value: object) -> str:
    if isinstance(value, list):
        return ", ".join(value) or "none"
    return value.name.lower() if isinstance(value, Token) else str(value)


@dataclass(frozen=True)
class Honour(CitiesCommand):
    """Give a soldier an award or, if none is named, a promotion."""

    soldier: str
    award: str = ""
    if_due: bool = False
    """Whether to refuse unless a profile's honour is due, so that sending its form twice gives only one."""

    gm_only = True

    def run(self, turn: CitiesTurn) -> None:
        soldier, ranks = named_soldier(turn.state, self.soldier), turn.state.settings.ranks
        if self.if_due and not soldier.honour_due:
            raise Stale(f"{soldier.name} has had that honour already. /commander honour gives another.")
        if self.award.strip():
            if len(soldier.awards) >= MOST_AWARDS:
                raise Refusal(f"A soldier holds at most {MOST_AWARDS} awards. Thin them out with /cities set.")
            soldier.awards.append(read_line(self.award, "An award"))
            turn.tell(Honoured(who=soldier.name, award=soldier.awards[-1]))
        elif soldier.rank == ranks[-1]:
            raise Refusal(f"{soldier.name} is a {soldier.rank}, and there is nothing higher. Name an award instead.")
        else:
            soldier.rank = ranks[ranks.index(soldier.rank) + 1]
            turn.tell(Honoured(who=soldier.name, rank=soldier.rank))
        soldier.honour_due = False
