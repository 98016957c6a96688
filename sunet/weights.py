"""Our weights file: safetensors, with the format's version and the network's config in its header."""

import json
from dataclasses import asdict
from pathlib import Path
from typing import Any

import safetensors.torch
import torch
from torch import Tensor

from sunet.errors import InputError
from sunet.files import replacing
from sunet.models import FAMILIES, Network, PyramidConfig, build, family_of

FORMAT_VERSION = 1


def describe(model: Network) -> dict[str, Any]:
    """All but the tensors that it takes to build this model again."""
    return {"family": family_of(model.config), "config": asdict(model.config), "trained_sigma": model.trained_sigma}


def rebuild(description: dict[str, Any], state: dict[str, Tensor]) -> Network:
    """Undo `describe`."""
    if description["family"] not in FAMILIES:
        raise InputError(f"this release doesn't know the family {description['family']!r}: upgrade to open it")
    config_class, _ = FAMILIES[description["family"]]
    fields: dict[str, Any] = {
        name: tuple(value) if isinstance(value, list) else value for name, value in description["config"].items()
    }
    model = assemble(config_class(**fields), state)
    if description["trained_sigma"]:
        model.trained_sigma = tuple(description["trained_sigma"])
    return model


def assemble(config: PyramidConfig, state: dict[str, Tensor]) -> Network:
    with torch.device("meta"):  # no time or memory goes on weights that would be overwritten
        model = build(config)
    model.load_state_dict({name: tensor.float() for name, tensor in state.items()}, assign=True)
    return model


def save(model: Network, path: str | Path) -> None:
    """Write a file that `sunet.load` reads."""
    header = {"format_version": str(FORMAT_VERSION), "model": json.dumps(describe(model))}
    state = {name: tensor.contiguous() for name, tensor in model.state_dict().items()}
    with replacing(Path(path)) as file:
        file.write(safetensors.torch.save(state, header))


def from_header(header: dict[str, str], state: dict[str, Tensor]) -> Network:
    require_known_version(int(header["format_version"]), FORMAT_VERSION)
    return rebuild(json.loads(header["model"]), state)


def require_known_version(version: int, newest: int) -> None:
    if version > newest:
        raise InputError(f"it has format version {version}, and this release reads up to {newest}: upgrade to open it")
