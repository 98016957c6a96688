"""Swin-Unet (Cao et al. 2021): a U-Net of Swin layers that up-samples by patch expanding."""

from dataclasses import dataclass

from torch import nn

from sunet.models.u_net import SwinUNetBase, UNetConfig
from sunet.resampling import Convolution, PatchExpanding


@dataclass(frozen=True)
class SwinUnetConfig(UNetConfig):
    """The defaults build the published network."""

    classes: int = 9  # with 3 it can restore an image
    depths: tuple[int, ...] = (2, 2, 2, 2)
    shifted: tuple[bool, ...] = (True, True, True, False)


class SwinUnet(SwinUNetBase):
    """B×3×H×W -> B×classes×H×W."""

    family = "Swin-Unet"
    config: SwinUnetConfig

    def __init__(self, config: SwinUnetConfig):
        head = Convolution(config.width, config.classes, 1, bias=False)
        super().__init__(config, shallow=nn.Identity(), embedded=3, upsample=PatchExpanding, reconstruct=head)

    @property
    def restores(self) -> bool:
        return self.config.classes == 3
