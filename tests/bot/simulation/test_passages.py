"""The prose of the demo and the saga. One run types only the versions that its dice call for."""

import tomllib
from importlib.resources import files

import pytest

from timaeus_bot.simulation.demo.passages import Passages
from timaeus_rules.atlantis.commands.year.phases import STAKE_LIMIT

TOLD_BY_COMMAND = {"vignette", "report", "stake", "outcome", "summary", "ana", "ben", "cleo"}


@pytest.mark.parametrize("verdict", ["success", "too-low", "too-high"])
@pytest.mark.parametrize("script", ["poseidonis", "dynasty"])
def test_every_passage_can_be_posted_however_the_dice_fall(script, verdict):
    years = tomllib.loads(files("timaeus_bot.simulation.demo").joinpath(f"{script}.toml").read_text("utf-8"))
    passages = Passages(script)
    for year, named in years.items():
        for name, versions in named.items():
            if isinstance(versions, dict) and "roll" not in versions:
                passages.verdicts[name] = verdict
            text = passages.text(int(year), name)
            if name in TOLD_BY_COMMAND:
                assert 0 < len(text) <= STAKE_LIMIT
            else:
                posts = passages.posts(int(year), name)
                assert "\n\n".join(f"{writer}: {post}" for writer, post in posts) == text
                assert max(len(post) for _, post in posts) <= 2000
