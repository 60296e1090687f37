"""An unknown word, put anywhere into a valid text, is either refused or still there in what was read."""

import random
import re
from datetime import UTC, datetime

import pytest

from timaeus_rules.atlantis.characters.drafts import read_draft
from timaeus_rules.atlantis.commands.tasks.challenges import read_offers
from timaeus_rules.drives.play.creation import read_drives
from timaeus_rules.parsing.dice import read_dice
from timaeus_rules.parsing.durations import read_duration, read_shift
from timaeus_rules.parsing.lists import read_entries, read_items, read_names
from timaeus_rules.refusal import Refusal
from timaeus_service.times.deadline_text import read_moment
from timaeus_service.times.quiet_hours import read_hour, read_quiet_hours
from timaeus_service.times.zones import read_zone

NOW = datetime(2026, 1, 1, 15, tzinfo=UTC)

READERS = {
    "moment": (
        lambda text: read_moment(text, NOW, "UTC"),
        "jan 9 8pm (EST)|tomorrow at 1430|friday 8pm eastern time|in 2 days at noon|9 January 2026 20:00 UTC+2|1 month",
    ),
    "duration": (read_duration, "2 days and 3 hours|a day and a half|in 48h"),
    "shift": (lambda text: read_shift(text, 1), "2 more days|another week"),
    "hour": (read_hour, "8 pm|at 20:00|half past 8 in the evening"),
    "quiet hours": (read_quiet_hours, "from 10pm to 7am EST|22:00 - 08:00"),
    "zone": (read_zone, "New York|GMT -5|Eastern Standard Time|Paris, France"),
    "dice": (read_dice, "3d10 2d8 -1d10|d10 x3 and d8 x2|- 3d10\n- 2d8"),
    "skills": (
        read_draft,
        "Skills:\n- History 10\n- Law (5)|1. Politics 20 (History, Law) 2. Law: 5|10 History 5 Law|Dance and Law|none",
    ),
    "stats": (
        lambda text: [(each.name, each.note) for each in read_entries(text, signed=True)],
        "Heart +2 Face -1|**Heart:** 2; +1 to Face",
    ),
    "names": (lambda text: read_names(text, ("Ione", "Love, lost")), "Ione and Love, lost|1. Ione\n2. Theron"),
    "phrases": (read_items, "- Rich and proud\n- Old|Rich, proud, and old"),
    "offers": (read_offers, "Run, or hide: 10 (Dance)\nCross gate 3 at 12"),
    "drives": (read_drives, "Belief: All is well; History: I fled\n- **Goal:** Go home"),
}
KEEP_WORDS = {"skills", "stats", "names", "phrases", "offers", "drives"}


def attempt(read, typed):
    try:
        return repr(read(typed)), None
    except Refusal as refusal:
        return "", str(refusal)


@pytest.mark.parametrize("name", READERS)
def test_an_unknown_word_is_never_dropped(name):
    read, samples = READERS[name]
    chance = random.Random(name)
    for sample in samples.split("|"):
        read(sample)
        for place in {
            0,
            len(sample),
            *(gap.start() + side for gap in re.finditer(r"[\s(),:]", sample) for side in (0, 1)),
        }:
            word = "".join(chance.choice("bgklpvz") + chance.choice("aiou") for _ in range(chance.randint(2, 4))) + "q"
            word = chance.choice((str.lower, str.title, str.upper))(word)
            for dressed in (word, f"({word})", f"{word},", f"*{word}*"):
                typed = f"{sample[:place]} {dressed} {sample[place:]}"
                answer, refusal = attempt(read, typed)
                if refusal is None:
                    assert name in KEEP_WORDS, typed
                    assert word in answer, typed
                elif name not in KEEP_WORDS:
                    assert word.lower() in refusal.lower(), typed
