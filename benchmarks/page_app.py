"""The baseline for joining: four HoloViews plots in a material-ui `Page`."""

import holoviews as hv
import numpy as np
import panel as pn
import panel_material_ui as pmui

hv.extension("bokeh")
x = np.arange(1, 501)
plots = [hv.Curve((x, np.sin(x / n))) * hv.Scatter((x, np.cos(x / n))) for n in (10, 20, 30, 40)]
pmui.Page(title="baseline", main=[pn.pane.HoloViews(plot) for plot in plots]).servable()
