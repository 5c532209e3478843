// Embeds the Bokeh figure that Python laid out, and sets on its named parts what Python says.
function column(blob, {plain, packed, rings}) {
  return plain ?? (packed ? unpack(blob, packed) : rings.map((ring) => [[unpack(blob, ring)]]))
}

function paint(figure, {parts, blob, pictures}) {
  const {properties, data} = JSON.parse(parts), part = (name) => figure.document.get_model_by_name(name)
  for (const [name, images] of pictures) data[name].image = {plain: images}
  for (const [name, values] of Object.entries(properties)) part(name).setv(values)
  for (const [name, columns] of Object.entries(data)) {
    part(name).setv({data: Object.fromEntries(Object.entries(columns).map(([key, place]) => [key, column(blob, place)]))}, {check_eq: false})
  }
}

export function render({model, view}) {
  const holder = h("div", {class: model.clickable ? "plot clickable" : "plot", role: "img", "aria-label": "A chart that is being computed"})
  let plot = null, blueprint = null, drawing = Promise.resolve(), drawn = null

  function discard() {
    if (!plot) return
    const {document} = plot.model
    if (plots.get(model.key) === plot) plots.delete(model.key)
    document.clear()  // which removes its view
    Bokeh.documents.splice(Bokeh.documents.indexOf(document), 1)
    plot = blueprint = null
  }

  async function draw() {
    const content = model.content
    if (content === drawn || !content.blueprint) return
    drawn = content
    holder.setAttribute("aria-label", content.summary || content.title)
    if (content.blueprint === blueprint) {
      plot.pause()
      paint(plot.model, content)
      return plot.unpause()
    }
    const document = view.model.document.constructor.from_json(JSON.parse(content.blueprint))
    paint(document.roots()[0], content)
    discard()
    const views = await Bokeh.embed.add_document_standalone(document, holder)
    ;[plot, blueprint] = [[...views.roots][0], content.blueprint]
    plots.set(model.key, plot)
    window.document.dispatchEvent(new CustomEvent("pifpt:plot"))
  }
  const redraw = () => { drawing = drawing.then(draw).catch(reportError) }

  holder.addEventListener("click", ({clientX, clientY}) => {
    if (!plot || !model.clickable) return
    const {left, top} = plot.el.getBoundingClientRect(), {frame} = plot, sx = clientX - left, sy = clientY - top
    if (frame.bbox.contains(sx, sy)) model.send_msg({action: "tap", x: frame.x_scale.invert(sx), y: frame.y_scale.invert(sy)})
  })
  model.on("content", redraw)
  model.on("remove", () => { drawing = drawing.then(discard) })
  requestAnimationFrame(redraw)
  return h("div", {class: "chart"}, card(model, ({legend: entries = [], scale}) => [legend(entries, scale)]), h("div", {class: "room"}, holder))
}
