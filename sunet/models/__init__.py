"""The four families, and the configs that have a name."""

from dataclasses import replace
from typing import Any

from sunet.models.network import Network, PyramidConfig
from sunet.models.sunet import SUNet, SUNetConfig
from sunet.models.swin import Swin, SwinConfig
from sunet.models.swin_unet import SwinUnet, SwinUnetConfig
from sunet.models.uformer import Uformer, UformerConfig

__all__ = ["CONFIGS", "FAMILIES", "Network", "PyramidConfig", "build"]

# The keys are written into weights files.
FAMILIES: dict[str, tuple[type[PyramidConfig], type[Network]]] = {
    "sunet": (SUNetConfig, SUNet),
    "swin": (SwinConfig, Swin),
    "swin-unet": (SwinUnetConfig, SwinUnet),
    "uformer": (UformerConfig, Uformer),
}

# Small enough to train on a processor.
_TWO_LEVELS: dict[str, Any] = {"windows": (4, 4), "shifted": (True, True), "mlp_ratio": 2.0, "drop_path": 0.0}
_COMPACT_U: dict[str, Any] = _TWO_LEVELS | {
    "patch": 2,
    "width": 48,
    "depths": (2, 4),
    "heads": (2, 4),
    "qk_scale": None,
    "skip_from": "output",
    "outer_norms": False,
    "residual_gain": 4.0,
}
_COMPACT_UFORMER = UformerConfig(
    width=16, depths=(2, 2), heads=(1, 2), decoder_depths=(2,), decoder_heads=(1,), **_TWO_LEVELS
)

CONFIGS: dict[str, PyramidConfig] = {
    "compact": SUNetConfig(pixel_width=16, **_COMPACT_U),
    "paper": SUNetConfig(),
    "swin-t": SwinConfig(),
    "swin-s": SwinConfig(depths=(2, 2, 18, 2)),
    "swin-b": SwinConfig(depths=(2, 2, 18, 2), width=128, heads=(4, 8, 16, 32)),
    "swin-l": SwinConfig(depths=(2, 2, 18, 2), width=192, heads=(6, 12, 24, 48)),
    "swin-unet": SwinUnetConfig(),
    "swin-unet-compact": SwinUnetConfig(classes=3, **_COMPACT_U),
    "uformer-t": UformerConfig(width=16),
    "uformer-s": UformerConfig(),
    "uformer-b": UformerConfig(depths=(1, 2, 8, 8, 2), decoder_depths=(1, 2, 8, 8), modulated=True),
    "uformer-compact": _COMPACT_UFORMER,
    "uformer-compact-cross": replace(_COMPACT_UFORMER, skip="cross"),
    "uformer-compact-concat-cross": replace(_COMPACT_UFORMER, skip="concat-cross"),
}


def family_of(config: PyramidConfig) -> str:
    return next(name for name, (config_class, _) in FAMILIES.items() if isinstance(config, config_class))


def build(config: PyramidConfig) -> Network:
    """The network that a config describes, with untrained weights."""
    return FAMILIES[family_of(config)][1](config)
