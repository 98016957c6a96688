"""Our weights file: safetensors, with the format's version and the network's config in its header."""

import json
from dataclasses import asdict
from pathlib import Path
from typing import Any

import safetensors
import safetensors.torch
import torch
from torch import Tensor

from sunet.errors import InputError
from sunet.files import replacing
from sunet.model import SUNet, SUNetConfig

FORMAT_VERSION = 1


def describe(model: SUNet) -> dict[str, Any]:
    """All but the tensors that it takes to build this model again."""
    return {"family": "sunet", "config": asdict(model.config), "trained_sigma": model.trained_sigma}


def rebuild(description: dict[str, Any], state: dict[str, Tensor]) -> SUNet:
    """Undo `describe`."""
    fields = {name: tuple(value) if isinstance(value, list) else value for name, value in description["config"].items()}
    with torch.device("meta"):
        model = SUNet(SUNetConfig(**fields))
    model.load_state_dict({name: tensor.float() for name, tensor in state.items()}, assign=True)
    if description["trained_sigma"]:
        model.trained_sigma = tuple(description["trained_sigma"])
    return model


def save(model: SUNet, path: str | Path) -> None:
    """Write a file that `sunet.load` reads."""
    header = {"format_version": str(FORMAT_VERSION), "model": json.dumps(describe(model))}
    state = {name: tensor.contiguous() for name, tensor in model.state_dict().items()}
    with replacing(Path(path)) as file:
        file.write(safetensors.torch.save(state, header))


def read(path: Path) -> SUNet:
    with safetensors.safe_open(path, "pt") as file:
        header = file.metadata() or {}
    if "format_version" not in header or "model" not in header:
        raise InputError("it has no config in its header, so `sunet train` or `sunet.save` did not write it")
    require_known_version(int(header["format_version"]), FORMAT_VERSION)
    return rebuild(json.loads(header["model"]), safetensors.torch.load(path.read_bytes()))


def require_known_version(version: int, newest: int) -> None:
    if version > newest:
        raise InputError(f"it has format version {version}, and this release reads up to {newest}: upgrade to open it")
