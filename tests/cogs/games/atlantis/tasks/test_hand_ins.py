"""Handing in actions, rolls and standing orders by the obvious buttons."""

from fractions import Fraction

from tests.harness.table import controls, labels, read
from timaeus_cogs.games.atlantis.wording.tasks.odds import merits
from timaeus_rules.atlantis.dice.picker import Advice, Pick
from timaeus_rules.parsing.dice import read_dice


async def action_form(person, kind="other", menu="Hand in your action…"):
    return await person.chooses(await person.does("me"), menu, kind)


async def test_an_action_is_changed_and_keeps_its_dice_from_a_roll_on_offer(playing):
    ana, gm = playing.ana, playing.gm
    await ana.confirms("character edit", skills="Sailing 3")
    await gm.does("gm set", subject="Ana's Stop the ice", fact="counters", to="4")
    story = "I build a ferry.\nShe walks the slipway at dawn."
    advice = await ana.submits(await action_form(ana), story=story, skill=["Engineering 24"], difficulty="17")
    (await ana.presses(advice, "4d10")).accepted()
    assert labels(playing.post("action #1")) == ["Choose dice", "Scene", "Rule (GM)"]
    assert "Ione's own action" in (await playing.ben.presses(playing.post("action #1"), "Choose dice")).text

    form = await action_form(ana, menu="Change your action…")
    assert form.fields["difficulty"] == "17"
    changed = await ana.goes_ahead(await ana.submits(form, story="I build a ferry."))
    assert "It keeps its 4d10" in changed.text
    assert "17 is a guess at it" in changed.text
    assert "slipway" not in read(*playing.messages())

    await gm.does("gm challenge", what="Swim", difficulty=9)
    advice = await ana.submits(await ana.presses(playing.post("On offer"), "Roll: Swim"), skill=["Sailing 3"])
    assert "leave those in #1 alone" in advice.text
    assert "3 is a guess at it. The total should be from 3 to 6" in advice.text
    assert advice.labels == ["Roll 1d10", "Roll no dice", "Other guess, pools or dice"]
    assert "in action #1 too" in (await ana.presses(advice, "Roll 1d10")).text
    again = await ana.presses(advice, "Other guess, pools or dice")
    assert again.fields["skill"] == ["Sailing 3"]
    assert "#2: too low" in (await ana.submits(again, dice="none")).text
    assert await playing.counters(ana, "Stop the ice") == 4

    form = await action_form(playing.ben, "introduce")
    target = form.result.modal["components"][0]["component"]
    assert target["required"]
    (await playing.ben.submits(form, target=target["placeholder"], story="A pupil", skill=["Music 26"])).accepted()


async def test_an_order_asks_for_pools_that_last_and_the_gm_can_set_it_aside(playing):
    ana, gm = playing.ana, playing.gm
    form = await ana.does("orders action", kind="other", what="Mend the wall", skill="Engineering", cap=3)
    assert "at most 3 dice from year and Stop the ice" in (await ana.submits(form)).accepted().text
    form = await ana.does("orders defence", skill="Dance", cap=2)
    assert "Dance, with at most 2 dice from year and Stop the ice" in (await ana.submits(form)).accepted().text

    await playing.ben.does("action declare", kind="other", what="Guard", skill="Politics", dice="none")
    form = await playing.ben.presses(await playing.ben.does("me"), "Repeat yearly")
    assert "⚠️" not in (await playing.ben.submits(form)).accepted().text

    await gm.does("gm set", subject="Ana's Stop the ice", fact="counters", to="0")
    await playing.wait(hours=49)
    assert playing.pinged(playing.post("standing order cannot run")) == {ana.id}
    assert "the pools that it draws on are empty" in (await ana.does("catchup")).text
    shown = await gm.does("orders show")
    (ione, _) = (each["value"] for each in controls(shown.messages[-1])[0]["options"])
    assert "Ione" not in (await gm.goes_ahead(await gm.chooses(shown, "Set a standing order aside…", ione))).text
    assert "Ice and Assault can each raise Disintegration by 1" in (await ana.does("engine show")).text


def test_a_pick_is_labelled_only_with_what_is_true_of_it():
    best, same, plain = (Pick(read_dice(dice), Fraction(0), Fraction(1)) for dice in ("2d4", "1d10 2d4", "1d10"))
    assert merits(Advice(best, best, same, 0, Fraction(1), True)) == {best: ["likeliest"]}
    assert merits(Advice(best, plain, plain, 0, Fraction(1), True))[plain] == ["fewer dice", "d10s only"]
