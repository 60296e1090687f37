"""A campaign whose years are played, and whose typed posts are put in by SQL between them."""

import re
import shutil
import sqlite3
from collections import Counter, defaultdict
from contextlib import closing
from datetime import UTC, datetime
from itertools import accumulate, count
from pathlib import Path
from random import Random

from benchmarks.campaign import GM, KINGS, PLACE, PLAYERS, Campaign, serving
from tests.harness.checkout import ROOT
from timaeus_rules.core.seats import SeatId
from timaeus_rules.writing.signed import Writer, signed, signed_name
from timaeus_service.chronicle.entries import PostKept
from timaeus_service.chronicle.typed_posts.keeping import POST
from timaeus_storage.backup import damage
from timaeus_storage.queries.erasures import NO_PATCH
from timaeus_storage.sieve import sieve_of

YEARS = 25
VOCABULARY = 30_000
RARE, TIMES_RARE = "orichalcum", 3
"""A word that is only in the first few posts."""
FIRST_MESSAGE = 1 << 60
_RECORD = (
    "insert into record (campaign_id, journal_id, year, kind, audience, author, body, entry, words, sieve, voided) "
    "values (1, ?, ?, ?, ?, ?, ?, ?, ?, ?, false)"
)
_JOURNAL = "insert into journal (campaign_id, request_id, seat, command, at, reverse_patch) values (1, ?, ?, ?, ?, ?)"


def vocabulary(random: Random) -> list[str]:
    """Return the manual's words, the commonest first, and then made-up words that are spelled as those are."""
    manual = " ".join(page.read_text() for page in sorted((ROOT / "docs").glob("*.md"))).lower()
    words = dict(Counter(re.findall("[a-z]+", manual.replace(RARE, ""))).most_common())
    following = defaultdict(list)
    for word in words:
        for at, letter in enumerate(f"{word} "):
            following[f"  {word}"[at : at + 2]].append(letter)
    while len(words) < VOCABULARY:
        made = "  "
        while (letter := random.choice(following[made[-2:]])) != " ":
            made += letter
        if len(made := made.strip()) <= 12:
            words.setdefault(made, 0)
    return list(words)


class Typist:
    """Writes posts of 60 to 150 words, with frequencies that follow Zipf's law, and a character's name in each."""

    def __init__(self) -> None:
        self._random, self._numbers = Random(1), count()
        self._words = vocabulary(self._random)
        self._weights = list(accumulate(1 / rank for rank in range(2, VOCABULARY + 2)))

    def text(self) -> str:
        random = self._random
        words = random.choices(self._words, cum_weights=self._weights, k=random.randint(59, 149))
        words.insert(random.randrange(len(words)), random.choice(list(KINGS.values())))
        sentences = (" ".join(words[start : start + 14]) for start in range(0, len(words), 14))
        return " ".join(f"{each[0].upper()}{each[1:]}." for each in sentences)

    def fill(self, database: Path, year: int, posts: int) -> None:
        now = f"{datetime.now(UTC):%Y-%m-%d %H:%M:%S.%f}"
        with closing(sqlite3.connect(database)) as connection, connection:
            connection.execute("pragma synchronous = off")
            seats = dict(connection.execute("select user_id, seat from holder"))
            for _ in range(posts):
                number, person = next(self._numbers), self._random.choice((GM, *PLAYERS))
                message_id, writer = FIRST_MESSAGE + number, Writer(str(person.user_id))
                post = PostKept(
                    author=SeatId(seats[person.user_id]),
                    message_id=message_id,
                    channel_id=PLACE.channel_id,
                    guild_id=PLACE.guild_id,
                    writer=signed_name(person.name, writer),
                    in_person=True,
                    text=signed(self.text() + f" {RARE}!" * (number < TIMES_RARE), writer, str(message_id)),
                    by=None,
                )
                entry = connection.execute(_JOURNAL, (message_id, post.author, POST, now, NO_PATCH)).lastrowid
                key, words = post.indexed
                stored = (post.kind, post.audience, post.author, post.model_dump_json(), key, words, sieve_of(words))
                connection.execute(_RECORD, (entry, year, *stored))


async def build(young: Path, old: Path, posts: int) -> None:
    """Make the campaign in `old`, and leave in `young` what it was in year 1."""
    typist, draft = Typist(), old.with_suffix(".draft")
    for left_by_an_interruption in (young, draft):
        damage.remove(left_by_an_interruption)
    async with serving(str(draft)) as service:
        await (campaign := Campaign(service)).found()
        with closing(sqlite3.connect(draft, isolation_level=None)) as connection:
            connection.execute(
                "update campaign set document = json_set(document, '$.body.table.settings.story', 'posts')"
            )
            typist.fill(draft, 1, posts // YEARS)
            connection.execute("vacuum into ?", [str(young)])
        while campaign.year < YEARS:
            await campaign.close_year()
            await campaign.begin_year()
            typist.fill(draft, campaign.year, posts // YEARS)
    with closing(sqlite3.connect(draft)) as connection:
        connection.execute("pragma wal_checkpoint(truncate)")
    shutil.move(draft, old)
