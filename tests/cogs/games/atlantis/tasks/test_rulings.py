"""The questions that the rules ask by themselves, answered with buttons alone."""

import json

from tests.fixtures.make import FOLDERS
from tests.harness.table import labels, read


async def test_the_nod_a_changed_skill_and_decline(table):
    gm, ana = table.gm, table.ana
    await ana.does("character edit", skills="Juggling 10")
    await gm.does("campaign start")
    await gm.does("report", text="The ice groans.")
    await gm.does("gm correct", character="Ione", physical_decline=4)
    action = {"kind": "resist-engine", "target": "Ice", "what": "Juggle fire", "skill": "Juggling"}
    await ana.does("action declare", **action, modifiers="Library 300, minor edge", dice="3d10", pools="❄️")
    assert "the GM's nod on its modifiers" in read(table.post("Juggle fire"))

    (await ana.presses(table.post("physical or mental?"), "Juggling is physical")).accepted()
    assert labels(table.post("Ione's Juggling is physical.")) == []
    assert "Physical decline comes off Dance and Juggling" in (await ana.does("character sheet")).text

    turn = await gm.does("me")
    assert "Library (a tenth of 300)" in turn.text
    form = await gm.presses(turn, "Amend #1")
    (await gm.submits(form, strike=["Library"], also=["No decline counts in this roll"])).accepted()
    question = table.post("is 12. Its dice were chosen for 16")
    assert table.pinged(question) == {ana.id}
    assert "Keep dice of #1" in (await ana.does("me")).labels
    assert "Keep dice of #1" not in (await ana.presses(question, "Keep dice of #1")).accepted().labels

    form = await ana.chooses(await ana.does("me"), "Change your action…", "resist-engine")
    assert form.fields["modifiers"] == ["minor edge"]

    await table.ben.does("action declare", kind="support", target="1", what="Cheer", skill="Music", modifiers="2 prep")
    assert "The modifiers stand" in (await gm.presses(table.post("Cheer"), "Allow (GM)")).text
    await ana.does("action declare", kind="other", what="Tend the lighthouse", skill="Dance")
    form = await gm.presses(
        await gm.presses(table.post("Tend the lighthouse"), "Rule (GM)"), "Modifiers, or another number"
    )
    (await gm.submits(form, difficulty="5", also=["A minor action: a success is kept as a routine"])).accepted()
    assert "Routine: a success is kept" in read(table.post("Tend the lighthouse"))


async def test_heirs_are_written_schooled_asked_for_and_taken_up(table):
    gm, ana, ben = table.gm, table.ana, table.ben
    await gm.does("campaign start")
    for number, target in enumerate(("Neith, 9", "Ptah, 0"), 1):
        await ana.does("action declare", kind="introduce", target=target, what="Bear a child", skill="none")
        await gm.does("gm decide", task=str(number), outcome="success")
        if number == 1:
            await table.close_year()
    for name in ("Ptah", "Neith"):
        gallery = await ana.presses(await ana.does("me"), f"Write {name}'s sheet")
        assert f"{name} enters the story" in (await ana.submits(await ana.presses(gallery, "🔮 Seer"))).text

    form = await ana.presses(await ana.does("me"), "Send Neith to school")
    assert "Neith has a standing order" in (await ana.submits(form)).text

    await gm.confirms("gm set", subject="Theron", fact="life", to="dead")
    assert "Politics 20" in (await ana.does("character sheet", name="theron")).text
    assert "Theron dies, aged 41" in (await ben.does("character sheet")).text
    turn = await ben.does("me")
    assert "Make a character" not in turn.labels
    assert "Ana looks after Neith" in (await ben.presses(turn, "Ask to play Neith")).text
    assert table.pinged(table.post("Ben takes up Neith")) == {ana.id}
    (await ana.presses(await ana.does("me"), "Agree")).accepted()
    assert table.pinged(table.post("Neith is now played by Ben")) == {ben.id}

    await gm.confirms("gm set", subject="Ione", fact="life", to="dead")
    assert "You now play Ptah" in (await ana.presses(await ana.does("me"), "Play Ptah")).text


async def test_a_released_campaign_keeps_the_skill_for_which_dice_were_chosen(server):
    export = json.loads((FOLDERS[0] / "atlantis/export.json").read_bytes())
    export["campaign"]["state"]["characters"]["8"]["mental_decline"] = 3
    await server.wait(days=1)  # Or the newcomer could get the id of one of the fixture's players.
    host = server.person("Hosea", organiser=True)
    (await host.imports(export)).accepted()
    for number, effective in (("19", 26 + 2), ("21", 10 + 2 - 3)):
        assert f"at effective skill {effective}." in (await host.does("gm amend", task=number, add="minor edge")).text
    assert "Sorcery" in (await host.does("campaign settings")).text
