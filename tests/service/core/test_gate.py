"""Nothing of a campaign reaches anyone who cannot view its play channel."""

import inspect

import discord
import pytest
from discord import AppCommandOptionType as Type
from discord import app_commands

from tests.harness.table import Answer
from timaeus_cogs.plugins.registry import routes
from timaeus_cogs.ui.widgets import buttons
from timaeus_cogs.ui.widgets.cards import view_of

BARRED = "open only to people who can view its play channel"
STORY = ("Poseidonis", "Ione", "Theron", "harbour", "Stop the ice", "Kleito")
UNKNOWN_CHANNEL = 10003
ARGUMENTS = {"cause": "funeral", "chosen": "1-1", "direction": "up", "outcome": "success", "phase": "setup"}
ARGUMENTS |= {"reference": "1.1", "use": "bag", "posting": "daily", "timezone": "UTC"}
"""For buttons and forms, by the name of the handler's parameter. Any other is given 1."""


@pytest.fixture
async def talk(playing):
    """A channel that everyone can view, bound to a campaign that has a story and a note."""
    channel = playing.guild.create_text_channel("talk")
    await playing.gm.does("campaign bind", purpose="talk", channel=channel)
    await playing.gm.does("note write", name="Kleito", text="She rules the harbour.")
    return channel


def shows_nothing(answer):
    return not answer.result.modal and not any(word in answer.text for word in STORY)


def requests(table, since):
    return [each.path for each in table.env.http_requests[since:] if each.method == "GET"]


def forget_the_pace(table):
    """Or the limit on commands a minute would answer before the gate."""
    table.env.bot._allowances._cache.clear()


def sample(table, talk, parameter):
    if parameter.choices:
        return parameter.choices[0].value
    samples = {Type.string: "1d", Type.integer: 1, Type.boolean: False, Type.user: table.cleo, Type.channel: talk}
    return samples.get(parameter.type, ("campaign.json", b"{}"))


async def test_every_command_and_suggestion_passes_the_gate(playing, talk):
    playing.set_view(playing.channel, playing.gm, False)
    before, answers = playing.snapshot(), {}
    for command in playing.env.bot.tree.walk_commands():
        name = command.qualified_name
        if not isinstance(command, app_commands.Command) or name.startswith(("privacy", "campaign leave")):
            continue
        forget_the_pace(playing)
        for each in command.parameters:
            if each.autocomplete and (name, each.name) not in (("notify", "timezone"), ("rules", "topic")):
                assert not await playing.gm.suggestions(name, each.display_name, where=talk), name
        options = {each.display_name: sample(playing, talk, each) for each in command.parameters if each.required}
        answers[name] = await playing.gm.tries(name, where=talk, **options)
    assert [name for name, answer in answers.items() if not shows_nothing(answer)] == []
    assert {name for name, answer in answers.items() if BARRED not in answer.text} == {
        *("campaign create", "campaign import", "campaign undelete", "rules"),  # These need no campaign here.
        *("chronicle search", "gm reveal", "odds"),  # These refuse the sample before they look for one.
    }
    assert playing.snapshot()[0]["journal"] == before[0]["journal"]


def arguments_for(handler, fields=()):
    """As many as the handler must have, after the `Request`."""
    _, *parameters = inspect.signature(handler).parameters.values()
    needed = (each for each in parameters if each.default is each.empty and each.kind is each.POSITIONAL_OR_KEYWORD)
    samples = ARGUMENTS | ({"choice": "pass"} if "cities" in handler.__module__ else {})
    rest = {"_spend_on": ["bag", "1"], "Rulebook.show": ["dice"]}.get(handler.__qualname__, [])
    return [samples.get(each.name, "1") for each in needed if each.name not in fields] + rest


