"""HTML: the scripts and styles of `web/`, a lesson's notes, and a page that needs no server."""

import inspect
import json
from html import escape
from pathlib import Path
from typing import Any

from pygments import highlight
from pygments.formatters import HtmlFormatter
from pygments.lexers.python import PythonLexer

from explain.lessons import LESSONS, Lesson
from explain.palette import COLOURS, REGIONS, RISING
from explain.scenes.scene import Scene
from explain.state import MAX_LAYERS, ViewState
from sunet import windows

WEB = Path(__file__).parent / "web"
# The scripts share one scope, and each may use those before it.
DRAWING_SCRIPTS = ("arrays", "dom", "store", "controls", "colours", "pen", "grid", "token-map", "mask-drawing")


def head(scripts: list[str], styles: list[str], config: dict[str, Any]) -> str:
    config = config | {"regions": REGIONS, "rising": RISING, "colours": COLOURS, "maxLayers": MAX_LAYERS}
    script = "\n".join(_read(f"{name}.js") for name in [*DRAWING_SCRIPTS, *scripts])
    palette = " ".join(f"--swin-{name}: {colour};" for name, colour in COLOURS.items())
    style = "\n".join([f":root {{ {palette} }}", *(_read(f"{name}.css") for name in ["base", *styles])])
    data = json.dumps(config).replace("<", r"\u003c")  # no text may end the script
    return f'<style>{style}</style><script>(() => {{"use strict"; const CONFIG = {data};\n{script}}})();</script>'


def _read(name: str) -> str:
    return (WEB / name).read_text(encoding="utf-8")


def lesson_notes(lesson: Lesson) -> str:
    formulas = "".join(f"<p class='formula'>{escape(each)}</p>" for each in lesson.formulas)
    answers = "".join(f"<dt>{escape(ask)}</dt><dd>{escape(answer)}</dd>" for ask, answer in lesson.answers.items())
    source = "\n".join(inspect.getsource(getattr(windows, name)) for name in lesson.functions)
    return (
        f"<div class='swin'><div class='notes'><section><h3>The formula</h3>{formulas}<dl>{answers}</dl></section>"
        "<section><h3>The code that drew this, and runs the model <small>sunet/windows.py</small></h3>"
        f"{highlight(source, PythonLexer(), HtmlFormatter(cssclass='source'))}</section></div></div>"
    )


def standalone_page(scene: Scene, state: ViewState, with_notes: bool = True) -> str:
    lesson = LESSONS.get(scene.view)
    title = lesson.title if lesson else "Swin attention"
    words = f"<h1>{escape(title)}</h1><p class='summary'>{escape(lesson.summary)}</p>" if lesson else ""
    config = {"scene": scene.to_data(), "state": state.text}
    return (
        "<!doctype html><html lang='en' class='standalone'><head><meta charset='utf-8'>"
        f"<meta name='viewport' content='width=device-width'><title>{escape(title)}</title>"
        f"<link rel='icon' href='data:,'>{head([f'views/{scene.view}', 'standalone'], [], config)}</head>"
        f"<body><main class='swin'>{words}<div id='view'></div></main>"
        f"{lesson_notes(lesson) if lesson and with_notes else ''}</body></html>"
    )


def notebook_frame(scene: Scene) -> str:
    """In a frame, so that its styles and the notebook's leave each other alone."""
    page = escape(standalone_page(scene, ViewState.parse({}), with_notes=False))
    return f'<iframe title="{scene.view}" srcdoc="{page}" style="width: 100%; height: 640px; border: 0"></iframe>'
