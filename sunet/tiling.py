"""Cuts an image into overlapping tiles that all lie on the model's window grid.

A tile on the grid has the windows that the whole image would have, so away from its edges it gives the same
result. The edges are thrown away. Nothing is averaged.
"""

import math
from dataclasses import dataclass
from itertools import pairwise

import numpy as np

from sunet.models import PyramidConfig

CACHED_SIDE = 384  # smaller tiles spend more on margins, and larger ones fall out of the processor's cache


@dataclass(frozen=True)
class Span:
    """One tile, along one axis."""

    source: np.ndarray  # the pixels to read; past the image's end they are reflected
    keep: slice  # the part of the tile's result that is used
    target: slice  # where that part goes


def spans(length: int, config: PyramidConfig, tile: int | None = None) -> list[Span]:
    """Tiles of nearly equal size, of at most `tile` pixels where the margins allow."""
    unit, overlap = config.alignment, config.smallest_side
    # Padding outside the network keeps it from zero-padding inside, which training never showed it.
    padded = max(math.ceil(length / unit) * unit, config.smallest_side)
    # Reflected again and again, a tiny image would look like noise.
    source = np.pad(np.arange(length), (0, padded - length), mode="reflect" if padded < 2 * length else "edge")

    tile = max(CACHED_SIDE + overlap, 3 * overlap) if tile is None else tile
    units = (padded - overlap) // unit
    count = max(math.ceil(units / max((tile - overlap) // unit, 1)), 1)
    starts = [units * number // count * unit for number in range(count + 1)]
    cuts = [0, *(start + overlap // 2 for start in starts[1:-1]), length]
    return [
        Span(source[start : following + overlap], slice(first - start, last - start), slice(first, last))
        for (start, following), (first, last) in zip(pairwise(starts), pairwise(cuts), strict=True)
    ]
