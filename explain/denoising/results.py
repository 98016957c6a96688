"""Runs a job, and says what came out."""

import math
from collections.abc import Iterator
from dataclasses import dataclass, replace
from threading import Condition
from typing import Any

import numpy as np
from cachetools import LRUCache, cached

from explain import pictures
from explain.denoising import worker
from explain.denoising.job import WHOLE, Job
from sunet.images import Photo
from sunet.loading import shared_model
from sunet.metrics import psnr, ssim
from sunet.training.data import CAMERA_RANGE

PREVIEWS_KEPT = 32


@dataclass(frozen=True)
class Score:
    psnr: float
    ssim: float

    def as_text(self) -> list[str]:
        similarity = "SSIM needs 11×11 pixels" if math.isnan(self.ssim) else f"SSIM {self.ssim:.3f}"
        return [f"PSNR {self.psnr:.2f} dB".replace("inf", "∞"), similarity]


@dataclass(frozen=True, eq=False)
class Result:
    clean: np.ndarray | None
    noisy: Photo
    denoised: Photo
    seconds: float
    before: Score | None
    after: Score | None

    def gain(self) -> str:
        if not (self.before and self.after and math.isfinite(gain := self.after.psnr - self.before.psnr)):
            return ""
        return f"{gain:+.2f} dB".replace("-", "−")


@cached(LRUCache(PREVIEWS_KEPT), condition=Condition())  # a class that opens the page at once shares one run
def preview(job: Job) -> Result:
    clean, noisy = job.clean_and_noisy(job.crop())
    return _scored(job, clean, noisy, worker.denoised(noisy.pixels, job.source))


def whole(job: Job) -> Iterator[float | Result]:
    """The share that is done, now and then; and at last the result."""
    clean, noisy = job.clean_and_noisy(WHOLE)
    for step in worker.denoised_by_tiles(noisy.pixels, job.source):
        yield _scored(job, clean, noisy, step) if isinstance(step, worker.Denoised) else step


def _scored(job: Job, clean: np.ndarray | None, noisy: Photo, done: worker.Denoised) -> Result:
    pixels = job.blended(noisy.pixels, done.pixels)
    before, after = (
        None if clean is None else Score(psnr(clean, each), ssim(clean, each)) for each in (noisy.pixels, pixels)
    )
    return Result(clean, noisy, replace(noisy, pixels=pixels), done.seconds, before, after)


def for_viewer(job: Job) -> dict[str, Any]:
    """What `web/views/denoise.js` draws."""
    result, photo, box = preview(job), job.file.read(), job.crop()
    keep, (height, width) = pictures.RESULTS.keep, result.noisy.pixels.shape[:2]
    crop = None
    if box != WHOLE:
        crop = {"top": box[0].start, "left": box[1].start, "overview": keep(job.file.thumbnail())}
    model = shared_model(job.source)
    return {
        "name": job.file.path.stem,
        "size": [height, width],
        "whole_size": photo.pixels.shape[:2],
        "crop": crop,
        "clean": None if result.clean is None else keep(_clean_photo(result.clean, result.noisy)),
        "noisy": keep(result.noisy),
        "denoised": keep(result.denoised),
        "noise": job.noise_text,
        "before": result.before and result.before.as_text(),
        "after": result.after and result.after.as_text(),
        "gain": result.gain(),
        "model": model.family + (", camera model" if job.source == "camera" else ""),
        "seconds": result.seconds,
        "trained": trained_sigma(job),
        "notes": _notes(job, photo),
    }


def trained_sigma(job: Job) -> tuple[float, float] | None:
    trained = shared_model(job.source).trained_sigma
    return trained and (trained[0], trained[1] * (CAMERA_RANGE if job.source == "camera" else 1))


def _clean_photo(clean: np.ndarray, noisy: Photo) -> Photo:
    return replace(noisy, pixels=clean, alpha=noisy.alpha if clean.dtype == noisy.pixels.dtype else None)


def _notes(job: Job, photo: Photo) -> list[str]:
    notes = [f"{job.file.path.name}: {note}." for note in photo.notes]
    if problem := job.reference_problem():
        notes.append(problem)
    if (trained := trained_sigma(job)) and job.sigma > trained[1]:
        notes.append(f"This is more noise than the model has seen: it was trained up to σ {trained[1]:g}.")
    return notes
