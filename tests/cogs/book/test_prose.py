"""Discord's markdown, in both forms of the book."""

import re
from html.parser import HTMLParser

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from markdown_it import MarkdownIt

from tests.cogs.book.exports import bare, both, hostile_story, speech, story
from tests.harness.effort import EFFORT
from timaeus_cogs.book import write_book
from timaeus_rules.writing.asides import without_asides

PERMISSIVE = MarkdownIt("commonmark", {"html": True}).enable(["table", "strikethrough"])
PERMISSIVE.validateLink = lambda url: True
SPOILER = '<span class="spoiler" tabindex="0"><span>{}</span></span>'
A = '<a href="{0}" dir="ltr" rel="noreferrer">{0}</a>'


def shown(text):
    page = write_book(bare(speech(text)), "html").decode()
    return re.search(r'<div class="prose">(.*?)</div>', page, re.DOTALL)[1].replace(' dir="auto"', "")


class Tags(HTMLParser):
    def __init__(self, html):
        super().__init__()
        self.opened, self.links, self.open = [], [], []
        self.feed(html)

    def handle_starttag(self, tag, attrs):
        self.opened.append(tag)
        self.open += [tag] * (tag != "br")
        self.links += [value for name, value in attrs if name in ("href", "src")]

    def handle_endtag(self, tag):
        assert tag == "br" or self.open.pop() == tag

    @property
    def outline(self):
        return [tag for tag in self.opened if re.fullmatch(r"h\d", tag)]


@pytest.mark.parametrize(
    ("typed", "html"),
    [
        ("**a** *b* _c_ __d__ ~~e~~", "<strong>a</strong> <em>b</em> <em>c</em> <u>d</u> <s>e</s>"),
        ("__***a***__", "<u><em><strong>a</strong></em></u>"),
        ("a ||b *c*|| d || e", f"a {SPOILER.format('b <em>c</em>')} d || e"),
        ("||a\n\nb||", SPOILER.format("a<br><br>b")),
        ("a\nb\\\n    c\n\n\nd", "a<br>b\\<br>    c</p><p>d"),
        ("**Ione: **hello", "<strong>Ione:</strong> hello"),
        ('*"Run."*Then silence', '<em>"Run."</em>Then silence'),
        (r"¯\_(ツ)_/¯", r"¯\_(ツ)_/¯"),
        ("See https://a.test/Ione's_wall.", f"See {A.format('https://a.test/Ione&#x27;s_wall')}."),
        ("*a\n\nb*", "<em>a</em></p><p><em>b</em>"),
        ("<t:9999999999999>", "a distant time"),
        (r"\*a\* snake_case_name 2 * 3 `**<b>**`", "*a* snake_case_name 2 * 3 <code>**&lt;b&gt;**</code>"),
        ("<@22> <@!5> <@&5> <#5> </task show:5> <a:wave:5>", "@Ana @someone @role #channel /task show :wave:"),
        ("<t:0:D>, <t:90:t>, <t:0:R>", "1 January 1970, 00:01 UTC, 1 January 1970, 00:00 UTC"),
        ("(https://a.test/_b_(c)).", f"({A.format('https://a.test/_b_(c)')})."),
        ("[https://bank.test](https://a.test)", f"https://bank.test ({A.format('https://a.test')})"),
        ("[a](javascript:b) https://bank.test@a.test", "[a](javascript:b) https://bank.test@a.test"),
        ("a\n---\n#b &amp; <i>", "a<br>---<br>#b &amp;amp; &lt;i&gt;"),
    ],
)
def test_a_line_reads_as_on_discord(typed, html):
    assert shown(typed) == f"<p>{html}</p>"


