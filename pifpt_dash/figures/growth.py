"""How the throws grow with the digits asked for."""

from collections.abc import Mapping, Sequence

from pifpt.pi.batches import Batch
from pifpt.runlengths.growth import fit_growth
from pifpt.text import AtLeast
from pifpt_dash.drawing.axes import Axis, linear_axis, log_axis
from pifpt_dash.drawing.chart import Chart, Layer, dots_at
from pifpt_dash.figures.batches import batch_series
from pifpt_dash.figures.distributions import Series
from pifpt_dash.figures.scaling import bound_layer, model_layers
from pifpt_dash.figures.styles import LOWER_BOUND


def digits_axis(ks: Sequence[int]) -> Axis:
    return linear_axis("decimals k", ks, ticks={k: str(k) for k in ks})


def fitted(name: str, key: str | int, ks: Sequence[int], values: Sequence[float], hollow: bool = False) -> list[Layer]:
    """The model a × bᵏ, which the legend states, and the points that it is fitted to."""
    model = fit_growth(ks, values) if len(ks) > 1 else None
    return model_layers(f"{name}: {model}" if model else name, key, ks, values, model, hollow)


def _sweep_layers(series: Series, sweep: Mapping[int, Batch], replicates: bool) -> tuple[list[Layer], str]:
    """One series' layers, and a sentence on them."""
    means = {k: float(batch.throws.cost.mean(dtype=float)) for k, batch in sweep.items()}
    bounds = {k: mean for k, mean in means.items() if sweep[k].throws.censored.any()}
    known = [k for k in sweep if k not in bounds]
    name = series.name
    if any(sweep[k].heavy_tailed for k in known):
        name += " (heavy tail, so likely too low)"
    curve, points = fitted(name, series.key, known, [means[k] for k in known], series.hollow)
    layers = [curve, points, bound_layer(points, list(bounds), list(bounds.values()), LOWER_BOUND)]
    if replicates:
        repeated = {k: sweep[k] for k in known if sweep[k].replicates > 1}
        spread = [(k, mean) for k, each in repeated.items() for mean in each.throws.replicate_means(each.replicates)[0]]
        layers.insert(0, dots_at(spread, color=series.color, size=3, label="replicate means", series=points.label))
    facts = [points.label, *(f"mean {AtLeast(mean)} at k = {k}" for k, mean in bounds.items())]
    return layers, "; ".join(facts) + "."


def sampled_growth_chart(sweeps: Sequence[Mapping[int, Batch]], caption: str = "", replicates: bool = False) -> Chart:
    """Sampled mean throws against k. A mean with censored runs is a lower bound, and is left out of the fit."""
    layers, sentences = [], []
    for series, sweep in zip(batch_series([sweep[min(sweep)] for sweep in sweeps]), sweeps, strict=True):
        own, sentence = _sweep_layers(series, sweep, replicates)
        layers += own
        sentences.append(sentence)
    x = digits_axis(sorted(sweeps[0]))
    y = log_axis("mean throws", *(layer.columns["y"] for layer in layers))
    return Chart("Sampled mean against k, with the fitted model", x, y, layers, caption, " ".join(sentences))
