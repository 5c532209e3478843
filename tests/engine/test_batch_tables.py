"""What tables and captions say of batches holds at any settings."""

import pifpt
from pifpt.pi.tables import batch_tables, describe
from pifpt.text import AtLeast


def test_every_mean_of_censored_runs_is_a_marked_and_explained_bound():
    tables = batch_tables([pifpt.batch(limit=5000)])
    for table in (tables.passage, tables.replicates):
        row = dict(zip(table.columns, table.rows[0], strict=True))
        means = [value for name, value in row.items() if name.split()[-1] == "mean"]
        assert means and all(isinstance(mean, AtLeast) for mean in means)
        assert "≥ marks a lower bound" in table.note


def test_unlike_batches_are_not_described_by_the_first():
    small = pifpt.batch("darts", 1, "plain", seed=1, limit=10, runs=5, replicates=1)
    large = pifpt.batch("needles1", 2, "plain", seed=2, limit=20, runs=7, replicates=2)
    for in_full in (False, True):
        text = describe([small, large], in_full)
        assert "k = 2" in text and "seed 2" in text and "needles1 plain 7 runs × 2 replicates" in text
    assert batch_tables([small, large]).estimates.title == "Estimates of π after 10 throws or 20 throws"
