"""Puts the tabs together, and serves them."""

import os
from dataclasses import asdict
from typing import Any

import gradio as gr

from explain import pages
from explain.denoising.uploads import MAX_UPLOAD_BYTES
from explain.geometry import LESSON_SIDE, LESSON_WINDOW
from explain.lessons import LESSONS
from explain.networks import loaded_network
from explain.presets import presets
from explain.routes import routes
from explain.state import DEFAULTS, INPUT_SIDES, MAX_SEED, MAX_SIGMA, TABS
from explain.tabs import architecture, attention, check, denoise, mask, position, shift, windows
from explain.tabs.mounting import mount
from explain.tour import STEPS
from explain.views import VIEWS
from sunet.models import CONFIGS

TITLE = "Swin attention, live"
KEEP_FILES_SECONDS, SWEEP_FILES_SECONDS = 3600, 30
MOST_QUEUED = 256
QUEUE_POLL_SECONDS = 0.015  # at Gradio's 1 ms, an idle queue takes a tenth of a core from the denoiser

_TAB_MODULES = (denoise, windows, shift, mask, position, attention, architecture, check)
_SCRIPTS = [
    *(f"views/{name}" for name in (*VIEWS, "comparison", "report", "denoise")),
    *("server", "geometry-bar", "host", "tour", "top-bar", "denoise-tab", "app"),
]


def build_app() -> gr.Blocks:
    cleaning = (SWEEP_FILES_SECONDS, int(os.environ.get("SWIN_KEEP_FILES_SECONDS", KEEP_FILES_SECONDS)))
    with gr.Blocks(title=TITLE, analytics_enabled=False, delete_cache=cleaning, fill_width=True) as demo:
        bar = mount("Swin.topBar(element, () => trigger('navigate'))", elem_id="top-bar")
        with gr.Tabs(elem_id="tabs") as tabs:
            for (name, label), module in zip(TABS.items(), _TAB_MODULES, strict=True):
                with gr.Tab(label, id=name, elem_id=f"tab-{name}", render_children=True) as tab:
                    module.build()
                tab.select(None, js=f"() => Swin.tabSelected('{name}')")
        bar.navigate(None, outputs=tabs, js="() => ({__type__: 'update', selected: Swin.state().tab})")
    demo.queue(max_size=MOST_QUEUED)
    demo._queue.sleep_when_free = QUEUE_POLL_SECONDS
    return demo


def launch(demo: gr.Blocks, **options: Any) -> str:
    """Serve what `build_app` made. The options go to Gradio's `launch`. Returns the address."""
    theme = gr.themes.Default(  # with no web font, since a lecture hall may have no network
        primary_hue="blue",
        neutral_hue="slate",
        text_size="lg",
        font=["system-ui", "sans-serif"],
        font_mono=["ui-monospace", "monospace"],
    )
    _, address, _ = demo.launch(
        theme=theme,
        head=pages.head(_SCRIPTS, ["app", "denoise", "architecture"], _page_config()),
        app_kwargs={"routes": routes()},
        max_file_size=MAX_UPLOAD_BYTES,
        ssr_mode=False,  # Spaces turns it on, but the views draw in the browser
        footer_links=["api", "settings"],
        **options,
    )
    return address


def _page_config() -> dict[str, Any]:
    model = loaded_network()
    return {
        "title": TITLE,
        "defaults": DEFAULTS,
        "needs": {name: view.needs for name, view in VIEWS.items()},
        "summaries": {name: lesson.summary for name, lesson in LESSONS.items()},
        "tabs": TABS,
        "tour": [asdict(step) for step in STEPS],
        "presets": presets(model),
        "family": model.family,
        "models": list(CONFIGS),
        "limits": {
            "side": LESSON_SIDE,
            "window": LESSON_WINDOW,
            "input": INPUT_SIDES,
            "sigma": MAX_SIGMA,
            "seed": MAX_SEED,
        },
    }
