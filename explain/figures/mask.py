"""The Mask lesson as a slide."""

import numpy as np
from einops import rearrange
from matplotlib.axes import Axes
from matplotlib.figure import Figure

from explain.figures.drawing import INK, Grid, heading, mask_colours, minus, region_grid
from explain.palette import COLOURS
from explain.scenes.mask import MaskScene
from explain.state import ViewState

THUMBNAIL_PIXELS = 1500  # a side, of all together


def draw_mask(figure: Figure, scene: MaskScene, state: ViewState) -> None:
    placed, blocked = scene.layout, scene.blocked[scene.kind_of_window[scene.window]]
    heading(figure, "The attention mask", placed.geometry)
    panels = figure.subplot_mosaic("mtLL;ssLL", height_ratios=(3, 2))
    regions = region_grid(panels["m"], placed.regions_before, placed.numbers < 0, placed.groups, "Before the roll")
    regions.outline(placed.token)
    _thumbnails(panels["t"], scene)

    tokens, note = len(blocked), f"light: 0    dark: {minus(scene.fill)}, on {blocked.sum():,} pairs"
    large = Grid(panels["L"], mask_colours(blocked), f"Window {scene.window}: {tokens} queries × {tokens} keys", note)
    large.write(np.where(blocked, scene.fill, 0), on_dark=blocked)
    large.outline((scene.query, 0), extent=(1, tokens))
    _weights(panels["s"], scene, blocked[scene.query], min(state["head"], len(scene.softmax.leak) - 1))


def _thumbnails(axes: Axes, scene: MaskScene) -> None:
    g = scene.layout.geometry
    kinds = scene.kind_of_window.reshape(g.padded[0] // g.window[0], -1)
    grid = Grid(axes, mask_colours(np.zeros(kinds.shape)), "Every window's mask")
    step = max(max(kinds.shape) * g.window_tokens // THUMBNAIL_PIXELS, 1)
    masks = rearrange(scene.blocked[:, ::step, ::step][kinds], "rows columns q k -> (rows q) (columns k)")
    grid.photo(mask_colours(masks), grid.shape)
    grid.borders(np.arange(kinds.size).reshape(kinds.shape), "#8A94A6")
    grid.outline(divmod(scene.window, kinds.shape[1]))


def _weights(axes: Axes, scene: MaskScene, blocked: np.ndarray, head: int) -> None:
    softmax, keys = scene.softmax, np.arange(len(blocked))
    axes.bar(keys, blocked, 1, color=COLOURS["blocked"], alpha=0.18, transform=axes.get_xaxis_transform())
    axes.bar(keys, 100 * softmax.weights[head], color=[COLOURS["wrong" if each else "key"] for each in blocked])
    layer = "trained" if softmax.trained else "untrained"
    axes.set_title(
        f"Softmax for token {scene.layout.token} ({layer}, head {head})", fontsize=15, fontweight="bold", color=INK
    )
    axes.set_xlabel(f"key; the shaded ones lie across the border, and get {softmax.leak[head]:.1%}", fontsize=13)
    axes.set_ylabel("weight, %", fontsize=13)
    axes.set_xlim(-0.5, len(keys) - 0.5)
    axes.locator_params("x", integer=True)
    axes.spines[["top", "right"]].set_visible(False)
