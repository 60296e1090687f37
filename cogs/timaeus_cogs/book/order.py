"""The order of the story: what was written as it was written, each roll where it fell, and each scene whole."""

from collections import defaultdict
from collections.abc import Iterator, Mapping
from dataclasses import replace
from typing import NamedTuple

from timaeus_cogs.book.edition import Telling
from timaeus_cogs.book.pages import Piece
from timaeus_cogs.book.record import Record
from timaeus_rules.core.passages import Role
from timaeus_service.core.state.scenes import SceneClosed, SceneOpened

_VOICED = (Role.SPEECH, Role.POST)


class _Placed(NamedTuple):
    place: int
    key: str
    piece: Piece


def in_order(record: Record, pieces: Mapping[str, Piece]) -> list[Piece]:
    """Return the pieces of the story, given by their entries' keys, in the order in which they are read."""
    placed = sorted(_placed(record, pieces), key=lambda each: each.place)
    story = sorted(_with_whole_scenes(record, placed), key=lambda piece: piece.chapter)
    return [
        replace(piece, continues=True) if before and _same_voice(before, piece) else piece
        for before, piece in zip([None, *story], story, strict=False)
    ]


def _placed(record: Record, pieces: Mapping[str, Piece]) -> list[_Placed]:
    """Give each piece its place. A deed's words stay where they were written, if others wrote before it was rolled."""
    places, placed = record.places(), list[_Placed]()
    following: int | None = None
    for key, piece in reversed(list(pieces.items())):
        if (of_roll := record.story[key].follows) in pieces:
            placed.append(_Placed(places[of_roll][1], key, piece))
            continue
        began, ended = places[key]
        began = min(began, following) if following is not None else began  # A post may have been kept late.
        if piece.role is not Role.DEED:
            placed.append(_Placed(began, key, piece))
        elif piece.text and following is not None and following < ended:
            words = replace(piece, role=Role.SPEECH, heading=_doer(piece), outcome="", telling=Telling())
            roll = replace(
                piece, anchor=f"{piece.anchor}-roll", text="", praise="", telling=replace(piece.telling, slight=False)
            )
            placed += [_Placed(ended, key, roll), _Placed(began, key, words)]
        else:
            placed.append(_Placed(ended, key, piece))
        following = began
    return placed[::-1]


def _doer(deed: Piece) -> str:
    return deed.cast[0].name if deed.cast else deed.by


def _with_whole_scenes(record: Record, placed: list[_Placed]) -> Iterator[Piece]:
    """Move all of a scene up to its opening, and give it an end. A scene in which nothing was told is left out."""
    events = {each.key: record.story[each.key].event for each in placed}
    opened = {event.in_scene for event in events.values() if isinstance(event, SceneOpened)}
    inside: defaultdict[str | None, list[_Placed]] = defaultdict(list)
    outside: list[_Placed] = []
    for each in placed:
        scene = each.piece.telling.scene or record.story[each.key].scene
        is_inside = scene in opened and not isinstance(events[each.key], SceneOpened)
        (inside[scene] if is_inside else outside).append(each)
    for _, key, piece in outside:
        if not isinstance(opening := events[key], SceneOpened):
            yield replace(piece, closes=True) if isinstance(opening, SceneClosed) else piece
        elif own := inside[opening.in_scene]:
            ends = [each.piece for each in own if isinstance(events[each.key], SceneClosed)]
            end = ends[0] if ends else replace(piece, anchor=f"{piece.anchor}-end")
            yield piece
            yield from (replace(each.piece, chapter=piece.chapter) for each in own if each.piece is not end)
            yield replace(end, chapter=piece.chapter, closes=True)


def _same_voice(before: Piece, piece: Piece) -> bool:
    alike = (before.chapter, before.heading, before.by) == (piece.chapter, piece.heading, piece.by)
    return alike and before.role in _VOICED and piece.role in _VOICED
