"""A small photo, and the tokens that a trained network makes of its patches."""

from dataclasses import dataclass

import numpy as np
import torch

from explain.networks import network_input
from explain.photos import fitted
from explain.scenes.scene import Scene, array
from sunet.attention import WindowAttention
from sunet.models import Network
from sunet.probing import probe

TOKENS_A_SIDE = 16


@dataclass(frozen=True, eq=False, repr=False)
class TokensScene(Scene):
    view = "tokens"

    family: str
    patch: int
    pixels: np.ndarray  # H×W×3
    tokens: np.ndarray  # H/patch × W/patch × C, as the first attention layer gets them


@torch.inference_mode()
def tokens_scene(model: Network, photo: np.ndarray) -> TokensScene:
    side = TOKENS_A_SIDE * model.config.patch
    image = network_input(model, photo, (side, side))
    first = next(each for each in model.stages()[0].stage.modules() if isinstance(each, WindowAttention))
    with probe([first]) as seen:
        model(image)
    pixels = fitted(photo, (side, side))
    return TokensScene(model.family, model.config.patch, pixels, array(seen.attention[first].input[0]))
