"""The Architecture tab."""

import gradio as gr
from plotly.graph_objects import Figure

from explain.charts import cost_chart, scales_chart
from explain.scenes.cost import cost
from explain.state import ViewState
from explain.tabs.mounting import PAGE_ONLY, errors_shown, mount
from explain.views import config_of


def build() -> None:
    mount("Swin.view(element, 'architecture', 'architecture')")
    heading = mount("Swin.costHeading(element, (fields) => trigger('chosen', fields))")
    with gr.Row(elem_id="cost-charts"):
        charts = [gr.Plot(show_label=False, min_width=320) for _ in range(2)]
    mount("Swin.view(element, 'resampling', 'architecture')")
    heading.chosen(_charts, outputs=charts, trigger_mode="always_last", api_name="cost_charts", **PAGE_ONLY)


def _charts(event: gr.EventData) -> tuple[Figure, Figure]:
    with errors_shown():
        state = ViewState.parse({name: str(getattr(event, name, "")) for name in ("model", "input")})
    counted = cost(config_of(state), state["input"])
    return cost_chart(counted), scales_chart(counted)
