"""A post that starts with a character's name is posted again as that character."""

import io
from contextlib import contextmanager

import pytest
from PIL import Image
from simcord.backend.models import MessageSticker

from tests.cogs.games.drives.test_flows import typed
from tests.harness.simulator.permissions import grant_optional
from tests.rules.drives.company import WREN

ORIGINAL = "Ione: The ice sings."
COPY = ("Ione", "The ice sings.")


@pytest.fixture
async def table_on(writing):
    """Ana has turned reposting on."""
    await writing.ana.does("say", auto=True)
    writing.start_id = writing.env.backend.snowflake()
    return writing


def said(table, where=None):
    """Who is shown as saying what, since the test began."""
    messages = [each for each in (where or table.channel).history() if each.id > table.start_id]
    return [(each.author.name, each.content) for each in messages if not (each.flags.ephemeral or each.is_system())]


def copy_in(channel):
    return [each for each in channel.history() if each.webhook_id and not each.interaction_metadata][-1]


async def types(table, text, **more):
    """Ana sends a message that simcord's people cannot."""
    message = table.env.backend.create_message(table.channel.id, table.ana.id, text, **more)
    await table.env.settle()
    return message


@contextmanager
def as_the_copy_goes_up(table, change):
    """`change` gets the backend and the id of Ana's latest message."""
    backend = table.env.backend

    def hear(event, payload):
        if event == "MESSAGE_CREATE" and payload.get("application_id") and payload["author"]["username"] == "Ione":
            messages = backend.messages[table.channel.id].values()
            change(backend, max(each.id for each in messages if each.author_id == table.ana.id))

    backend.subscribers.append(hear)
    yield
    backend.subscribers.remove(hear)


async def test_a_post_becomes_its_characters_and_is_kept_once_in_its_place(table_on):
    table, ana, ben = table_on, table_on.ana, table_on.ben
    question = await ben.writes("Theron: What is that?")
    await ana.member.send(table.channel, f"**ione:** Hush, <@{ben.id}>. ((zebra))", reply_to=question)
    copy = copy_in(table.channel)
    for text in ("Note: back at six.", "Theron: Not mine.", "Ione: ((brb))"):
        await ana.writes(text)
    assert said(table)[:2] == [
        ("Ben", "Theron: What is that?"),
        ("Ione", f"-# [In reply](<{question.jump_url}>)\nHush, <@{ben.id}>. ((zebra))"),
    ]
    assert [name for name, _ in said(table)[2:]] == ["Ana"] * 3
    assert table.pinged(copy) == set()
    assert b"zebra" not in table.on_disk()
    before = await table.counters(ana)
    await table.restart(minutes=5)
    assert (await table.story())[:3] == ["Theron: What is that?", "Hush, @Ben.", "Note: back at six."]
    assert copy.jump_url in (await ben.does("chronicle search", words="hush")).text
    assert (await ben.downloads("chronicle book", form="markdown")).count(b"Hush, ") == 1
    await ben.reacts(copy, "🎲")
    assert await table.counters(ana) == before + 1
    (await table.gm.imports(await table.gm.export(), table.guild.create_text_channel("again"))).accepted()


async def test_attachments_keep_their_spoilers_and_alt_text_through_an_edit_and_are_not_stored(table_on):
    table, ana, backend = table_on, table_on.ana, table_on.env.backend
    file = backend.cdn.store_attachment(backend.snowflake(), table.channel.id, "SPOILER_a.png", b"walrus", "A map")
    await types(table, "Ione:", attachments=[file])
    assert said(table) == [("Ione", "")]
    assert "Only whoever wrote that" in (await table.ben.menu("Edit or delete", copy_in(table.channel))).text
    (await ana.submits(await ana.menu("Edit or delete", copy_in(table.channel)), text="Look.")).accepted()
    (sent,) = copy_in(table.channel).attachments
    assert (sent.is_spoiler(), sent.description, backend.cdn.get(sent.url)) == (True, "A map", b"walrus")
    assert (said(table), await table.story()) == ([("Ione", "Look.")], ["Look."])
    assert b"walrus" not in table.on_disk()
    await types(table, "Ione:", attachments=[file])
    for _ in range(2):
        await ana.goes_ahead(await ana.submits(await ana.menu("Edit or delete", copy_in(table.channel)), text=""))
    assert (said(table), await table.story()) == ([], [])


