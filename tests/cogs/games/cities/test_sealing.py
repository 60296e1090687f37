"""Secrets through an export, an import, a handover and an erasure."""

import json
import random
import stat

import pytest
from cryptography.fernet import Fernet

from tests.harness.erasing import erase
from tests.harness.openings import prepared
from tests.harness.table import read
from timaeus_bot import SettingsError, load_settings
from timaeus_service.core.bulk.export_format import Record
from timaeus_service.secrets.keys import Keys
from timaeus_service.secrets.sealing import Owner, Packet, seal_alike, unseal


@prepared
async def review(server):
    """In a review. Ana's Odile is at Loyalty 8, and has rolled in private."""
    await server.gm.does("campaign create", name="Haute-Lyon", game="cities")
    for player, name, wish in ((server.ana, "Odile", "revolution"), (server.ben, "Bastien", "citizenship")):
        await player.does("campaign join")
        await player.does("cities soldier", name=name, wish=wish)
    await server.gm.does("campaign start")
    await server.ana.does("cities moment", of="hope", text="A heron on the wire.")
    await server.gm.does("cities downtime")
    await server.ana.does("cities shift", direction="down")
    await server.gm.confirms("commander review", outcome="success")
    await server.ana.does("cities review", direction="down")


async def secrets_of(person, where=None):
    """Odile's Loyalty and wish, and how many private rolls there are."""
    overview = (await person.export(where))["overview"]
    odile = overview["characters"][0]
    return odile["loyalty"], odile["wish"], sum(roll["number"] is None for roll in overview["rolls"])


async def imported(table, export, **options):
    channel = table.guild.create_text_channel("copy")
    await table.gm.does(
        "campaign import", file=("campaign.json", json.dumps(export).encode()), where=channel, **options
    )
    return channel


async def test_secrets_travel_sealed_and_open_for_their_player(review):
    export, own = await review.gm.export(), await review.ana.export()
    assert "revolution" not in json.dumps(export)
    first = await imported(review, export)
    second = await imported(review, again := await review.gm.export(first))
    assert again["overview"] == export["overview"]
    assert (await review.ana.export(second))["overview"] == own["overview"]

    def is_open(campaign):
        return "revolution" in review.rows(f"select document from campaign where id = {campaign}")[0][0]

    await review.ana.does("campaign leave", where=first)
    assert not is_open(2)
    assert not is_open(3)
    await review.ana.does("ready", where=second)
    assert is_open(3)

    export["seats"][1]["id"] = str(review.cleo.id)
    assert await secrets_of(review.cleo, await imported(review, export)) == (9, None, 0)

    await another_host_needs_the_key(review)


async def another_host_needs_the_key(review):
    export, file = await review.gm.export(), review.database.with_suffix(".key")
    assert stat.S_IMODE(file.stat().st_mode) == 0o600
    key, free = file.read_text(), review.guild.create_text_channel("free")
    file.unlink()
    assert "afresh:True" in (await review.gm.imports(export, free)).text
    assert await secrets_of(review.ana, await imported(review, export, afresh=True)) == (9, None, 0)
    file.write_text(f"{Fernet.generate_key().decode()}\n{key}")
    assert await secrets_of(review.ana, copy := await imported(review, export)) == (8, "revolution", 1)
    file.write_text("mislaid")
    assert "key file" in await review.ana.is_refused("me", where=copy)


async def test_a_handover_passes_secrets_only_by_consent(review):
    gm, ana, cleo, dion = review.gm, review.ana, review.cleo, review.person("Dion")
    assert "Only Ana" in await gm.is_refused("campaign handover", to=cleo, player=ana, secrets=True)
    await ana.confirms("campaign handover", to=cleo, secrets=True)
    assert await secrets_of(cleo) == (8, "revolution", 1)
    await gm.confirms("campaign handover", to=dion, player=cleo)
    assert await secrets_of(dion) == (9, None, 0)
    assert "Your 2 dice" in (await dion.does("luck")).text
    assert "Loyalty" not in (await dion.does("log")).text + (await dion.does("catchup")).text


async def test_an_undo_and_an_erasure(review):
    await an_undo_takes_back_ready_and_says_why(review)
    assert "heron" in (await review.ben.does("chronicle search", words="heron")).text
    await erase(review.env.bot.service, review.ana.id)
    await review.env.settle()
    assert [each for each in (b"heron", b"revolution", b"rolled-in-private") if each in review.on_disk()] == []
    await imported(review, await review.gm.export())


