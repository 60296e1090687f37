"""The chronicle: what is there by itself, kept posts, looking things up, amendments and notes."""

from typer.testing import CliRunner

from tests.harness.erasing import erase
from tests.harness.table import controls, text_of
from timaeus_bot.cli import app

KEEP = "Keep in the chronicle"


async def opened(person, listing, heading):
    (value,) = (each["value"] for each in controls(listing.messages[-1])[0]["options"] if heading in each["label"])
    return (await person.chooses(listing, "Read one in full…", value)).accepted()


async def found(person, words="", **options):
    return (await person.does("chronicle search", words=words, **options)).text


async def test_the_story_is_there_by_itself_with_links_back(playing):
    scene = "She climbs the *Tour d’Été* at dawn."
    await playing.ana.does("action declare", kind="other", what="Climb", skill="Dance", dice="none", scene=scene)
    await playing.ben.does("action declare", kind="other", what="Sulk", skill="Music")
    await playing.ben.does("withdraw", task="2")
    await playing.gm.does("gm rule", task="1", difficulty=137)
    await playing.close_year()
    year = await playing.cleo.does("chronicle year", year=1)
    for line in ("Ione enters the story", "The harbour freezes", "Ione: Climb", "Too low, at 0", "Year 1 in summary"):
        assert line in year.text
    assert "Sulk" not in year.text
    assert f"/{playing.post('Year 1 in summary').id})" in text_of(*year.messages)
    assert (await found(playing.ben, "DAWN, tour d'ete", character="ione")).startswith("1 entry")
    assert (await found(playing.ben, "dawn", character="Theron")).startswith("0 entries")
    assert (await found(playing.ben, "%")).startswith("0 entries")
    assert "nothing under 9" in await playing.ana.is_refused("chronicle year", year=9)


async def test_a_kept_post_is_edited_struck_and_withdrawn_each_by_its_right(playing):
    gm, ana, ben = playing.gm, playing.ana, playing.ben
    post = await ana.writes("The gulls have gone south.")
    (await ben.menu(KEEP, post)).accepted()
    listing = await ben.does("chronicle search", words="gulls")
    assert (await opened(ben, listing, "Ione")).labels == []
    entry = await opened(gm, await gm.does("chronicle search", words="gulls"), "Ione")
    await gm.goes_ahead(await gm.submits(await gm.presses(entry, "Edit (GM)"), text="The terns have gone south."))
    assert [(await found(ben, word))[0] for word in ("gulls", "terns")] == ["0", "1"]
    struck = await gm.presses(entry, "Take it out")
    assert "terns" not in (await ben.does("chronicle year")).text
    await gm.presses(struck, "Bring it back")
    await ana.presses(await opened(ana, await ana.does("chronicle search", words="terns"), "Ione"), "Take it out")
    assert "only they" in (await gm.presses(struck, "Bring it back")).text
    assert "withdrawn" in (await ben.menu(KEEP, post)).text
    assert "terns" not in (await gm.does("chronicle year")).text


async def test_someone_with_no_seat_withdraws_their_own_and_keeps_nothing(playing):
    post = await playing.cleo.writes("I only watch.")
    assert "no seat" in (await playing.cleo.menu(KEEP, post)).text
    await playing.ana.menu(KEEP, post)
    assert "Withdrawn" in (await playing.cleo.menu(KEEP, post)).text
    assert (await found(playing.ana, "watch"))[0] == "0"
    assert "by itself" in (await playing.ana.menu(KEEP, playing.post("The harbour freezes"))).text


async def test_what_is_undone_leaves_the_chronicle(playing):
    await playing.ana.does("vignette", text="Snow on the quays.")
    await playing.gm.presses(await playing.gm.does("undo"), "Undo")
    assert (await found(playing.ana, "quays"))[0] == "0"


