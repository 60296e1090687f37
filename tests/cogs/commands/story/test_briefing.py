"""The GM's briefing, in all three games."""

import re

import pytest

from tests.cogs.games.cities.test_flows import squad  # noqa: F401
from tests.cogs.games.drives.test_flows import party  # noqa: F401
from tests.harness.table import open_table, read
from timaeus_bot import SettingsError, load_settings


def prompts_of(briefing):
    return re.findall(r"^\d\. (.+)$", briefing.text, re.MULTILINE)


async def briefing_of(person):
    return (await person.presses(await person.does("me"), "Briefing")).accepted()


async def test_one_tap_fills_the_report_and_a_roll_for_one_character(table):
    gm = table.gm
    assert "being played" in await gm.is_refused("gm briefing")
    await gm.does("campaign start")
    posted, briefing = len(table.messages()), await briefing_of(gm)
    assert "the kings bent the world's weather" in briefing.text
    assert len(prompts_of(briefing)) == 3
    assert len(table.messages()) == posted
    assert prompts_of(await gm.does("gm briefing")) == prompts_of(briefing)
    assert "Only the GM" in await table.ana.is_refused("gm briefing")

    form = await gm.presses(briefing, "Report 2")
    assert form.fields["text"].endswith(prompts_of(briefing)[1])
    (await gm.submits(form)).accepted()
    assert table.post(prompts_of(briefing)[1])
    called, other = (table.ana, table.ben) if form.fields["offers"].endswith("for Ione)") else (table.ben, table.ana)
    assert "a roll: " in (await called.does("me")).text
    assert "a roll: " not in (await other.does("me")).text
    again = await gm.does("gm briefing")
    assert again.text.count("Used") == 1
    assert "Tell 1" in again.labels
    assert "Tell 2" not in again.labels
    assert "prompt" not in (await table.ana.does("log")).text + str(await table.ana.export())

    others = await gm.presses(again, "Three others")
    assert len({*prompts_of(others), *prompts_of(briefing)}) == 6
    assert "no longer on offer" in (await gm.presses(again, "Tell 1")).text
    await table.restart()
    await table.close_year()
    assert {*prompts_of(await gm.does("gm briefing"))}.isdisjoint({*prompts_of(others), *prompts_of(briefing)})


async def test_a_stake_comes_with_its_roll_and_its_effects(table):
    gm = table.gm
    await gm.does("campaign start")
    form = await gm.presses(await gm.does("gm briefing"), "Stake 1")
    assert all(form.fields[name] for name in ("report", "text", "offers", "won"))
    refused = await gm.submits(form, lost="Nowhere: +1")
    assert refused.refused
    assert await table.phase() == (1, "vignette")
    form = await gm.presses(refused, "Correct it")
    (await gm.submits(form, won="Ice: -1", lost="Ice: +7")).accepted()
    assert "a roll: " not in (await table.ana.does("me")).text
    await gm.ends_phase()
    if await table.phase() == (1, "actions"):
        await gm.ends_phase()
    assert "a roll: " in (await table.ana.does("me")).text
    assert "Ice: +7" not in read(*table.messages()) + str(await table.ana.export())
    outcome = await gm.presses(await gm.does("me"), "It was lost")
    assert outcome.fields["effects"] == "Ice: +7"
    (await gm.submits(outcome, text="It went badly.")).accepted()
    assert "Ice 17" in (await gm.does("campaign status")).text


async def test_a_leap_is_told_as_a_story(playing):
    await playing.gm.does("engine set", value="Ice", to=45)
    await playing.close_year()
    briefing = await playing.gm.does("gm briefing")
    assert re.search(r"\w\. .*\. Assault leapt from 0 to \d\d", briefing.text)
    assert "Assault has leapt to" in briefing.text


async def test_the_fall_is_foretold_to_all_and_has_a_last_night(playing):
    gm, ana = playing.gm, playing.ana
    await gm.does("statist add", name="Kemet", nature="colony", potency=7)
    await gm.does("gm set", subject="Atlantis", fact="potency", to="3")
    assert "may fall" not in (await ana.does("me")).text
    await playing.close_year()
    briefing = await gm.does("gm briefing")
    assert "Atlantis may fall when this year closes" in briefing.text
    assert "all but worn away Kemet" in briefing.text
    assert "last night of Atlantis" in (await gm.presses(briefing, "Stake 1")).fields["text"]
    moved = await ana.presses(await ana.does("me"), "Move to Kemet")
    assert ("reached Kemet" in moved.text, "may fall" in moved.text) == (True, False)
    await playing.close_year()
    wilds = await playing.ben.does("me")
    assert "Theron lives in the wilds" in wilds.text
    assert "wilds" not in (await playing.ben.presses(wilds, "Move to Kemet")).accepted().text


