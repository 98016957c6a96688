"""Losses, from the error of each crop (B×3×H×W) and the σ of its noise (B, in 0–255 units)."""

from collections.abc import Callable

from torch import Tensor


def l1(error: Tensor, sigma: Tensor) -> Tensor:
    """The loss of the SUNet paper."""
    return error.abs().mean()


def charbonnier(error: Tensor, sigma: Tensor) -> Tensor:
    """The loss of the Uformer paper: L1, rounded off within ε = 0.001 of zero."""
    return (error.square() + 1e-3**2).sqrt().mean()


def mse(error: Tensor, sigma: Tensor) -> Tensor:
    return error.square().mean()


def log_mse(error: Tensor, sigma: Tensor) -> Tensor:
    """PSNR, negated, so that a dB counts the same at every σ. The floor keeps clean crops from taking over."""
    return (_squared_levels(error) + 2).log().mean()


def relative_rmse(error: Tensor, sigma: Tensor) -> Tensor:
    """Each crop's error against what is usual at its σ. Unlike `log_mse`, it doesn't favour flat crops."""
    usual = 1 + 0.5 * sigma**1.3
    return 2 * ((_squared_levels(error) + 0.5) / usual).sqrt().mean()


def _squared_levels(error: Tensor) -> Tensor:
    return (255 * error).square().mean(dim=(1, 2, 3))


LOSSES: dict[str, Callable[[Tensor, Tensor], Tensor]] = {
    "l1": l1,
    "charbonnier": charbonnier,
    "mse": mse,
    "log-mse": log_mse,
    "relative-rmse": relative_rmse,
}
