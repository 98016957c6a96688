"""The Windows lesson as a slide."""

import numpy as np
from matplotlib.figure import Figure

from explain.figures.drawing import RISING_COLOURS, Grid, heading, mask_colours, painted
from explain.palette import COLOURS
from explain.scenes.windows import NEVER, WindowsScene
from explain.state import ViewState


def draw_windows(figure: Figure, scene: WindowsScene, state: ViewState) -> None:
    placed, layers = scene.layout, state["layers"]
    heading(figure, "Shifted windows", placed.geometry)
    height, width = placed.numbers.shape
    panels = figure.subplots(*((2, 2) if width > height else (1, 4))).flatten()
    padding, plain = placed.numbers < 0, mask_colours(np.zeros(placed.numbers.shape))

    for axes, title, count, groups, colours in (
        (panels[0], "Regular (W-MSA)", len(placed.regular), placed.regular_groups, plain),
        (panels[1], "Shifted (SW-MSA)", scene.uneven_windows, placed.groups, painted(placed.regions_before)),
    ):
        grid = Grid(axes, colours, title, f"windows: {count}")
        if state["backdrop"] == "photo":
            grid.photo(scene.photo.pixels, placed.geometry.size)
        else:
            grid.write(placed.numbers, lambda number: str(number) if number >= 0 else "")
        grid.hatch(padding)
        grid.borders(groups, COLOURS["mate" if state["backdrop"] == "photo" else "ink"])
        grid.outline(placed.token)

    for axes, title, fewest in (
        (panels[2], "Reach, never shifted", scene.reach_regular),
        (panels[3], "Reach, shifted in turn", scene.reach_shifted),
    ):
        reached = (fewest != NEVER) & (fewest <= layers)
        colours = np.where(reached[..., None], RISING_COLOURS(0.33 + (fewest - 1) / 5)[..., :3], plain)
        grid = Grid(axes, colours, title, f"{reached.sum()} of {(~padding).sum()} by layer {layers}")
        grid.write(np.where(reached, fewest, NEVER), lambda depth: "" if depth == NEVER else str(depth))
        grid.hatch(padding)
        grid.borders(placed.regular_groups, width=0.8)
        grid.outline(placed.token)

    padded, rolled = scene.tokens_if_padded, scene.tokens_if_rolled
    cost = (
        f"Padding each shifted window takes {padded:,} tokens, and rolling {rolled:,}: {padded / rolled:.2f}× the work."
    )
    figure.supxlabel(cost, fontsize=18, color=COLOURS["ink"])
