"""A year's summary quotes its best-loved post, and only while the chronicle has it."""

from tests.harness.table import read, text_of


async def test_the_quotation_keeps_its_formatting_and_follows_its_post(writing):
    post = await writing.ana.writes("*The gulls walk on the sea." + " They do not look back." * 40 + "*")
    await writing.ben.reacts(post, "🎲")
    await writing.close_year()
    summary = text_of(writing.post("Year 1 in summary"))
    (quotation,) = (line for line in summary.splitlines() if line.startswith(">"))
    assert quotation.startswith("> *The gulls walk on the sea.")
    assert quotation.count("*") == 2
    assert len(quotation) < 300
    assert "Keep in the chronicle" not in summary
    await writing.ana.member.delete(post)
    assert "gulls" not in read(writing.post("Year 1 in summary"))


async def test_without_the_intent_it_offers_to_keep_the_loved_posts_in_their_own_year(playing):
    await playing.wait(minutes=1)
    best, second = await playing.ana.writes("The gulls walk."), await playing.ben.writes("The wall holds.")
    await playing.gm.reacts(best, "🎲", "2️⃣")
    await playing.gm.reacts(second, "🎲")
    await playing.wait(minutes=1)
    await playing.close_year()
    assert f"lacks [Ana's post]({best.jump_url}) and [Ben's post]" in read(playing.post("Year 1 in summary"))
    (await playing.ben.menu("Keep in the chronicle", best)).accepted()
    summary = read(playing.post("Year 1 in summary"))
    assert "> The gulls walk.\nThe book lacks [Ben's post]" in summary
    assert "The gulls walk." in (await playing.ana.does("chronicle year", year=1)).text
