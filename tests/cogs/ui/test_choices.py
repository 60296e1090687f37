"""How a form shows a field's choices, and that what is chosen comes back."""

import pytest
from discord import ComponentType

from timaeus_cogs.ui.widgets.forms import Field, Form, read_submission

RADIO, BOXES, MENU = ComponentType.radio_group, ComponentType.checkbox_group, ComponentType.select


@pytest.mark.parametrize(
    ("count", "most", "required", "kind"),
    [
        (1, 1, True, BOXES),
        (2, 1, True, RADIO),
        (6, 1, True, RADIO),
        (7, 1, True, MENU),
        (3, 1, False, BOXES),
        (10, 25, True, BOXES),
        (11, 25, False, MENU),
    ],
)
async def test_a_few_choices_are_shown_in_the_open(count, most, required, kind):
    form = Form("test", "Test", (Field("which", "Which?", required=required, most=most),))
    modal = form(which="Choice 0").modal(1, choices={"which": [f"Choice {n}" for n in range(count)]})
    shown = modal.to_dict()["components"][0]["component"]
    assert (shown["type"], shown["required"], shown.get("max_values", 1)) == (kind.value, required, min(most, count))
    assert [each["value"] for each in shown["options"] if each.get("default")] == ["Choice 0"]


def test_the_answers_of_groups_are_read():
    form = Form("test", "Test", tuple(Field(name, name) for name in ("one", "none", "some")))
    answers = (
        {"custom_id": "one", "value": "A"},
        {"custom_id": "none", "value": None},
        {"custom_id": "some", "values": ["B", "C"]},
    )
    assert read_submission(form, (), [{"component": each} for each in answers]).values == {
        "one": "A",
        "none": "",
        "some": "B\nC",
    }
