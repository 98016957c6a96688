"""Scores a denoiser on clean photos."""

from collections.abc import Callable, Iterable
from dataclasses import dataclass

import numpy as np

from sunet.images import to_8_bits, to_grey
from sunet.metrics import psnr, ssim
from sunet.noise import add_gaussian_noise

PROTOCOL = "Gaussian noise; the noisy image and the result are clipped and rounded to 8 bits; the mean over images"


@dataclass(frozen=True)
class Scores:
    sigma: float
    psnr: float
    ssim: float
    ssim_grey: float  # on luma, as SUNet's authors score it
    noisy_psnr: float
    noisy_ssim: float


def evaluate(
    denoiser: Callable[[np.ndarray], np.ndarray], photos: Iterable[np.ndarray], sigma: float, seed: int = 0
) -> Scores:
    """Photo number i, from 0, gets the noise of `numpy.random.default_rng([seed, i])`."""
    rows = []
    for number, clean in enumerate(map(to_8_bits, photos)):
        noisy = add_gaussian_noise(clean, sigma, [seed, number])
        result = denoiser(noisy)
        on_grey = ssim(to_grey(clean), to_grey(result))
        rows.append([psnr(clean, result), ssim(clean, result), on_grey, psnr(clean, noisy), ssim(clean, noisy)])
    return Scores(sigma, *np.mean(rows, axis=0).tolist())
