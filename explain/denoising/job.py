"""What a visitor asks of the denoiser, checked on the server."""

from dataclasses import dataclass, replace
from typing import Any, Self

import numpy as np

from explain.denoising.uploads import PhotoFile
from explain.denoising.worker import gaussian_source
from explain.photos import EXAMPLES
from explain.state import FIELDS, number
from sunet.errors import InputError
from sunet.images import Photo, from_unit, to_rgb, to_unit
from sunet.noise import NOISES

UPLOAD = "upload"
PREVIEW_PIXELS = 520_000  # a larger photo is previewed on a crop
CROP_SIDE = 512
_BLEND_ROWS = 256

Box = tuple[slice, slice]
WHOLE: Box = (slice(None), slice(None))


@dataclass(frozen=True)
class Job:
    file: PhotoFile
    sigma: float = 0.0
    seed: int = 0
    noise: str | None = None  # None for a photo that is noisy already
    reference: PhotoFile | None = None
    strength: float = 1.0
    across: float = 0.5  # where the crop lies
    down: float = 0.5

    @classmethod
    def checked(
        cls,
        example: Any,
        upload: PhotoFile | None,
        sigma: Any,
        seed: Any,
        noise: Any,
        already_noisy: bool = False,
        reference: PhotoFile | None = None,
        strength: Any = 100,
        across: Any = 50,
        down: Any = 50,
    ) -> Self:
        """From the tab's controls, in their order."""
        file = upload if upload and example == UPLOAD else PhotoFile(EXAMPLES[checked_field("example", example)])
        job = cls(file, across=_share(across, "the crop's place"), down=_share(down, "the crop's place"))
        if already_noisy:
            return replace(job, reference=reference, strength=_share(strength, "the strength"))
        sigma, seed = checked_field("sigma", sigma), checked_field("seed", seed or 0)
        return replace(job, sigma=sigma, seed=seed, noise=checked_field("noise", noise))

    @property
    def source(self) -> str:
        return gaussian_source() if self.noise == "gaussian" else "camera"

    @property
    def noise_text(self) -> str | None:
        return f"{'camera noise, ' if self.noise == 'camera' else ''}σ {self.sigma:g}" if self.noise else None

    def crop(self) -> Box:
        height, width = self.file.read().pixels.shape[:2]
        if height * width <= PREVIEW_PIXELS:
            return WHOLE
        rows, columns = min(height, CROP_SIDE), min(width, CROP_SIDE)
        top, left = round(self.down * (height - rows)), round(self.across * (width - columns))
        return slice(top, top + rows), slice(left, left + columns)

    def clean_and_noisy(self, box: Box) -> tuple[np.ndarray | None, Photo]:
        """There is no clean photo if the visitor has only a noisy one."""
        photo = self.file.read()
        given = replace(photo, pixels=photo.pixels[box], alpha=None if photo.alpha is None else photo.alpha[box])
        if self.noise:
            return given.pixels, replace(given, pixels=NOISES[self.noise](given.pixels, self.sigma, self.seed))
        if self.reference is None or self.reference_problem():
            return None, given
        clean = self.reference.read().pixels[box]
        return to_rgb(clean) if given.pixels.ndim == 3 else clean, given

    def reference_problem(self) -> str | None:
        if self.reference is None:
            return None
        theirs, photo = self.reference.read().pixels, self.file.read().pixels
        if theirs.shape[:2] != photo.shape[:2]:
            sizes = [f"{each.shape[1]}×{each.shape[0]}" for each in (theirs, photo)]
            return f"The reference is {sizes[0]} and the photo {sizes[1]}, so they can't be compared."
        return "A colour reference can't score a grey photo." if theirs.ndim > photo.ndim else None

    def blended(self, noisy: np.ndarray, denoised: np.ndarray) -> np.ndarray:
        """Below full strength, a share of the noisy photo stays."""
        if self.strength == 1:
            return denoised
        result = np.empty_like(denoised)
        for top in range(0, len(noisy), _BLEND_ROWS):
            before, after = (to_unit(each[top : top + _BLEND_ROWS]) for each in (noisy, denoised))
            result[top : top + _BLEND_ROWS] = from_unit(before + self.strength * (after - before), noisy.dtype)
        return result


def checked_field(name: str, value: Any) -> Any:
    """Within the limits that a link has."""
    return FIELDS[name][1](str(value), name)


def _share(percent: Any, name: str) -> float:
    return number(0, 100, float)(str(percent), name) / 100


def require_upload(file: str | None) -> str:
    if not file:
        raise InputError("no photo was given")
    return file
