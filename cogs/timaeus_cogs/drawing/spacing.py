"""Finding room for things along a line."""

from collections.abc import Iterable, Sequence
from itertools import accumulate
from statistics import fmean


def spread(wanted: Sequence[float], sizes: Sequence[float], low: float, high: float) -> list[float]:
    """Return centres as near to `wanted` as they can be without overlap. `wanted` must rise, and the sizes must fit."""
    offsets = [end - size / 2 for end, size in zip(accumulate(sizes), sizes, strict=True)]
    clusters: list[list[float]] = []
    for centre, offset in zip(wanted, offsets, strict=True):
        clusters.append([centre - offset])
        while len(clusters) > 1 and fmean(clusters[-2]) > fmean(clusters[-1]):
            clusters[-2:] = [clusters[-2] + clusters[-1]]
    starts = (max(min(fmean(cluster), high - sum(sizes)), low) for cluster in clusters for _ in cluster)
    return [start + offset for start, offset in zip(starts, offsets, strict=True)]


def wrap(widths: Iterable[float], room: float, gap: float) -> list[list[int]]:
    """Break a row of things into lines, and return the indices of the things on each line."""
    lines: list[list[int]] = []
    used = 0.0
    for index, width in enumerate(widths):
        if not lines or used + width > room:
            lines.append([])
            used = 0
        lines[-1].append(index)
        used += width + gap
    return lines
