"""SUNet, a U-Net of Swin layers, and the geometry of its shifted windows."""

from sunet import windows
from sunet.denoising import denoise
from sunet.errors import InputError
from sunet.loading import load
from sunet.metrics import psnr, ssim
from sunet.models import CONFIGS, Network, build
from sunet.models.sunet import SUNet, SUNetConfig
from sunet.models.swin import Swin, SwinConfig
from sunet.models.swin_unet import SwinUnet, SwinUnetConfig
from sunet.models.uformer import Uformer, UformerConfig
from sunet.probing import Switches, probe
from sunet.weights import save

__all__ = [
    "CONFIGS",
    "InputError",
    "Network",
    "SUNet",
    "SUNetConfig",
    "Swin",
    "SwinConfig",
    "SwinUnet",
    "SwinUnetConfig",
    "Switches",
    "Uformer",
    "UformerConfig",
    "build",
    "denoise",
    "load",
    "probe",
    "psnr",
    "save",
    "ssim",
    "windows",
]
