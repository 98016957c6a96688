"""The plotly charts. Their colours read on the light and the dark theme."""

from collections.abc import Sequence

from plotly.graph_objects import Figure, Scatter
from plotly.subplots import make_subplots

from explain.scenes.cost import Cost
from sunet.evaluation import Scores

BLUE, ORANGE, GREY = "#2F7DE1", "#E8710A", "#7C8798"


def cost_chart(cost: Cost) -> Figure:
    figure = Figure()
    for name, formula, counted, colour, symbol in (
        ("Ω(MSA) = 4hwC² + 2(hw)²C", cost.global_formula, cost.global_counted, ORANGE, "square-open"),
        ("Ω(W-MSA) = 4hwC² + 2M²hwC", cost.window_formula, cost.window_counted, BLUE, "circle-open"),
    ):
        sides, marker = cost.image_sides.tolist(), {"color": colour, "symbol": symbol, "size": 12, "line_width": 2}
        figure.add_scatter(x=sides, y=formula.tolist(), name=name, mode="lines", line={"color": colour, "width": 3})
        figure.add_scatter(x=sides, y=counted.tolist(), name="counted", mode="markers", marker=marker)
    figure.update_xaxes(type="log", title="side of the image, in pixels", tickvals=cost.image_sides.tolist())
    figure.update_yaxes(type="log", title="multiply-adds", exponentformat="power", nticks=7)
    _styled(figure, f"One attention layer, C = {cost.width}, M = {cost.window}")
    return figure.update_layout(legend={"orientation": "v", "x": 0.02, "y": 1})


def scales_chart(cost: Cost) -> Figure:
    figure = Figure()
    for name, shapes, colour, dash in (
        (cost.family, cost.map_shapes, BLUE, "solid"),
        ("ViT-B/16", cost.vit_shapes, ORANGE, "dash"),
    ):
        figure.add_scatter(
            x=list(range(1, len(shapes) + 1)),
            y=[shape[0] for shape in shapes],
            text=["×".join(map(str, shape)) for shape in shapes],
            name=name,
            mode="lines+markers",
            line={"color": colour, "width": 3, "shape": "hvh", "dash": dash},
        )
    heights = sorted({shape[0] for shape in (*cost.map_shapes, *cost.vit_shapes)})
    figure.update_xaxes(title="layer")
    figure.update_yaxes(type="log", title="height of the map, in tokens", tickvals=heights)
    return _styled(figure, "A pyramid of scales, beside ViT's one")


def sweep_chart(denoiser: str, ours: Sequence[Scores], classical: Sequence[Scores]) -> Figure:
    figure = make_subplots(cols=2, horizontal_spacing=0.12)
    for name, rows, prefix, colour, symbol in (
        (denoiser, ours, "", BLUE, "circle"),
        ("Non-local means, told σ", classical, "", ORANGE, "square"),
        ("Noisy input", ours, "noisy_", GREY, "x"),
    ):
        for column, score in enumerate(("psnr", "ssim"), start=1):
            line = Scatter(x=[row.sigma for row in rows], y=[getattr(row, prefix + score) for row in rows], name=name)
            line.update(line={"color": colour, "width": 3}, marker={"symbol": symbol, "size": 9})
            figure.add_trace(line.update(mode="lines+markers", legendgroup=name, showlegend=column == 1), 1, column)
    figure.update_xaxes(title="σ")
    figure.update_layout(yaxis_title="PSNR, in dB", yaxis2_title="SSIM")
    return _styled(figure, "This photo, under Gaussian noise")


def _styled(figure: Figure, title: str) -> Figure:
    clear, rule = "rgba(0,0,0,0)", "rgba(124,135,152,0.25)"
    figure.update_xaxes(gridcolor=rule, zeroline=False, automargin=True, title_standoff=8)
    figure.update_yaxes(gridcolor=rule, zeroline=False, automargin=True, title_standoff=8)
    return figure.update_layout(
        template="none",
        title=title,
        height=420,
        font={"size": 15, "color": GREY, "family": "system-ui, sans-serif"},
        paper_bgcolor=clear,
        plot_bgcolor=clear,
        margin={"l": 60, "r": 15, "t": 50, "b": 50},
        legend={"orientation": "h", "y": -0.25},
    )