async def test_after_the_fall_it_leads_to_a_colony_the_dawn_and_the_ending(playing):
    gm = playing.gm
    await gm.confirms("gm set", subject="world", fact="fall", to="abandoned")
    briefing = await gm.does("gm briefing")
    assert "After the Fall" in briefing.text
    (await gm.submits(await gm.presses(briefing, "Add a colony"))).accepted()
    briefing = await gm.does("gm briefing")
    assert "shelter there for Ione and Theron" in briefing.text
    assert "Add a colony" not in briefing.labels
    (await gm.presses(await gm.presses(briefing, "Begin the Dawn…"), "Build Egypt")).accepted()
    assert "is asked" in (await gm.presses(await gm.does("gm briefing"), "Propose the ending")).text


async def test_drives_draws_on_the_characters_drives(party):  # noqa: F811
    gm, briefing = party.gm, await briefing_of(party.gm)
    assert briefing.text.count("has not come up yet") == 3
    told = await gm.submits(await gm.presses(briefing, "Tell 1"))
    assert len(party.pinged(party.post(prompts_of(briefing)[0]))) == 1
    check = await gm.presses(await gm.presses(told, "Briefing"), "Check 1")
    assert len(check.fields["characters"]) == 1
    (await gm.submits(check)).accepted()
    (await gm.submits(await gm.presses(briefing, "Chapter 2"))).accepted()
    hooks = (await gm.presses(await briefing_of(gm), "Hooks")).text
    assert re.findall(r"chapter (\d)", hooks) == ["1", "2"]


async def test_cities_offers_a_mission_and_paired_scenes(squad):  # noqa: F811
    gm, briefing = squad.gm, await briefing_of(squad.gm)
    tell, scenes = (next(each for each in briefing.labels if each.startswith(word)) for word in ("Tell", "Offer"))
    (await gm.submits(await gm.presses(briefing, tell))).accepted()
    form = await gm.presses(briefing, scenes)
    (await gm.submits(form)).accepted()
    assert squad.post(prompts_of(briefing)[int(tell[-1]) - 1])
    assert form.fields["hope"] != form.fields["despair"]
    assert form.fields["despair"] in read(squad.post(form.fields["hope"]))


CONFIG = '[prompts]\nfolder = "mine"\n'


def add_prompts(folder, text, name="atlantis/more.toml"):
    (folder / "mine" / name).parent.mkdir(parents=True)
    (folder / "mine" / name).write_text(text)
    (folder / "config.toml").write_text(CONFIG)


async def test_a_host_adds_prompts(tmp_path, migrated_url):
    mine = (f'[prompts.tea-{number}]\ntext = "*Tea* {number} for {{who}}."' for number in range(300))
    add_prompts(tmp_path, '[defaults]\nabout = "ice"\nwhen = "low, king, not fallen"\n' + "\n".join(mine))
    async with open_table(tmp_path, config=CONFIG) as table:
        await table.set_up()
        await table.gm.does("campaign start")
        briefing = await table.gm.does("gm briefing")
        while not (tea := re.search(r"^(\d)\. \*Tea\* \d+ for (Ione|Theron)", briefing.text, re.MULTILINE)):
            briefing = (await table.gm.presses(briefing, "Three others")).accepted()
        assert f"Stake {tea[1]}" not in briefing.labels
        (await table.gm.submits(await table.gm.presses(briefing, f"Report {tea[1]}"))).accepted()


@pytest.mark.parametrize(
    ("text", "name", "cause"),
    [
        ('[prompts.tea]\nabout = "tea"\ntext = "Tea."', "atlantis/more.toml", r"more\.toml: The prompt tea.*no topic"),
        ("[prompts.tea]\ntext = Tea", "Drives/more.toml", r"more\.toml, line 2, is not valid TOML"),
        ("", "more.toml", "must be in a folder named after its game: atlantis, drives or cities"),
    ],
)
def test_a_mistake_in_the_hosts_prompts_stops_the_start(tmp_path, text, name, cause):
    add_prompts(tmp_path, text, name)
    with pytest.raises(SettingsError, match=cause):
        load_settings(tmp_path / "config.toml")
