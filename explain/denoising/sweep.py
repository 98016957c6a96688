"""One photo under more and more noise."""

from collections.abc import Iterator
from functools import partial

from explain.denoising import worker
from explain.denoising.job import Job
from sunet.classical import non_local_means
from sunet.errors import InputError
from sunet.evaluation import Scores, evaluate

SIGMAS = (5, 15, 25, 35, 50, 75)


def sweep(job: Job) -> Iterator[tuple[list[Scores], list[Scores]]]:
    """The scores so far, of the model and of non-local means, on what the preview shows."""
    clean, source = job.clean_and_noisy(job.crop())[0], worker.gaussian_source()
    if clean is None:
        raise InputError("the chart scores against a clean photo: add a clean reference, or choose a clean photo")
    ours, classical = [], []
    for sigma in SIGMAS:
        ours.append(evaluate(lambda noisy: worker.denoised(noisy, source).pixels, [clean], sigma, job.seed))
        classical.append(evaluate(partial(non_local_means, sigma=sigma), [clean], sigma, job.seed))
        yield ours, classical
