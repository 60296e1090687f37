"""The manual as Markdown: its links, headings, blocks of code and examples."""

import re
from functools import cache

from markdown_it import MarkdownIt
from markdown_it.tree import SyntaxTreeNode

from tests.harness.checkout import ROOT

PAGES = sorted([*ROOT.glob("*.md"), *ROOT.glob("docs/*.md")])


@cache
def _tree(page):
    return SyntaxTreeNode(MarkdownIt("commonmark").enable("table").parse(page.read_text("utf-8")))


def nodes(page, kind):
    return [each for each in _tree(page).walk() if each.type == kind]


def words(node):
    parts = (each for each in node.walk() if each.type in ("text", "code_inline", "softbreak"))
    return "".join(" " if each.type == "softbreak" else each.content for each in parts)


def links(page):
    pictures = re.findall(r'<img src="([^"]+)"', page.read_text("utf-8"))
    return [*(each.attrs["href"] for each in nodes(page, "link")), *pictures]


def anchors(page):
    """The names that GitHub gives to the page's headings."""
    return {re.sub(r"[^\w -]", "", words(each).lower()).replace(" ", "-") for each in nodes(page, "heading")}


def blocks(language, *names):
    """The blocks of code in a language, from the named pages of `docs` or else from the whole manual."""
    pages = [ROOT / f"docs/{name}.md" for name in names] or PAGES
    return [each.content for page in pages for each in nodes(page, "fence") if each.info == language]


def spans():
    return [each.content for page in PAGES for each in nodes(page, "code_inline")]


def column(page, heading):
    """The pieces of code in the columns whose heading begins with this word."""
    for table in nodes(page, "table"):
        head, body = table.children
        for at, cell in enumerate(head.children[0].children):
            if words(cell).startswith(heading):
                cells = (row.children[at] for row in body.children)
                yield from (each.content for cell in cells for each in cell.walk() if each.type == "code_inline")


def slash_examples():
    """Every slash command that is shown with an option. In a block, an indented line continues the one above it."""
    lines = [line for block in blocks("") for line in re.sub(r"\n +", " ", block).splitlines()]
    return {*lines, *(each for each in spans() if re.match(r"/[a-z -]+ \w+:", each))}


def partial_examples():
    """Every option that is shown by itself, such as `sealed:True`, and all that is in a column of examples."""
    options = (each for each in spans() if re.match(r"[a-z_]+:[^/]", each))
    return {*options, *(each for page in PAGES for each in column(page, "Example"))}
