"""W-MSA and SW-MSA: multi-head self-attention inside regular or shifted windows."""

from collections.abc import Sequence

import torch
import torch.nn.functional as F
from einops import rearrange
from torch import Tensor, nn

from sunet import windows
from sunet.fast_attention import attend_fast
from sunet.linear import Linear
from sunet.probing import AttentionSteps, Switches, current_probe, unobserved
from sunet.windows import Pair, PerAxis


class WindowAttention(nn.Module):
    """softmax(scale·q·kᵀ + bias[index] + mask)·v, in each window of a B×H×W×C map."""

    def __init__(
        self,
        width: int,
        heads: int,
        window: PerAxis,
        shift: PerAxis = 0,
        scale: float | None = None,
        modulated: bool = False,
    ):
        super().__init__()
        _, self.window, self.shift = windows.validated(1, window, shift)
        self.heads = heads
        self.scale = (width // heads) ** -0.5 if scale is None else scale
        self.qkv = Linear(width, 3 * width)
        self.out = Linear(width, width)
        rows, columns = windows.table_shape(self.window)
        self.bias_table = nn.Parameter(torch.zeros(rows * columns, heads))
        # Uformer adds one learned N×C pattern to every window.
        self.modulator = nn.Parameter(torch.zeros(self.window[0] * self.window[1], width)) if modulated else None

    def shift_for(self, size: Pair) -> Pair:
        """As in published Swin, a map that one window spans on either axis is not shifted at all."""
        return (0, 0) if size[0] <= self.window[0] or size[1] <= self.window[1] else self.shift

    def position_bias(self) -> Tensor:
        """heads×N×N, the same for every window."""
        return self.bias_table.T[:, windows.relative_position_index(self.window)]

    def forward(self, x: Tensor, sources: Sequence[Tensor] = ()) -> Tensor:
        """Keys and values come from `x`, or else from the same window of each of the `sources`."""
        probe = current_probe()
        switches = probe.switches if probe else Switches()
        shift = self.shift_for((x.shape[1], x.shape[2])) if switches.shift else (0, 0)
        if unobserved() and not sources:
            return attend_fast(self, x, shift)
        return self.attend(x, shift, switches, sources)

    def attend(self, x: Tensor, shift: Pair, switches: Switches, sources: Sequence[Tensor] = ()) -> Tensor:
        size = x.shape[1], x.shape[2]
        q, k, v = self._project(x, sources, shift)  # each B×windows×heads×tokens×d
        maps = max(len(sources), 1)

        scores = (self.scale * switches.content * q) @ k.mT  # B×windows×heads×N×N
        bias = (switches.bias * self.position_bias()).tile(maps)
        mask = windows.attention_mask(size, self.window, shift, switches.fill if switches.mask else 0.0)
        mask = mask.to(scores).tile(maps)
        weights = (scores + (bias.to(scores) + mask[:, None])).softmax(dim=-1)

        if (probe := current_probe()) and self in probe.watched:
            probe.attention[self] = AttentionSteps(x, self.window, shift, scores, bias, mask, weights)
        tokens = self.out(rearrange(weights @ v, "b w h n d -> b w n (h d)"))
        return windows.from_windows(tokens, size, self.window, shift)

    def _project(self, x: Tensor, sources: Sequence[Tensor], shift: Pair) -> tuple[Tensor, ...]:
        tokens = windows.to_windows(x, self.window, shift)  # B×windows×N×C
        if self.modulator is not None:
            tokens = tokens + self.modulator
        if not sources:
            return self._split_heads(self.qkv(tokens), parts=3)
        width = x.shape[-1]
        others = torch.cat([windows.to_windows(source, self.window, shift) for source in sources], dim=2)
        q = F.linear(tokens, self.qkv.weight[:width], self.qkv.bias[:width])
        kv = F.linear(others, self.qkv.weight[width:], self.qkv.bias[width:])
        return *self._split_heads(q, parts=1), *self._split_heads(kv, parts=2)

    def _split_heads(self, packed: Tensor, parts: int) -> tuple[Tensor, ...]:
        return rearrange(packed, "b w n (part h d) -> part b w h n d", part=parts, h=self.heads).unbind()
