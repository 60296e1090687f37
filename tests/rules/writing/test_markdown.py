"""The reader of Discord's markdown."""

import pytest

from timaeus_rules.writing.markdown import plain_text, read


def sketch(nodes):
    """Return a tree on one line, with each node but text as its kind and its contents in braces."""
    return "".join(
        node.text if node.kind == "text" else f"{node.kind}{{{node.text}{sketch(node.children)}}}" for node in nodes
    )


@pytest.mark.parametrize(
    ("typed", "tree"),
    [
        ("**Ione: **hello", "bold{Ione: }hello"),
        ('*"Run."*Then silence', 'italic{"Run."}Then silence'),
        (r"¯\_(ツ)_/¯", r"¯\_(ツ)_/¯"),
        ("** a ** __ b __ ~~ c ~~ || d ||", "bold{ a } underline{ b } struck{ c } spoiler{ d }"),
        ("2 * 3 * 4, *a *", "2 * 3 * 4, *a *"),
        ("in*side*, snake_case_name, _a_b", "initalic{side}, snake_case_name, _a_b"),
        ("***a*** ***b** c* ***d* e**", "italic{bold{a}} italic{bold{b} c} bold{italic{d} e}"),
        ("___a___ **b***", "italic{underline{a}} bold{b*}"),
        (r"\*a\* \a \\*b* *c\**", r"*a* \a \italic{b} italic{c*}"),
        ("`*a*` ``b`c`` ```py\nd\n``` ```e f\ng```", "code{*a*} code{b`c} fence{d} fence{e f\ng}"),
        ("*a ||b* c||", "*a spoiler{b* c}"),
    ],
)
def test_styles(typed, tree):
    assert sketch(read(typed)) == tree


@pytest.mark.parametrize(
    ("typed", "tree"),
    [
        ("> *a\n> b*\nc\n>d", "quote{italic{a\nb}}\nc\n>d"),
        ("a\n>>> b\n> c\n# d", "a\nquote{b\n> c\nheading{d}}"),
        ("# a\n### b\n#### c\n#d\n-# e", "heading{a}\nheading{b}\n#### c\n#d\nheading{e}"),
        ("- a\n  * b\n12. c\n-d", "item{a}\nitem{b}\nitem{c}\n-d"),
        ("||a\n- b||", "spoiler{a\n}item{spoiler{b}}"),
    ],
)
def test_blocks(typed, tree):
    assert sketch(read(typed)) == tree


@pytest.mark.parametrize(
    ("typed", "tree"),
    [
        ("see:https://a.test/Ione's_a_b.", "see:link{https://a.test/Ione's_a_b}."),
        ("(http://a.test/b_(c)), *https://a.test*", "(link{http://a.test/b_(c)}), italic{link{https://a.test}}"),
        ("<https://a.test/b.> [*c*](<https://a.test/>)", "link{https://a.test/b.} link{https://a.test/italic{c}}"),
        ("[a](javascript:b) <ftp://c> https://", "[a](javascript:b) <ftp://c> https://"),
        (
            "<@1><@&2><#3></a b:4><a:_c_:5><t:6:R>",
            "tag{<@1>}tag{<@&2>}tag{<#3>}tag{</a b:4>}tag{<a:_c_:5>}tag{<t:6:R>}",
        ),
        (r":slight_smile: \<@1> <t:6:x>", "tag{:slight_smile:} <@1> <t:6:x>"),
    ],
)
def test_links_and_tags(typed, tree):
    assert sketch(read(typed)) == tree


def test_plain_text_has_words_and_no_marks():
    tree = read("# **Hail**, <@1> <:wave:2>\n> [at](https://a.test) <t:0:D>")
    assert plain_text(tree) == "Hail, @someone :wave:\nat 1 January 1970"
