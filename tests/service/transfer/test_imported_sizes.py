"""An import holds each game's own events to that game's limits."""

import io
import json
from contextlib import ExitStack

import pytest

from tests.fixtures.make import FOLDERS
from timaeus_cogs.plugins.registry import hosted
from timaeus_rules.refusal import Refusal
from timaeus_service.secrets.keys import Keys
from timaeus_service.transfer.json_reader import ExportFile
from timaeus_service.transfer.unsealing import Unsealer
from timaeus_service.transfer.validated_export import validate


@pytest.mark.parametrize(("game", "limit"), [("cities", 100), ("drives", 200)])
def test_a_long_name_is_refused(game, limit, tmp_path):
    export = json.loads((FOLDERS[-1] / game / "export.json").read_text("utf-8"))
    next(each["event"] for each in export["history"] if "who" in each["event"])["who"] = "a" * (limit + 1)
    file = ExportFile(io.BytesIO(json.dumps(export).encode()))
    with pytest.raises(Refusal, match=f"at most {limit} characters"), ExitStack() as files:
        validate(
            file,
            {each.game.key: each.interface for each in hosted()},
            Unsealer(Keys(tmp_path / "none.db"), afresh=True),
            files,
        )
