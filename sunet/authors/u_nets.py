"""The checkpoints of SUNet and of Swin-Unet, from which SUNet's layout descends."""

from sunet.authors.keys import SWIN_PARTS, State, Translation, measure_pyramid, pyramid_modules, renamed
from sunet.models.sunet import SUNetConfig
from sunet.models.swin_unet import SwinUnetConfig

_DUAL_UPSAMPLE_PARTS = {
    "up_p.0": "shuffle_in",
    "up_p.1": "shuffle_activation",
    "up_p.3": "shuffle_out",
    "up_b.0": "bilinear_in",
    "up_b.1": "bilinear_activation",
    "up_b.3": "bilinear_out",
    "conv": "join",
}


def translate_sunet(state: State) -> Translation:
    """Everything follows from the shapes but the scale of q, which is 8 in this layout."""
    config = SUNetConfig(pixel_width=len(state["conv_first.weight"]), **measure_pyramid(state))
    used = {key: tensor for key, tensor in state.items() if key != "prelu.weight"}  # their forward pass skips it
    ours = renamed(used, _modules(len(config.depths)), SWIN_PARTS | _DUAL_UPSAMPLE_PARTS)
    for key, tensor in ours.items():
        if key.startswith(("up.", "to_pixels.")) and tensor.ndim == 4:
            ours[key] = tensor.flatten(1)  # a 1×1 convolution is a linear map of each token
    return Translation(config, ours)


def translate_swin_unet(state: State) -> Translation:
    config = SwinUnetConfig(classes=len(state["output.weight"]), **measure_pyramid(state))
    return Translation(config, renamed(state, _modules(len(config.depths)), SWIN_PARTS))


def _modules(levels: int) -> dict[str, str]:
    """They number the decoder from the bottleneck; we number it by level."""
    deepest = levels - 1
    names = pyramid_modules(deepest) | {
        "conv_first": "shallow",
        f"layers.{deepest}.blocks": "bottleneck",
        "norm": "bottleneck_norm",
        "norm_up": "decoder_norm",
        "up": "to_pixels",
        "output": "reconstruct",
    }
    for level in range(deepest):
        step = deepest - level
        names["layers_up.0" if step == 1 else f"layers_up.{step - 1}.upsample"] = f"up.{level}"
        names[f"concat_back_dim.{step}"] = f"join_skip.{level}"
        names[f"layers_up.{step}.blocks"] = f"decoder.{level}"
    return names
