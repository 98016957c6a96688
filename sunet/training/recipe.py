"""How to train: the budget, the batches, the loss and the schedule."""

import math
from dataclasses import dataclass

from sunet.errors import InputError
from sunet.training.losses import LOSSES

WARM_UP_STEPS = 50
DECAY_SHARE = 0.7


@dataclass(frozen=True)
class Recipe:
    minutes: float | None = None
    steps: int | None = None  # with both budgets, the first one spent ends the run
    crop: int = 32
    batch: int = 12
    loss: str = "relative-rmse"
    rate: float = 3e-3
    weight_decay: float = 0.02
    max_sigma: float = 55.0
    camera_share: float = 0.0  # of the crops; they get camera noise, and the others Gaussian
    grey_share: float = 0.1
    seed: int = 0
    bf16: bool = False  # matrix products in bfloat16: faster only on hardware that has it

    def __post_init__(self) -> None:
        if self.minutes is None and self.steps is None:
            raise InputError("a run needs a budget: minutes, steps or both")
        for name in ("minutes", "steps", "crop", "batch", "rate", "max_sigma"):
            if (value := getattr(self, name)) is not None and not 0 < value < math.inf:
                raise InputError(f"{name.replace('_', '-')} must be above 0, not {value}")
        for name in ("weight_decay", "camera_share", "grey_share"):
            if not 0 <= (value := getattr(self, name)) <= 1:
                raise InputError(f"{name.replace('_', '-')} must be from 0 to 1, not {value}")
        if self.seed < 0:
            raise InputError(f"the seed must be 0 or more, not {self.seed}")
        if self.loss not in LOSSES:
            raise InputError(f"the loss must be one of {', '.join(LOSSES)}, not {self.loss!r}")

    def progress(self, step: int, seconds: float) -> float:
        """The share of the budget that is spent."""
        return min(max(step / (self.steps or math.inf), seconds / 60 / (self.minutes or math.inf)), 1.0)

    def rate_at(self, step: int, seconds: float) -> float:
        """A short warm-up, a plateau, then a straight line down to zero at the end of the budget."""
        return self.rate * min((step + 1) / WARM_UP_STEPS, 1, (1 - self.progress(step, seconds)) / DECAY_SHARE)
