"""Where a visitor picks the solvers to plot, the baseline, and the scatter's other solver."""

import param

from pifpt_dash.page.components.browser_component import BrowserComponent


class SolverPicker(BrowserComponent):
    """`content` has all the `names`, those `plotted`, the `most` that may be, and the `menus` and `only` switch.

    Each menu is a key, a label, what its blank choice means, its names, and the chosen one.
    """

    content = param.Dict({"names": [], "menus": []})
