"""How long a random solver takes to hit its target.

Three subjects: estimating π (`pifpt.pi`), run-length statistics (`pifpt.runlengths`) and the dartboard
(`pifpt.dartboard`).
"""

import lazy_loader

__getattr__, __dir__, __all__ = lazy_loader.attach_stub(__name__, __file__)  # the names are in __init__.pyi