async def an_undo_takes_back_ready_and_says_why(review):
    await review.gm.does("campaign set", setting="workshop", value="on")
    await review.ana.does("ready")
    preview = await review.gm.does("undo")
    await review.gm.presses(preview, "Undo")
    for text in (preview.text, read(review.post("undoes"))):
        assert ("private choices" in text, "Awards" in text) == (True, False)
    assert "Waiting for Ana and Ben" in read(review.board())


def test_length_tells_nothing(tmp_path):
    keys, owner = Keys(tmp_path / "t.db", Fernet.generate_key().decode()), Owner(game="cities", seat=2, user_id=5)
    many = tuple((n, Record(year=1, kind="k", event={"n": n**5})) for n in range(2000))
    empty, full = seal_alike(keys, [Packet(owner=owner, secrets={}, records=each) for each in ((), many)], 1)
    assert len(empty) == len(full)
    assert unseal(keys, full).records == many
    assert list(tmp_path.iterdir()) == []


def test_a_malformed_key_is_refused_and_not_quoted(tmp_path):
    (tmp_path / "config.toml").write_text('[secrets]\nkey = "hunter2"')
    with pytest.raises(SettingsError, match="44 characters") as error:
        load_settings(tmp_path / "config.toml")
    assert "hunter2" not in str(error.value)


async def test_the_opening_of_a_seal_is_no_step_to_undo(review):
    export, review.channel = await review.gm.export(), review.guild.create_text_channel("new")
    (await review.gm.imports(export)).accepted()
    await review.ana.does("note write", name="Mill", text="Old.")
    assert "nothing to undo" in await review.gm.is_refused("undo")


async def test_an_export_holds_every_private_record_however_many(review):
    noise, chance = [], random.Random(0)
    for _ in range(30):
        noise.append(chance.randbytes(10_000).hex())
        review.rows(
            "insert into record (campaign_id, journal_id, year, kind, audience, body, voided) select campaign_id, "
            f"journal_id, year, kind, audience, json_set(body, '$.topic', '{noise[-1]}'), voided from record "
            "where body like '%revolution%' limit 1"
        )
    export = await review.gm.export()
    assert len({len(json.dumps(each)) for each in export["campaign"]["sealed"].values()}) == 1
    history = (await review.ana.export(await imported(review, export)))["history"]
    assert [each["event"]["topic"] for each in history[-40:] if each["event"]["topic"] in noise] == noise


async def test_without_the_key_a_player_can_leave_and_a_gm_can_start_the_table_afresh(review):
    gm, ana, ben = review.gm, review.ana, review.ben
    await ana.does("say", text="Rash words.")
    await gm.confirms("campaign gm", player=ben)
    review.channel = await imported(review, await gm.export())
    review.database.with_suffix(".key").unlink()
    for command in ("me", "campaign export"):
        assert "You can still use /campaign leave" in await ana.is_refused(command)
    assert "no longer have" in await ana.is_refused("campaign handover", to=review.cleo, secrets=True)
    anew = await imported(review, await ben.export(), afresh=True)
    assert await secrets_of(ana, anew) == (9, None, 0)
    await ana.does("campaign leave")
    await ben.does("campaign archive")
    assert "erased from 3 campaigns" in (await ana.presses(await ana.does("privacy erase"), "Erase my data")).text
    assert b"Rash words" not in review.on_disk()


async def test_an_export_made_while_the_key_is_mislaid_loses_nothing(review):
    copy, file = await imported(review, await review.gm.export()), review.database.with_suffix(".key")
    key = file.read_text()
    file.unlink()
    export = await review.gm.export(copy)
    assert "afresh:True" in (await review.gm.imports(export, review.guild.create_text_channel("free"))).text
    file.write_text(f"{file.read_text() if file.exists() else ''}\n{key}")
    assert await secrets_of(review.ana, await imported(review, export)) == (8, "revolution", 1)


async def test_no_deadline_profiles_a_soldier_whose_secrets_are_still_sealed(review):
    review.channel = await imported(review, await review.gm.export())
    await review.ben.does("cities review", direction="stay")
    await review.ben.does("ready")
    await review.wait(hours=49)
    assert (await review.overview())["phase"] == "review"
    assert review.pinged(review.post("still sealed")) == {review.gm.id}
    await review.ana.does("ready")
    assert (await review.overview())["phase"] != "review"
