"""The Cyclic shift lesson as a slide."""

import numpy as np
from matplotlib.figure import Figure

from explain.figures.drawing import INK, Grid, heading, painted, region_grid
from explain.scenes.shift import ShiftScene
from explain.state import ViewState


def draw_shift(figure: Figure, scene: ShiftScene, state: ViewState) -> None:
    placed = scene.layout
    heading(figure, "The cyclic shift", placed.geometry)
    ids = np.arange(placed.numbers.size).reshape(placed.numbers.shape)
    window_of = placed.by_id(np.arange(len(placed.members))[:, None], placed.members)
    labels = placed.regions_before if state["labels"] == "9" else scene.strips
    titles = ("1. The shifted grid", "2. Rolled into whole windows", "3. Rolled back")
    orders = ((ids, placed.groups), (placed.rolled, window_of), (scene.restored, placed.groups))

    for (above, below), title, (order, groups) in zip(figure.subplots(2, 3).T, titles, orders, strict=True):
        strips, padding, borders = scene.strips.take(order), placed.numbers.take(order) < 0, groups.take(order)
        grid = Grid(above, painted(np.take(scene.strip_regions, strips)), title)
        grid.hatch(padding)
        grid.borders(borders)
        grid.name_areas(strips, lambda strip: scene.strip_names[strip])
        for each in grid, region_grid(below, labels.take(order), padding, borders, ""):
            each.outline(np.argwhere(order == placed.token_id)[0])
        if order is ids:
            above.set_ylabel("strips", fontsize=16, color=INK)
            below.set_ylabel("regions" if state["labels"] == "9" else "four labels", fontsize=16, color=INK)
