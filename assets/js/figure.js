// A Bokeh figure that HoloViews laid out, with Python's data in it, as the visitor has chosen to see it.
function readColumn(blob, {plain, packed, rings, image, side}) {
  if (image) return [bokehInternals.square(unpack(blob, image), side)]
  if (rings) return rings.map((ring) => [[unpack(blob, ring)]])
  return plain ?? unpack(blob, packed)
}

function readLayer(blob, {keys, columns, hover, lives}) {
  const read = (place) => unpack(blob, place)
  return {
    keys,
    columns: Object.fromEntries(Object.entries(columns).map(([name, place]) => [name, readColumn(blob, place)])),
    hover: hover && {
      ...hover,
      anchors: hover.anchors.map(read),
      readings: hover.readings.map((each) => ({...each, values: read(each.packed)})),
    },
    lives: lives?.map(read),
    rows: null, // those that show, from and to
  }
}

// An axis as it is seen: from 0 to 1 across the plot, and back.
class SeenAxis {
  constructor(axis, letter, view) {
    this.log = axis.log && !view.linear?.includes(letter)
    this.whole = this.log === axis.log ? axis.range : axis.linear_range
    const zoom = view[letter]
    this.zoomed = Boolean(zoom) && !(this.log && zoom[0] <= 0)
    this.range = this.zoomed ? zoom : this.whole
    this.fixedTicks = axis.ticks.length > 0 && (axis.names || (!this.zoomed && this.log === axis.log))
    this.ends = this.log ? this.range.map(Math.log) : this.range
  }

  share(value) {
    return ((this.log ? Math.log(value) : value) - this.ends[0]) / (this.ends[1] - this.ends[0])
  }

  value(share) {
    const along = this.ends[0] + share * (this.ends[1] - this.ends[0])
    return this.log ? Math.exp(along) : along
  }
}

// Ticks at 1, 2 and 5 on a log axis that is too short for powers of ten alone.
function shortLogTicks([low, high]) {
  const ticks = []
  for (let power = Math.floor(Math.log10(low)); 10 ** power < high; power++) {
    ticks.push(...[1, 2, 5].map((digit) => Number(`${digit}e${power}`)).filter((tick) => low <= tick && tick <= high))
  }
  return ticks
}

class Figure {
  constructor({name, layout}) {
    this.name = name
    this.document = bokehInternals.readLayout(layout)
    this.model = this.document.roots()[0]
    this.plot = null
    this.held = false
  }

  async embed(holder) {
    this.plot = await bokehInternals.embed(this.document, holder)
    this.plot.el.inert = true // the card takes the gestures, and Bokeh's canvas would take the focus
  }

  discard() {
    bokehInternals.discard(this.document)
  }

  part(name) {
    return this.document.get_model_by_name(name)
  }

  fill(chart, blob, style) {
    this.chart = chart
    this.layers = chart.layers.map((layer) => readLayer(blob, layer))
    this.layers.forEach((layer, index) => {
      const renderer = this.model.renderers[index]
      renderer.glyph.setv(style.glyphs[index])
      if (!layer.lives) renderer.data_source.setv({data: layer.columns}, {check_eq: false})
    })
    if (chart.scale) this.part("colors").setv({low: chart.scale.range[0], high: chart.scale.range[1]})
    for (const letter of chart.spatial ? "" : "xy")
      this.part(`${letter} axis`).setv({...style.axis, axis_label: chart[letter].label})
  }

  // Show the rows of the layers that play as they stand at this throw.
  reveal(throws) {
    this.layers.forEach((layer, index) => {
      if (!layer.lives) return
      const from = countUpTo(layer.lives[1], throws)
      const to = Math.max(countUpTo(layer.lives[0], throws), from)
      const unchanged =
        layer.rows && (to > from ? from === layer.rows[0] && to === layer.rows[1] : layer.rows[0] === layer.rows[1])
      if (unchanged) return
      layer.rows = [from, to]
      const shown = (values) => (Array.isArray(values) ? values.slice(from, to) : values.subarray(from, to))
      const data = Object.fromEntries(Object.entries(layer.columns).map(([name, values]) => [name, shown(values)]))
      this.model.renderers[index].data_source.setv({data}, {check_eq: false})
    })
  }

  look(view) {
    for (const letter of "xy") {
      const seen = new SeenAxis(this.chart[letter], letter, view)
      this[letter] = seen
      this.part(`${letter} range`).setv({start: seen.range[0], end: seen.range[1]})
      if (this.chart.spatial) continue
      const scale = this.part(`${letter} ${seen.log ? "log" : "linear"} scale`)
      if (scale.type !== this.model[`${letter}_scale`].type) this.model[`${letter}_scale`] = scale
      this.part(`${letter} axis`).setv(this.ticking(letter, this.chart[letter], seen))
    }
    this.layers.forEach((layer, index) => {
      layer.hidden = layer.keys.some((key) => view.hidden?.includes(key))
      // The overlay is a canvas of its own, so a frame of playback does not repaint the axes.
      // But it would cover the curves that a histogram's bars rise under.
      const level = layer.lives && !this.chart.arrivals ? "overlay" : "glyph"
      this.model.renderers[index].setv({visible: !layer.hidden, level})
    })
  }

  ticking(letter, axis, seen) {
    const [fixed, formatter] = [this.part(`${letter} fixed ticker`), this.part(`${letter} labels`)]
    if (seen.log && !seen.fixedTicks && Math.log10(seen.range[1] / seen.range[0]) >= axis.short) {
      return {ticker: this.part(`${letter} log ticker`), formatter: this.part(`${letter} powers`)}
    }
    function label(tick, ticks) {
      if (seen.fixedTicks) return axis.tick_names[axis.ticks.indexOf(tick)] ?? ""
      return axis.percent ? `${tickText(100 * tick, ticks)}%` : tickText(tick, [...ticks])
    }
    const ticks = seen.fixedTicks ? axis.ticks : seen.log ? shortLogTicks(seen.range) : []
    fixed.ticks = ticks
    formatter.setv({args: {label}}, {check_eq: false})
    return {ticker: seen.fixedTicks || ticks.length > 2 ? fixed : this.part(`${letter} linear ticker`), formatter}
  }

  // The area inside the axes, in the window's pixels.
  inner() {
    const {left, top, width, height} = bokehInternals.inner(this.plot)
    const corner = this.plot.el.getBoundingClientRect()
    return {left: corner.left + left, top: corner.top + top, width, height}
  }

  // Where a pointer is, from 0 to 1 across and up.
  shares({clientX, clientY}) {
    const {left, top, width, height} = this.inner()
    return [(clientX - left) / width, 1 - (clientY - top) / height]
  }

  // While it plays, it is painted once for each frame of the screen.
  paintNow() {
    if (!this.held) bokehInternals.hold(this.plot)
    this.held = true
    bokehInternals.paintHeld(this.plot)
  }

  release() {
    if (this.held) bokehInternals.release(this.plot)
    this.held = false
  }
}
