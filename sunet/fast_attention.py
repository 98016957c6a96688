"""What `WindowAttention.attend` computes, arranged for speed when nobody trains or watches.

Pad, roll and partition become one gather, in the order in which `windows` moves token ids.
"""

from dataclasses import dataclass
from functools import lru_cache
from itertools import product
from typing import TYPE_CHECKING

import torch
import torch.nn.functional as F
from torch import Tensor

from sunet import windows
from sunet.windows import Pair

if TYPE_CHECKING:
    from sunet.attention import WindowAttention

FUSED_FROM = 32  # tokens a window; below it, a processor runs plain batched products faster than the fused kernel
CACHED_TOKENS = 2**17  # larger maps are planned afresh, which bounds the cache's bytes


@dataclass(frozen=True)
class Plan:
    into_windows: Tensor  # windows·N token ids; padding has the id H·W
    out_of_windows: Tensor  # H·W places in the windows
    padded: bool
    masked: Tensor  # the windows that need a mask: the last row and column
    masks: Tensor  # len(masked)×1×N×N


@lru_cache(maxsize=32)
def _plan(size: Pair, window: Pair, shift: Pair, device: torch.device, geometry: tuple[object, ...]) -> Plan:
    """`geometry` is only a part of the key: replace a function of `windows`, and the plans are made again."""
    count = size[0] * size[1]
    ids = windows.to_windows(torch.arange(count).view(1, *size, 1), window, shift, padding=count)
    places = windows.from_windows(torch.arange(ids.numel()).view(ids.shape), size, window, shift)
    masks = windows.attention_mask(size, window, shift)
    masked = masks.flatten(1).any(dim=1).nonzero()[:, 0]
    into, out_of = ids.flatten().to(device), places.flatten().to(device)
    return Plan(into, out_of, ids.numel() > count, masked.to(device), masks[masked, None].to(device))


def attend_fast(layer: "WindowAttention", x: Tensor, shift: Pair) -> Tensor:
    batch, height, width, channels = x.shape
    planner = _plan if height * width <= CACHED_TOKENS else _plan.__wrapped__
    plan = planner((height, width), layer.window, shift, x.device, tuple(filter(callable, vars(windows).values())))

    tokens = x.reshape(batch, -1, channels)
    tokens = _gather(F.pad(tokens, (0, 0, 0, 1)) if plan.padded else tokens, plan.into_windows)
    tokens = tokens.view(batch, -1, layer.window[0] * layer.window[1], channels)
    if layer.modulator is not None:
        tokens += layer.modulator
    q, k, v = layer.qkv(tokens).unflatten(-1, (3, layer.heads, -1)).permute(3, 0, 1, 4, 2, 5)  # B×windows×heads×N×d

    mix = _mix_fused if q.shape[3] >= FUSED_FROM or not x.is_cpu else _mix
    return layer.out(mix(q, k, v, layer.scale, layer.position_bias(), plan).reshape(x.shape))


def _gather(tokens: Tensor, order: Tensor) -> Tensor:
    if len(tokens) == 1:
        return tokens[0].index_select(0, order)[None]  # along the first axis, torch copies whole rows
    return tokens.index_select(1, order)


def _mix(q: Tensor, k: Tensor, v: Tensor, scale: float, bias: Tensor, plan: Plan) -> Tensor:
    """Head by head, so that the products read q, k and v where they lie. One gather then joins the heads."""
    batch, count, heads, tokens, depth = q.shape
    mixed = q.new_empty(batch, heads, count, tokens, depth)
    for image, head in product(range(batch), range(heads)):
        scores = torch.baddbmm(bias[head], q[image, :, head], k[image, :, head].mT, alpha=scale)
        scores.index_add_(0, plan.masked, plan.masks[:, 0].to(scores))
        torch.bmm(torch.softmax(scores, -1, out=scores), v[image, :, head], out=mixed[image, head])
    order = plan.out_of_windows[:, None] + count * tokens * torch.arange(heads)
    return _gather(mixed.view(batch, -1, depth), order.flatten())


def _mix_fused(q: Tensor, k: Tensor, v: Tensor, scale: float, bias: Tensor, plan: Plan) -> Tensor:
    def fused(chosen: Tensor | slice, added: Tensor) -> Tensor:
        parts = [part[:, chosen].flatten(0, 1) for part in (q, k, v)]
        mixed = F.scaled_dot_product_attention(parts[0], parts[1], parts[2], added.to(q).contiguous(), scale=scale)
        return mixed.unflatten(0, (len(q), -1))

    mixed = fused(slice(None), bias[None])
    if len(plan.masked):  # redoing these few costs less than a mask on every window
        mixed[:, plan.masked] = fused(plan.masked, (bias + plan.masks).repeat(len(q), 1, 1, 1))
    return _gather(mixed.transpose(2, 3).flatten(3).flatten(1, 2), plan.out_of_windows)
