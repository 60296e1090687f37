"""Reading files of prompts."""

import pytest

from timaeus_rules.prompts.deck import BadPrompts, Deck, Vocabulary

EMPTY = Deck(Vocabulary(topics=["ice"], facts=["level", "fallen"], slots=["who"], parts={"stake": 20}))
FROST = {"about": "ice", "text": "Frost finds {who}."}


def read(**entry):
    return EMPTY.with_files({"mine.toml": {"prompts": {"frost": FROST | entry}}}).prompts["frost"]


@pytest.mark.parametrize(
    ("when", "facts", "fits"),
    [
        ("level >= 10, not fallen", {"level": 10}, True),
        (["level>=10", "NOT fallen"], {"level": 9}, False),
        ("level >= 10, not fallen", {"level": 10, "fallen": True}, False),
        ("fallen", {}, False),
        ("level < 3", {"level": 3}, False),
        ("level = 3", {"level": 3}, True),
    ],
)
def test_conditions(when, facts, fits):
    assert all(each.holds(facts) for each in read(when=when).when) is fits


def test_what_fills_a_slot_stays_text():
    assert read().filled({"who": "{who} \\1 {0.__class__}"}) == {"text": "Frost finds {who} \\1 {0.__class__}."}


def test_a_file_has_defaults_and_may_use_the_names_of_a_later_one():
    first = {
        "defaults": {"about": "ice", "stake": "All."},
        "prompts": {"a": {"text": "{ship}"}, "b": FROST | {"stake": ""}},
    }
    deck = EMPTY.with_files({"a.toml": first, "b.toml": {"names": {"ship": "Argo, Gull"}}})
    assert deck.names == {"ship": ("Argo", "Gull")}
    assert [list(each.parts) for each in deck.prompts.values()] == [["text", "stake"], ["text"]]


@pytest.mark.parametrize(
    ("entry", "cause"),
    [
        ({"about": "icy"}, 'no topic called "icy"'),
        ({"text": "{whom}"}, 'no slot called "whom". Did you mean who'),
        ({"text": "{who"}, "brace that is not closed"),
        ({"text": ""}, "needs a text"),
        ({"text": 7}, "must be a text in quotes"),
        ({"stake": "x" * 21}, "at most 20 characters"),
        ({"steak": "x"}, 'no key called "steak"'),
        ({"when": "levle > 3"}, 'no fact called "levle"'),
        ({"when": "level is high"}, "cannot read the condition"),
        ({"tags": 3}, "must be a list of texts"),
    ],
)
def test_a_mistake_is_named_with_its_file_and_prompt(entry, cause):
    with pytest.raises(BadPrompts, match=f"^mine.toml: The prompt frost cannot be used.*{cause}"):
        read(**entry)


def test_an_id_cannot_be_used_twice():
    with pytest.raises(BadPrompts, match=r"two\.toml.*must be new"):
        EMPTY.with_files({name: {"prompts": {"frost": FROST}} for name in ("one.toml", "two.toml")})
