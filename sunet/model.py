"""SUNet (Fan, Liu and Liu 2022): a U-Net whose stages are Swin layers."""

import math
from dataclasses import dataclass
from itertools import accumulate
from typing import Literal

import torch
from torch import Tensor, nn

from sunet.blocks import swin_stage
from sunet.errors import InputError
from sunet.resampling import (
    AbsolutePosition,
    Convolution,
    DualUpsample,
    PatchEmbedding,
    PatchMerging,
    channels_first,
    channels_last,
)


@dataclass(frozen=True)
class SUNetConfig:
    """The defaults build the published network. A tuple has one entry a level, the bottleneck last."""

    pixel_width: int = 96  # channels at full resolution, before the embedding and after the last up-sample
    patch: int = 4
    width: int = 96  # channels of the first level; each further level doubles them
    depths: tuple[int, ...] = (8, 8, 8, 8)
    heads: tuple[int, ...] = (8, 8, 8, 8)
    windows: tuple[int, ...] = (8, 8, 8, 8)
    shifted: tuple[bool, ...] = (True, True, True, False)  # the paper's bottleneck was one window in training
    mlp_ratio: float = 4.0
    qk_scale: float | None = 8.0  # None is the usual 1/√d
    drop_path: float = 0.1  # at the deepest layer, rising from 0 at the first
    position_grid: int | None = None  # side of an absolute position embedding, in tokens
    skip_from: Literal["input", "output"] = "input"  # which end of an encoder stage the decoder sees
    outer_norms: bool = True  # LN after the embedding, the bottleneck and the decoder
    residual_gain: float | None = None  # if set, the network sees gain·(image − ½) and predicts gain·correction

    def __post_init__(self) -> None:
        if not len(self.depths) == len(self.heads) == len(self.windows) == len(self.shifted) > 0:
            raise InputError("depths, heads, windows and shifted must each have one entry a level")
        if min(self.pixel_width, self.patch, self.width, *self.depths, *self.heads, *self.windows) < 1:
            raise InputError("widths, depths, heads, windows and the patch must be at least 1")
        for width, heads in zip(self.widths, self.heads, strict=True):
            if width % heads:
                raise InputError(f"a width of {width} can't be split among {heads} heads")

    @property
    def widths(self) -> list[int]:
        return [self.width * 2**level for level in range(len(self.depths))]

    @property
    def window_pixels(self) -> list[int]:
        """The side of each level's window, in pixels of the image."""
        return [self.patch * 2**level * window for level, window in enumerate(self.windows)]

    @property
    def alignment(self) -> int:
        """An image whose sides are multiples of this needs no padding at any level."""
        return math.lcm(*self.window_pixels)

    @property
    def smallest_side(self) -> int:
        """The smallest aligned side at which every level that should shift has more than one window."""
        spanned = max((side for side, on in zip(self.window_pixels, self.shifted, strict=True) if on), default=0)
        return (spanned // self.alignment + 1) * self.alignment


CONFIGS = {
    "paper": SUNetConfig(),
    "compact": SUNetConfig(
        pixel_width=16,
        patch=2,
        width=48,
        depths=(2, 4),
        heads=(2, 4),
        windows=(4, 4),
        shifted=(True, True),
        mlp_ratio=2.0,
        qk_scale=None,
        drop_path=0.0,
        skip_from="output",
        outer_norms=False,
        residual_gain=4.0,
    ),
}


class SUNet(nn.Module):
    """B×3×H×W -> B×3×H×W, for any H and W."""

    trained_sigma: tuple[float, float] | None = None  # the noise that these weights have seen, in 0–255 units

    def __init__(self, config: SUNetConfig):
        super().__init__()
        self.config = config
        widths, upper_levels = config.widths, range(len(config.depths) - 1)
        norm = nn.LayerNorm if config.outer_norms else nn.Identity

        self.shallow = Convolution(3, config.pixel_width, 3, padding=1)
        self.embed = PatchEmbedding(config.pixel_width, config.width, config.patch, config.outer_norms)
        self.position = AbsolutePosition(config.position_grid, config.width) if config.position_grid else nn.Identity()
        self.encoder = nn.ModuleList(self._stage(level) for level in upper_levels)
        self.down = nn.ModuleList(PatchMerging(widths[level]) for level in upper_levels)
        self.bottleneck = self._stage(len(upper_levels))
        self.bottleneck_norm = norm(widths[-1])
        # The decoder's lists are indexed by level too, so they run from last to first.
        self.up = nn.ModuleList(DualUpsample(widths[level + 1], widths[level], 2) for level in upper_levels)
        self.join_skip = nn.ModuleList(nn.Linear(2 * widths[level], widths[level]) for level in upper_levels)
        self.decoder = nn.ModuleList(self._stage(level) for level in upper_levels)
        self.decoder_norm = norm(config.width)
        self.to_pixels = DualUpsample(config.width, config.pixel_width, config.patch)
        self.reconstruct = Convolution(config.pixel_width, 3, 3, padding=1, bias=False)

    def _stage(self, level: int) -> nn.Sequential:
        config = self.config
        starts = [0, *accumulate(config.depths)]
        drops = [config.drop_path * layer / max(starts[-1] - 1, 1) for layer in range(starts[level], starts[level + 1])]
        return swin_stage(
            config.widths[level],
            config.heads[level],
            config.windows[level],
            shifted=config.shifted[level],
            mlp_ratio=config.mlp_ratio,
            scale=config.qk_scale,
            drops=drops,
        )

    def forward(self, image: Tensor) -> Tensor:
        gain = self.config.residual_gain
        if gain is None:
            return self._u_net(image)
        return image + self._u_net(gain * (image - 0.5)) / gain

    def _u_net(self, image: Tensor) -> Tensor:
        height, width = image.shape[2:]
        x = self.shallow(channels_last(image).contiguous())  # B×H×W×pixel_width
        x = self.position(self.embed(x))  # B × H/patch × W/patch × C

        skips = []
        for stage, down in zip(self.encoder, self.down, strict=True):
            encoded = stage(x)
            skips.append(x if self.config.skip_from == "input" else encoded)
            x = down(encoded)  # half the side, twice the channels

        x = self.bottleneck_norm(self.bottleneck(x))

        for level in reversed(range(len(skips))):
            skip = skips.pop()
            x = self.up[level](x)[:, : skip.shape[1], : skip.shape[2]]  # an odd map was padded on the way down
            x = self.decoder[level](self.join_skip[level](torch.cat([x, skip], dim=-1)))

        x = self.to_pixels(self.decoder_norm(x))[:, :height, :width]  # B×H×W×pixel_width
        return channels_first(self.reconstruct(x))
