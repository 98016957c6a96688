"""Linear maps, through oneDNN when nobody trains or watches.

torch runs convolutions there, but linear maps through BLAS: that writes the bias out first, can't take the GELU
along, and on AMD processors reaches half the speed.
"""

import torch
import torch.nn.functional as F
from torch import Tensor, nn

from sunet.probing import unobserved

_HAS_ONEDNN = torch.backends.mkldnn.is_available()


def linear(x: Tensor, weight: Tensor, bias: Tensor | None = None, gelu: bool = False) -> Tensor:
    if _HAS_ONEDNN and unobserved() and x.is_cpu and x.dtype == weight.dtype == torch.float32:
        return torch.ops.mkldnn._linear_pointwise(x, weight, bias, "gelu" if gelu else "none", [], "none")
    y = F.linear(x, weight, bias)
    return F.gelu(y) if gelu else y


class Linear(nn.Linear):
    def forward(self, x: Tensor, gelu: bool = False) -> Tensor:
        return linear(x, self.weight, self.bias, gelu)
