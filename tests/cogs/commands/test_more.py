"""More on My turn: it reaches every command, offers only what suits the seat and the moment, and drops no control."""

import re
from dataclasses import replace

import discord
import pytest
from discord import app_commands

from tests.cogs.games.drives.test_flows import typed
from tests.harness.table import controls, labels
from tests.rules.drives.company import WREN
from timaeus_cogs.plugins.catalogue import Entry, catalogue
from timaeus_cogs.wording.my_turn import Agenda
from timaeus_cogs.wording.posts import CATCH_UP
from timaeus_service.core.caller import Caller, Person, Place

SUBJECTS, RUN = "Choose a subject…", "Do one now…"
LAST = ("phase next", "cities downtime", "ready", "away", "campaign leave", "campaign pause", "campaign archive")
"""These change what else can be done."""


def options(answer, menu):
    menus = (each for each in controls(answer.messages[-1]) if each.get("placeholder") == menu)
    return [option["value"] for each in menus for option in each["options"]]


def named(answer):
    return {a or b for a, b in re.findall(r"^- (?:/(.+?)|Hold a post, then Apps and (.+?)) · ", answer.text, re.M)}


async def pages_of(person):
    more = await person.presses(await person.does("me"), "More")
    return [await person.chooses(more, SUBJECTS, subject) for subject in options(more, SUBJECTS)]


async def listed_for(person):
    return {name for page in await pages_of(person) for name in named(page)}


async def begin(table, game):
    await table.gm.does("campaign create", name="Mu", game=game)
    await table.ana.does("campaign join")
    if game == "cities":
        await table.ana.does("cities soldier", name="Odile", wish="revolution")
    else:
        await table.ana.does("drives character", **typed(WREN))
    await table.gm.does("campaign start")


async def view(person):
    place = Place(person.table.guild.id, person.table.channel.id)
    return await person.table.env.bot.service.campaigns.look(Caller(1, place, Person(person.id, "Someone")))


async def test_no_command_is_unreachable(server, monkeypatch):
    monkeypatch.setattr(Entry, "is_usable", lambda entry, campaign: entry.is_for(campaign))
    reached = set()
    for game in ("atlantis", "cities", "drives"):
        server.channel = server.guild.create_text_channel(game)
        await server.gm.does("campaign create", name=game, game=game)
        reached |= await listed_for(server.gm)
    tree = server.env.bot.tree
    commands = {each.qualified_name for each in tree.walk_commands() if isinstance(each, app_commands.Command)}
    assert reached == commands | {each.name for each in tree.get_commands(type=discord.AppCommandType.message)}


def moments(campaign):
    """Yield the campaign as it might stand, with each phase, and with all that is rare at once."""
    view = campaign.view
    if campaign.game == "drives":
        grown = (view.settings.model_copy(update={"growth": each}) for each in type(view.settings.growth))
        characters = {key: each.model_copy(update={"points": 1}) for key, each in view.characters.items()}
        rare = {"calls": {1: "a call"}, "characters": characters}
        views = [view.model_copy(update={"settings": each, **rare}) for each in grown]
    elif campaign.game == "cities":
        own = view.own and replace(view.own, may_call=True, may_request=True)
        views = [replace(view, phase=phase, own=own) for phase in type(view.phase)]
    else:
        rare = {
            "tasks": ("a task",),
            "reported": False,
            "has_outcome_to_tell": True,
            "arc": view.arc.model_copy(update={"fall": 1}),
        }
        views = [replace(view, phase=phase, **rare) for phase in type(view.phase)]
    return [replace(campaign, _viewing=lambda each=each: each) for each in views]


async def test_every_command_has_its_moment(table):
    entries, usable = (
        catalogue(table.env.bot),
        named(await table.cleo.does("help", where=table.guild.create_text_channel("x"))),
    )

    async def note():
        campaign = await view(table.gm)
        usable.update(each.name for each in entries if each.is_usable(campaign))

    await note()
    await table.start()
    await table.gm.does("scene open", title="The quay")
    for game in ("atlantis", "cities", "drives"):
        if game != "atlantis":
            table.channel = table.guild.create_text_channel(game)
            await begin(table, game)
        await note()
        for campaign in (*moments(await view(table.gm)), *moments(await view(table.ana))):
            own = (each for each in entries if each.game or each.name == "ready")
            usable.update(each.name for each in own if each.is_usable(campaign))
    await table.gm.does("campaign pause")
    await note()
    assert {each.name for each in entries} - usable == {"campaign join"}
    assert (await table.cleo.does("me")).labels == ["Join"]


