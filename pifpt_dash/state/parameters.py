"""Typed, bounded parameters, made from the settings' `Field`s."""

from typing import Any

import param

from pifpt.fields import Field, InputError


class Parsed(param.Parameter):
    """A value that a field's own parser leaves as it is, such as a cap, a fraction or a board."""

    __slots__ = ("field",)

    def __init__(self, field: Field, **options: Any) -> None:
        self.field = field
        super().__init__(field.default, **options)

    def _validate_value(self, value: Any, allow_None: bool) -> None:
        if (parsed := self.field.parse(value)) != value:
            raise InputError(f"{self.field.name} takes {parsed!r} in place of {value!r}")


def parameter_for(field: Field) -> Any:
    wording: dict[str, Any] = {"label": field.label, "doc": field.help}
    if isinstance(field.default, bool):
        return param.Boolean(field.default, **wording)
    if field.bounds:
        kind: Any = param.Integer if isinstance(field.bounds[0], int) else param.Number
        return kind(field.default, bounds=field.bounds, allow_None=field.default is None, **wording)
    if field.options and not isinstance(field.default, tuple):
        options = [None, *field.options] if field.default is None else list(field.options)
        return param.Selector(default=field.default, objects=options, **wording)
    return Parsed(field, **wording)
