import torch
from hypothesis import strategies as st

import sunet

TINY = sunet.SUNetConfig(
    pixel_width=4, patch=2, width=8, depths=(2, 2), heads=(1, 2), windows=(4, 4), shifted=(True, True), qk_scale=None
)


@st.composite
def geometries(draw, side=14, window_side=5):
    window = draw(st.tuples(*[st.integers(1, window_side)] * 2))
    shift = tuple(draw(st.integers(0, each - 1)) for each in window)
    return draw(st.tuples(*[st.integers(1, side)] * 2)), window, shift


def randomised(module, seed=0, spread=0.3):
    """With no weight left at zero."""
    random = torch.Generator().manual_seed(seed)
    with torch.no_grad():
        for parameter in module.parameters():
            parameter.add_(spread * torch.randn(parameter.shape, generator=random))
    return module.eval()


def noise(*shape, seed=0):
    return torch.rand(shape, generator=torch.Generator().manual_seed(seed))


def hub_layer(window, shift, channels=8):
    """transformers' layer, from B×H×W×C to the same."""
    from transformers.models.swin.modeling_swin import SwinConfig, SwinLayer

    config = SwinConfig(window_size=window, attn_implementation="eager")
    layer = randomised(SwinLayer(config, channels, (56, 56), num_heads=2, shift_size=shift))
    return layer, lambda x: layer(x.flatten(1, 2), x.shape[1:3])[0].view(x.shape)
