"""A page for each statist, colony and character, living or not, and the menus that lead to them."""

from base64 import b64decode
from collections.abc import Iterator, Sequence
from dataclasses import replace

from timaeus_cogs.commands.story.notes import edit_note
from timaeus_cogs.games.atlantis.controls import PROJECTS, THE_WORLD, marked_name, name_mark
from timaeus_cogs.games.atlantis.wording.characters.sheets import full_sheet, last_sheet
from timaeus_cogs.games.atlantis.wording.tasks.cards import outcome
from timaeus_cogs.games.atlantis.wording.world.notices import world
from timaeus_cogs.ui.autocomplete import CHOICE_LIMIT, suggesting
from timaeus_cogs.ui.request import Request
from timaeus_cogs.ui.text.markup import as_typed, clip, excerpt, phrase, plain
from timaeus_cogs.ui.widgets.buttons import MOST_OPTIONS, Button
from timaeus_cogs.ui.widgets.cards import Card, Colour, Picture, lines, paragraphs
from timaeus_cogs.ui.widgets.rows import Control
from timaeus_cogs.wording.my_turn import Agenda
from timaeus_rules.atlantis.characters.people import Nature
from timaeus_rules.atlantis.events import TaskEnded
from timaeus_rules.atlantis.lookup import ELSEWHERE
from timaeus_rules.atlantis.views import Sheet, StatistView, View
from timaeus_rules.atlantis.world import news
from timaeus_rules.atlantis.world.headlines import headline
from timaeus_rules.core.seats import TABLE
from timaeus_rules.parsing.names import containing, find
from timaeus_rules.parsing.text import counted, listing
from timaeus_service.chronicle.entries import Entry
from timaeus_service.core.view import CampaignView
from timaeus_service.games.atlantis.pages import Directory, Pages, Remembered

PAGE = Button("page", "Open a page…")
THE_GONE = Button("pages-gone", "The dead and gone")
WHOLE_HISTORY = Button("page-history", "More history")
SHEET = Button("page-sheet", "Sheet")
WRITE_NOTE = Button("page-note", "Write the note")

_MORE = "more-"
_FIRST, _LAST, _LONGER = 2, 4, 30
"""A page shows so many of the first and of the last lines of a history, and `WHOLE_HISTORY` so many in all."""
_TELLINGS, _MORE_TELLINGS = 2, 10
_NOTE_SHOWN = 600
_WORDS_SHOWN = 110


async def directory(request: Request) -> Directory:
    await request.acknowledge()
    found = await request.service.extension(Pages).directory(request.caller)
    request.campaign = found.campaign
    return found


@suggesting
async def names(request: Request, typed: str) -> list[str]:
    found = await request.service.extension(Pages).directory(request.caller)
    return containing(typed, (*found.present, *found.gone))


def _menu(campaign: CampaignView[View], listed: Sequence[str], group: str, start: int = 0) -> list[Control]:
    """Return a menu of pages from a place in a list. If they do not all fit, its last option leads to the rest."""
    room = MOST_OPTIONS - (len(listed) - start > MOST_OPTIONS)
    options = {name_mark(name): clip(name, CHOICE_LIMIT) for name in listed[start : start + room]}
    if rest := len(listed[start + room :]):
        options[f"{_MORE}{start + room}"] = f"{rest} more…"
    return [PAGE.menu(campaign.id, options, group)] if options else []


def _marked(found: Directory, mark: str) -> str:
    gone = "Nobody has that name any more. /world show leads to every page."
    return marked_name(mark, (*found.present, *found.gone), gone)


def _statist(view: View, statist: StatistView) -> str:
    nature = statist.nature.value
    if statist.nature is Nature.CITY:
        nature = "city" if statist is view.statists[0] and not view.arc.fall else "colony"
    aged = "" if statist.age is None else f", aged {statist.age}"
    dwellers = listing(plain(each.name) for each in view.sheets if each.place == statist.name)
    return lines(
        f"A {nature} of potency **{statist.potency}**{aged}."
        + f" Known for {plain(listing(statist.descriptors))}." * bool(statist.descriptors),
        dwellers and f"Home to {dwellers}.",
    )


def _character(found: Directory, sheet: Sheet, standing: str) -> str:
    everyone = (*(event.sheet for _, event in reversed(found.departed)), *found.campaign.view.sheets)
    children = listing(plain(each.name) for each in everyone if sheet.name in each.parents)
    return lines(
        standing + ("" if sheet.seat is None else f" Played by {plain(found.campaign.seats[sheet.seat].name)}."),
        f"Child of {plain(listing(sheet.parents))}." * bool(sheet.parents),
        children and f"Parent of {children}.",
        f"Driven by {listing(f'“{plain(each.name)}”' for each in sheet.motivations)}." * bool(sheet.motivations),
        excerpt(sheet.notes, _NOTE_SHOWN),
    )


