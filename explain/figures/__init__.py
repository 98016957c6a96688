"""Scenes as matplotlib figures, in the shape of a slide."""

from collections.abc import Callable
from typing import Any

from matplotlib.figure import Figure
from matplotlib.layout_engine import ConstrainedLayoutEngine

from explain.figures.checks import draw_comparison, draw_influence
from explain.figures.mask import draw_mask
from explain.figures.position import draw_position
from explain.figures.shift import draw_shift
from explain.figures.windows import draw_windows
from explain.scenes.scene import Scene
from explain.state import ViewState
from sunet.errors import InputError

SLIDE_INCHES = (12.8, 7.2)

_DRAWERS: dict[str, Callable[[Figure, Any, ViewState], None]] = {
    "windows": draw_windows,
    "shift": draw_shift,
    "mask": draw_mask,
    "position": draw_position,
    "comparison": draw_comparison,
    "influence": draw_influence,
}


def figure(scene: Scene, state: ViewState) -> Figure:
    """Made without pyplot, whose figures are global."""
    if scene.view not in _DRAWERS:
        raise InputError(f"the {scene.view} scene has no figure: only the lessons and the checks have")
    slide = Figure(SLIDE_INCHES, facecolor="white", layout=ConstrainedLayoutEngine(h_pad=0.1, w_pad=0.12))
    _DRAWERS[scene.view](slide, scene, state)
    return slide
