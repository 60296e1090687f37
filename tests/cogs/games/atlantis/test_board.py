"""The board, My turn and catching up."""

from tests.harness.table import labels, read


async def test_the_board_is_posted_once_a_year_and_kept_up_to_date(playing):
    board = playing.board().id
    await playing.ben.reacts(await playing.ana.writes(), "❄️", "2️⃣")
    await playing.ana.does("action declare", kind="other", what="Build", skill="Dance", dice="2d10", pools="❄️")
    await playing.ana.is_ready()
    await playing.ben.does("orders action", kind="other", what="Guard", skill="Politics", cap=3, pools="🛡️")
    assert playing.board().id == board
    for line in (
        "Year 1, reflexive rolls\n⏳ Ends <t:1767398400:f>",
        "Waiting for Ben.",
        "Ice 10 · Assault 0",
        "Ione (Ana) ✅ · awarded 2 this year\n🎲 0 · ❄️ Stop the ice 22\nIf silent: #1 with 2d10",
        "If silent: the standing order, with at most 3 dice",
    ):
        assert line in read(playing.board())
    await playing.ana.does("withdraw", task="1")
    await playing.ben.does("orders cancel", order="action")
    await playing.close_year()
    old = next(message for message in playing.messages() if message.id == board)
    assert ("board is closed" in read(old), labels(old)) == (True, [])
    assert not playing.posts("Year 2, vignette")
    assert "Theron (Ben) · no awards yet" in read(playing.board())


async def test_a_deleted_board_comes_back(playing):
    playing.strict.expected_codes.add(10008)
    old = playing.board().id
    playing.env.backend.delete_message(playing.channel.id, old)
    await playing.env.settle()
    assert playing.board().id != old
    assert "Waiting for Ana and Ben" in read(playing.board())


async def test_buttons_outlive_a_restart_and_last_years_change_nothing(playing):
    opening, turn = playing.post("Year 1, reflexive"), await playing.gm.does("me")
    await playing.restart()
    assert "Hand in Ione's action" in (await playing.ana.presses(opening, "My turn")).text
    await playing.close_year()
    await playing.gm.does("report", text="Snow.")
    before = playing.snapshot()
    assert "wait is over" in (await playing.ana.presses(opening, "Ready")).text
    assert "ended already" in (await playing.gm.presses(turn, "End the phase")).text
    assert playing.snapshot() == before


async def test_my_turn_leads_a_victim_to_their_defence(playing):
    await playing.ben.does("action declare", kind="assassinate", target="Ione", what="Poison", skill="Politics")
    turn = await playing.ana.does("me")
    assert "Theron would kill Ione" in turn.text
    picks = await playing.ana.submits(
        await playing.ana.presses(turn, "Resist #1"), story="Taste nothing.", skill=["Alchemy 20"]
    )
    assert "You resist in #2" in (await playing.ana.presses(picks, picks.labels[0])).accepted().text
    assert "Resists action #1" in read(playing.post("task #2"))


async def test_a_refused_hand_in_comes_back_with_its_writing(playing):
    form = await playing.ana.chooses(await playing.ana.does("me"), "Hand in your action…", "found-colony")
    refusal = await playing.ana.submits(form, story="Sail south. Forty ships.", target="Theron", skill=["Dance 20"])
    assert "Choose another name" in refusal.text
    again = await playing.ana.presses(refusal, "Correct it")
    assert again.fields["story"] == "Sail south. Forty ships."
    (await playing.ana.submits(again, target="Kemet")).accepted()
    assert "Sail south.\n> Forty ships.\n\nFound colony: Kemet" in read(playing.post("action #1"))


async def under_more(person):
    return await person.presses(await person.does("me"), "More")


async def test_aftermath_choices_are_handed_in_early_by_buttons(playing):
    await playing.gm.does("motivation add", name="Raiders", emoji="🔥")
    await playing.ana.does("award", player=playing.gm, dice=3, motivation="Raiders")
    turn = await playing.ana.does("me")
    picks = await playing.ana.submits(
        await playing.ana.presses(await under_more(playing.ana), "Roll against age"), skill=["Alchemy 20"]
    )
    assert "waiting for the aftermath" in (await playing.ana.presses(picks, picks.labels[0])).text
    (await playing.ana.submits(await playing.ana.presses(turn, "Take a GM's die"))).accepted()
    assert await playing.counters(playing.gm, "Raiders") == 3
    await playing.close_year()
    assert await playing.counters(playing.gm, "Raiders") == 2
    assert "Ione keeps" in read(playing.post("task #1"))


