"""The commands of any table ask before what is final, and answer from the state afterwards."""

from tests.cogs.commands.story.test_chronicle import opened


async def asks(table, request):
    """Return the question, having checked that nothing has changed."""
    before = table.snapshot()
    question = await request
    assert question.asks_first, question.text
    assert table.snapshot() == before
    return question


async def test_seats_change_hands_only_after_a_question(playing):
    gm, ana, ben, cleo = playing.gm, playing.ana, playing.ben, playing.cleo
    question = await asks(playing, gm.tries("campaign handover", to=cleo))
    assert "You would leave the table. Only Cleo or a server manager could make you GM again." in question.text
    question = await asks(playing, gm.tries("campaign handover", to=cleo, player=ana))
    assert "Cleo would take over Ana's seat, with its characters. Ana would leave" in question.text
    assert "GM again" not in question.text
    assert "keeps secret" in (await asks(playing, gm.tries("campaign gm", player=ana))).text
    assert "would end" not in (await asks(playing, gm.tries("campaign remove", player=ben))).text
    await gm.does("campaign set", setting="joining", value="off")
    assert "closed to joining" in (await asks(playing, ben.tries("campaign leave"))).text

    await ana.does("action declare", kind="other", what="Rest", skill="History", dice="1d10", pools="❄️")
    await gm.does("gm rule", task="1", difficulty=5)
    await ana.does("ready")
    question = await asks(playing, gm.tries("campaign remove", player=ben))
    assert "so Year 1, reflexive rolls would end at once." in question.text
    assert "That moved play on, and it is now Year 1, actions." in (await gm.goes_ahead(question)).text
    assert await playing.phase() == (1, "actions")

    for _ in range(2):
        await playing.wait(days=3)
    assert await playing.phase() == (1, "aftermath")
    question = await asks(playing, gm.tries("campaign set", setting="auto-close", value="on"))
    assert "so Year 1, aftermath would end at once." in question.text


async def test_writing_is_replaced_or_deleted_only_after_a_question(playing):
    gm, ana = playing.gm, playing.ana
    await ana.does("say", text="The gulls are gone.")
    entry = await opened(gm, await gm.does("chronicle search", words="gulls"), "Ione")
    form = await gm.presses(entry, "Edit (GM)")
    assert "someone else wrote" in (await asks(playing, gm.submits(form, text="The terns are gone."))).text
    (await gm.submits(await gm.presses(entry, "Edit (GM)"), text="The gulls are gone. All of them.")).accepted()
    form = await ana.menu("Edit or delete", playing.post("The gulls"))
    assert "for good" in (await asks(playing, ana.submits(form, text=""))).text

    assert "bring back" not in (await ana.does("note write", name="Well", text="Deep.")).text
    assert "bring back" in (await ana.does("note write", name="Well", text="Dry.")).text
    assert "for good" in (await asks(playing, ana.tries("note remove", name="Well"))).text
    form = await gm.tries("note write", name="Well", secret=True)
    assert "The table would lose the note Well" in (await asks(playing, gm.submits(form))).text
