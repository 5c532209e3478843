"""Pure functions from a result to a `Chart`. Each figure is defined once, for the screen and for files.

The command line takes its figures from here, so that they load only if a picture is asked for.
"""

import lazy_loader

__getattr__, __dir__, __all__ = lazy_loader.attach_stub(__name__, __file__)  # the names are in __init__.pyi
