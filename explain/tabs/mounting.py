"""What the tabs share: places for the scripts of `web/` to draw in, and errors as visitors see them."""

from collections.abc import Iterator
from contextlib import contextmanager
from html import escape
from typing import Any

import gradio as gr

from explain.lessons import LESSONS
from explain.pages import lesson_notes
from sunet.errors import InputError

# For events that only the page should use. They still check their input, since any client can call them.
PAGE_ONLY: dict[str, Any] = {"api_visibility": "undocumented", "show_progress": "hidden"}


def mount(script: str, **options: Any) -> gr.HTML:
    """Each name that the script passes to `trigger` becomes an event of the component."""
    return gr.HTML(None, html_template="", js_on_load=script, apply_default_css=False, **options)


def lesson(name: str) -> None:
    mount(f"Swin.lesson(element, '{name}')")
    gr.HTML(lesson_notes(LESSONS[name]), apply_default_css=False)


@contextmanager
def errors_shown() -> Iterator[None]:
    try:
        yield
    except InputError as error:
        raise gr.Error(escape(str(error), quote=False), print_exception=False) from error  # Gradio shows it as HTML
