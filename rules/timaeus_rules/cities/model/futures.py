"""The seven futures, and the three orders under which each can come."""

from enum import StrEnum

from timaeus_rules.cities.model.dossiers import Side

STATUS_QUO = "status-quo"
ORDERS = (Side.REVOLUTION.value, STATUS_QUO, Side.CITIZENSHIP.value)


class Future(StrEnum):
    RENAISSANCE = "renaissance"
    LONG_CLIMB = "long-climb"
    UNDISCOVERED = "undiscovered"
    TRIBES = "tribes"
    HUNTED = "hunted"
    EXTINCTION = "extinction"
    DEAD_EARTH = "dead-earth"


def future_of(hope: int, despair: int) -> Future:
    rows = (
        (hope == despair, Future.UNDISCOVERED),
        (hope >= 2 * despair, Future.RENAISSANCE),
        (hope > despair, Future.LONG_CLIMB),
        (despair >= 4 * hope, Future.DEAD_EARTH),
        (despair >= 3 * hope, Future.EXTINCTION),
        (despair >= 2 * hope, Future.HUNTED),
    )
    return next((future for fits, future in rows if fits), Future.TRIBES)


def ending_key(future: Future, order: str | None) -> str:
    return f"{future} {order or STATUS_QUO}"


ENDING_KEYS = tuple(ending_key(future, order) for future in Future for order in ORDERS)
