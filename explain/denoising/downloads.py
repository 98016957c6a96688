"""Whole photos, as files to download."""

from dataclasses import replace
from pathlib import Path

from gradio.processing_utils import save_bytes_to_cache
from gradio.utils import get_upload_folder

from explain.denoising import worker
from explain.denoising.job import checked_field
from explain.denoising.uploads import PhotoFile
from explain.state import one_of
from sunet.images import Photo, png_bytes
from sunet.loading import SHIPPED
from sunet.noise import add_gaussian_noise

NAME_CHARACTERS = 50


def as_download(photo: Photo, source: Path) -> str:
    """Written straight into Gradio's cache, which is cleaned as it ages."""
    return save_bytes_to_cache(png_bytes(photo), f"{source.stem[:NAME_CHARACTERS]}-denoised.png", get_upload_folder())


def denoised_file(path: Path, sigma: float, seed: int, model: str) -> str:
    sigma, seed = checked_field("sigma", sigma), checked_field("seed", seed)
    source = worker.gaussian_source() if one_of(SHIPPED)(str(model), "the model") == "default" else model
    photo = PhotoFile(path).read()
    noisy = add_gaussian_noise(photo.pixels, sigma, seed) if sigma else photo.pixels
    done = worker.last_of(worker.denoised_by_tiles(noisy, source))
    return as_download(replace(photo, pixels=done.pixels), path)