async def test_what_cannot_be_copied_whole_is_left_alone_and_kept_as_typed(table_on):
    table, backend = table_on, table_on.env.backend
    huge = backend.cdn.store_attachment(backend.snowflake(), table.channel.id, "a.mp4", b"", None) | {"size": 2**25}
    await types(table, "Ione: A film.", attachments=[huge])
    await types(table, "Ione: A sticker.", stickers=[MessageSticker(id=1, name="wave", format_type=1, guild_id=None)])
    table.env.inject_error("POST", "/webhooks/*", status=400, code=200000)
    table.strict.expected_codes.add(200000)
    await table.ana.writes("Ione: Blocked.")
    await table.ana.writes(ORIGINAL)
    left = ["Ione: A film.", "Ione: A sticker.", "Ione: Blocked."]
    assert said(table) == [*(("Ana", each) for each in left), COPY]
    assert await table.story() == [*left, COPY[1]]


async def test_an_original_that_changes_as_its_copy_goes_up_has_the_last_word(table_on):
    table, channel_id = table_on, table_on.channel.id
    table.strict.expected_codes.add(10008)
    changes = {
        "Ione: Tpyo.": lambda backend, each: backend.edit_message(channel_id, each, {"content": "Ione: Typo."}),
        "Ione: Loved.": lambda backend, each: backend.add_reaction(channel_id, each, "🎲", table.ben.id),
        "Ione: Aside.": lambda backend, each: backend.create_thread(channel_id, "Why", table.ben.id, message_id=each),
        "Ione: Regretted.": lambda backend, each: backend.delete_message(channel_id, each),
    }
    before = await table.counters(table.ana)
    for text, change in changes.items():
        with as_the_copy_goes_up(table, change):
            await types(table, text)
    left = ["Ione: Typo.", "Ione: Loved.", "Ione: Aside."]
    assert (said(table), await table.story()) == ([("Ana", each) for each in left], left)
    assert await table.counters(table.ana) == before + 1
    assert not [word for word in (b"tpyo", b"regretted") if word in table.on_disk().lower()]


async def test_a_failure_loses_nothing_and_a_late_copy_is_not_made(table_on):
    table = table_on
    table.strict.expected_codes.add(10008)
    table.strict.lose_answers = 1
    await table.ana.member.delete(await table.ana.writes(ORIGINAL))  # She sees it twice, and tidies up.
    await table.wait(seconds=15)
    table.env.inject_error("GET", "/channels/*/messages/*", status=503)
    await table.ana.writes("Ione: Late.")
    await table.restart(minutes=5)
    assert (said(table), await table.story()) == ([COPY, ("Ana", "Ione: Late.")], [COPY[1], "Ione: Late."])


@pytest.mark.parametrize("is_quicker", [True, False])
async def test_a_post_that_a_proxy_bot_takes_too_is_shown_and_kept_once(table_on, is_quicker):
    table, backend, channel_id = table_on, table_on.env.backend, table_on.channel.id
    hook = backend.webhooks[table.guild.create_webhook(table.channel, "Proxy").id]
    hook.creator_id = table.gm.id  # simcord would make it the bot's own.
    table.strict.expected_codes.add(10008)

    def proxy():
        return backend.create_message(channel_id, hook.webhook_user_id, COPY[1], webhook_id=hook.id, author_name="Io")

    if is_quicker:
        with as_the_copy_goes_up(table, lambda _, each: (proxy(), backend.delete_message(channel_id, each))):
            await types(table, ORIGINAL)
    else:
        await types(table, ORIGINAL)
        rival = proxy()
        await table.env.settle()
        assert await table.story() == [COPY[1]]
        backend.delete_message(channel_id, rival.id)  # PluralKit does so when it finds the original gone.
    await table.restart(seconds=1)
    assert (said(table), await table.story()) == ([("Io" if is_quicker else "Ione", COPY[1])], [COPY[1]])


