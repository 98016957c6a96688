"""Noise to add to a clean photo, for training, scoring and the app alike."""

import math

import numpy as np

from sunet.errors import InputError
from sunet.images import from_unit, to_unit

Seed = int | list[int] | np.random.Generator
_STRIP = 256  # rows at a time, so that a large photo needs no float copy


def add_gaussian_noise(clean: np.ndarray, sigma: float, seed: Seed = 0) -> np.ndarray:
    """σ is in 0–255 units. The result is clipped and rounded to the type of `clean`."""
    if not 0 <= sigma < math.inf:
        raise InputError(f"σ must be a number from 0 up, not {sigma}")
    random = np.random.default_rng(seed)
    noisy = np.empty_like(clean)
    for top in range(0, len(clean), _STRIP):
        strip = to_unit(clean[top : top + _STRIP])
        strip += random.standard_normal(strip.shape, dtype=np.float32) * np.float32(sigma / 255)
        noisy[top : top + _STRIP] = from_unit(strip, clean.dtype)
    return noisy
