"""Where to aim at a dartboard, and how to rearrange it (Tibshirani, Price and Taylor).

Lengths are in mm from the centre, x to the right and y up. A board lists its numbers clockwise from the top.
"""

import lazy_loader

__getattr__, __dir__, __all__ = lazy_loader.attach_stub(__name__, __file__)  # the names are in __init__.pyi
