"""The Relative position lesson as a slide."""

import numpy as np
from matplotlib.figure import Figure

from explain.figures.drawing import INK, RISING_COLOURS, Grid, heading, mask_colours
from explain.geometry import short_pair
from explain.scenes.position import PositionScene
from explain.state import ViewState


def draw_position(figure: Figure, scene: PositionScene, state: ViewState) -> None:
    heading(figure, "The relative position index", f"window {short_pair(scene.window)}")
    left, middle, right = figure.subplots(1, 3, width_ratios=(2, 4, 3))
    table = scene.table if state["stride"] else scene.table_without_stride
    index = scene.index if state["stride"] else table[scene.from_zero[..., 0], scene.from_zero[..., 1]]
    tokens, last_row = len(index), max(table.max(), 1)

    window = Grid(left, mask_colours(np.zeros(scene.window)), "The window", "row, column")
    window.write(np.arange(tokens).reshape(scene.window), lambda slot: ",".join(map(str, scene.coordinates[slot])))
    window.outline(scene.coordinates[scene.query])
    matrix = Grid(
        middle, RISING_COLOURS(index / last_row), f"The index, {tokens}×{tokens}", "queries down, keys across"
    )
    matrix.write(index)
    matrix.outline((scene.query, 0), extent=(1, tokens))
    note = f"rows: {len(np.unique(table))}, offsets: {table.size}"
    Grid(right, RISING_COLOURS(table / last_row), "The table, by offset", note).write(table)

    rows, columns = (side - 1 for side in scene.window)
    factor = f" × {scene.stride}" if state["stride"] else ""
    figure.supxlabel(
        f"index = (Δrow + {rows}){factor} + (Δcolumn + {columns}),  Δ = query − key", fontsize=19, color=INK
    )
