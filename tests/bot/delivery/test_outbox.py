"""Posts arrive once and in order, whatever Discord does."""

import pytest

from tests.harness.table import read

SENDS = ("POST", "/channels/*/messages")


async def test_a_failed_post_brings_the_same_result_later(playing):
    await playing.gm.does("award", player=playing.ana, dice=60)
    playing.env.inject_error(*SENDS, status=503, times=3)
    await playing.ana.does("task", what="Heave", skill="Dance", dice="60d10")
    await playing.gm.does("gm rule", task="1", difficulty=5)
    await playing.gm.does("phase next")
    assert not playing.posts("Heave")
    await playing.wait(minutes=5)
    (roll,) = (await playing.overview())["rolls"]
    card, result, phase = map(read, playing.posts()[-3:])
    assert ", ".join(str(die["face"]) for die in roll["dice"]) in card
    assert f"too high. The total of {roll['total']}" in result
    assert "Year 1, actions" in phase


@pytest.mark.parametrize("restarted", [False, True])
async def test_a_send_whose_answer_was_lost_is_not_repeated(playing, restarted):
    playing.strict.lose_answers = 1
    await playing.ana.does("vignette", text="Snow.")
    playing.strict.nonces.clear()  # Discord remembers them for only a few minutes.
    await playing.ben.writes()
    await (playing.restart(hours=1) if restarted else playing.wait(minutes=1))
    await playing.ben.reacts(playing.post("Snow."), "🎲")
    assert await playing.counters(playing.ana) == 1


async def test_posts_that_wait_at_a_stop_go_out_at_the_start(playing):
    playing.env.inject_error(*SENDS, status=500)
    await playing.ana.does("vignette", text="Snow.")
    await playing.restart()
    assert len(playing.posts("Snow.")) == 1


async def test_a_channel_that_fails_holds_up_no_other_and_the_gm_is_told(playing):
    chronicle = playing.guild.create_text_channel("chronicle")
    playing.forbid(chronicle, "embed_links")
    playing.strict.expected_codes.add(50013)
    assert "lack Embed Links" in (await playing.gm.does("campaign bind", purpose="chronicle", channel=chronicle)).text
    await playing.ana.does("vignette", text="Snow.")
    await playing.close_year()
    assert playing.posts("Year 1 in summary")
    assert playing.pinged(playing.post("give me Embed Links")) == {playing.gm.id}
    playing.forbid(chronicle)
    await playing.wait(minutes=20)
    assert [post.embeds[0].title for post in playing.posts(where=chronicle)] == [
        "A vignette for year 1",
        "Year 1 in summary",
    ]


async def test_trouble_in_the_only_channel_is_told_in_private_answers(playing):
    playing.forbid(playing.channel, "send_messages")
    playing.strict.expected_codes.add(50013)
    await playing.ana.does("vignette", text="Snow.")
    assert "give me Send Messages" in (await playing.gm.does("campaign status")).text


async def test_a_deleted_card_comes_back_with_its_result(playing):
    await playing.ana.does("task", what="Dance", skill="Dance", dice="none")
    playing.env.backend.delete_message(playing.channel.id, playing.post("task #1").id)
    playing.strict.expected_codes.add(10008)
    await playing.gm.does("gm rule", task="1", difficulty=5)
    assert "Too low" in read(playing.post("task #1"))


async def test_a_card_in_an_archived_thread_is_edited_once_that_is_reopened(playing):
    thread = playing.thread()
    await playing.gm.does("campaign bind", purpose="play", channel=thread)
    await playing.ana.does("task", what="Dance", skill="Dance", dice="none")
    playing.env.backend.get_channel(thread.id).thread_metadata.archived = True
    playing.strict.expected_codes.add(50083)
    await playing.gm.does("gm rule", task="1", difficulty=5)
    assert "Too low" in read(playing.post("task #1", thread))


async def test_play_can_move_on_from_a_deleted_channel(playing):
    await playing.wait(hours=47)
    playing.env.backend.delete_channel(playing.channel.id)
    playing.strict.expected_codes.add(10003)
    playing.channel = playing.guild.create_text_channel("new")
    await playing.wait(hours=2)
    assert await playing.gm.suggestions("campaign bind", "campaign") == ["Poseidonis"]
    moving = {"purpose": "play", "channel": playing.channel, "campaign": "poseidonis"}
    assert "GM of no campaign" in await playing.ana.is_refused("campaign bind", **moving)
    await playing.gm.does("campaign bind", **moving)
    assert playing.posts("Year 1, actions ·")


async def test_a_post_that_automod_blocks_is_left_out_and_play_goes_on(playing):
    playing.env.inject_error(*SENDS, status=400, code=200000)
    playing.strict.expected_codes.add(200000)
    await playing.ana.does("vignette", text="Snow.")
    await playing.gm.does("phase next")
    assert [bool(playing.posts(text)) for text in ("Snow.", "AutoMod", "Year 1, actions")] == [False, True, True]


async def test_unbinding_a_failing_channel_ends_the_warning(playing):
    chronicle = playing.guild.create_text_channel("chronicle")
    playing.forbid(chronicle, "send_messages")
    playing.strict.expected_codes.add(50013)
    await playing.gm.does("campaign bind", purpose="chronicle", channel=chronicle)
    await playing.ana.does("vignette", text="Snow.")
    await playing.gm.does("campaign unbind", channel=chronicle)
    assert "waiting to go out" not in (await playing.ana.does("pyramid show")).text


@pytest.mark.parametrize("state", ["archived", "locked"])
async def test_results_arrive_once_when_the_thread_is_closed_at_the_deadline(playing, state):
    thread = playing.thread()
    await playing.gm.does("campaign bind", purpose="play", channel=thread)
    await playing.ana.does(
        "action declare", kind="resist-engine", target="Ice", what="Thaw", skill="Dance", dice="none"
    )
    await playing.gm.does("phase next")
    await playing.wait(hours=23)
    setattr(playing.env.backend.get_channel(thread.id).thread_metadata, state, True)
    playing.strict.expected_codes |= {50083, 160005}
    await playing.wait(hours=2)
    found = [len(playing.posts("Thaw — too low", where)) for where in (thread, playing.channel)]
    assert found == ([0, 1] if state == "locked" else [1, 0])


@pytest.mark.parametrize(("code", "told"), [(240000, "harmful links"), (123456, "error 123456")])
async def test_a_post_that_is_refused_for_good_holds_up_no_other(playing, code, told):
    playing.env.inject_error(*SENDS, status=400, code=code)
    playing.strict.expected_codes.add(code)
    await playing.ana.does("vignette", text="Snow.")
    await playing.gm.does("phase next")
    assert [bool(playing.posts(text)) for text in ("Snow.", told, "Year 1, actions")] == [False, True, True]