def _standing(found: Directory, name: str) -> Iterator[str]:
    """Yield what someone is now, and each life that has ended under that name."""
    view = found.campaign.view
    yield from (_statist(view, each) for each in view.statists if each.name == name)
    for sheet in (each for each in view.sheets if each.name == name):
        place = "no city" if sheet.place == ELSEWHERE else plain(sheet.place)
        yield _character(found, sheet, f"Aged {sheet.age}, and living in {place}.")
    lives = [(year, event) for year, event in found.departed if event.sheet.name == name]
    for year, event in lives[:_TELLINGS]:
        yield _character(
            found, event.sheet, f"🕯️ In year {year}, {plain(name)} {plain(event.fate)}, aged {event.sheet.age}."
        )
    if name in found.gone and not lives:
        fall = None if name in found.arrivals else view.arc.fall
        yield f"🌊 The city fell in year {view.arc.fell_in}, and {fall.told}." if fall else "🕯️ No longer in the story."
    if former := found.former_names.get(name):
        yield f"Once called {plain(listing(former))}."


def _marks(entry: Entry, known: Remembered) -> str:
    """Return what follows a line of history: a padlock if it is a secret, and a link to its post."""
    link = known.links.get(entry.passage.key)
    return " 🔒" * (entry.event.audience != TABLE) + (f" [Read](<{link}>)" if link else "")


def _deed(entry: Entry, name: str, known: Remembered) -> str:
    event = entry.event
    assert isinstance(event, TaskEnded)
    who = f"{plain(event.card.who)}: " * (event.card.who != name)
    effect = event.result.effect and f" {as_typed(event.result.effect)}"
    return f"{outcome(event.result)[0]} {who}“{phrase(event.card.what, _WORDS_SHOWN)}”{effect}{_marks(entry, known)}"


def _news(item: news.News) -> str:
    if not isinstance(item, news.FactSet | news.StakeSettled):
        return as_typed(headline(item, {}))

    def change(each: news.Correction) -> str:
        if each.fact == "gone":
            return f"{each.subject} {'leaves' if each.after == 'yes' else 'stays in'} the story."
        return f"{each.fact.replace('-', ' ').capitalize()} goes from {each.before} to {each.after}."

    if isinstance(item, news.FactSet):
        return as_typed(change(item.correction))
    return as_typed(" ".join(("At the turning point:", *map(change, item.corrections))))


def _history(found: Directory, name: str, known: Remembered) -> list[str]:
    dated = [(entry.year, _deed(entry, name, known)) for entry in known.deeds]
    if (arrival := found.arrivals.get(name)) and not any(arrival[1] in each.passage.outcome for each in known.deeds):
        dated.insert(0, (arrival[0], as_typed(arrival[1])))
    dated += [(year, _news(item)) for year, item in known.news]
    return [f"*Year {year}.* {line}" for year, line in sorted(dated, key=lambda each: each[0])]


def _shortened(history: list[str], last: int) -> list[str]:
    return history if len(history) <= _FIRST + last + 1 else [*history[:_FIRST], "…", *history[-last:]]


def _last_spoken_of(name: str, known: Remembered, most: int) -> str:
    """Quote the latest passages that name someone."""
    quotations = [
        f"*Year {entry.year}.* “{phrase(entry.passage.text, _WORDS_SHOWN, name.split()[0])}”{_marks(entry, known)}"
        for entry in known.tellings[-most:]
    ]
    return lines("**Last spoken of**", *quotations) if quotations else ""


async def _remembered(request: Request, found: Directory, name: str) -> Remembered:
    return await request.service.extension(Pages).remembered(request.caller, [name, *found.former_names.get(name, ())])


