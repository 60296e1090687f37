"""Play cannot take a campaign past what an import accepts."""

import pytest

from tests.harness.rules.atlantis import GM, Game
from tests.rules.cities.squad import ANA, Squad
from timaeus_rules.atlantis.commands.world import SetFact
from timaeus_rules.atlantis.commands.year.phases import CloseYear
from timaeus_rules.atlantis.validation import checks, limits
from timaeus_rules.atlantis.world.engine import ICE
from timaeus_rules.cities.commands.fates import Exit
from timaeus_rules.cities.commands.missions import EndWait
from timaeus_rules.cities.commands.sheets import Enlist
from timaeus_rules.cities.model.dossiers import Side
from timaeus_rules.cities.state import Phase
from timaeus_rules.core.validation import Counts


@pytest.mark.parametrize("what", ["the year's number", "Ione's age", "Ice"])
def test_a_year_does_not_close_past_a_bound(what):
    game = Game()
    if what == "Ice":
        game.state.engine.set(ICE, limits.HIGHEST)
    elif what == "Ione's age":
        next(iter(game.state.characters.values())).age = limits.HIGHEST
    else:
        game.state.year.number = limits.LAST_YEAR
    assert f"take {what} past" in game.refusal(GM, CloseYear(game.state.year.number))


def test_a_campaign_that_is_past_a_bound_already_can_be_played_and_mended():
    game = Game()
    game.state.engine.set(ICE, limits.HIGHEST + 5)
    game.close_year()
    game.play(GM, SetFact("Ice", "level", "50"))
    assert game.state.engine.level(ICE) == 50


def test_a_long_chain_of_rolled_values_can_be_imported():
    game = Game(ice=999)
    values = game.state.engine.values
    for link in range(4):
        values.append(
            values[1].but(id="link" + "s" * link, name=f"Link {link}", inducers=(values[-1 if link else 0].id,))
        )
    checks.check_state(game.state, game.seats, Counts(0, game.last_id), ())


def test_the_fallen_and_the_missions_are_bounded():
    squad = Squad()
    squad.play(ANA, Exit("She walks into the fog."))
    squad.state.gone *= 998
    assert "living and fallen" in squad.refusal(ANA, Enlist("Odette", Side.REVOLUTION))
    squad.state.phase, squad.state.mission.number = Phase.BASE, 10_000
    assert "mission's number past 10,000" in squad.refusal(GM, EndWait())


async def test_a_deadline_at_a_bound_waits_for_the_gm(playing):
    gm = playing.gm
    await gm.does("campaign set", setting="auto-close", value="on")
    export, playing.channel = await gm.export(), playing.guild.create_text_channel("copy")
    export["campaign"]["state"]["engine"]["levels"][ICE] = limits.HIGHEST
    (await gm.imports(export)).accepted()
    for _ in range(2):
        await gm.ends_phase()
    await playing.wait(hours=49)
    await playing.ana.does("note write", name="Mill", text="Old.")
    assert playing.pinged(playing.post("take Ice past 3,000")) == {gm.id}
    await gm.does("engine set", value="Ice", to=50)
    assert await playing.phase() == (2, "vignette")
