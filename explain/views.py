"""From the state of a page to the scene that each of its views draws."""

from collections.abc import Callable
from dataclasses import dataclass
from threading import Condition

import numpy as np
from cachetools import LRUCache, cached

from explain import pictures
from explain.networks import loaded_network, on_processor, swin_t
from explain.photos import example
from explain.scenes.architecture import architecture_scene
from explain.scenes.attention import Pass, attention_scene, forward_pass
from explain.scenes.features import features_scene
from explain.scenes.mask import mask_scene
from explain.scenes.position import position_scene
from explain.scenes.resampling import resampling_scene
from explain.scenes.scene import Scene
from explain.scenes.shift import shift_scene
from explain.scenes.tokens import tokens_scene
from explain.scenes.windows import windows_scene
from explain.state import ViewState
from sunet.models import CONFIGS, Network, PyramidConfig
from sunet.models.sunet import SUNet
from sunet.probing import Switches


@dataclass(frozen=True)
class View:
    make: Callable[[ViewState], Scene]
    needs: tuple[str, ...]  # the page asks again when one of these fields changes


def photo_of(state: ViewState) -> np.ndarray:
    return _photo(state["photo"], state["example"])


def config_of(state: ViewState) -> PyramidConfig:
    return loaded_network().config if state["model"] == "loaded" else CONFIGS[state["model"]]


def _photo(upload: str, name: str) -> np.ndarray:
    uploaded = pictures.UPLOADS.find(upload)
    return example(name) if uploaded is None else uploaded.pixels


def _windows(state: ViewState) -> Scene:
    g = state.geometry
    return windows_scene(g.size, g.window, g.shift, state["token"], photo_of(state))


def _shift(state: ViewState) -> Scene:
    g = state.geometry
    return shift_scene(g.size, g.window, g.shift, state["token"], photo_of(state))


def _mask(state: ViewState) -> Scene:
    g = state.geometry
    return mask_scene(g.size, g.window, g.shift, state["token"], photo_of(state), state["fill"] if state["mask"] else 0)


def _network(state: ViewState) -> tuple[Network, dict[str, str]]:
    return swin_t() if state["network"] == "swin-t" else (loaded_network(), {})


def _position(state: ViewState) -> Scene:
    g = state.geometry
    return position_scene(g.window, g.size, g.shift, state["token"], _network(state)[0], state["layer"])


def _attention(state: ViewState) -> Scene:
    model, class_names = _network(state)
    switches = Switches(mask=state["mask"], shift=state["shifting"], bias=state["bias"])
    run = _pass(model, state["photo"], state["example"], state["layer"], switches)
    return attention_scene(run, state["pixel"], class_names)


@cached(LRUCache(16), condition=Condition())
def _pass(model: Network, upload: str, name: str, layer: int | None, switches: Switches) -> Pass:
    """Kept, so that a click on another pixel runs no network."""
    return forward_pass(model, _photo(upload, name), layer, switches)


def _resampling(state: ViewState) -> Scene:
    model = next(each for each in (loaded_network(), on_processor("default")) if isinstance(each, SUNet))
    return resampling_scene(model, photo_of(state))


_GEOMETRY, _PHOTO = ("size", "window", "shift", "token"), ("example", "photo")

VIEWS = {
    "windows": View(_windows, (*_GEOMETRY, *_PHOTO)),
    "shift": View(_shift, (*_GEOMETRY, *_PHOTO)),
    "mask": View(_mask, (*_GEOMETRY, *_PHOTO, "mask", "fill")),
    "position": View(_position, (*_GEOMETRY, "network", "layer")),
    "attention": View(_attention, (*_PHOTO, "network", "layer", "pixel", "mask", "shifting", "bias")),
    "architecture": View(lambda state: architecture_scene(config_of(state), state["input"]), ("model", "input")),
    "features": View(
        lambda state: features_scene(loaded_network(), photo_of(state), state["stage"] or 0), (*_PHOTO, "stage")
    ),
    "tokens": View(lambda state: tokens_scene(loaded_network(), photo_of(state)), _PHOTO),
    "resampling": View(_resampling, _PHOTO),
}