async def test_every_button_and_form_passes_the_gate(playing, talk):
    playing.set_view(playing.channel, playing.gm, False)
    before, answers, member = playing.snapshot(), {}, playing.gm.member
    for action, handler in routes().buttons.items():
        if action not in ("erase-me", "leave-hidden"):
            forget_the_pace(playing)
            button = buttons.Button(action, "Press")(1, *arguments_for(handler))
            message = await playing.env.bot.get_channel(talk.id).send(view=view_of(button))
            answers[action] = Answer(await member.click(message, label="Press"))
    for key, form in routes().forms.items():
        forget_the_pace(playing)
        names = [each.name for each in form.fields]
        data = {
            "custom_id": form(*arguments_for(form.handler, names)).modal(1).custom_id,
            "components": [{"type": 18, "component": {"type": 4, "custom_id": name, "value": "1"}} for name in names],
        }
        result = await member._dispatch_interaction(discord.InteractionType.modal_submit.value, talk, data)
        answers[f"the form {key}"] = Answer(result)
    assert [name for name, answer in answers.items() if not shows_nothing(answer)] == []
    assert {name for name, answer in answers.items() if not answer.refused} == {
        "delete",  # It only asks again.
        *("rules", "rules-kind", "cities-rules", "drives-topic"),  # The rules need no campaign.
    }
    assert playing.snapshot()[0]["journal"] == before[0]["journal"]


async def test_the_gate_follows_permissions_and_asks_discord_nothing(playing, talk):
    since = len(playing.env.http_requests)
    playing.set_view(playing.channel, playing.cleo, False)
    assert BARRED in await playing.cleo.is_refused("campaign join", where=talk)
    assert BARRED in await playing.cleo.is_refused("chronicle search", words="harbour", where=talk)
    playing.set_view(playing.channel, playing.cleo, True)
    assert "harbour" in (await playing.cleo.does("chronicle search", words="harbour", where=talk)).text
    assert not requests(playing, since)


async def test_a_gm_who_cannot_view_play_cannot_reach_it_by_name(playing):
    gm, elsewhere = playing.gm, playing.guild.create_text_channel("elsewhere")
    button = await gm.does("campaign delete", campaign="Poseidonis", where=elsewhere)
    surely = await gm.presses(button, "Delete it")
    playing.set_view(playing.channel, gm, False)
    assert await gm.suggestions("campaign export", "campaign", where=elsewhere) == []
    for command in ("campaign export", "campaign delete", "campaign resume"):
        assert BARRED in await gm.is_refused(command, campaign="Poseidonis", where=elsewhere)
    assert BARRED in await gm.is_refused(
        "campaign bind", purpose="play", channel=elsewhere, campaign="Poseidonis", where=elsewhere
    )
    assert "Poseidonis" not in await gm.is_refused("campaign export", campaign="Poseidon", where=elsewhere)
    assert (await gm.presses(surely, "Yes, delete it for everyone")).refused

    playing.set_view(playing.channel, gm, True)
    (await gm.presses(surely, "Yes, delete it for everyone")).accepted()
    playing.set_view(playing.channel, gm, False)
    assert await gm.suggestions("campaign undelete", "campaign", where=elsewhere) == []
    assert "Poseidonis" not in await gm.is_refused("campaign undelete", where=elsewhere)
    assert BARRED in await gm.is_refused("campaign undelete", campaign="Poseidonis", where=elsewhere)


async def test_only_a_gm_gets_in_while_the_play_channel_is_deleted(playing, talk):
    playing.strict.expected_codes.add(UNKNOWN_CHANNEL)
    playing.env.backend.delete_channel(playing.channel.id)
    playing.channel = talk
    assert "has been deleted" in await playing.cleo.is_refused("chronicle year")
    assert "/campaign bind first" in await playing.gm.is_refused("campaign add", player=playing.cleo)
    await playing.gm.does("campaign bind", purpose="play", channel=talk)
    assert "harbour" in (await playing.cleo.does("chronicle year")).text


