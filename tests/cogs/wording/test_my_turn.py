"""The layout of My turn."""

from discord.ui import Button, Select

from timaeus_cogs.wording.my_turn import Agenda


def test_a_menu_that_is_owed_stays_on_top_of_a_crowded_card():
    agenda, owed = Agenda(None), Select(custom_id="owed")
    agenda.owe("Hand in your action.", owed)
    agenda.offer(*(Button(custom_id=str(number)) for number in range(25)))
    assert (agenda.controls()[0], owed.row) == (owed, 0)
