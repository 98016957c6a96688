"""SUNet (Fan, Liu and Liu 2022): a U-Net of Swin layers between two convolutions, with a dual up-sample."""

from dataclasses import dataclass

from sunet.models.u_net import SwinUNetBase, UNetConfig
from sunet.resampling import Convolution, DualUpsample


@dataclass(frozen=True)
class SUNetConfig(UNetConfig):
    """The defaults build the published network."""

    pixel_width: int = 96  # channels at full resolution, before the embedding and after the last up-sample
    depths: tuple[int, ...] = (8, 8, 8, 8)
    heads: tuple[int, ...] = (8, 8, 8, 8)
    windows: tuple[int, ...] = (8, 8, 8, 8)
    shifted: tuple[bool, ...] = (True, True, True, False)
    qk_scale: float | None = 8.0


class SUNet(SwinUNetBase):
    """B×3×H×W -> B×3×H×W."""

    family = "SUNet"

    def __init__(self, config: SUNetConfig):
        super().__init__(
            config,
            shallow=Convolution(3, config.pixel_width, 3, padding=1),
            embedded=config.pixel_width,
            upsample=DualUpsample,
            reconstruct=Convolution(config.pixel_width, 3, 3, padding=1, bias=False),
        )
