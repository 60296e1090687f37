"""Nothing that is typed in a narrower place is shown in a wider one unasked."""

import discord
import pytest
from simcord.backend.models import Overwrite
from simcord.enums import OverwriteType

from timaeus_cogs.ui.access.overwrites import is_narrower

VIEW = discord.Permissions.view_channel.flag


async def test_a_command_in_a_private_thread_waits_for_one_tap(playing):
    thread, ana = playing.thread(private=True), playing.ana
    playing.set_view(thread, ana, True)
    before = playing.snapshot()
    question = await ana.tries("task", what="Buy poison", skill="none", where=thread)
    assert question.asks_first
    assert "/task what:Buy poison" in question.text
    assert playing.snapshot() == before
    (await ana.presses(question, "Go ahead")).accepted()
    assert (await ana.presses(question, "Go ahead")).refused
    assert playing.post("Buy poison")


async def test_a_form_in_the_gms_channel_waits_and_survives_a_restart(playing):
    gm, office = playing.gm, playing.guild.create_text_channel("office")
    playing.set_view(office, playing.ana, False)
    await gm.does("campaign bind", purpose="gm", channel=office)
    question = await gm.submits(await gm.does("gm stake", where=office), text="The sea wall.")
    assert question.asks_first
    await playing.restart(minutes=1)
    assert "ask for it again" in (await gm.presses(question, "Go ahead")).text
    assert not playing.posts("The sea wall.")
    question = await gm.submits(await gm.presses(question, "Correct it"))
    (await gm.presses(question, "Go ahead")).accepted()
    assert playing.post("The sea wall.")


async def test_nothing_is_asked_where_no_writing_would_go_further(playing):
    gm, thread = playing.gm, playing.thread(private=True)
    await gm.does("note write", name="Plot", text="Kleito did it.", secret=True, where=thread)
    await gm.does("deadline extend", by="2 days", where=thread)
    await gm.does("notify", quiet="off", where=thread)
    await playing.ana.does("task", what="Buy bread", skill="none", where=playing.thread())


@pytest.mark.parametrize(
    ("game", "command", "options"),
    [
        ("drives", "drives toss", {"thing": "coin", "what": "Kleito"}),
        ("cities", "cities soldier", {"name": "Kleito", "wish": "revolution"}),
    ],
)
async def test_the_other_games_ask_too(server, game, command, options):
    await server.gm.does("campaign create", name="Elsewhere", game=game)
    await server.ana.does("campaign join")
    server.set_view(thread := server.thread(private=True), server.ana, True)
    person = server.gm if game == "drives" else server.ana
    question = await person.tries(command, where=thread, **options)
    assert question.asks_first, question.text
    assert not server.posts("Kleito")
    (await person.presses(question, "Go ahead")).accepted()
    assert server.posts("Kleito")


async def test_only_its_writer_takes_a_post_from_a_narrower_channel_to_the_chronicle(playing):
    ana, corner = playing.ana, playing.guild.create_text_channel("corner")
    playing.set_view(corner, playing.ben, False)
    await playing.gm.does("campaign bind", purpose="talk", channel=corner)
    post = await ana.writes("A plot against Ben.", corner)
    assert "Only its writer" in (await playing.gm.menu("Keep in the chronicle", post, corner)).text
    assert (await ana.tries("say", text="A whisper.", where=corner)).asks_first
    question = await ana.menu("Keep in the chronicle", post, corner)
    assert "plot" not in (await playing.ben.does("chronicle year")).text
    (await ana.presses(question, "Go ahead")).accepted()
    assert "plot" in (await playing.ben.does("chronicle year")).text


async def test_undeleting_asks_before_it_moves_play_to_a_wider_channel(table):
    gm, square = table.gm, table.guild.create_text_channel("square")
    table.set_view(table.channel, table.cleo, False)
    await gm.presses(await gm.presses(await gm.does("campaign delete"), "Delete it"), "Yes, delete it for everyone")
    await gm.does("campaign create", name="Another", game="drives")
    question = await gm.tries("campaign undelete", where=square)
    assert question.asks_first
    assert not table.messages(square)
    assert "is back" in (await gm.presses(question, "Go ahead")).text


async def test_two_channels_are_compared_by_their_overwrites(server):
    ids = {"all": server.guild.id, "ana": server.ana.id, "ben": server.ben.id, "bot": server.env.backend.bot_user.id}
    ids |= {name: server.guild.create_role(name).id for name in ("players", "muted")}

    async def channel(rules):
        handle = server.guild.create_text_channel("channel")
        for rule in ("+bot", *rules.split()):
            kind = OverwriteType.MEMBER if rule[1:] in ("ana", "ben", "bot") else OverwriteType.ROLE
            effect = {"allow" if rule[0] == "+" else "deny": VIEW}
            server.env.backend.set_overwrite(handle.id, Overwrite(ids[rule[1:]], kind, **effect))
        await server.env.settle()
        return server.env.bot.get_channel(handle.id)

    for here, there, expected in (
        ("", "-all +players", False),
        ("-all +players", "", True),
        ("-all +players", "-all +players", False),
        ("-all +players +ana", "-all +players", False),
        ("-all +ana", "-all +ana +ben", True),
        ("-all +ana -ben", "-all +ana -ben", False),
        ("-all +players -ben", "-all +players", True),
        ("-muted", "-all +players", True),
        ("-muted", "-muted", False),
        ("-muted", "-muted +players", True),
    ):
        assert is_narrower(await channel(here), await channel(there)) is expected, (here, there)


async def test_the_cities_form_says_that_its_notes_are_public(server):
    await server.gm.does("campaign create", name="Elsewhere", game="cities")
    await server.ana.does("campaign join")
    enlisted = await server.ana.does("cities soldier", name="Kleito", wish="revolution")
    form = await server.ana.presses(enlisted, "Stats and notes")
    assert all("The whole table" in box["description"] for box in form.result.modal["components"])
