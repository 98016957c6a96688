"""The `/denoise` API route. Its components are never shown."""

from pathlib import Path

import gradio as gr

from explain.denoising.downloads import denoised_file
from explain.denoising.job import require_upload
from explain.tabs.mounting import errors_shown


def build() -> None:
    inputs = [
        gr.File(label="photo", visible=False),
        gr.Number(0, label="sigma", visible=False),
        gr.Number(0, label="seed", precision=0, visible=False),
        gr.Textbox("default", label="model", visible=False),
    ]
    gr.Button(visible=False).click(denoise, inputs, gr.File(label="denoised", visible=False), api_name="denoise")


def denoise(photo: str | None, sigma: float = 0, seed: int = 0, model: str = "default") -> str:
    """Denoise a photo, and return it as a PNG. With a sigma above 0, Gaussian noise is added first."""
    with errors_shown():
        return denoised_file(Path(require_upload(photo)), sigma, seed, model)
