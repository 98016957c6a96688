"""The Swin layer and its parts. Everything here maps B×H×W×C to the same shape."""

from torch import Tensor, nn

from sunet.linear import Linear
from sunet.probing import current_probe, unobserved
from sunet.resampling import Convolution


class FeedForward(nn.Module):
    """The MLP, on each token alone. With `local` it is Uformer's LeFF: a 3×3 depthwise convolution comes between."""

    def __init__(self, width: int, ratio: float, local: bool = False):
        super().__init__()
        hidden = round(width * ratio)
        self.expand = Linear(width, hidden)
        self.depthwise = Convolution(hidden, hidden, 3, padding=1, groups=hidden) if local else None
        self.out = Linear(hidden, width)

    def forward(self, x: Tensor) -> Tensor:
        x = self.expand(x, gelu=True)
        if self.depthwise is not None:
            x = nn.functional.gelu(self.depthwise(x))
        return self.out(x)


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

    def forward(self, x: Tensor, *skip: Tensor) -> Tensor:
        x = _residual(x, self.drop_path(self.attend(self.attention_norm(x), *skip)))
        return _residual(x, self.drop_path(self.feed_forward(self.feed_forward_norm(x))))

    def attend(self, x: Tensor, *skip: Tensor) -> Tensor:
        """Layers that attend to a skip connection replace this."""
        return self.attention(x)


def _residual(x: Tensor, branch: Tensor) -> Tensor:
    """x + branch, in the branch's own memory where nothing else will need it."""
    return branch.add_(x) if unobserved() and branch.dtype == x.dtype else x + branch


class Stage(nn.Sequential):
    """The layers of one level."""

    def forward(self, x: Tensor, *skip: Tensor) -> Tensor:
        for layer in self:
            x = layer(x, *skip)
        if (probe := current_probe()) and self in probe.watched:
            probe.features[self] = x
        return x
