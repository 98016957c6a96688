"""W-MSA and SW-MSA: multi-head self-attention inside regular or shifted windows."""

import torch
import torch.nn.functional as F
from einops import rearrange
from torch import Tensor, nn

from sunet import windows
from sunet.windows import Pair, PerAxis


class WindowAttention(nn.Module):
    """softmax(scale·q·kᵀ + bias[index] + mask)·v, in each window of a B×H×W×C map."""

    def __init__(self, width: int, heads: int, window: PerAxis, shift: PerAxis = 0, scale: float | None = None):
        super().__init__()
        _, self.window, self.shift = windows.validated(1, window, shift)
        self.heads = heads
        self.scale = (width // heads) ** -0.5 if scale is None else scale
        self.qkv = nn.Linear(width, 3 * width)
        self.out = nn.Linear(width, width)
        rows, columns = windows.table_shape(self.window)
        self.bias_table = nn.Parameter(torch.zeros(rows * columns, heads))

    def shift_for(self, size: Pair) -> Pair:
        """As in published Swin, a map that one window spans on either axis is not shifted at all."""
        return (0, 0) if size[0] <= self.window[0] or size[1] <= self.window[1] else self.shift

    def position_bias(self) -> Tensor:
        """heads×N×N, the same for every window."""
        return self.bias_table.T[:, windows.relative_position_index(self.window)]

    def forward(self, x: Tensor) -> Tensor:
        size = x.shape[1], x.shape[2]
        shift = self.shift_for(size)
        tokens = windows.to_windows(x, self.window, shift)  # B×windows×N×C
        q, k, v = rearrange(self.qkv(tokens), "b w n (qkv h d) -> qkv b w h n d", qkv=3, h=self.heads)
        mask = windows.attention_mask(size, self.window, shift).to(x) if any(shift) else None
        attend = _attend if q.requires_grad else _attend_fused
        mixed = attend(q, k, v, self.scale, self.position_bias(), mask)
        tokens = self.out(rearrange(mixed, "b w h n d -> b w n (h d)"))
        return windows.from_windows(tokens, size, self.window, shift)


def _attend(q: Tensor, k: Tensor, v: Tensor, scale: float, bias: Tensor, mask: Tensor | None) -> Tensor:
    scores = (scale * q) @ k.mT  # B×windows×heads×N×N
    scores += bias if mask is None else bias + mask[:, None]
    return scores.softmax(dim=-1) @ v


def _attend_fused(q: Tensor, k: Tensor, v: Tensor, scale: float, bias: Tensor, mask: Tensor | None) -> Tensor:
    added = bias[None] if mask is None else (bias + mask[:, None]).repeat(len(q), 1, 1, 1)
    mixed = F.scaled_dot_product_attention(q.flatten(0, 1), k.flatten(0, 1), v.flatten(0, 1), added, scale=scale)
    return mixed.unflatten(0, q.shape[:2])
