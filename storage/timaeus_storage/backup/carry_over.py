"""What a restored database must know of the restore, and of the database that it replaces."""

import sqlite3
from datetime import UTC, datetime
from pathlib import Path

from timaeus_storage.queries.erasures import digest_of

_MARK = """
UPDATE campaign SET restored_at = :now,
    restored_to = (SELECT max(at) FROM (SELECT at FROM pulse UNION ALL SELECT max(at) FROM journal))
"""
_CARRY_OVER = """
BEGIN;

-- Buttons in Discord carry ids and numbers that were given out after the backup, so those stay used.
INSERT INTO main.sqlite_sequence SELECT name, seq FROM old.sqlite_sequence
    WHERE name NOT IN (SELECT name FROM main.sqlite_sequence);
UPDATE main.sqlite_sequence AS new SET seq = max(new.seq, was.seq)
    FROM old.sqlite_sequence AS was WHERE was.name = new.name;
UPDATE main.campaign AS new
    SET last_number = max(new.last_number, was.last_number), last_id = max(new.last_id, was.last_id)
    FROM old.campaign AS was WHERE was.id = new.id AND was.created_at = new.created_at;

-- A post that has gone out since is not sent again, and one that has been edited since is edited back.
CREATE TEMP TABLE same AS SELECT id, was.revision, was.pending, was.sending_since
    FROM main.post JOIN old.post AS was USING (id, campaign_id, contribution, created_at);
DELETE FROM main.message WHERE post_id IN (SELECT id FROM same);
INSERT OR REPLACE INTO main.message SELECT * FROM old.message WHERE post_id IN (SELECT id FROM same);
UPDATE main.post AS new
    SET pending = same.pending OR same.revision != new.revision,
        revision = max(new.revision, same.revision) + (same.revision != new.revision),
        sending_since = same.sending_since
    FROM same WHERE same.id = new.id;

COMMIT;
"""
_CARRY_ERASURES = """
BEGIN;
-- An erasure or a deletion that the backup does not know is to be carried out again, at the next start.
INSERT OR REPLACE INTO main.erasure (digest, token, done) SELECT digest, token, false FROM old.erasure
    WHERE token NOT IN (SELECT token FROM main.erasure);
INSERT OR IGNORE INTO main.deletion (token, campaign_id, created_at, at, what, key, person, done)
    SELECT token, campaign_id, created_at, at, what, key, person, false FROM old.deletion;
INSERT OR IGNORE INTO main.purged SELECT * FROM old.purged;
CREATE TEMP TABLE both AS SELECT id, created_at, was.deleted_at, was.version
    FROM main.campaign JOIN old.campaign AS was USING (id, created_at);
-- A speech or scene that its writer has changed takes the words that it had last.
UPDATE main.deletion AS new SET text = (
    SELECT json_quote(coalesce(json_extract(body, '$.text'), json_extract(body, '$.card.scene'))) FROM old.record
    WHERE campaign_id = new.campaign_id AND entry = new.key AND kind NOT IN ('table.amended', 'table.post-taken')
    ORDER BY id DESC
) WHERE what = 'text' AND NOT done AND (campaign_id, created_at) IN (SELECT id, created_at FROM both);
-- A campaign's deletion is read off the replaced database, since its GM may have taken an earlier one back.
DELETE FROM main.deletion
    WHERE what = 'campaign' AND (campaign_id, created_at) IN (SELECT id, created_at FROM old.campaign);
INSERT INTO main.deletion (token, campaign_id, created_at, at, what, key, done)
    SELECT hex(randomblob(8)), id, created_at, datetime(), 'campaign', '', false FROM (
        SELECT id, created_at FROM old.campaign WHERE deleted_at IS NOT NULL
        UNION SELECT id, created_at FROM main.purged JOIN main.campaign USING (created_at) WHERE id = campaign_id
    );
DELETE FROM main.purged WHERE (campaign_id, created_at) IN (SELECT id, created_at FROM main.campaign);
-- The first release kept no list of either. An erased person's seat is held by a number below zero there.
INSERT OR IGNORE INTO main.erasure (digest, token, done) SELECT digest_of(new.user_id), hex(randomblob(8)), false
    FROM main.holder AS new JOIN old.holder AS was USING (campaign_id, seat) JOIN both ON both.id = campaign_id
    WHERE new.user_id > 0 AND was.user_id < 0 AND NOT EXISTS (
        SELECT 1 FROM old.holder WHERE campaign_id = both.id AND user_id = new.user_id
        UNION ALL SELECT 1 FROM old.writer WHERE campaign_id = both.id AND user_id = new.user_id
        UNION ALL SELECT 1 FROM old.record WHERE campaign_id = both.id AND topic = 'person:' || new.user_id
    );
-- And a deleted speech or scene has an empty text there, which the backup has with words.
INSERT INTO main.deletion (token, campaign_id, created_at, at, what, key, done)
    SELECT hex(randomblob(8)), campaign_id, created_at, created_at, 'text', entry, false
    FROM old.record AS was JOIN both ON both.id = campaign_id
    WHERE version = 1 AND kind IN ('table.spoke', 'atlantis.task-ended') AND NOT voided
        AND coalesce(json_extract(body, '$.text'), json_extract(body, '$.card.scene')) = ''
        AND EXISTS (
            SELECT 1 FROM main.record WHERE campaign_id = both.id AND entry = was.entry
                AND coalesce(json_extract(body, '$.text'), json_extract(body, '$.card.scene')) != ''
        );
COMMIT;
"""
_CARRY_LIMITS = """
BEGIN;
-- The table's limits and an unnamed pause are taken from the replaced database, unless the backup is the later one.
CREATE TEMP TABLE limits AS SELECT id, json_extract(was.document, '$.body.table') AS later
    FROM main.campaign AS new JOIN old.campaign AS was USING (id, created_at)
    WHERE new.version > 1 AND json_valid(was.document) AND json_valid(new.document)
        AND (SELECT max(at) FROM old.journal WHERE campaign_id = new.id)
            >= (SELECT max(at) FROM main.journal WHERE campaign_id = new.id);
UPDATE main.campaign AS new SET document = json_set(
    document,
    '$.body.table.ruled_out', json_extract(later, '$.ruled_out'),
    '$.body.table.subjects_untold', json(iif(json_extract(later, '$.subjects_untold'), 'true', 'false'))
) FROM limits WHERE limits.id = new.id AND json_type(later, '$.ruled_out') = 'array';
UPDATE main.campaign AS new SET document = json_set(
    document,
    '$.body.table.paused', json('true'),
    '$.body.table.pause_asked', json('true'),
    '$.body.table.awaits_a_gm', json('false')
) FROM limits WHERE limits.id = new.id AND json_extract(later, '$.pause_asked');
COMMIT;
"""


def mark_restored(draft: sqlite3.Connection) -> None:
    """Date the backup by its last sign of life, since nothing in it changed after that."""
    draft.execute(_MARK, {"now": f"{datetime.now(UTC):%Y-%m-%d %H:%M:%S.%f}"})


def carry_over(draft: sqlite3.Connection, replaced: Path) -> None:
    draft.execute("ATTACH ? AS old", (str(replaced),))
    draft.create_function("digest_of", 1, digest_of)
    draft.executescript(_CARRY_OVER + _CARRY_ERASURES + _CARRY_LIMITS)