async def test_nobody_is_seated_who_cannot_view_play(playing):
    playing.set_view(playing.channel, playing.cleo, False)
    for command, option in (("campaign add", "player"), ("campaign gm", "player"), ("campaign handover", "to")):
        assert "Cleo cannot view the play channel" in await playing.gm.is_refused(command, **{option: playing.cleo})
    stranger = playing.env.create_user("Stranger")
    assert "cannot view the play channel" in await playing.gm.is_refused("campaign add", player=stranger)


@pytest.mark.parametrize("archived", [False, True])
async def test_play_in_a_private_thread_is_open_only_to_those_in_it(playing, talk, archived):
    thread = playing.thread(private=True)
    playing.set_view(thread, playing.ana, True)
    await playing.gm.does("campaign bind", purpose="play", channel=thread)
    if archived:
        await playing.gm.does("campaign archive")
        playing.env.backend.edit_channel(thread.id, {}, thread_metadata={"archived": True})
    for where in (playing.channel, talk):
        assert BARRED in await playing.ben.is_refused("chronicle year", where=where)
        assert await playing.ben.suggestions("say", "character", where=where) == []
        assert "harbour" in (await playing.ana.does("chronicle year", where=where)).text
        assert await playing.ana.suggestions("say", "character", where=where) == ["Ione"]
    playing.env.inject_error("GET", f"/channels/{thread.id}/thread-members/*", status=503)
    assert "Discord did not tell me" in await playing.ana.is_refused("chronicle year", where=talk)


async def test_play_in_a_forum_post_has_the_forums_readers(playing, talk):
    forum = playing.guild.create_forum_channel("games")
    await playing.gm.does("campaign bind", purpose="play", channel=playing.thread(forum))
    playing.set_view(forum, playing.ben, False)
    assert BARRED in await playing.ben.is_refused("chronicle year", where=talk)
    await playing.ana.does("chronicle year", where=talk)


async def test_while_the_bot_cannot_view_play_only_those_in_it_get_in(playing, talk):
    playing.forbid(playing.channel, "view_channel")
    assert "I lack View Channel" in await playing.ana.is_refused("chronicle year", where=talk)
    assert "harbour" in (await playing.ana.does("chronicle year")).text


async def test_someone_who_is_barred_can_take_back_their_words_and_leave(playing, talk):
    ana, gm = playing.ana, playing.gm
    await ana.does("say", text="A rash promise.", where=talk)
    hers, his = await ana.writes("A kept boast.", talk), await playing.ben.writes("A kept riddle.", talk)
    for post in (hers, his):
        (await gm.menu("Keep in the chronicle", post, talk)).accepted()
    playing.set_view(playing.channel, ana, False)

    form = await ana.menu("Edit or delete", playing.post("A rash promise.", talk), talk)
    assert BARRED in (await ana.submits(form, text="Another promise.")).text
    form = await ana.menu("Edit or delete", playing.post("A rash promise.", talk), talk)
    answers = [await ana.submits(form, text=""), await ana.menu("Keep in the chronicle", hers, talk)]
    assert BARRED in (await ana.menu("Keep in the chronicle", his, talk)).text
    answers.append(await ana.does("campaign leave", where=talk))
    assert all(shows_nothing(answer.accepted()) for answer in answers)

    story = (await playing.ben.does("chronicle year")).text
    assert "riddle" in story
    assert "boast" not in story
    assert "promise" not in story
    assert playing.post("Ana leaves the table")
    assert BARRED in await ana.is_refused("campaign leave", where=talk)


async def test_someone_who_can_view_none_of_its_channels_can_still_leave(playing):
    ana, lobby = playing.ana, playing.guild.create_text_channel("lobby")
    assert "no campaign in this channel" in await ana.is_refused("campaign leave", where=lobby)
    playing.set_view(playing.channel, ana, False)
    offer = await ana.does("campaign leave", where=lobby)
    assert shows_nothing(offer)
    assert (await ana.presses(offer, "Leave")).text == "You have left 1 campaign."
    assert playing.post("Ana leaves the table")
