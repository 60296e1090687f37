"""The wording of `/luck`."""

from collections import Counter
from collections.abc import Sequence
from statistics import NormalDist

from timaeus_cogs.ui.widgets.cards import Card, lines, paragraphs
from timaeus_rules.parsing.dice import Face
from timaeus_rules.parsing.text import counted

_ENOUGH = 10
"""The fewest dice that get a verdict. With fewer, the normal curve is a poor guide."""


def _size(sides: int, faces: Sequence[int]) -> str:
    counts = Counter(faces)
    return lines(
        f"**d{sides}** · {len(faces)} rolled · mean {sum(faces) / len(faces):.2f}, against {(sides + 1) / 2:g}",
        " ".join(f"`{face}`×{counts[face]}" for face in range(1, sides + 1))
        + f" · {len(faces) / sides:.1f} each expected",
    )


def luck_card(faces: Sequence[Face]) -> Card:
    if not faces:
        return Card("You have rolled no dice here yet.")
    sizes = sorted({face.sides for face in faces}, reverse=True)
    total, expected = sum(face.face for face in faces), sum(face.sides + 1 for face in faces) / 2
    spread = (sum(face.sides**2 - 1 for face in faces) / 12) ** 0.5
    verdict = "That is too few to judge by."
    if len(faces) >= _ENOUGH and spread:
        as_far = min(2 * NormalDist(sigma=spread).cdf(0.5 - abs(total - expected)), 1)
        verdict = (
            f"Fair dice stray at least that far about {as_far:.0%} of the time."
            if as_far >= 0.01
            else "Fair dice stray that far under 1% of the time."
        )
    body = paragraphs(
        f"Your {counted(len(faces), 'die', 'dice')} came to **{total}**, against **{expected:g}** expected. {verdict}",
        *(_size(sides, [face.face for face in faces if face.sides == sides]) for sides in sizes),
        "Rolls that were undone count too. `/log roll:` gives any roll's record.",
    )
    return Card(body, title="Your luck")
