"""The briefing in odd places, with odd names, and after an erasure or a hostile import."""

import copy

from tests.cogs.commands.story.test_briefing import prompts_of
from tests.cogs.commands.story.test_open_threads import note
from tests.service.privacy.test_privacy import erase


async def test_what_is_told_from_the_gms_channel_goes_to_the_table(playing):
    gm, study = playing.gm, playing.guild.create_text_channel("study")
    await gm.does("campaign bind", purpose="gm", channel=study)
    briefing = await gm.does("gm briefing", where=study)
    (await gm.submits(await gm.presses(briefing, "Tell 1"), text="A bell rings.")).accepted()
    assert (len(playing.posts("A bell rings.")), playing.posts("A bell rings.", study)) == (1, [])

    (await gm.submits(await gm.presses(await gm.does("gm briefing"), "Roll 1"))).accepted()
    assert "Roll 1" not in (await gm.does("gm briefing")).labels


async def test_prepared_effects_wait_for_an_outcome_that_is_told_in_a_later_year(playing):
    gm = playing.gm
    await gm.submits(await gm.tries("gm stake"), text="The harbour", won="Ice: -1", lost="Ice: +7")
    await playing.close_year()
    assert "Ice: +7" not in str(await playing.ana.export())
    (await gm.imports(await gm.export(), playing.guild.create_text_channel("again"))).accepted()
    outcome = await gm.presses(await gm.does("me"), "Year 1 was lost")
    assert outcome.fields["effects"] == "Ice: +7"
    (await gm.submits(outcome, text="It silts up.")).accepted()
    assert "Year 1 was lost" not in (await gm.does("me")).labels


async def test_a_thread_goes_with_its_writer(playing):
    await note(playing.ana, "Who salted the well?")
    await erase(playing.ana)
    assert "Still open" not in (await playing.gm.does("gm briefing")).text


async def test_a_hostile_import_of_prompts_threads_and_times_is_refused(playing):
    gm, elsewhere = playing.gm, playing.guild.create_text_channel("again")
    await note(playing.ana, "Who salted the well?")
    prompts = prompts_of(await gm.does("gm briefing"))
    export = await gm.export()

    def event(export, kind):
        return next(each["event"] for each in export["history"] if each["kind"] == kind)

    (first, *_) = event(export, "table.prompts-offered")["hand"]
    accepted = []
    for kind, change in (
        ("table.prompts-offered", {"hand": [first, first]}),
        ("table.prompts-offered", {"hand": [[f"tea-{number}", "2"] for number in range(6)]}),
        ("table.matter", {"topic": "matter:" + "1" * 200}),
        ("table.matter", {"topic": "matter:1,2"}),
    ):
        event(hostile := copy.deepcopy(export), kind).update(change)
        accepted += [change] * (not (await gm.imports(hostile, playing.guild.create_text_channel("try"))).refused)
    assert accepted == []
    (await gm.imports(export, elsewhere)).accepted()
    assert prompts_of(await gm.does("gm briefing", where=elsewhere)) == prompts
