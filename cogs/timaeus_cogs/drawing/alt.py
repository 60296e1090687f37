"""The words that stand in for a picture."""

from timaeus_cogs.ui.text.markup import length, split

LONGEST = 1000
_CUT = "… There is more than can be told here."


def described(*sentences: str) -> str:
    text = " ".join(filter(None, sentences))
    return text if length(text) <= LONGEST else split(text, LONGEST - len(_CUT))[0] + _CUT
