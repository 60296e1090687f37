"""Faults that can be planted in the bot, one for each check, to show that the check can fail."""

from contextlib import contextmanager
from unittest import mock

from timaeus_cogs.book import outline
from timaeus_cogs.ui.widgets import forms
from timaeus_cogs.wording import my_turn
from timaeus_rules.core.duties import Urgency
from timaeus_rules.core.passages import Role


def _forget_duties():
    """My turn lists nothing that anyone owes."""
    return mock.patch.object(my_turn.Agenda, "list_duties")


def _spoil_defaults():
    """A number with which a form is filled in is one that the rules will not take."""
    box = forms.Filled._box

    def spoiled(filled, field):
        made = box(filled, field)
        made.default = "-999"[: field.limit] if (made.default or "").isdigit() else made.default
        return made

    return mock.patch.object(forms.Filled, "_box", spoiled)


@contextmanager
def _keep_quiet_about_deaths():
    """In Atlantis, previews leave out who would die, and My turn leaves out what threatens a life."""
    list_duty = my_turn.list_duty
    with (
        mock.patch("timaeus_cogs.games.atlantis.wording.year.previews._lives", return_value=[]),
        mock.patch.object(my_turn, "list_duty", lambda duty, on: duty.urgency is Urgency.THREAT or list_duty(duty, on)),
    ):
        yield


def _drop_narration():
    """The book leaves out what was narrated."""
    pieces = outline._pieces
    return mock.patch.object(
        outline, "_pieces", lambda *given: (each for each in pieces(*given) if each[1].role is not Role.NARRATION)
    )


PLANTED = {
    "stall": _forget_duties,
    "refusal": _spoil_defaults,
    "death": _keep_quiet_about_deaths,
    "book": _drop_narration,
}
"""Each gives a context in which the fault is there, by the name of the check that must find it."""
