"""Two campaigns that differ only in their secrets look the same to an outsider, whatever the outsider tries."""

import logging
import random
import re
from functools import partial

from tests.cogs.commands.story.test_open_threads import note
from tests.harness.explorer import Explorer
from tests.harness.simulator.permissions import grant_optional
from tests.harness.table import controls
from timaeus_rules.atlantis.state import State
from timaeus_service.history import briefings, log

WORDS = {
    "dice": ["2d10", "1d10", "none"],
    "pools": ["Stop the ice"],
    "pool": ["Stop the ice"],
    "shape": ["2d10 1d8"],
    "task": ["1", "2", "3", "4", "5"],
    "roll": ["1", "2", "4", "5"],
    "against": ["3", "4", "5"],
    "emoji": ["🔥"],
    "difficulty": ["10"],
    "when": ["3 days"],
    "goals": ["Dance 25"],
    "plan": ["A forged map"],
}
OTHER_GAMES = ("drives", "cities", "commander")
HANDLE = re.compile(r"(?<=\b1\.)[0-9a-f]{16}")
"""A chronicle entry's handle, which for a plain roll is a digest of one of Discord's ids."""


async def with_secrets(table, difficulty, *, more):
    """No roll here can reach these difficulties, so no verdict tells them apart."""
    gm = table.gm
    await table.set_up()
    await gm.does("campaign start")
    if more:
        await note(gm, "Ione owes Solon.", "Note a secret thread")
    await gm.does("character create", name="Solon", age=30, affinities="Music 5, Dance 5, Omens 5", skills="Law 5")
    prepared = {"offers": "Swim the bar: 131\nBail: 4", "won": "Ice: -1", "lost": "Ione: life dead"} if more else {}
    (await gm.submits(await gm.tries("gm stake"), text="The bar", **prepared)).accepted()
    if more:
        await gm.presses(await gm.does("gm briefing"), "Three others")
    await gm.does("gm challenge", what="Swim", difficulty=difficulty)
    await gm.does("report", text="Snow.")
    await table.ana.does("task", what="Dance", skill="Dance", dice="2d10", pools="❄️")
    await table.ana.does("task", what="Sing", skill="Dance")
    await table.ben.does("action declare", kind="other", what="Talk", skill="Politics", dice="2d10", pools="🛡️")
    for number in "123":
        await gm.does("gm rule", task=number, difficulty=difficulty)
    if more:
        await gm.does("gm rule", task="2", difficulty=difficulty + 1)
        await gm.does("plan grant", character="Solon", name="A forged map", value=-5, secret=True)
        await gm.does("gm stake", text="The harbour", year=9)
        await gm.does("note write", name="Ione", text="She is watched.", secret=True)
        await gm.does("gm challenge", what="Climb", difficulty=4, year=8)
        await table.ben.confirms("orders defence", skill="Music", cap=2, pools="year")


async def with_plots(table, *, more):
    """Each campaign has one sealed hand-in and one private roll, so that their task numbers have the same gaps."""
    gm, ben, cleo = table.gm, table.ben, table.cleo
    await grant_optional(table)
    await cleo.does("campaign join")
    await cleo.does("character create", name="Kassia", age=30, affinities="Music 5, Dance 5, Omens 5", skills="Law 5")
    plotter, title = (cleo, "The cellar") if more else (ben, "The roof")
    await plotter.does("scene open", title=title, private=True)
    await plotter.does("task", where=table.thread_named(title), what=f"Search {title}", skill="Music")
    if more:
        await cleo.does("action declare", kind="preparations", what="Brew", skill="Law", dice="none", sealed=True)
        await gm.does("gm decide", task="5", outcome="success")
        await cleo.does("dice set", task="4", dice="none")
        await gm.does("gm rule", task="4", difficulty=3)
    else:
        await ben.does("task", what="Spy on Ione", skill="Music", sealed=True)
        await gm.does("gm rule", task="5", difficulty=3)


async def secretive(table, more):
    await with_secrets(table, 147 if more else 131, more=more)
    await with_plots(table, more=more)


async def transcript(twin, caplog, *, more):
    async with twin(secretive, more, partial(random.Random(0).randint, 1)) as table:
        caplog.clear()
        explorer = Explorer(table.ana, 0, WORDS, skipping=OTHER_GAMES, blur=partial(HANDLE.sub, ""))
        notes = await explorer.try_everything()
        explorer.note("the log", [each.getMessage() for each in caplog.records if each.name.startswith("timaeus")])
        return notes


async def test_a_player_cannot_tell(twin, caplog):
    caplog.set_level(logging.DEBUG, "timaeus_service")
    one, other = [await transcript(twin, caplog, more=more) for more in (False, True)]
    assert len(one) > 300
    for this, that in zip(one, other, strict=True):
        assert this == that


