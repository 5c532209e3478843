import numpy as np
import pytest

import pifpt
from pifpt.pi.paper import exact_tables, passage_tables, plain_tables
from pifpt.pi.paper.experiments import Lab
from pifpt.text import AtLeast
from pifpt.verdicts import DIFFERS, IDENTICAL, WITHIN, Claim, verdict_table


def differing(table):
    return [row[0] for row in table.rows if row[-1] == DIFFERS]


def test_the_series_need_these_terms():
    assert [pifpt.run_series("bpp", k).terms for k in range(16)] == [1, 1, 2, 3, 3, 3, 5, 6, 5, 7, 7, 8, 9, 9, 10, 11]
    assert [pifpt.run_series("newton", k).terms for k in range(16)] == [
        2,
        3,
        4,
        4,
        6,
        8,
        8,
        9,
        12,
        12,
        14,
        15,
        17,
        18,
        21,
        22,
    ]


def test_verdicts_are_computed():
    assert [Claim("", "2.69", value).verdict for value in (2.694, 2.697)] == [IDENTICAL, DIFFERS]
    assert [Claim("", "-1.26e-05", value).verdict for value in (-1.264e-5, -1.27e-5)] == [IDENTICAL, DIFFERS]
    likely = np.random.default_rng(1).normal(100, 5, 4000)
    assert [Claim("", text, 101, 100, likely).verdict for text in ("111", "120")] == [WITHIN, DIFFERS]


def test_only_the_known_differences_are_found_and_each_is_explained():
    lab = Lab()
    expected = [
        (exact_tables.table_1(), ["3 terms", "4 terms", "5 terms", "6 terms"], "0.0003"),
        (exact_tables.table_2(), [], ""),
        (exact_tables.table_5(), ["needles2, k = 4"], "732/233"),
        (exact_tables.figure_11(), [], ""),
        (plain_tables.table_10(lab), [], ""),
        (passage_tables.table_7(lab), [], ""),
        (passage_tables.means_by_k(lab, ("darts", "needles3")), ["darts, k = 4"], "2,365"),
        (passage_tables.table_11(lab), ["needles3: mean"], "standard deviation"),
    ]
    for table, rows, reason in expected:
        assert differing(table) == rows and reason in table.note
    assert len(differing(passage_tables.table_6(lab))) == 6
    assert all("digit right" in row for row in differing(plain_tables.figure_7(lab))) and differing(
        plain_tables.figure_7(lab)
    )


def test_another_seed_and_sample_recompute():
    first, other = (passage_tables.table_11(lab).rows[0] for lab in (Lab(), Lab(seed=3, scale=4)))
    assert first[2] != other[2] and first[3] == other[3]
    assert other[2].value == pytest.approx(pifpt.batch(criterion="fptR", seed=3, runs=400).throws.summary.mean)


def rows_by_name(table):
    return {row[0]: row for row in table.rows}


def test_a_larger_sample_is_counted_and_compared_at_the_papers_size():
    lab = Lab(scale=4)
    six, seven, eleven = (
        table(lab) for table in (passage_tables.table_6, passage_tables.table_7, passage_tables.table_11)
    )
    assert "400 runs" in six.title and "44 replicates" in seven.title and "4,400 runs" in eleven.title
    assert "4,400 runs" in eleven.source and "4 samples of the paper's 1,100" in eleven.note
    for _, _, recomputed, exact, _ in (rows_by_name(six)["darts fptR throws: SE"], rows_by_name(eleven)["darts: SE"]):
        assert recomputed.value == pytest.approx(exact.value, rel=0.2)
    throws = lab.passage("darts", "fptR").throws.cost
    highest = np.mean([max(runs.mean() for runs in np.split(sample, 11)) for sample in np.split(throws, 4)])
    assert rows_by_name(seven)["darts, highest replicate: mean"][2].value == pytest.approx(highest)
    ten = rows_by_name(plain_tables.table_10(lab))
    low, high = (ten[f"1,000 throws: darts interval {end}"] for end in ("from", "to"))
    assert high[2].value - low[2].value == pytest.approx(high[1].value - low[1].value, rel=0.2)


def test_a_caption_counts_the_runs_of_its_batches():
    lab = Lab()
    batches = [lab.passage("darts", criterion, k) for criterion in ("fptC", "fptR") for k in (1, 2)]
    assert lab.describe(batches) == "seed 1215, 100 runs under fptC, 1,100 runs under fptR, limit 10⁷"
    assert lab.describe([lab.plain("darts", 10)]) == "seed 1215, 100 runs under plain"


def test_figure_8_takes_its_limit_from_the_template():
    rows = rows_by_name(exact_tables.figure_8())
    for k in range(1, 7):
        cap = rows[f"k = {k}: cap"][2]
        _, limit, reached, _, verdict = rows[f"k = {k}: throws at the first test from the limit on"]
        assert limit.value == 4 * round(16 * 2.69 * 10 ** (2 * k))
        assert reached % cap == 0 and reached - cap < limit.value <= reached
        assert (verdict == DIFFERS) == (reached != limit.value)


def test_a_bound_in_a_verdict_table_is_explained():
    assert "≥ marks a lower bound" in verdict_table("", [Claim("mean", "5", AtLeast(4.0), 9)]).note
