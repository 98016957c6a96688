"""The Windows lesson: two partitions, and how far they carry a token's influence."""

from dataclasses import dataclass

import numpy as np

from explain.geometry import Geometry
from explain.scenes.layout import Layout, backdrop, layout
from explain.scenes.scene import Picture, Scene
from explain.state import MAX_LAYERS
from sunet.windows import Pair, PerAxis

NEVER = -1


@dataclass(frozen=True, eq=False, repr=False)
class WindowsScene(Scene):
    view = "windows"

    layout: Layout
    photo: Picture
    uneven_windows: int  # of the shifted grid, not counting those that hold only padding
    tokens_if_padded: int  # were each of them padded to a whole window
    tokens_if_rolled: int
    reach_regular: np.ndarray  # the fewest layers after which each token has reached the selected one, or NEVER
    reach_shifted: np.ndarray


def windows_scene(
    size: PerAxis, window: PerAxis, shift: PerAxis, token: Pair | None = None, photo: np.ndarray | None = None
) -> WindowsScene:
    g, _ = Geometry.of(size, window, shift).for_lesson()
    placed = layout(g, token or g.telling_token)
    uneven = len(np.unique(placed.groups[placed.numbers >= 0]))
    return WindowsScene(
        layout=placed,
        photo=backdrop(g, photo),
        uneven_windows=uneven,
        tokens_if_padded=uneven * placed.members.shape[1],
        tokens_if_rolled=placed.members.size,
        reach_regular=_reach(placed, [placed.regular_groups]),
        reach_shifted=_reach(placed, [placed.regular_groups, placed.groups]),
    )


def _reach(placed: Layout, partitions: list[np.ndarray]) -> np.ndarray:
    """Layers take the partitions in turn. Influence is followed backwards, from the last layer to the first."""
    fewest = np.full(placed.numbers.shape, NEVER)
    for depth in reversed(range(MAX_LAYERS + 1)):
        reached = np.zeros(fewest.shape, bool)
        reached[placed.token] = True
        for layer in reversed(range(depth)):
            groups = partitions[layer % len(partitions)]
            reached = np.isin(groups, groups[reached]) & (placed.numbers >= 0)  # padding is cropped after each layer
        fewest[reached] = depth
    return fewest
