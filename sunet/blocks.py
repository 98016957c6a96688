"""The Swin layer, and a stage of them. Everything here maps B×H×W×C to the same shape."""

from collections.abc import Sequence

from torch import Tensor, nn

from sunet.attention import WindowAttention


class FeedForward(nn.Module):
    """The MLP, on each token alone."""

    def __init__(self, width: int, ratio: float):
        super().__init__()
        hidden = round(width * ratio)
        self.expand = nn.Linear(width, hidden)
        self.activation = nn.GELU()
        self.out = nn.Linear(hidden, width)

    def forward(self, x: Tensor) -> Tensor:
        return self.out(self.activation(self.expand(x)))


class DropPath(nn.Module):
    """In training, skips a whole branch for some images of the batch."""

    def __init__(self, rate: float):
        super().__init__()
        self.rate = rate

    def forward(self, x: Tensor) -> Tensor:
        if not self.training or self.rate == 0:
            return x
        return x * nn.functional.dropout(x.new_ones(len(x), 1, 1, 1), self.rate)


class SwinLayer(nn.Module):
    """x + attention(LN(x)), then x + MLP(LN(x))."""

    def __init__(self, width: int, attention: nn.Module, feed_forward: nn.Module, drop_path: float = 0.0):
        super().__init__()
        self.attention_norm = nn.LayerNorm(width)
        self.attention = attention
        self.feed_forward_norm = nn.LayerNorm(width)
        self.feed_forward = feed_forward
        self.drop_path = DropPath(drop_path)

    def forward(self, x: Tensor) -> Tensor:
        x = x + self.drop_path(self.attention(self.attention_norm(x)))
        return x + self.drop_path(self.feed_forward(self.feed_forward_norm(x)))


def swin_stage(
    width: int, heads: int, window: int, *, shifted: bool, mlp_ratio: float, scale: float | None, drops: Sequence[float]
) -> nn.Sequential:
    """One layer for each drop-path rate. Every second one is shifted by half a window."""
    layers = []
    for number, drop in enumerate(drops):
        shift = window // 2 if shifted and number % 2 else 0
        attention = WindowAttention(width, heads, window, shift, scale)
        layers.append(SwinLayer(width, attention, FeedForward(width, mlp_ratio), drop))
    return nn.Sequential(*layers)
