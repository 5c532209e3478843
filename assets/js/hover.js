// The true values of the mark that is nearest to a pointer.
const REACH = {mouse: 24, touch: 40} // pixels
const OVER_A_MAP = 9 // a mark must be this near to count for more than the map under it

function readingText({values, names, bound, percent}, row, digits) {
  const value = values[row]
  const text = names
    ? names[value]
    : percent
      ? `${numberText(Number((100 * value).toPrecision(12)), 3)}%`
      : numberText(value, digits)
  return bound ? `≥ ${text}` : text
}

function hoverText({parts, readings, digits}, row) {
  return parts.map((part) => (typeof part === "string" ? part : readingText(readings[part], row, digits))).join("")
}

function nearestMark(figure, layers, [across, up], {width, height}) {
  let nearest = {distance: Number.POSITIVE_INFINITY}
  for (const layer of layers.filter((each) => each.hover.anchors.length)) {
    const [xs, ys] = layer.hover.anchors
    const [from, to] = layer.rows ?? [0, xs.length]
    for (let row = from; row < to; row++) {
      const place = [figure.x.share(xs[row]), figure.y.share(ys[row])]
      const distance = Math.hypot((place[0] - across) * width, (place[1] - up) * height)
      const inView = place.every((share) => share >= 0 && share <= 1)
      if (inView && distance <= nearest.distance) nearest = {layer, row, place, distance}
    }
  }
  return nearest
}

function cellUnder(figure, layers, place) {
  const layer = layers.find((each) => each.columns.image)
  if (!layer) return null
  const {image, x, y, dw} = layer.columns
  const side = image[0].shape[0]
  const column = Math.floor(((figure.x.value(place[0]) - x[0]) / dw[0]) * side)
  const line = Math.floor(((figure.y.value(place[1]) - y[0]) / dw[0]) * side)
  const row = line * side + column
  return column >= 0 && column < side && Number.isFinite(image[0][row]) ? {layer, row, place} : null
}

// Returns the elements to put over the plot, and functions that show them for a pointer's event and hide them.
function hoverTip(room) {
  const ring = h("div", {class: "ring", hidden: true})
  const tip = h("div", {class: "tip", role: "tooltip", hidden: true})

  function hide() {
    ring.hidden = true
    tip.hidden = true
  }

  function show(figure, event) {
    const [inner, pointer] = [figure.inner(), figure.shares(event)]
    const layers = figure.layers.filter((layer) => layer.hover && !layer.hidden)
    const mark = nearestMark(figure, layers, pointer, inner)
    const cell = mark.distance > OVER_A_MAP && cellUnder(figure, layers, pointer)
    const found = cell || (mark.distance < (REACH[event.pointerType] ?? REACH.touch) && mark)
    if (!found) return hide()
    const {name} = found.layer.hover
    tip.replaceChildren(name && h("b", {}, name), hoverText(found.layer.hover, found.row))
    ring.hidden = false
    tip.hidden = false
    const box = room.getBoundingClientRect()
    const x = inner.left - box.left + found.place[0] * inner.width
    const y = inner.top - box.top + (1 - found.place[1]) * inner.height
    const above = y - tip.offsetHeight - (event.pointerType === "touch" ? 36 : 12)
    Object.assign(ring.style, {left: `${x}px`, top: `${y}px`})
    tip.style.left = `${Math.max(0, Math.min(x - tip.offsetWidth / 2, box.width - tip.offsetWidth))}px`
    tip.style.top = `${above > -30 ? above : y + 16}px`
  }
  return {elements: [ring, tip], show, hide}
}