@pytest.mark.parametrize(
    ("typed", "html"),
    [
        ("> a\n> b\nc", "<blockquote><p>a<br>b</p></blockquote><p>c</p>"),
        (">>> a\n\n> b", "<blockquote><p>a</p><p>&gt; b</p></blockquote>"),
        ("# a\n-# b\nc", '<p class="large">a</p><p class="subtext">b</p><p>c</p>'),
        ("- a\n  3. b\n* c\nd", '<ul><li>a<ol start="3"><li>b</li></ol></li><li>c</li></ul><p>d</p>'),
        ("**a\n> b**", "<p><strong>a</strong></p><blockquote><p><strong>b</strong></p></blockquote>"),
        ("a ```py\n# *b*\n``` c", "<p>a</p><pre># *b*</pre><p>c</p>"),
    ],
)
def test_blocks_read_as_on_discord(typed, html):
    assert shown(typed) == html


def test_markdown_keeps_the_styles():
    written = both(bare(speech("# Dawn\n**a** *b*\n||c|| `d`\n1. e\n   - f")))[1]
    assert "**Dawn**\n\n**a** *b*  \n(spoiler 1) `d`\n\n1. e\n   - f" in written


@pytest.mark.parametrize(
    ("typed", "html"),
    [
        ("**Ione: **hello", "<strong>Ione:</strong> hello"),
        ('*"Run."*Then silence', "<em>&quot;Run.&quot;</em>Then silence"),
        ('said**"no"**_then_', "said<strong>&quot;no&quot;</strong><em>then</em>"),
        ("*a **b***\n# **c** d", "<em>a <strong>b</strong></em></p>\n<p><strong>c d</strong>"),
        (r"¯\_(ツ)_/¯", r"¯\_(ツ)_/¯"),
        ("https://a.test/Ione's", "<a href=\"https://a.test/Ione's\">https://a.test/Ione's</a>"),
    ],
)
def test_the_markdown_book_reads_in_commonmark_as_the_post_did_on_discord(typed, html):
    assert f"<p>{html}</p>" in PERMISSIVE.render(both(bare(speech(typed)))[1]).replace("\u200b", "")


BITS = [*"*_~`|<>[]()!#-=+\\&:. \n\ta", "```", "||", "**", "~~~", "> ", "- ", "1. ", "# ", "-# ", "\n\n", "    "]
BITS += ["<script>", "<b>", "](javascript:a)", "https://a.test/", "<https://a.test>", "<@22>", "\u2028", "\r", "\x85"]
HARMLESS = {"p", "br", "em", "strong", "u", "s", "span", "code", "pre", "blockquote", "ul", "ol", "li", "a"}


@settings(max_examples=80 * EFFORT)
@given(st.lists(st.sampled_from(BITS), min_size=4, max_size=30).map("".join).filter(without_asides))
def test_whatever_is_written_stays_text(text):
    html = Tags(shown(text))
    read = Tags(PERMISSIVE.render(write_book(bare(speech(text)), "markdown").decode()))
    assert not html.open
    assert set(html.opened) <= HARMLESS
    assert set(read.opened) - {*read.outline, "hr"} <= HARMLESS
    outline = ["h1", "h2", "h2", "h3", "h2", "h3"]
    assert read.outline in (outline, [*outline, "h2"] if "||" in text else outline)
    assert all(link.startswith(("#", "https://a.test")) for link in html.links + read.links)


def test_hostile_text_in_every_field_changes_nothing_in_the_markdown():
    plain, hostile = (Tags(PERMISSIVE.render(both(export)[1])) for export in (story(), hostile_story()))
    assert (hostile.outline, hostile.links) == (plain.outline, plain.links)
    assert hostile.opened.count("td") == plain.opened.count("td")
    assert set(hostile.opened) - set(plain.opened) <= HARMLESS


@pytest.mark.parametrize("unit", ["*", "*a ", "||", "[", "<", "`a``", "> ", " - a\n", "https://", "_*", "```"])
def test_a_post_of_nothing_but_marks_is_written(unit):
    assert all(both(bare(speech(unit * 1000 + "a" + unit * 1000))))
