// A card that holds a figure. Nothing here asks the server for anything but the detail of a zoom, and files.
function renderChartCard({model, view}) {
  const {key} = model
  const holder = h("div", {class: "plot", role: "img", "aria-label": "A chart that is being computed"})
  const room = h("div", {class: model.clickable ? "room clickable" : "room"}, holder)
  const legend = h("ul", {class: "legend", "aria-label": "Legend"})
  const unzoom = button("Reset zoom", "Show the whole plot", () => change({x: null, y: null}), {
    class: "small primary unzoom",
    hidden: true,
  })
  const hover = hoverTip(room)
  let figure = null
  let drawn = null
  let style = null
  let drawing = Promise.resolve()
  let detailTimer = 0

  const current = () => (figure?.plot && !model.stale ? figure : null)
  const rain = arrivalClock(model, () => current()?.reveal(throwsShown()))

  function throwsShown() {
    if (figure.chart.arrivals && !figure.chart.run) return rain.count()
    return figure.chart.run === moment.run ? moment.throws : 0
  }

  function request() {
    holdStill()
    return {view: viewOf(key), throws: figure?.chart.run ? throwsShown() : null}
  }
  const [heading, setTitle] = cardHeading(model, view.el, request)

  function drawLegend() {
    const focused = [...legend.querySelectorAll("button")].indexOf(legend.getRootNode().activeElement)
    const items = legendItems(style.legend, figure.chart.scale, viewOf(key), change)
    legend.replaceChildren(...items, scaleSwitches(figure.chart, viewOf(key), change))
    legend.querySelectorAll("button")[focused]?.focus({preventScroll: true})
  }

  function look() {
    if (!figure) return
    figure.look(viewOf(key))
    unzoom.hidden = !(figure.x.zoomed || figure.y.zoomed)
    hover.hide()
    drawLegend()
  }

  function fetchDetail() {
    clearTimeout(detailTimer)
    if (figure?.chart.has_detail && viewOf(key).x)
      detailTimer = setTimeout(() => model.send_msg({action: "zoom", view: viewOf(key)}), 150)
  }

  function change(changes) {
    changeView(key, changes)
    look()
    if ("x" in changes) fetchDetail()
  }

  function discard() {
    if (bokehInternals.plots.get(key) === figure?.plot) bokehInternals.plots.delete(key)
    figure?.discard()
    figure = null
  }

  // The content and its layout come in two messages, and it is drawn once they agree.
  async function draw() {
    const {content} = model
    if (content === drawn || !content.chart || content.figure !== model.figure.name) return
    const chart = JSON.parse(content.chart)
    // A zoom is of some quantities, and means nothing for others.
    for (const letter of figure ? "xy" : "") {
      if (figure.chart[letter].label !== chart[letter].label && !model.stale) changeView(key, {[letter]: null})
    }
    const isNew = figure?.name !== content.figure
    if (isNew) {
      discard()
      figure = new Figure(model.figure)
    }
    drawn = content
    style = JSON.parse(content.style)
    setTitle(chart.title)
    holder.setAttribute("aria-label", chart.summary || chart.title)
    holder.classList.toggle("spatial", chart.spatial)
    holder.style.setProperty("--aspect", (chart.x.range[1] - chart.x.range[0]) / (chart.y.range[1] - chart.y.range[0]))
    if (!isNew) bokehInternals.hold(figure.plot)
    figure.fill(chart, content.blob, style)
    rain.expect(chart.arrivals)
    figure.reveal(throwsShown())
    look()
    if (isNew) await figure.embed(holder)
    else bokehInternals.release(figure.plot)
    bokehInternals.plots.set(key, figure.plot)
    figure.reveal(throwsShown())
    if (!content.detailed) fetchDetail()
  }

  function redraw() {
    drawing = drawing.then(draw).catch(reportError)
  }

  function follow({playing}) {
    if (!figure?.plot || !figure.chart.run) return
    if (playing)
      figure.paintNow() // the last tick's rows, which Bokeh has taken in by now
    else figure.release()
    figure.reveal(throwsShown())
  }

  const click = (x, y) => model.clickable && model.send_msg({action: "tap", x, y})
  room.append(watchGestures(room, current, {hover, zoom: change, click}), ...hover.elements)
  room.addEventListener("dblclick", () => !model.clickable && change({x: null, y: null}))
  listen(model, "pointerdown", (event) => event.composedPath().includes(room) || hover.hide())
  if (model.private) looking.secret.add(key)
  model.on("content", redraw)
  model.on("figure", redraw)
  model.on("stale", () => model.stale && changeView(key, {x: null, y: null}))
  model.on("stale", () => model.stale || look())
  model.on("remove", () => {
    drawing = drawing.then(discard)
  })
  onAnnounced(model, "moment", follow)
  onAnnounced(model, "views", () => {
    look()
    fetchDetail()
  })
  requestAnimationFrame(redraw)
  return h("div", {class: "chart"}, heading, legend, h("div", {class: "around"}, room, unzoom))
}
