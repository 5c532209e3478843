// All that the dashboard needs of BokehJS beyond its public interface. Check it when Bokeh is upgraded.
// A browser test calls `missing`, and fails with the name of any target that is gone.
const bokehInternals = {
  // The views of the figures that are on the page, by their cards' keys, for tests and benchmarks too.
  plots: new Map(),

  missing(plot) {
    const targets = {
      "PlotView.frame.bbox": plot.frame?.bbox,
      "Plot.default_view": plot.model.default_view,
      "PlotView.connect_signals": plot.stopListening,
      "PlotView._paint_levels": plot.clipsOverlay,
      "PlotView.pause": plot.pause,
      "PlotView.unpause": plot.unpause,
      "PlotView.paint": plot.paint,
      "Document.config.notifications": plot.model.document.config?.properties.notifications,
      "Bokeh.documents": Bokeh.documents,
      "Bokeh.embed.add_document_standalone": Bokeh.embed.add_document_standalone,
      "core/util/ndarray": Bokeh.require("core/util/ndarray").ndarray,
      "document.Document.from_json": Bokeh.require("document").Document.from_json,
    }
    return Object.keys(targets).filter((name) => !targets[name])
  },

  readLayout: (layout) => Bokeh.require("document").Document.from_json(JSON.parse(layout)),

  async embed(bokehDocument, holder) {
    bokehDocument.config.notifications = null // their view would stay on the page after the figure has gone
    const [figure] = bokehDocument.roots()
    figure.default_view = bokehInternals.clipped(bokehInternals.collectable(figure.default_view))
    const views = await Bokeh.embed.add_document_standalone(bokehDocument, holder)
    return [...views.roots][0]
  },

  // A plot's view listens to the visual viewport and never stops, which would keep every discarded figure in memory.
  collectable: (PlotView) =>
    class extends PlotView {
      connect_signals() {
        const listening = new AbortController()
        const listen = visualViewport.addEventListener.bind(visualViewport)
        visualViewport.addEventListener = (type, listener) => listen(type, listener, {signal: listening.signal})
        super.connect_signals()
        Reflect.deleteProperty(visualViewport, "addEventListener")
        this.stopListening = () => listening.abort()
      }

      remove() {
        this.stopListening()
        super.remove()
      }
    },

  // Bokeh lets what is on the overlay run over the axes.
  clipped: (PlotView) =>
    class extends PlotView {
      get clipsOverlay() {
        return Boolean(super._paint_levels)
      }

      _paint_levels(context, level, frame, clip) {
        super._paint_levels(context, level, frame, clip || level === "overlay")
      }
    },

  discard(bokehDocument) {
    bokehDocument.clear() // which removes its view
    Bokeh.documents.splice(Bokeh.documents.indexOf(bokehDocument), 1)
  },

  square: (values, side) =>
    Bokeh.require("core/util/ndarray").ndarray(Float32Array.from(values), {dtype: "float32", shape: [side, side]}),

  // The area inside the axes, in pixels from the plot's corner.
  inner(plot) {
    const {left, top, width, height} = plot.frame.bbox
    return {left, top, width, height}
  },

  // Bokeh's own schedule paints at most every other frame, so a playing plot is held, and painted from outside.
  hold: (plot) => plot.pause(),
  release: (plot) => plot.unpause(),
  paintHeld(plot) {
    plot.unpause(true)
    plot.paint()
    plot.pause()
  },

  onConnectionLost: (view, lost) => view.model.document.on_event("connection_lost", lost),
}
