"""Times and zones as they are typed into commands. The clock starts on Thursday 1 January 2026, at midnight UTC."""


async def test_each_answer_shows_what_was_understood(playing):
    gm, ana = playing.gm, playing.ana
    answer = await gm.does("deadline set", when="jan 9 8pm (EST)")
    assert "Friday 9 January, 20:00 in America/New" in answer.text
    assert "Saturday 10 January, 01:00 in UTC" in answer.text
    assert "12 January, 01:00" in (await gm.does("deadline extend", by="2 more days")).text
    assert "13 January, 01:00" in (await gm.does("deadline set", when="one more day")).text
    assert "11:30am or 11:30pm" in await gm.is_refused("deadline set", when="at 11:30")

    assert (await gm.suggestions("campaign set", "value", "GMT-5", setting="timezone"))[0] == "UTC-5"
    assert "UTC-5, where it is now 19:00" in (await gm.does("campaign set", setting="timezone", value="GMT-5")).text
    assert "20:00 in UTC-5" in (await gm.does("campaign set", setting="usual-hour", value="8pm")).text
    await gm.does("deadline set", when="july 9 8pm")
    assert (await playing.overview())["deadline"] == "2026-07-10T01:00:00Z"

    assert (await ana.suggestions("notify", "timezone", "BST"))[0] == "Europe/London"
    assert "UTC+5:30, where it is now 05:30" in (await ana.does("notify", timezone="utc+5:30")).text
    assert "22:00 to 07:00 in Asia/Tokyo" in (await ana.does("notify", quiet="10pm-7am JST")).text
    assert "Give just one" in await ana.is_refused("notify", quiet="10pm-7am JST", timezone="Paris")
