"""Where a visitor corrects which columns were read. Its selects are native, so people's headings stay text."""

import param

from pifpt.runlengths.settings import CHOICE_FIELDS
from pifpt_dash.components.base import Piece, script


class ColumnPicker(Piece):
    """Each form has a table's `name`, its `columns`, and what is `chosen` for each role."""

    roles = param.List([[field.name, field.label, field.help, list(field.options)] for field in CHOICE_FIELDS])
    forms = param.List([])
    _esm = script("columns")
