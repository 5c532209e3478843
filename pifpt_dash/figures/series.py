"""The two series as solvers: the paper's Figure 2."""

from pifpt.pi.paper.exact_tables import SERIES_DIGITS, error_model
from pifpt.pi.series import run_series
from pifpt.pi.target import tolerance
from pifpt.text import number
from pifpt_dash.drawing.axes import linear_axis, log_axis
from pifpt_dash.drawing.chart import Chart, dots, line
from pifpt_dash.drawing.palette import look
from pifpt_dash.figures.growth import digits_axis

_NAMES = {"bbp": ("BBP", look(5)), "newton": ("Newton", look(6))}
_CAPTION = "k = 0 to 15; exact arithmetic"


def terms_chart() -> Chart:
    layers = []
    for name, (label, style) in _NAMES.items():
        terms = [run_series(name, k).terms for k in SERIES_DIGITS]
        layers += [
            line(SERIES_DIGITS, terms, color=style["color"], label=label),
            dots(SERIES_DIGITS, terms, size=8, label=label, **style),
        ]
    y = linear_axis("terms to first passage", 0, *(layer.columns["y"] for layer in layers))
    summary = " ".join(
        f"{layer.label} needs {layer.columns['y'][-1]:.0f} terms for 15 digits." for layer in layers[::2]
    )
    return Chart("Figure 2: terms against digits", digits_axis(SERIES_DIGITS), y, layers, _CAPTION, summary)


def error_chart() -> Chart:
    layers = [
        line(
            SERIES_DIGITS,
            [float(tolerance(k)) for k in SERIES_DIGITS],
            color="muted",
            dash="dashed",
            label="tolerance Δ",
        )
    ]
    for name, (label, style) in _NAMES.items():
        model = error_model(name)
        label = f"{label}: {number(model.scale)} × {number(model.rate)}ᵏ"
        errors = [abs(run_series(name, k).error) for k in SERIES_DIGITS]
        layers += [
            line(SERIES_DIGITS, model(SERIES_DIGITS), color=style["color"], width=1.2, label=label),
            dots(SERIES_DIGITS, errors, label=label, **style),
        ]
    y = log_axis("|sum − target| at the pass", *(layer.columns["y"] for layer in layers))
    return Chart(
        "Figure 2: the error, and the fit of Eq. 10",
        digits_axis(SERIES_DIGITS),
        y,
        layers,
        _CAPTION,
        "; ".join(layer.label for layer in layers[1::2]),
    )
