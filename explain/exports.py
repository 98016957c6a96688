"""A scene as a file."""

import io

from explain.pages import standalone_page
from explain.scenes.scene import Scene
from explain.state import ViewState
from sunet.errors import InputError

MEDIA_TYPES = {"svg": "image/svg+xml", "pdf": "application/pdf", "png": "image/png", "html": "text/html"}


def export(scene: Scene, suffix: str, state: ViewState | None = None) -> bytes:
    """`state` holds the switches that need no new scene, such as the number of layers."""
    if suffix not in MEDIA_TYPES:
        raise InputError(f"a figure's name must end in {', '.join('.' + each for each in MEDIA_TYPES)}")
    state = state or ViewState.parse({})
    if suffix == "html":
        return standalone_page(scene, state).encode()
    from explain.figures import figure  # matplotlib is slow to import

    file = io.BytesIO()
    figure(scene, state).savefig(file, format=suffix, dpi=150)
    return file.getvalue()