async def test_without_manage_messages_no_copy_is_made_and_the_writer_is_told_once(table_on):
    table = table_on
    table.forbid(table.channel, "manage_messages")
    for _ in range(2):
        await table.ana.writes(ORIGINAL)
    assert [name for name, _ in said(table)] == ["Ana", table.env.bot.user.name, "Ana"]
    assert table.pinged(table.post("I lack Manage Messages")) == {table.ana.id}
    assert await table.story() == [ORIGINAL] * 2
    assert "until I have Manage Messages" in (await table.ben.does("say", auto=True)).text


async def test_it_works_where_posts_are_not_kept_and_says_what_it_keeps(table_on):
    table, ana = table_on, table_on.ana
    assert "is still kept" in (await ana.finds("Leave my posts out")).text
    await ana.does("say", auto=False)
    await table.gm.does("campaign set", setting="story", value="chosen")
    await ana.writes("Ione: Off.")
    question = await ana.tries("say", auto=True)
    assert "would be kept in the chronicle" in question.text
    await ana.goes_ahead(question)
    thread, requests = table.thread(), len(table.env.backend.http_requests)
    await ana.writes("Note: no match.", thread)
    assert len(table.env.backend.http_requests) == requests
    await ana.writes(ORIGINAL, thread)
    assert (said(table, thread), await table.story()) == ([("Ana", "Note: no match."), COPY], [COPY[1]])
    (await ana.presses(await ana.does("privacy erase"), "Erase my data")).accepted()
    assert await table.story() == []
    assert b"ice sings" not in table.on_disk()


async def test_a_form_can_take_a_reposted_post(table_on):
    table, ana = table_on, table_on.ana
    await ana.writes(ORIGINAL)
    copy = copy_in(table.channel)
    (await ana.submits(await ana.does("vignette"), text="^")).accepted()
    assert table.posts(copy.jump_url) == table.posts("A vignette for year 1") != []
    assert (await ana.downloads("chronicle book", form="markdown")).count(b"The ice sings") == 1


async def test_a_private_scene_keeps_its_copies_to_itself(table_on):
    table = table_on
    await table.gm.does("scene open", title="The vault", cast="Ana", private=True)
    vault = table.thread_named("The vault")
    await table.ana.writes(ORIGINAL, vault)
    assert (said(table, vault)[-1], said(table)) == (COPY, [])
    assert (await table.story(table.ana), await table.story(table.ben)) == ([COPY[1]], [])


async def test_the_gm_speaks_as_anyone_but_not_as_two_at_once(table_on):
    table, gm = table_on, table_on.gm
    await gm.does("statist add", name="Queen Merope", nature="person", potency=5, age=50)
    await gm.does("say", auto=True)
    table.start_id = table.env.backend.snowflake()
    for text in ("queen merope: Kneel.", "Theron: Never.", "Ione: Yes.\nTheron: No.", "Stranger: Hello."):
        await gm.writes(text)
    assert [name for name, _ in said(table)] == ["Queen Merope", "Theron", "Greta", "Greta"]


@pytest.mark.parametrize(
    ("game", "command", "sheet"),
    [("cities", "cities soldier", {"wish": "revolution"}), ("drives", "drives character", typed(WREN))],
)
@pytest.mark.usefixtures("hearing")
async def test_the_other_games_repost_too_and_a_gm_can_use_any_name_with_a_portrait(server, game, command, sheet):
    await grant_optional(server)
    await server.gm.does("campaign create", name="Ys", game=game)
    await server.ana.does("campaign join")
    await server.ana.does(command, **sheet | {"name": "Odile Marchand"})
    Image.new("RGB", (8, 8)).save(file := io.BytesIO(), "PNG")
    await server.gm.does("portrait", image=("face.png", file.getvalue()), character="Innkeeper")
    for person in (server.gm, server.ana):
        await person.does("say", auto=True)
    server.start_id = server.env.backend.snowflake()
    await server.ana.writes("odile: Wine.")
    await server.gm.writes("innkeeper: None left.")
    assert said(server) == [("Odile Marchand", "Wine."), ("Innkeeper", "None left.")]
    assert server.env.backend.get_message(server.channel.id, copy_in(server.channel).id).author_avatar


async def test_turning_it_on_needs_the_intent(playing):
    assert "Message Content intent" in await playing.ana.is_refused("say", auto=True)
    await playing.ana.does("say", auto=False)
