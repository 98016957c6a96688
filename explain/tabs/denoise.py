"""The Denoise tab."""

import os
from collections.abc import Iterator
from pathlib import Path
from threading import Thread
from typing import Any

import gradio as gr
from gradio.context import get_blocks_context

from explain import pictures
from explain.charts import sweep_chart
from explain.denoising import results
from explain.denoising.job import UPLOAD, WHOLE, Job, require_upload
from explain.denoising.sweep import sweep
from explain.denoising.uploads import PhotoFile
from explain.denoising.worker import gaussian_source
from explain.photos import EXAMPLES
from explain.state import DEFAULTS, MAX_SEED, MAX_SIGMA
from explain.tabs import denoise_api
from explain.tabs.denoise_whole import WholePhoto
from explain.tabs.mounting import PAGE_ONLY, errors_shown, mount
from sunet.loading import shared_model

WAITING_VISITORS = 32  # they wait for the denoiser's thread, and a result that is already known passes them
_EXAMPLES = [(name.capitalize(), name) for name in EXAMPLES]


def build() -> None:
    upload, reference = gr.State(), gr.State()
    with gr.Row(elem_id="denoise-layout"):
        with gr.Column(scale=7, min_width=300):
            viewer = mount(
                "Swin.denoiser(element, props, watch, () => trigger('apply'), () => trigger('move'))", elem_id="viewer"
            )
        with gr.Column(scale=2, min_width=290, elem_id="denoise-controls"):
            with gr.Column() as added_noise:
                sigma = gr.Slider(0, MAX_SIGMA, float(DEFAULTS["sigma"]), step=1, label="Noise σ", elem_id="sigma")
                with gr.Row():
                    kinds = [("Gaussian", "gaussian"), ("Camera", "camera")]
                    noise = gr.Dropdown(kinds, label="Kind of noise", filterable=False, min_width=150, scale=3)
                    seed = gr.Number(0, label="Seed", precision=0, minimum=0, maximum=MAX_SEED, min_width=90, scale=2)
            with gr.Column(visible=False, elem_id="reference-box") as own_noise:
                strength = gr.Slider(0, 100, 100, step=5, label="Strength, %")
                reference_button = gr.UploadButton("Add a clean reference", size="md")
            example = gr.Radio(_EXAMPLES, value=DEFAULTS["example"], label="Photo", elem_id="examples")
            with gr.Column(elem_id="upload-box"):
                upload_button = gr.UploadButton("Upload or paste a photo", size="md")
            already_noisy = gr.Checkbox(label="My photo is already noisy")
            with gr.Column(visible=False) as large:
                whole = WholePhoto()
                across = gr.Slider(0, 100, 50, step=0.1, label="Crop across, %")
                down = gr.Slider(0, 100, 50, step=0.1, label="Crop down, %")
            run_sweep = gr.Button("Chart scores against σ", size="md")
    chart = gr.Plot(show_label=False, visible=False, elem_id="sweep")

    linked: list[Any] = [example, sigma, seed, noise]
    controls: list[Any] = [example, upload, sigma, seed, noise, already_noisy, reference, strength, across, down]
    changes = [control.change for control in controls]
    live: dict[str, Any] = {"trigger_mode": "always_last", "concurrency_limit": WAITING_VISITORS} | PAGE_ONLY
    blocks: Any = get_blocks_context()
    gr.on([blocks.root_block.load, *changes], _preview, controls, [viewer, large], api_name="preview", **live)
    gr.on([control.change for control in linked], None, linked, js="(...values) => Swin.denoiseChanged(...values)")
    viewer.apply(None, example, linked, js="(example) => Swin.denoiseControls(example)")
    viewer.move(None, outputs=[across, down], js="() => Swin.cropPlace()")
    show_one = "(on) => [!on, on].map((visible) => ({__type__: 'update', visible}))"
    already_noisy.change(None, already_noisy, [added_noise, own_noise], js=show_one)

    upload_button.upload(_uploaded, upload_button, [upload, example, reference], api_name="upload", **PAGE_ONLY)
    reference_button.upload(_readable, reference_button, reference, api_name="reference", **PAGE_ONLY)
    whole.wire(controls, upload)
    run_sweep.click(_sweep, controls, chart, api_name="sweep", scroll_to_output=True, **PAGE_ONLY)
    gr.on([example.change, upload.change], None, outputs=chart, js="() => ({__type__: 'update', visible: false})")
    denoise_api.build()
    _prepare()


def _prepare() -> None:
    for source in gaussian_source(), "camera":
        shared_model(source)  # ZeroGPU wants models on its device before the app starts
    if not os.environ.get("SPACES_ZERO_GPU"):  # which lends no GPU outside a visitor's request
        opening = Job.checked(DEFAULTS["example"], None, DEFAULTS["sigma"], DEFAULTS["seed"], DEFAULTS["noise"])
        Thread(target=results.preview, args=[opening]).start()


def _preview(*controls: Any) -> tuple[dict[str, Any], gr.Column]:
    with errors_shown():
        job = Job.checked(*controls)
        for_lessons = pictures.UPLOADS.keep(job.file.thumbnail()) if controls[0] == UPLOAD else ""
        return results.for_viewer(job) | {"photo": for_lessons}, gr.Column(visible=job.crop() != WHOLE)


def _readable(path: str | None) -> PhotoFile:
    with errors_shown():
        file = PhotoFile(Path(require_upload(path)))
        file.read()
    return file


def _uploaded(path: str | None) -> tuple[PhotoFile, gr.Radio, None]:
    return _readable(path), gr.Radio([*_EXAMPLES, ("Mine", UPLOAD)], value=UPLOAD), None


def _sweep(*controls: Any) -> Iterator[gr.Plot]:
    with errors_shown():
        job = Job.checked(*controls)
        for ours, classical in sweep(job):
            yield gr.Plot(sweep_chart(shared_model(gaussian_source()).family, ours, classical), visible=True)
