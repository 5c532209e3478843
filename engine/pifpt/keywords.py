"""An unknown keyword is answered with the right ones."""

import inspect
from collections.abc import Callable
from functools import wraps
from typing import ParamSpec, TypeVar

P = ParamSpec("P")
T = TypeVar("T")


def checks_keywords(function: Callable[P, T]) -> Callable[P, T]:
    """Make a public function's TypeError for an unknown keyword list the keywords that it takes."""
    known = inspect.signature(function).parameters

    @wraps(function)
    def checked(*args: P.args, **keywords: P.kwargs) -> T:
        for name in keywords:
            if name not in known:
                takes = ", ".join(known) or "none"
                raise TypeError(f"{function.__name__}() has no keyword {name!r}; it takes {takes}")
        return function(*args, **keywords)

    return checked
