"""What every scene can do: travel as JSON, save itself, and show itself in a notebook."""

import base64
import math
from dataclasses import dataclass, fields, is_dataclass
from pathlib import Path
from typing import Any, ClassVar

import numpy as np
from torch import Tensor

from explain.photos import data_uri
from sunet.files import replacing


@dataclass(frozen=True, eq=False, repr=False)
class Picture:
    """Pixels that travel as an image and not as numbers."""

    pixels: np.ndarray
    lossless: bool = True


@dataclass(frozen=True, eq=False, repr=False)
class Scene:
    view: ClassVar[str]  # the name under which `web/` and `figures/` draw it

    def to_data(self) -> dict[str, Any]:
        return {"view": self.view} | plain(self)

    def save(self, path: str | Path) -> None:
        """As .svg, .pdf or .png, or as one .html file that keeps its hovering."""
        from explain.exports import export  # which imports the scenes

        content = export(self, Path(path).suffix.lower().removeprefix("."))
        with replacing(Path(path)) as file:
            file.write(content)

    def _repr_html_(self) -> str:
        from explain.pages import notebook_frame

        return notebook_frame(self)


def array(tensor: Tensor) -> np.ndarray:
    return tensor.detach().cpu().numpy()


def plain(value: Any) -> Any:
    """Only what JSON holds. `web/arrays.js` reads the arrays back."""
    if isinstance(value, Picture):
        return {"picture": data_uri(value.pixels, value.lossless)}
    if isinstance(value, np.ndarray):
        packed = value.astype(_wire_type(value))
        return {"shape": value.shape, "type": packed.dtype.name, "bytes": base64.b64encode(packed.tobytes()).decode()}
    if is_dataclass(value):
        return {field.name: plain(getattr(value, field.name)) for field in fields(value)}
    if isinstance(value, dict):
        return {key: plain(each) for key, each in value.items()}
    if isinstance(value, list | tuple):
        return [plain(each) for each in value]
    if isinstance(value, float) and not math.isfinite(value):
        return {"number": str(value).replace("inf", "Infinity").replace("nan", "NaN")}
    return value


def _wire_type(values: np.ndarray) -> str:
    if values.dtype.kind == "f":
        return "<f4"
    largest = np.abs(values.astype(np.float64)).max(initial=0)
    return next((f"<i{width}" for width in (1, 2, 4) if largest < 2 ** (8 * width - 1)), "<f8")
