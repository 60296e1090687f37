"""The command that a warning names can be tapped, and one in a character's name cannot."""

from types import SimpleNamespace

import pytest

from timaeus_cogs.games.atlantis.wording.world.notices import _notice
from timaeus_cogs.ui.text.command_mentions import tappable
from timaeus_rules.atlantis.characters.aging import Cost
from timaeus_rules.atlantis.world.news import FailingTotal, GrowingOld, OrderStopped
from timaeus_rules.atlantis.world.notices import Notice

IDS = {"me": 1, "character aging": 2, "orders action": 3}
WHO = "Ione /me"
FAILING = FailingTotal(total=9, in_years=1, costs=(Cost.LIFE,))


@pytest.mark.parametrize(
    ("news", "mentioned"),
    [
        (GrowingOld(who=WHO, failing=FAILING, lacks_heir=True), ["character aging"]),
        (OrderStopped(who=WHO, why="run-out"), ["orders action"]),
        (OrderStopped(who=WHO, why="overtaken", obstacle="Mu /me is gone."), []),
    ],
)
def test_only_the_warnings_own_command_is_a_mention(news, mentioned):
    body = tappable(_notice(Notice(news=news), SimpleNamespace(campaign_id=1, seats={})).body, IDS)
    assert [name for name in IDS if f"</{name}:" in body] == mentioned
