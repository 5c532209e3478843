"""Where to aim at a dartboard, and how to rearrange it (Tibshirani, Price and Taylor).

Lengths are in mm from the centre, x to the right and y up. A board lists its numbers clockwise from the top.
"""

from pifpt.lazy import lazy_names

__getattr__, __dir__ = lazy_names(
    __name__,
    {
        "board": ["BOARDS", "p1"],
        "beds": ["uniform_mean"],
        "aiming": ["best_aim", "expected_score", "score_map"],
        "hardness": ["best_score", "difficulty"],
        "searching": ["search"],
        "passage": ["steps_to_target"],
        "skill": ["fit_skill"],
        "scores": ["read_scores"],
    },
)
