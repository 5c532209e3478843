import numpy as np
import pytest

import pifpt
from pifpt.pi.paper import exact_tables, passage_tables, plain_tables
from pifpt.pi.paper.experiments import Lab
from pifpt.verdicts import DIFFERS, IDENTICAL, WITHIN, Claim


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