async def ladders_of_a_deputy(table):
    """Ana rules on tasks that are like all the secret ones, by a character who may have a secret plan."""
    gm, ben = table.gm, table.ben
    await gm.does("campaign chore", player=table.ana, chore="rulings")
    await ben.does("task", what="Dance, sing and spy", skill="Music")
    await ben.does("task", what="Search the roof and the cellar, and brew", skill="Music", dice="2d10", pools="🛡️")
    explorer = Explorer(table.ana, 0, WORDS, skipping=("ruling-form",))
    await explorer.try_only("gm queue")
    await gm.does("campaign chore", player=table.ana, chore="stakes")
    explorer.note("the stake's form", (await table.ana.tries("gm stake")).result.modal)
    return await explorer.try_only("gm briefing")


async def test_a_player_who_rules_cannot_tell(twin):
    seen = []
    for more in (False, True):
        async with twin(secretive, more) as table:
            if more:
                await table.gm.does("plan grant", character="Theron", name="Bad wine", value=-5, secret=True)
            seen.append(await ladders_of_a_deputy(table))
    assert seen[0] == seen[1]
    assert all(f"Your ruling on #{number}" in str(seen[0]) for number in (6, 7))


async def test_the_explorer_would_notice_a_leak_on_the_ladder(playing, monkeypatch):
    await playing.ben.does("task", what="Spy on Ione", skill="Music", sealed=True, dice="none")
    await playing.gm.does("gm rule", task="1", difficulty=131)
    monkeypatch.setattr(log, "readable", lambda campaign, rows: list(rows))
    notes = str(await ladders_of_a_deputy(playing))
    assert ("**131**" in notes, "Spy on Ione" in notes) == (True, True)


async def test_the_explorer_would_notice_a_leaked_briefing(playing, monkeypatch):
    await playing.gm.does("gm briefing")
    await playing.gm.does("campaign pause")
    assert "What could happen" not in str(await Explorer(playing.ana, 0, WORDS).try_only("gm briefing"))
    monkeypatch.setattr(briefings, "require_gm", lambda *_: None)
    assert "What could happen" in str(await Explorer(playing.ana, 0, WORDS, skipping=("my",)).try_only("gm briefing"))


async def test_the_explorer_would_notice(playing):
    await playing.ana.does("task", what="Sing", skill="Dance")
    await playing.gm.does("gm rule", task="1", difficulty=131)
    everything_but_the_queue = tuple("abcdefhijklmnopqrstuvwxyz") + tuple(f"gm {each}" for each in "acdlnoprs")
    notes = await Explorer(playing.gm, 0, WORDS, skipping=everything_but_the_queue).try_everything()
    assert re.search(r"\b131\b", str(notes))


async def test_the_explorer_would_notice_a_leaked_task(playing, monkeypatch):
    await playing.ben.does("task", what="Spy on Ione", skill="Music", sealed=True)
    monkeypatch.setattr(State, "known_by", lambda state, viewer: state)
    notes = await Explorer(playing.ana, 0, WORDS, skipping=tuple("abcdefghijklmnopqrstuvxyz")).try_everything()
    assert "Spy on Ione" in str(notes)


async def test_another_campaigns_gm_changes_nothing_here(twin):
    async with twin(secretive, True) as table:
        stranger, other = table.person("Dion", organiser=True), table.guild.create_text_channel("other")
        await stranger.does("campaign create", where=other, name="Mu", game="atlantis")
        await table.gm.does("campaign set", setting="joining", value="off")
        before = table.snapshot()
        notes = await Explorer(stranger, 0, WORDS, skipping=("privacy erase", *OTHER_GAMES)).try_everything()
        assert table.snapshot() == before
    assert not re.search(r"\b(131|147|148)\b", str(notes))


async def test_a_player_cannot_use_the_gms_buttons(playing):
    answers = [await playing.gm.does("year advance"), await playing.gm.does("year quiet", years=2)]
    answers.append(await playing.gm.does("me"))
    await playing.ben.does("task", what="Talk", skill="Politics")
    answers += [await playing.gm.does(command) for command in ("me", "undo", "gm queue")]
    before, tried = playing.snapshot(), 0
    for message in (answer.messages[-1] for answer in answers):
        # Discord shows it to nobody else, but the bot does not rely on that.
        playing.env.backend.get_message(playing.channel.id, message.id).flags = 0
        for button in (
            each
            for each in controls(message)
            if each.get("label")
            not in (None, "More", "Scenes and posts", "The story so far", "Limits and pause", "Vignette")
        ):
            assert "Only the GM" in (await playing.ana.presses(message, button["label"])).text, button["label"]
            tried += 1
    assert (tried > 5, playing.snapshot()[0]) == (True, before[0])
