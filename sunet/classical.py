"""A denoiser that learned nothing, to compare with."""

import numpy as np

from sunet.images import from_unit, to_unit


def non_local_means(noisy: np.ndarray, sigma: float) -> np.ndarray:
    """scikit-image's, told σ, with the patch sizes and the filter strength of its documentation's example."""
    from skimage.restoration import denoise_nl_means  # slow to import

    result = denoise_nl_means(
        to_unit(noisy),
        patch_size=5,
        patch_distance=6,
        h=0.6 * sigma / 255,
        sigma=sigma / 255,
        channel_axis=2 if noisy.ndim == 3 else None,
    )
    return from_unit(np.reshape(result, noisy.shape), noisy.dtype)  # it drops axes of length 1