async def test_notes_and_a_secret_one_of_the_same_name(playing):
    gm, ana = playing.gm, playing.ana
    await gm.does("note write", name="The well", text="It leads to Mu.", secret=True)
    assert await ana.suggestions("note show", "name") == []
    assert "no note" in await ana.is_refused("note show", name="The well")
    await ana.does("note write", name="the well", text="It is dry.")
    form = await gm.does("note write", name="The Well")
    assert form.fields["text"] == "It leads to Mu."
    await gm.submits(form, text="It leads to Lemuria.")
    assert [
        ("Lemuria" in text, "dry" in text)
        for text in [(await p.does("note show", name="the well")).text for p in (gm, ana)]
    ] == [(True, True), (False, True)]
    assert ((await found(ana, "lemuria"))[0], (await found(gm, "lemuria"))[0]) == ("0", "1")
    assert "Only the GM" in await playing.ben.is_refused("note remove", name="the well")
    await ana.confirms("note remove", name="the well")
    assert "none yet" in (await ana.does("note show")).text


async def test_the_book_by_command_and_from_an_export(playing, tmp_path):
    await playing.gm.does("note write", name="The well", text="It leads to Mu.", secret=True)
    await playing.close_year()
    book = await playing.gm.downloads("chronicle book")
    assert (b"The harbour freezes" in book, b"leads to Mu" in book) == (True, False)
    (tmp_path / "p.json").write_bytes(await playing.gm.downloads("campaign export"))
    assert CliRunner().invoke(app, ["book", str(tmp_path / "p.json")]).exit_code == 0
    assert (tmp_path / "p.html").read_bytes() == book
    assert "No such file" in CliRunner().invoke(app, ["book", str(tmp_path / "q.json")]).output


async def test_it_moves_with_the_campaign_and_is_erased_with_its_writer(playing):
    for writer, text in ((playing.ana, "Gulls fly south"), (playing.cleo, "Terns fly north")):
        await playing.ben.menu(KEEP, await writer.writes(text))
    await playing.ana.does("note write", name="Birds", text="Auks fly not")
    elsewhere = playing.guild.create_text_channel("elsewhere")
    (await playing.gm.imports(await playing.gm.export(), elsewhere)).accepted()
    assert (await found(playing.ben, "fly", where=elsewhere)).startswith("3 entries")
    for writer in (playing.ana, playing.cleo):
        await erase(playing.env.bot.service, writer.id)
    stored = str(playing.snapshot()[0]).lower()
    assert [word for word in ("gulls", "terns", "auks", "cleo", str(playing.cleo.id)) if word in stored] == []


async def test_an_erasure_takes_the_gms_edit_too_and_leaves_a_book(playing):
    await playing.ben.menu(KEEP, await playing.ana.writes("My sister keeps teh gulls."))
    entry = await opened(playing.gm, await playing.gm.does("chronicle search", words="gulls"), "Ione")
    form = await playing.gm.presses(entry, "Edit (GM)")
    await playing.gm.goes_ahead(await playing.gm.submits(form, text="My sister keeps the gulls."))
    await erase(playing.env.bot.service, playing.ana.id)
    assert "sister" not in str(playing.snapshot()[0])
    assert b"harbour freezes" in await playing.ben.downloads("chronicle book")


async def test_the_end_of_the_game_does_not_open_the_gms_notes(playing):
    await playing.gm.does("note write", name="Traitor", text="Theron is the mole", secret=True)
    await playing.ana.does("world propose", motion="end-the-game")
    await playing.gm.goes_ahead(await playing.gm.presses(playing.post("Ana proposes"), "Carry it (GM)"))
    for person in (playing.ana, playing.ben):
        await person.submits(await person.does("world eulogy"), text="It was cold.")
    assert (await playing.phase())[1] == "ended"
    assert "the mole" in str(await playing.gm.export())
    assert "the mole" not in str(await playing.ana.export())
    assert "wrote a note" not in (await playing.ana.does("log")).text


async def test_what_is_struck_is_not_caught_up_on(playing):
    assert "harbour" in (await playing.cleo.does("catchup")).text
    entry = await opened(playing.gm, await playing.gm.does("chronicle search", words="harbour"), "")
    await playing.gm.presses(entry, "Take it out")
    assert "harbour" not in (await playing.cleo.does("catchup")).text
