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
_CAPTION = f"k = {SERIES_DIGITS[0]} to {SERIES_DIGITS[-1]}; exact arithmetic"


def terms_chart() -> Chart:
    layers, sentences = [], []
    for name, (label, style) in _NAMES.items():
        terms = [run_series(name, k).terms for k in SERIES_DIGITS]
        layers += [
            line(SERIES_DIGITS, terms, color=style["color"], label=label, guide=True),
            dots(SERIES_DIGITS, terms, size=8, label=label, **style),
        ]
        sentences.append(f"{label} needs {terms[-1]} terms for {SERIES_DIGITS[-1]} digits.")
    y = linear_axis("terms to first passage", 0, *(layer.columns["y"] for layer in layers))
    return Chart("Figure 2: terms against digits", digits_axis(SERIES_DIGITS), y, layers, _CAPTION, " ".join(sentences))


def error_chart() -> Chart:
    tolerances = [float(tolerance(k)) for k in SERIES_DIGITS]
    layers = [line(SERIES_DIGITS, tolerances, color="muted", dash="dashed", label="tolerance Δ")]
    fits = []
    for name, (short_name, style) in _NAMES.items():
        model = error_model(name)
        label = f"{short_name}: {number(model.scale)} × {number(model.rate)}ᵏ"
        errors = [abs(run_series(name, k).error) for k in SERIES_DIGITS]
        layers += [
            line(SERIES_DIGITS, model(SERIES_DIGITS), color=style["color"], width=1.2, label=label, guide=True),
            dots(SERIES_DIGITS, errors, label=label, **style),
        ]
        fits.append(label)
    y = log_axis("|sum − target| at the pass", *(layer.columns["y"] for layer in layers))
    title = "Figure 2: the error, and the fit of Eq. 10"
    return Chart(title, digits_axis(SERIES_DIGITS), y, layers, _CAPTION, "; ".join(fits))
