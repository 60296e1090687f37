"""A first character by buttons and forms, its motivations, and spending points."""

import pytest

PHYSICIAN = "🌿 Physician"
MELANTHE = {"name": "Melanthe", "age": 30, "affinities": "Dance, Alchemy, Physics"}


@pytest.fixture
async def kings(table):
    """What Cleo sees on joining and pressing Make a character."""
    return await table.cleo.presses(await table.cleo.does("campaign join"), "Make a character")


async def newest(table):
    return (await table.overview())["characters"][-1]


async def test_a_king_and_two_motivations_take_no_typing(table, kings):
    cleo = table.cleo
    assert "keeps age at bay" in kings.text
    made = (await cleo.submits(await cleo.presses(kings, PHYSICIAN))).accepted()
    assert "No points are left" in made.text
    await table.restart()
    form = await cleo.presses(made, "Add a motivation")
    assert form.fields == {"name": "Outwit death", "emoji": "⏳", "dice": "17"}
    form = await cleo.presses(await cleo.submits(form, name="Save my brother", dice="20"), "Add another motivation")
    assert form.fields == {"name": "Turn no sufferer away", "emoji": "🌿", "dice": "14"}
    assert "starting dice left" not in (await cleo.submits(form)).accepted().text
    iaso = await newest(table)
    assert (iaso["skills"]["Medicine"], [each["counters"] for each in iaso["motivations"]]) == (32, [20, 14])


async def test_a_kings_untouched_levels_follow_the_age(table, kings):
    (await table.cleo.submits(await table.cleo.presses(kings, PHYSICIAN), age="20")).accepted()
    iaso = await newest(table)
    assert (sum(iaso["affinities"].values()), iaso["skills"]["Medicine"]) == (40, 18)


async def test_two_players_can_pick_the_same_king_at_once(table, kings):
    dora = table.person("Dora")
    others = await dora.presses(await dora.does("campaign join"), "Make a character")
    first, second = await table.cleo.presses(kings, PHYSICIAN), await dora.presses(others, PHYSICIAN)
    (await table.cleo.submits(first)).accepted()
    assert (await dora.presses(others, PHYSICIAN)).fields["name"] == "Machaon"
    assert "Machaon enters the story, aged 34.\nIaso was taken" in (await dora.submits(second)).text


async def test_a_king_fits_the_tables_subjects(table, kings):
    await table.gm.does("campaign set", setting="skill-only", value="Alchemy")
    await table.gm.does("campaign set", setting="affinity-only", value="Medicine, Genetics")
    (await table.cleo.submits(await table.cleo.presses(kings, PHYSICIAN))).accepted()
    assert "Medicine" in (await newest(table))["affinities"]


async def test_the_bare_command_offers_the_kings_and_fills_the_blanks(table, kings):
    cleo = table.cleo
    assert "Who will you be?" in (await cleo.submits(await cleo.does("character create"))).text
    refusal = await cleo.submits(await cleo.does("character create"), name="Melanthe")
    assert "the age and affinities too" in refusal.text
    assert (await cleo.presses(refusal, "Correct it")).fields["name"] == "Melanthe"
    form = await cleo.does("character create")
    made = await cleo.submits(form, king=["⛵ Voyager: founds colonies"], name="Melanthe", age="40")
    assert "Left to spend: 39 skill points" in made.text
    assert (await newest(table))["skills"]["Colonisation"] == 28


async def test_missing_supports_are_suggested_and_accepted_across_a_restart(table, kings):
    before = table.snapshot()
    offer = await table.cleo.does("character create", **MELANTHE, skills="Politics 20, History 4", notes="*Tall*")
    for fact in ("rests on History and Philosophy", "History rises from 4 to 10", "Left to spend: 50 skill points"):
        assert fact in offer.text
    assert table.snapshot() == before
    await table.restart()
    assert (await table.cleo.presses(offer, "Back to mine")).fields["skills"] == "Politics 20, History 4"
    fields = (await table.cleo.presses(offer, "Change it")).fields
    assert fields["skills"] == "Politics 20 (History, Philosophy)\nHistory 10\nPhilosophy 10"
    assert fields["notes"] == "*Tall*"
    made = (await table.cleo.presses(offer, "Accept")).accepted()
    assert (await newest(table))["affinities"] == {"Dance": 20, "Alchemy": 20, "Physics": 20}
    assert (await table.cleo.presses(offer, "Accept")).refused
    assert (await table.cleo.presses(made, "Add a motivation")).fields == {"name": "", "emoji": "⭐", "dice": "30"}


async def test_both_kinds_of_overspending_are_named_at_once(table, kings):
    sheet = MELANTHE | {"affinities": "Dance 21, Alchemy 21, Physics 21", "skills": "Politics 50, Law 45"}
    refusal = await table.cleo.tries("character create", **sheet)
    assert refusal.refused
    assert "Take off 3 points" in refusal.text
    assert "Take off 5 points" in refusal.text
    assert (await table.cleo.presses(refusal, "Correct it")).fields["skills"] == sheet["skills"]


async def test_too_few_affinities_are_refused_in_a_newcomers_words(table, kings):
    sheet = MELANTHE | {"affinities": "Dance and Music", "skills": "Law 5"}
    assert "three affinities, and this sheet has 2" in await table.cleo.is_refused("character create", **sheet)


async def test_a_refused_motivation_comes_back(table, kings):
    made = await table.cleo.does("character create", **MELANTHE, skills="none")
    refusal = await table.cleo.submits(await table.cleo.presses(made, "Add a motivation"), name="Hope", dice="31")
    assert "30 starting dice left" in refusal.text
    (await table.cleo.submits(await table.cleo.presses(refusal, "Correct it"), dice="")).accepted()


async def test_points_are_spent_from_the_answer_to_a_new_sheet(table, kings):
    made = await table.cleo.does("character create", **MELANTHE, skills="Law 5")
    form = await table.cleo.presses(made, "Spend points")
    assert "85 skill points" in form.result.modal["components"][0]["content"]
    assert form.fields == {"affinities": "Dance 20, Alchemy 20, Physics 20", "skills": "Law 5"}
    (await table.cleo.submits(form, skills="Law 0\nSailing 7")).accepted()
    assert (await newest(table))["skills"] == {"Sailing": 7}


async def test_spending_in_play_suggests_supports_that_cost_nothing(playing):
    ana = playing.ana
    form = await ana.does("character edit")
    assert "Take off 8 points" in (await ana.submits(form, skills="Law 60")).text
    offer = await ana.submits(await ana.does("character edit"), affinities="Dance Alchemy Physics", skills="History 15")
    assert "History rests on Philosophy and Dance" in offer.text
    await ana.goes_ahead(await ana.presses(offer, "Accept"))
    assert playing.posts("Ione: Dance 20 → 22, Alchemy 20 → 21, Physics 17 → 21, History 10 → 15")


async def test_an_heir_keeps_their_name_and_age_with_a_kings_sheet(playing):
    ana = playing.ana
    await ana.does("action declare", kind="introduce", what="A pupil", skill="Dance", target="Kleito, 11")
    await playing.gm.does("gm rule", task="1", difficulty=0)
    await playing.close_year()
    form = await ana.does("character create")
    assert form.fields["name"] == "Kleito"
    made = (await ana.submits(form, king=["🔮 Seer: plans ahead, and teaches heirs"])).accepted()
    assert "Kleito enters the story" in made.text
    assert (await newest(playing))["player"] is None