async def page(request: Request, found: Directory, name: str) -> Card:
    known, agenda, mark = await _remembered(request, found, name), Agenda(found.campaign), name_mark(name)
    history, campaign = _history(found, name, known), found.campaign
    shown = _shortened(history, _LAST)
    if shown != history or len(known.tellings) > _TELLINGS:
        agenda.offer(agenda.button(WHOLE_HISTORY, mark))
    if any(each.name == name for each in (*campaign.view.sheets, *(event.sheet for _, event in found.departed))):
        agenda.offer(agenda.button(SHEET, mark))
    if campaign.viewer and not campaign.archived:
        agenda.offer(agenda.button(WRITE_NOTE, mark, 0))
        agenda.offer(agenda.button(WRITE_NOTE, mark, 1, label="Write a secret note"))
    body = paragraphs(
        lines(*_standing(found, name)),
        *(f"{'🔒' if note.secret else '🗒️'} {excerpt(note.text, _NOTE_SHOWN)}" for note in known.notes),
        "-# `/note show` has the whole note." * any(len(note.text) > _NOTE_SHOWN for note in known.notes),
        lines("**History**", *shown) if shown else "",
        _last_spoken_of(name, known, _TELLINGS),
    )
    picture = Picture(f"A portrait of {name}", lambda: b64decode(known.portrait), "portrait.jpg")
    colour = Colour.STONE if name in found.gone else Colour.GOLD
    return Card(body, plain(name), colour, agenda.controls(), picture if known.portrait else None)


def named(found: Directory, typed: str, missing: str) -> str:
    """Return the name of the page that is meant, which may be asked for by a former name."""
    former = {old: name for name, olds in found.former_names.items() for old in olds}
    return find(typed, former | {name: name for name in (*found.gone, *found.present)}, missing)


async def sheet_or_page(request: Request, found: Directory, name: str) -> Card:
    """Return a character's sheet, or their last one, with a way to their page. A statist has only the page."""
    campaign = found.campaign
    living = (full_sheet(each, campaign) for each in campaign.view.sheets if each.name == name)
    dead = (last_sheet(event, campaign.seats) for _, event in found.departed if event.sheet.name == name)
    card = next(living, None) or next(dead, None)
    return with_page(card, campaign, name) if card else await page(request, found, name)


def with_page(sheet: Card, campaign: CampaignView[View], name: str) -> Card:
    more = PAGE(campaign.id, "", name_mark(name), label="Notes and history"), PROJECTS(campaign.id)
    return replace(sheet, buttons=(*sheet.buttons, *more))


@THE_WORLD.pressed
async def show_world(request: Request) -> None:
    found = await directory(request)
    campaign = found.campaign
    buttons = [PROJECTS(campaign.id), *[THE_GONE(campaign.id)] * bool(found.gone)]
    await request.say(world(campaign), *buttons, *_menu(campaign, found.present, "here"))


@THE_GONE.pressed
async def _list_the_gone(request: Request, start: str = "0") -> None:
    found, first = await directory(request), int(start)
    fates = {event.sheet.name: f" {plain(event.fate)} in year {year}" for year, event in reversed(found.departed)}
    listed = [f"🕯️ **{plain(name)}**{fates.get(name, '')}" for name in found.gone[first : first + MOST_OPTIONS]]
    body = lines(*listed) or "Nobody has left the story."
    await request.say(Card(body, THE_GONE.label, Colour.STONE), *_menu(found.campaign, found.gone, "gone", first))


@PAGE.pressed
async def _open(request: Request, group: str, chosen: str) -> None:
    """Show the chosen page, or the rest of a list that did not fit in its menu."""
    start = chosen.removeprefix(_MORE)
    if not chosen.startswith(_MORE):
        found = await directory(request)
        await request.say(await page(request, found, _marked(found, chosen)))
    elif group == "gone":
        await _list_the_gone(request, start)
    else:
        found = await directory(request)
        rest = counted(len(found.present[int(start) :]), "more page")
        await request.say(f"The world has {rest}.", *_menu(found.campaign, found.present, group, int(start)))


@WHOLE_HISTORY.pressed
async def _show_history(request: Request, mark: str) -> None:
    found = await directory(request)
    name = _marked(found, mark)
    known = await _remembered(request, found, name)
    body = paragraphs(
        lines(*_shortened(_history(found, name, known), _LONGER)),
        _last_spoken_of(name, known, _MORE_TELLINGS),
        "-# `/chronicle search` finds all else that names them.",
    )
    await request.say(Card(body, f"The history of {plain(name)}", Colour.GOLD))


@SHEET.pressed
async def _show_sheet(request: Request, mark: str) -> None:
    found = await directory(request)
    await request.say(await sheet_or_page(request, found, _marked(found, mark)))


@WRITE_NOTE.pressed
async def _ask_for_note(request: Request, mark: str, secret: str) -> None:
    found = await request.service.extension(Pages).directory(request.caller)
    await edit_note(request, _marked(found, mark), secret=secret == "1")
