"""The games' own prompts, as data."""

import re
from collections import Counter
from types import SimpleNamespace

import pytest

from tests.harness.rules.atlantis import ANA, BEN, CLEO, GM, IONE, Game
from timaeus_cogs.games.atlantis.briefing import drafts
from timaeus_cogs.games.atlantis.briefing.cues import BANDS
from timaeus_cogs.games.atlantis.wording.world.signs import signs
from timaeus_cogs.plugins.registry import installed
from timaeus_rules.atlantis import AddStatist, CloseYear, CreateCharacter, Phase, SetFact
from timaeus_rules.atlantis.commands.engine import BeginDawn
from timaeus_rules.atlantis.commands.year.phases import Report, SetStake
from timaeus_rules.atlantis.events import YearClosed
from timaeus_rules.drives.model.characters import ATTRIBUTES
from timaeus_rules.prompts.deck import BadPrompts
from timaeus_rules.prompts.drawing import Dealer
from timaeus_rules.prompts.subjects import FAMILIES, touches
from timaeus_service.chronicle.prompts import PromptMemory

BRIEFINGS = {key: plugin.briefing for key, plugin in installed().items()}
ATLANTIS = BRIEFINGS["atlantis"]


@pytest.mark.parametrize(("game", "fewest"), [("atlantis", 200), ("drives", 40), ("cities", 40)])
def test_each_prompt_is_short_and_is_about_someone(game, fewest):
    deck = BRIEFINGS[game].deck
    assert len(deck.prompts) >= fewest
    assert {each.about for each in deck.prompts.values()} == set(deck.vocabulary.topics)
    for prompt in deck.prompts.values():
        assert "{who}" in prompt.parts["text"], prompt.id
        assert len(prompt.parts["text"].split()) <= 65, prompt.id
        assert set(prompt.tags) <= FAMILIES.keys(), prompt.id
    openings = Counter(" ".join(each.parts["text"].split()[:6]) for each in deck.prompts.values())
    assert openings.most_common(1)[0][1] == 1, openings.most_common(1)


def test_every_value_of_the_engine_has_prompts_at_every_level():
    counts = Counter((each.about, when.fact) for each in ATLANTIS.deck.prompts.values() for when in each.when)
    assert min(counts[value, band] for value in BANDS for band in ("low", "middle", "high")) >= 3
    assert min(len(ATLANTIS.deck.names[kind]) for kind in ("atlantean", "human", "tribe", "place")) >= 12


def test_the_other_games_prompts_fill_their_forms():
    for prompt in BRIEFINGS["drives"].deck.prompts.values():
        assert prompt.parts["uses"] in ATTRIBUTES
        assert prompt.parts.keys() >= {"check", "title"}
        assert prompt.slots & {"drive", "thread"}
    for prompt in BRIEFINGS["cities"].deck.prompts.values():
        assert ({"hope", "despair"} <= prompt.parts.keys()) is (prompt.about == "scene")


def test_the_rules_accept_every_roll_stake_and_effect():
    game = Game(Phase.VIGNETTE)
    game.play(GM, AddStatist("Kemet", "colony", 20))
    game.play(GM, AddStatist("The Weavers", "community", 20))
    slots = dict.fromkeys((*ATLANTIS.vocabulary.slots, *ATLANTIS.deck.names), "Someone")
    slots |= {"who": "Ione", "colony": "Kemet", "statist": "The Weavers", "value": "Assault", "skill": "History"}
    before = game.state
    for prompt in ATLANTIS.deck.prompts.values():
        game.state, parts = before, prompt.filled(slots)
        stake = SetStake(parts["stake"], offers=parts["roll"], effects=(parts.get("won", ""), parts.get("lost", "")))
        game.play(GM, Report(parts["text"], stake=stake))
        (roll,) = game.state.year.challenges
        assert re.fullmatch(rf"{re.escape(roll.what)}: {roll.difficulty} \({', '.join(roll.skills)}\)", parts["roll"])
        assert game.state.year.if_won


def test_a_quoted_question_takes_no_second_stop():
    prompt = ATLANTIS.deck.prompts["thread-witness"]
    assert "“Who sent it?” She" in prompt.filled({"who": "Ione", "thread": "Who sent it?"})["text"]
    assert "“The debt”. She" in prompt.filled({"who": "Ione", "thread": "The debt"})["text"]


def test_a_sign_that_fits_several_characters_is_worded_once():
    game = Game(Phase.VIGNETTE)
    game.play(GM, AddStatist("Kemet", "colony", 90))
    for name in ("Ione", "Theron"):
        game.play(GM, SetFact(name, "place", "Kemet"))
        game.play(GM, SetFact(f"Degeneration of {name}", "level", "1"))
    found = [
        each
        for each in signs(SimpleNamespace(view=game.view(GM), ruled_out=()))
        if each.figures.startswith("Degeneration")
    ]
    assert [bool(each.words) for each in found] == [True, False]


