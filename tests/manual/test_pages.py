"""The manual's generated pages are up to date, and the links, commands and buttons that it names exist."""

import re

from discord import app_commands

from tests.harness.checkout import ROOT
from tests.manual import generated
from tests.manual.reading import PAGES, anchors, links, nodes, words
from timaeus_cogs.games.atlantis.rulebook import RULEBOOK
from timaeus_rules.atlantis.actions import KINDS
from timaeus_rules.atlantis.state import Chore

MANUAL = "\n".join(page.read_text("utf-8") for page in PAGES)
FOR_THE_TABLE = "first-year first-campaign playing running table story scenes safety awards drives cities"


def source():
    paths = (path for layer in ("rules", "service", "cogs") for path in ROOT.glob(f"{layer}/**/*.py"))
    return "\n".join(path.read_text("utf-8") for path in paths)


async def test_the_generated_pages_are_up_to_date(server):
    for path, text in generated.pages(server.env.bot).items():
        assert path.read_text("utf-8") == text, f"Run scripts/manual to bring {path.name} up to date."


async def test_the_manual_and_the_bots_advice_name_only_commands_that_exist(server):
    everything = list(server.env.bot.tree.walk_commands())
    commands = {each.qualified_name for each in everything if isinstance(each, app_commands.Command)}
    groups = {each.qualified_name for each in everything} - commands
    mentions = re.findall(r"(?<=[ `\"\n])/([a-z]+)(?: ([a-z-]+))?", MANUAL + source())
    named = {f"{first} {second}" if first in groups and second else first for first, second in mentions}
    paths = {"data", "dev", "etc", "health", "metrics", "mnt", "opt", "srv", "tmp", "var"}
    assert named - groups - paths == commands


def test_the_rules_explain_every_word_in_the_glossary():
    pages = RULEBOOK.all_pages(None)
    for term in nodes(ROOT / "docs/glossary.md", "strong"):
        word = re.sub(r"^(an?|the) ", "", words(term).lower())
        assert any(word in f"{page.title} {page.body} {page.other_names}".lower() for page in pages), word


def test_every_kind_of_action_and_every_chore_is_explained():
    assert [name for name in (*KINDS, *Chore) if f"`{name}`" not in MANUAL] == []


def test_every_link_leads_somewhere_and_every_page_and_picture_is_linked():
    reached, broken = {ROOT / "README.md"}, []
    for page in PAGES:
        for link in links(page):
            if not link.startswith("https://"):
                path, _, anchor = link.partition("#")
                reached.add(target := (page.parent / path).resolve() if path else page)
                if not target.exists() or (anchor and anchor not in anchors(target)):
                    broken.append(f"{page.name}: {link}")
    assert broken == []
    assert {*PAGES, *ROOT.glob("docs/pictures/*")} - reached == set()


def test_the_pages_that_the_code_and_the_example_files_name_exist():
    files = [ROOT / "config.example.toml", *ROOT.glob("deploy/*"), *ROOT.glob("bot/**/*.py")]
    named = {each for file in files for each in re.findall(r"\bdocs/[\w-]+\.md", file.read_text("utf-8"))}
    assert named
    assert [each for each in named if not (ROOT / each).exists()] == []


def test_what_is_in_bold_is_a_label_in_the_bot():
    pages = (ROOT / f"docs/{name}.md" for name in FOR_THE_TABLE.split())
    bold = {words(each) for page in pages for each in nodes(page, "strong")}
    labels = {re.sub(r"^Apps > | \d$", "", each) for each in bold if not each[0].islower()}
    code = source()
    assert [each for each in sorted(labels) if f'"{each}' not in code] == []
