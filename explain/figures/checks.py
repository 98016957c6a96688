"""The checker's pictures as slides."""

import numpy as np
from matplotlib.figure import Figure

from explain.figures.drawing import RISING_COLOURS, Grid, heading, mask_colours, painted
from explain.geometry import short_pair
from explain.palette import COLOURS
from explain.scenes.comparison import ComparisonScene, InfluenceScene
from explain.state import ViewState


def draw_comparison(figure: Figure, scene: ComparisonScene, state: ViewState) -> None:
    """Of the first window that differs."""
    panels, theirs, expected = figure.subplots(1, 3), scene.theirs[0], scene.expected[0]
    if scene.kind == "mask":
        heading(figure, f"Window {scene.numbers[0]}", scene.geometry)
        for axes, title, values, blocked in (
            (panels[0], "Yours", theirs, scene.their_blocked[0]),
            (panels[1], "Expected", expected, expected != 0),
        ):
            Grid(axes, mask_colours(blocked), title).write(values, on_dark=blocked)
    else:
        heading(figure, "The relative position index", f"window {short_pair(scene.geometry.window)}")
        for axes, title, values in (panels[0], "Yours", theirs), (panels[1], "Expected", expected):
            Grid(axes, RISING_COLOURS(values / max(expected.max(), 1)), title).write(values)
    differs = scene.differs[0]
    Grid(panels[2], painted(differs, (COLOURS["allowed"], COLOURS["wrong"])), "Difference", f"cells: {differs.sum():,}")


def draw_influence(figure: Figure, scene: InfluenceScene, state: ViewState) -> None:
    heading(figure, "What moves when the dark tokens do", scene.geometry)
    panels = (
        ("Your layer", scene.theirs, "mate"),
        ("Expected", scene.expected, "mate"),
        ("Difference", scene.theirs != scene.expected, "wrong"),
    )
    for axes, (title, marked, colour) in zip(figure.subplots(1, 3), panels, strict=True):
        colours = (COLOURS["allowed"], COLOURS[colour], COLOURS["blocked"])
        Grid(axes, painted(np.where(scene.nudged, 2, marked), colours), title)
