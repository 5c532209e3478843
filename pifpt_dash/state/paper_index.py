"""The list of items and their settings. Reading it computes nothing."""

import tomllib
from dataclasses import dataclass, field
from typing import Any

from pifpt.fields import MOST_SEED, choice, whole
from pifpt.pi import settings
from pifpt_dash.files.assets import asset


@dataclass(frozen=True)
class Entry:
    """`random` items take a seed and a sample size. `opens` maps a button's label to a view elsewhere."""

    title: str
    caption: str
    random: bool = False
    opens: dict[str, dict[str, Any]] = field(default_factory=dict)


ENTRIES = {key: Entry(**entry) for key, entry in tomllib.loads(asset("paper.toml")).items()}
ITEM = choice("item", "Item", "A figure or table of either paper.", "figure-11", ENTRIES)
PAPER_SEED = whole("paper_seed", "Seed", "1215 is the paper's own.", settings.PAPER_SEED, 0, MOST_SEED)
SCALE = whole("scale", "Sample size ×", "Times the paper's sample size.", 1, 1, 10)
