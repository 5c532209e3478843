"""The paper's tables that need no sample."""

from fractions import Fraction
from itertools import islice
from math import ceil

from pifpt.pi.exact import exact
from pifpt.pi.paper import printed
from pifpt.pi.runs import run
from pifpt.pi.series import partial_sums, run_series
from pifpt.pi.settings import PAPER_LIMIT
from pifpt.pi.target import target
from pifpt.runlengths.growth import Growth, fit_growth
from pifpt.text import Table, counted
from pifpt.verdicts import Claim, verdict_table

SERIES_DIGITS = range(16)


def _sums(title: str, name: str, values: str, why: str) -> Table:
    pairs = zip(values.split(), map(float, islice(partial_sums(name), 9)), strict=False)
    return verdict_table(
        title, [Claim(counted(n, "term"), text, total, total, why=why) for n, (text, total) in enumerate(pairs, 1)]
    )


def table_1() -> Table:
    gap = float(list(islice(partial_sums("newton"), 6))[-1]) - float(printed.TABLE_1.split()[-1])
    why = (
        f"From the third row on, the printed sums are about {gap:.4f} below those of Eq. 1, as if one term had "
        "been mistyped."
    )
    return _sums("Table 1: partial sums of Newton's series", "newton", printed.TABLE_1, why)


def table_2() -> Table:
    return _sums("Table 2: partial sums of the BBP series", "bbp", printed.TABLE_2, "")


def error_model(name: str) -> Growth:
    """The fit of Eq. 10: the size of the error at the pass against k."""
    return fit_growth(SERIES_DIGITS, [abs(run_series(name, k).error) for k in SERIES_DIGITS])


def figure_2() -> Table:
    floats = "The paper sums in floating point, which cannot resolve errors near 10⁻¹⁵."
    zero = (
        "The fit depends on what stands in for the error at k = 15, which is 0 in floating point; ours uses "
        "the exact one."
    )
    rows = []
    for k, terms, error in zip(
        SERIES_DIGITS, printed.FIGURE_2_TERMS.split(), printed.FIGURE_2_ERRORS.split(), strict=True
    ):
        result = run_series("bbp", k)
        rows += [
            Claim(f"k = {k}: terms", terms, result.terms, result.terms),
            Claim(f"k = {k}: error", error, result.error, result.error, why=floats),
        ]
    model = error_model("bbp")
    fit = zip(("scale", "rate"), printed.EQUATION_10.split(), (model.scale, model.rate), strict=True)
    fit_rows = [Claim(f"Eq. 10: {name}", text, value, value, why=zero) for name, text, value in fit]
    one = run_series("bbp", 1).terms
    why = "Section III.4 asks for two terms to reach 3.1; one is enough, as the paper's Figure 2 itself shows."
    rows.append(Claim("terms for 3.1, in the text", printed.TERMS_FOR_ONE_DIGIT_IN_THE_TEXT, one, one, why=why))
    return verdict_table("Figure 2: the BBP series as a solver", fit_rows + rows)


def table_5() -> Table:
    why = (
        "For needles2 at k = 4, the printed throws and misses are right, and give "
        f"{exact('needles2', 4, 'fptR').ratio}; the printed ratio belongs to the row below."
    )
    rows = []
    for solver, column in printed.TABLE_5.items():
        for k, text in enumerate(column, 1):
            answers = exact(solver, k, "fptR")
            found = ", ".join(
                str(value) for value in (answers.min_throws, answers.min_misses, answers.ratio) if value is not None
            )
            rows.append(Claim(f"{solver}, k = {k}", text.replace(" ", ", "), found, found, why=why))
    return verdict_table("Table 5: fewest throws, misses and ratio", rows)


def figure_8() -> Table:
    why = (
        "The template for fptR tests for equality with the limit only between attempts, so it steps over a limit that "
        "is not a multiple of the cap, and is then never censored. Here a run stops at exactly the limit."
    )
    caps, limits = [], []
    for k, text in enumerate(printed.FIGURE_8_CAPS.split(), 1):
        cap = target("darts", k).min_throws
        limit = 4 * round(16 * Fraction(printed.FIGURE_8_VARIANCE) * 100**k)
        reached = ceil(Fraction(limit, cap)) * cap
        caps.append(Claim(f"k = {k}: cap", text, cap, cap))
        limits.append(
            Claim(f"k = {k}: throws at the first test from the limit on", str(limit), reached, reached, why=why)
        )
    remark = f"The template is for darts, and prints its limit as 4 × round(16 × {printed.FIGURE_8_VARIANCE} × 10²ᵏ)."
    return verdict_table("Figure 8: where the fptR template checks its limit", caps + limits, remark=remark)


def figure_11() -> Table:
    rows = []
    for (criterion, seed), facts in printed.FIGURE_11.items():
        replay = run("darts", 5, criterion, seed, limit=PAPER_LIMIT)
        for name, text in facts.items():
            found = str(replay.last_seed) if name == "last_seed" else int(getattr(replay, name))
            rows.append(Claim(f"{criterion}, seed {seed}: {name.replace('_', ' ')}", text, found))
    return verdict_table("Figure 11: the paper's seeds, replayed", rows, "darts, k = 5, limit 10⁷")