async def test_a_draft_can_allow_for_dice_that_come_later(playing):
    form = await playing.ana.chooses(await playing.ana.does("me"), "Hand in your action…", "other")
    picks = await playing.ana.submits(
        form, story="Build a ship", difficulty="15", skill=["Engineering 24"], pools=["year"]
    )
    later = next(label for label in picks.labels if "later" in label)
    await playing.ana.presses(picks, later)
    await playing.gm.does("award", player=playing.ana, dice=9)
    await playing.gm.does("gm rule", task="1", difficulty=15)
    await playing.close_year()
    (roll,) = (await playing.overview())["rolls"]
    assert later == f"no dice, + up to {len(roll['dice'])} later"


async def test_the_builder_suggests_shapes_and_keeps_to_one(playing):
    shapes = await playing.ana.presses(await under_more(playing.ana), "Build a pyramid")
    assert len(shapes.messages[0].attachments) == 1
    (await playing.ana.presses(shapes, "Build small")).accepted()
    assert await playing.dice(playing.ana, "Stop the ice") == (10, ["4d10 3d8 2d6 1d4"])
    shapes = await playing.ana.does("pyramid build", pool="❄️")
    await playing.ana.chooses(shapes, "Keep to a shape from now on…", "6d10 4d8")
    await playing.ben.does("award", player=playing.ana, dice=7, motivation="❄️")
    await playing.gm.does("phase next")
    assert await playing.dice(playing.ana, "Stop the ice") == (0, ["4d10 3d8 2d6 1d4", "6d10 4d8", "6d10 1d8"])


async def test_pictures_have_alt_text_and_a_card_goes_without_if_it_must(playing):
    for _ in range(2):
        await playing.close_year()
    await playing.gm.does("report", text="Snow.")
    assert (
        "Ice"
        in (await playing.gm.presses(playing.post("Year 2 in summary"), "The ledger"))
        .messages[-1]
        .attachments[0]
        .description
    )
    assert "Assault" in (await playing.ana.does("engine show")).messages[0].attachments[0].description
    for number, forbidden in ((1, ()), (2, ("attach_files",))):
        playing.forbid(playing.channel, *forbidden)
        await playing.ana.does("task", what="Dance", skill="Dance", dice="2d10", pools="❄️")
        await playing.gm.does("gm rule", task=str(number), difficulty=137)
    assert "137" not in playing.post("task #1").attachments[0].description
    assert ("Too low" in read(playing.post("task #2")), playing.post("task #2").attachments) == (True, [])


async def test_changing_an_action_starts_from_all_that_it_was(playing):
    for number, emoji in enumerate("🍎🍐🍊🍋🍌🍉🍇🍓🍒🍑🍍🥝🍅"):
        await playing.ana.does("motivation add", name=f"{number} ".ljust(80, "x"), emoji=emoji, dice=int(number < 12))
    declared = {"kind": "resist-engine", "target": "assault", "what": "Hold.", "skill": "Dance"}
    await playing.ana.does("action declare", **declared, modifiers="Engineering, minor edge: high ground")
    before = playing.post("action #1").embeds[0].description
    form = await playing.ana.chooses(await playing.ana.does("me"), "Change your action…", "resist-engine")
    (await playing.ana.submits(form, story="Hold fast.", pools=["year"])).accepted()
    after = playing.post("action #1").embeds[0].description
    assert sorted(after.replace("Hold fast", "Hold").split()) == sorted(before.split())


async def test_last_years_roll_against_age_is_stale(playing):
    form = await playing.ana.presses(await under_more(playing.ana), "Roll against age")
    picks = await playing.ana.submits(form, skill=["Alchemy 20"])
    await playing.close_year()
    assert "was for year 1" in (await playing.ana.presses(picks, picks.labels[0])).text


async def test_a_flurry_of_reactions_makes_a_few_edits_and_a_command_is_never_kept_waiting(playing):
    posts, edits = [await playing.ana.writes() for _ in range(6)], []
    playing.env.backend.subscribers.append(lambda event, _: event == "MESSAGE_UPDATE" and edits.append(event))
    for post in posts[:5]:
        await playing.ben.reacts(post, "🎲")
    assert (len(edits), "🎲 1" in read(playing.board())) == (1, True)
    await playing.wait(seconds=16)
    assert (len(edits), "🎲 5" in read(playing.board())) == (2, True)
    await playing.ben.reacts(posts[5], "🎲")
    assert len(edits) == 2
    await playing.ben.is_ready()
    assert "🎲 6" in read(playing.board())
    await playing.ben.unreacts(posts[5], "🎲")
    assert "🎲 5" in read(playing.board())
