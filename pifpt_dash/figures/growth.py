"""How the throws grow with the digits asked for."""

from collections.abc import Mapping, Sequence
from typing import Any

from pifpt.pi.batches import Batch
from pifpt.runlengths.growth import fit_growth
from pifpt_dash.drawing.axes import Axis, linear_axis, log_axis
from pifpt_dash.drawing.chart import Chart, Layer, dots_at
from pifpt_dash.figures.batches import batch_series
from pifpt_dash.figures.distributions import CENSORED, LOWER_BOUND, censored_key
from pifpt_dash.figures.scaling import model_layers


def digits_axis(ks: Sequence[int]) -> Axis:
    return linear_axis("digits k", ks, ticks={k: str(k) for k in ks})


def fitted(name: str, key: str | int, ks: Any, values: Any, hollow: bool = False) -> list[Layer]:
    """Points, and the model a × bᵏ through them, which the legend states."""
    model = fit_growth(ks, values) if len(ks) > 1 else None
    return model_layers(f"{name}: {model}" if model else name, key, ks, values, model, hollow)


def sampled_growth_chart(sweeps: Sequence[Mapping[int, Batch]], caption: str = "", replicates: bool = False) -> Chart:
    """Sampled mean throws against k. A mean with censored runs is a lower bound, and is left out of the fit."""
    fits, bounds, spread = [], [], []
    for sweep in sweeps:
        series = batch_series(next(iter(sweep.values())))
        means = {k: batch.throws.cost.mean(dtype=float) for k, batch in sweep.items()}
        known = [k for k, batch in sweep.items() if not batch.throws.censored.any()]
        too_low = any(sweep[k].throws.heavy_tailed for k in known)
        fits += fitted(
            series.name + " (heavy tail, so likely too low)" * too_low,
            series.key,
            known,
            [means[k] for k in known],
            series.hollow,
        )
        bounds.append(dots_at([(k, means[k]) for k in means if k not in known], color=series.color, **CENSORED))
        for k in (k for k in known if replicates and sweep[k].replicates > 1):
            spread += [(k, mean) for mean in sweep[k].throws.replicate_means(sweep[k].replicates)[0]]
    layers = [
        dots_at(spread, color="muted", size=3, label="replicate means"),
        *fits,
        *bounds,
        censored_key(bounds, LOWER_BOUND),
    ]
    x, y = digits_axis(sorted(sweeps[0])), log_axis("mean throws", *(layer.columns["y"] for layer in layers))
    summary = "; ".join(dict.fromkeys(layer.label for layer in fits))
    return Chart("Sampled mean against k, with the fitted model", x, y, layers, caption, summary)
