"""SUNet, a U-Net of Swin layers, and the geometry of its shifted windows."""

from sunet import windows
from sunet.denoising import denoise
from sunet.errors import InputError
from sunet.loading import load
from sunet.metrics import psnr, ssim
from sunet.model import CONFIGS, SUNet, SUNetConfig
from sunet.weights import save

__all__ = ["CONFIGS", "InputError", "SUNet", "SUNetConfig", "denoise", "load", "psnr", "save", "ssim", "windows"]