async def test_more_suits_the_game_the_seat_and_the_moment(playing):
    mine = await listed_for(playing.ana)
    assert {"task", "away", "plan make", "say", "Edit or delete"} <= mine
    assert not {"gm queue", "undo", "cities move", "world eulogy", "withdraw", "campaign join"} & mine
    await playing.gm.does("campaign chore", chore="rulings", player=playing.ana)
    await playing.ben.does("task", what="Talk", skill="Politics")
    assert await listed_for(playing.ana) - mine >= {"gm queue", "gm rule", "withdraw"}


@pytest.mark.parametrize("game", ["atlantis", "cities", "drives"])
async def test_what_can_be_done_now_is_not_refused(playing, game):
    if game != "atlantis":
        playing.channel = playing.guild.create_text_channel(game)
        await begin(playing, game)
    own = {each.name for each in catalogue(playing.env.bot) if each.game or game == "drives"}
    done, refused = set(), {}
    for person in (playing.ana, playing.gm):
        offers = {name: page for page in await pages_of(person) for name in options(page, RUN)}
        for name in sorted(own & set(offers) - done - set(LAST)):
            done.add(name)
            if (answer := await person.chooses(offers[name], RUN, name)).refused:
                refused[name] = answer.text
    assert (refused, len(done) > 3) == ({}, True)


@pytest.mark.parametrize(
    ("game", "waits", "works"),
    [
        ("atlantis", {"task", "vignette", "phase next", "gm stake", "plan drop"}, "character edit"),
        ("cities", {"cities move", "cities downtime", "commander call", "commander honour"}, "cities sheet"),
        ("drives", {"drives check", "drives call", "drives end", "drives toss"}, "drives sheet"),
    ],
)
async def test_what_a_pause_stops_is_not_listed(playing, game, waits, works):
    if game != "atlantis":
        playing.channel = playing.guild.create_text_channel(game)
        await begin(playing, game)

    async def usable():
        views = [await view(each) for each in (playing.ana, playing.gm)]
        return {each.name for each in catalogue(playing.env.bot) if any(map(each.is_usable, views))}

    assert waits <= await usable()
    await playing.gm.does("campaign pause")
    assert await usable() & {*waits, works, "away"} == {works, "away"}


async def test_a_command_from_the_menu_is_done_and_keeps_its_own_guard(playing):
    (page,) = (each for each in await pages_of(playing.gm) if "campaign pause" in options(each, RUN))
    # Discord shows it to nobody else, but the bot does not rely on that.
    playing.env.backend.get_message(playing.channel.id, page.messages[-1].id).flags = 0
    refusal = await playing.ana.member.select(
        page.messages[-1], ["campaign pause"], custom_id=controls(page.messages[-1])[0]["custom_id"]
    )
    assert "Only the GM" in refusal.followups[0].content
    assert "Paused" in (await playing.gm.chooses(page, RUN, "campaign pause")).text
    assert "campaign resume" in await listed_for(playing.gm)


async def test_what_does_not_fit_on_my_turn_is_under_more(playing, monkeypatch):
    list_duties = Agenda.list_duties

    def crowd(agenda, *duties):
        list_duties(agenda, *duties)
        agenda.offer(*(agenda.button(CATCH_UP, number, label=f"Extra {number}") for number in range(60)))

    turn = await playing.ana.does("me")
    before = [*turn.labels, *(await playing.ana.presses(turn, "More")).labels]
    monkeypatch.setattr(Agenda, "list_duties", crowd)
    turn = await playing.ana.does("me")
    more = await playing.ana.presses(turn, "More")
    shown = [label for message in (*turn.messages, *more.messages) for label in labels(message)]
    assert sorted(shown) == sorted([*before, *(f"Extra {number}" for number in range(60))])