def dealer_for(game, **options):
    last = next((each for each in reversed(game.events) if isinstance(each, YearClosed)), None)
    background = SimpleNamespace(campaign=SimpleNamespace(view=game.view(GM)), last=last, threads=[])
    return Dealer(ATLANTIS.deck, list(ATLANTIS.cues(background)), "Poseidonis", game.state.year.number, **options)


def test_seventy_years_never_run_dry_or_repeat():
    """The GM uses one a year. The table has no statists or threads, and no colony until year 30."""
    game, offered_in, used, topics = Game(Phase.VIGNETTE, ice=0), {}, set(), set()
    for year in range(1, 71):
        if year == 30:
            game.play(GM, AddStatist("Kemet", "colony", 90))
        for name in ("Ione", "Theron"):
            game.play(GM, SetFact(name, "age", "40"))
            if year == (48 if name == "Ione" else 53):
                game.play(GM, SetFact(name, "place", "Kemet"))
        if year == 60:
            game.play(GM, BeginDawn("egypt"))
        barred = PromptMemory(year, (), offered_in, frozenset(used)).barred
        hand = dealer_for(game).draw([], barred, [BEN, ANA])
        assert len(hand) == 3, year
        assert [each.cue.seat for each in hand[:2]] == [BEN, ANA]
        for each in hand:
            assert each.prompt.id not in used
            assert year - offered_in.get(each.prompt.id, -10) > 10
            assert "{" not in "".join(each.parts.values())
            assert each.cue.topic not in (("ice", "city", "assault") if game.state.arc.fall else ("ruin", "dawn"))
            offered_in[each.prompt.id] = year
            topics.add(each.cue.topic)
        used.add(hand[year % 3].prompt.id)
        while game.state.year.number == year:
            game.play(GM, CloseYear(year))
    assert topics == set(ATLANTIS.vocabulary.topics) - {"statist", "thread"}


@pytest.mark.parametrize("name", ["Io (the Elder)", "Io, son of Bo", "*Io* [x]", "Io :)", "for Io: 5", "🌊" * 30])
def test_a_drafted_roll_and_its_effects_find_a_character_of_any_name(name):
    game = Game(Phase.VIGNETTE)
    game.play(CLEO, CreateCharacter(**IONE | {"name": name}))
    offer = next(each for each in dealer_for(game).draw([], (), [CLEO]) if each.cue.seat == CLEO)
    stake = SetStake("The bar", effects=(f"Ice: -1; {name}: skill-points +3", ""))
    game.play(GM, Report(offer.text, drafts._line(drafts._roll(game.view(GM), offer)), stake))
    assert game.state.year.challenges[0].characters == (game.character(name).id,)


def test_the_gms_own_characters_are_given_no_prompt():
    game = Game(Phase.VIGNETTE)
    game.play(GM, CreateCharacter(**IONE | {"name": "Solon"}))
    assert {each.cue.seat for each in dealer_for(game).draw([], (), [ANA, BEN])} == {ANA, BEN}


def test_a_motivation_that_is_ruled_out_is_not_brought_up():
    dealer = dealer_for(Game(Phase.VIGNETTE), is_ruled_out=touches(["walls"]))
    others = [key for key, each in ATLANTIS.deck.prompts.items() if each.about != "motivation"]
    assert {each.cue.seat for each in dealer.draw([], others, [BEN, ANA])} == {ANA}


@pytest.mark.parametrize("roll", ["Climb", "Climb: 5; Swim: 10", "Climb: 5 (Dance"])
def test_a_hosts_roll_that_cannot_be_offered_is_refused_at_the_start(roll):
    with pytest.raises(BadPrompts, match="The prompt tea cannot be used"):
        ATLANTIS.deck.with_files({"ours": {"prompts": {"tea": {"about": "ice", "text": "Tea.", "roll": roll}}}})


def test_twenty_years_in_the_wilds_never_run_dry():
    game, offered_in, used = Game(Phase.VIGNETTE), {}, set()
    game.play(GM, SetFact("world", "fall", "abandoned"))
    for year in range(2, 22):
        game.play(GM, CloseYear(year - 1))
        hand = dealer_for(game).draw([], PromptMemory(year, (), offered_in, frozenset(used)).barred, [])
        assert len(hand) == 3, year
        offered_in |= {each.prompt.id: year for each in hand}
        used.add(hand[0].prompt.id)


def test_a_subject_that_is_ruled_out_never_comes_up():
    def all_that_fit(subjects):
        dealer, seen = dealer_for(game, is_ruled_out=touches(subjects)), {}
        while hand := dealer.draw([], seen, []):
            seen |= {each.prompt.id: each for each in hand}
        return seen

    game = Game(Phase.VIGNETTE)
    everything, left = all_that_fit([]), all_that_fit(["harm to children", "Slavery"])
    assert {"city-sorting", "city-freed", "ice-snowflake", "dynasty-basket"} <= everything.keys() - left.keys()
    assert len(left) > len(everything) / 2
