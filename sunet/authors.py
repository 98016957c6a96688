"""Reads a checkpoint of SUNet's authors: infers its config, and translates its keys to ours."""

import math
import re
from itertools import count, takewhile

import torch
from torch import Tensor

from sunet.errors import InputError
from sunet.model import SUNet, SUNetConfig

PAPER_SIGMA = (5.0, 50.0)

# Masks and indices are rebuilt from the geometry, and the authors' forward pass never calls `prelu`.
_UNUSED = re.compile(r"(attn_mask|relative_position_index|^prelu\.weight)$")

_PARTS = {
    "norm1": "attention_norm",
    "attn.qkv": "attention.qkv",
    "attn.proj": "attention.out",
    "attn.relative_position_bias_table": "attention.bias_table",
    "norm2": "feed_forward_norm",
    "mlp.fc1": "feed_forward.expand",
    "mlp.fc2": "feed_forward.out",
    "reduction": "reduce",
    "up_p.0": "shuffle_in",
    "up_p.1": "shuffle_activation",
    "up_p.3": "shuffle_out",
    "up_b.0": "bilinear_in",
    "up_b.1": "bilinear_activation",
    "up_b.3": "bilinear_out",
    "conv": "join",
    "proj": "project",
}


def from_authors(checkpoint: dict[str, Tensor]) -> SUNet:
    """The network that a state dict of theirs describes, with every weight in its place."""
    state = {re.sub(r"^(module\.)?(swin_unet\.)?", "", key): tensor for key, tensor in checkpoint.items()}
    if "conv_first.weight" not in state or "up.up_p.0.weight" not in state:
        raise InputError("expected SUNet's keys, such as swin_unet.conv_first.weight")
    with torch.device("meta"):
        model = SUNet(infer_config(state))
    modules = _modules(levels=len(model.config.depths))
    ours = {_our_key(key, modules): tensor for key, tensor in state.items() if not _UNUSED.search(key)}
    model.load_state_dict({key: _our_layout(key, tensor).float() for key, tensor in ours.items()}, assign=True)
    model.trained_sigma = PAPER_SIGMA
    return model


def infer_config(state: dict[str, Tensor]) -> SUNetConfig:
    """Everything follows from the shapes but the scale of q, which is 8 in this layout."""

    def how_many(key: str) -> int:
        return len(list(takewhile(lambda number: key.format(number) in state, count())))

    levels = range(how_many("layers.{}.blocks.0.norm1.weight"))
    tables = [state[f"layers.{level}.blocks.0.attn.relative_position_bias_table"] for level in levels]
    width, pixel_width, patch, _ = state["patch_embed.proj.weight"].shape
    position = state.get("absolute_pos_embed")
    return SUNetConfig(
        pixel_width=pixel_width,
        patch=patch,
        width=width,
        depths=tuple(how_many(f"layers.{level}.blocks.{{}}.norm1.weight") for level in levels),
        heads=tuple(table.shape[1] for table in tables),
        windows=tuple((math.isqrt(len(table)) + 1) // 2 for table in tables),
        shifted=tuple(f"layers.{level}.blocks.1.attn_mask" in state for level in levels),
        mlp_ratio=len(state["layers.0.blocks.0.mlp.fc1.weight"]) / width,
        position_grid=None if position is None else math.isqrt(position.shape[1]),
    )


def _modules(levels: int) -> dict[str, str]:
    """Their modules' names and ours. They number the decoder from the bottleneck; we number it by level."""
    deepest = levels - 1
    names = {
        "conv_first": "shallow",
        "patch_embed": "embed",
        "absolute_pos_embed": "position.table",
        f"layers.{deepest}.blocks": "bottleneck",
        "norm": "bottleneck_norm",
        "norm_up": "decoder_norm",
        "up": "to_pixels",
        "output": "reconstruct",
    }
    for level in range(deepest):
        step = deepest - level
        names[f"layers.{level}.blocks"] = f"encoder.{level}"
        names[f"layers.{level}.downsample"] = f"down.{level}"
        names["layers_up.0" if step == 1 else f"layers_up.{step - 1}.upsample"] = f"up.{level}"
        names[f"concat_back_dim.{step}"] = f"join_skip.{level}"
        names[f"layers_up.{step}.blocks"] = f"decoder.{level}"
    return names


def _our_key(key: str, modules: dict[str, str]) -> str:
    module = next((theirs for theirs in modules if f"{key}.".startswith(f"{theirs}.")), None)
    if module is None:
        raise InputError(f"SUNet has no place for the key {key!r}")
    rest = f"{key.removeprefix(module)}."
    for theirs, ours in _PARTS.items():
        rest = rest.replace(f".{theirs}.", f".{ours}.")
    return modules[module] + rest.removesuffix(".")


def _our_layout(key: str, tensor: Tensor) -> Tensor:
    if key == "position.table":
        return tensor.unflatten(1, (math.isqrt(tensor.shape[1]), -1))
    if key.startswith(("up.", "to_pixels.")) and tensor.ndim == 4:
        return tensor.flatten(1)  # a 1×1 convolution is a linear map of each token
    return tensor
