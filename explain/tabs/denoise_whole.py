"""The Denoise tab's controls for running a large photo whole."""

import time
from collections.abc import Iterator, Sequence
from typing import Any

import gradio as gr
from gradio.components import Component

from explain.denoising import results
from explain.denoising.downloads import as_download
from explain.denoising.job import Job
from explain.tabs.mounting import PAGE_ONLY, errors_shown, mount

PROGRESS_SECONDS = 0.3


class WholePhoto:
    def __init__(self) -> None:
        self.start = gr.Button("Denoise the whole photo", size="md", variant="primary")
        self.cancel = gr.Button("Cancel", size="md", visible=False)
        self.progress = mount("Swin.progress(element, props, watch)", elem_id="progress")
        self.download = gr.DownloadButton("Download the whole photo", size="md", visible=False)

    def wire(self, controls: Sequence[Component], upload: gr.State) -> None:
        outputs = [self.progress, self.start, self.cancel, self.download]
        quick: dict[str, Any] = {"outputs": outputs, "concurrency_limit": None} | PAGE_ONLY
        waiting = self.start.click(lambda: _running(0), api_name="whole_start", **quick)
        # One photo at a time, which bounds memory.
        running = waiting.then(_run, controls, outputs, api_name="whole", trigger_mode="multiple", **PAGE_ONLY)
        running.failure(_idle, api_name="whole_failed", **quick)
        gr.on([self.cancel.click, upload.change], _idle, cancels=running, api_name="whole_cancel", **quick)


def _running(share: float) -> tuple[Any, ...]:
    return {"share": share}, gr.Button(visible=False), gr.Button(visible=True), gr.DownloadButton(visible=False)


def _idle(scores: list[str] | None = None, file: str | None = None) -> tuple[Any, ...]:
    download = gr.DownloadButton(value=file, visible=bool(file))
    return {"scores": scores}, gr.Button(visible=True), gr.Button(visible=False), download


def _run(*controls: Any) -> Iterator[tuple[Any, ...]]:
    shown_at = time.monotonic()
    with errors_shown():
        job = Job.checked(*controls)
        for step in results.whole(job):
            if isinstance(step, results.Result):
                scores = [*(step.after.as_text() if step.after else []), step.gain()]
                asked = job.noise_text or f"strength {job.strength:.0%}"
                yield _idle([*scores, f"{asked}, in {step.seconds:.1f} s"], as_download(step.denoised, job.file.path))
            elif time.monotonic() - shown_at > PROGRESS_SECONDS:
                yield _running(step)
                shown_at = time.monotonic()
