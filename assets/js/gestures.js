// What pointers do on a plot: hover, click, drag a box, pinch, and Ctrl with the wheel. Scrolling is left to the page.
const DRAG = 8 // pixels, beyond which a press is no click
const LONG_PRESS = 450 // milliseconds, after which a touch only reads

// The range between two shares of an axis, kept within the whole. It is null if that is all of it.
function zoomedRange(axis, from, to) {
  const whole = axis.whole.map((value) => axis.share(value))
  const span = Math.min(to - from, whole[1] - whole[0])
  if (span >= whole[1] - whole[0] - 1e-9) return null
  const start = Math.max(whole[0], Math.min(from, whole[1] - span))
  const range = [axis.value(start), axis.value(start + span)]
  if (range[1] - range[0] < 1e-13 * Math.abs(range[1])) return axis.range
  const digits = 4 + Math.ceil(Math.log10(Math.max(...range.map(Math.abs)) / (range[1] - range[0])))
  return range.map((value) => Number(value.toPrecision(Math.min(Math.max(digits, 4), 17))))
}

// Scale the view by `factor` about one place, and bring that place to another.
function scaledView({x, y}, factor, about, to = about) {
  const scaled = (axis, side) =>
    zoomedRange(axis, about[side] - to[side] * factor, about[side] + (1 - to[side]) * factor)
  return {x: scaled(x, 0), y: scaled(y, 1)}
}

// A flat box zooms only across, and a thin one only up. A map keeps its shape.
function boxedView(figure, start, end) {
  const {width, height} = figure.inner()
  const spans = [0, 1].map((side) => Math.abs(end[side] - start[side]))
  if (figure.chart.spatial) {
    const middle = [0, 1].map((side) => (start[side] + end[side]) / 2)
    return scaledView(figure, Math.max(...spans), middle, [0.5, 0.5])
  }
  function range(axis, side, pixels) {
    const from = Math.min(start[side], end[side])
    return spans[side] * pixels < 2 * DRAG ? zoomedRange(axis, 0, 1) : zoomedRange(axis, from, from + spans[side])
  }
  return {x: range(figure.x, 0, width), y: range(figure.y, 1, height)}
}

// `current()` gives the figure, if there is one. Returns the element that shows a dragged box.
function watchGestures(room, current, {hover, zoom, click}) {
  const box = h("div", {class: "dragged", hidden: true})
  const pointers = new Map()
  let press = null
  let pinch = null
  const inside = (shares) => shares.map((share) => Math.max(0, Math.min(share, 1)))

  function fingers() {
    const [a, b] = pointers.values()
    const middle = {clientX: (a.clientX + b.clientX) / 2, clientY: (a.clientY + b.clientY) / 2}
    return {apart: Math.hypot(a.clientX - b.clientX, a.clientY - b.clientY) || 1, middle: current().shares(middle)}
  }

  function drawBox({clientX, clientY}) {
    const corner = room.getBoundingClientRect()
    const [left, top] = [Math.min(clientX, press.clientX) - corner.left, Math.min(clientY, press.clientY) - corner.top]
    const [width, height] = [Math.abs(clientX - press.clientX), Math.abs(clientY - press.clientY)]
    Object.assign(box.style, {left: `${left}px`, top: `${top}px`, width: `${width}px`, height: `${height}px`})
    box.hidden = false
  }

  function down(event) {
    if (!current() || event.button) return
    pointers.set(event.pointerId, event)
    press =
      pointers.size === 1 ? {clientX: event.clientX, clientY: event.clientY, time: event.timeStamp, moved: false} : null
    pinch = pointers.size === 2 ? {x: current().x, y: current().y, ...fingers()} : null
    if (event.isTrusted) room.setPointerCapture(event.pointerId)
    if (pinch) hover.hide()
    else hover.show(current(), event)
  }

  function move(event) {
    if (!current()) return
    if (pointers.has(event.pointerId)) pointers.set(event.pointerId, event)
    if (pinch) {
      const {apart, middle} = fingers()
      return zoom(scaledView(pinch, pinch.apart / apart, pinch.middle, middle))
    }
    if (press) press.moved ||= Math.hypot(event.clientX - press.clientX, event.clientY - press.clientY) > DRAG
    if (!press?.moved || event.pointerType === "touch") return hover.show(current(), event)
    hover.hide()
    drawBox(event)
  }

  function end(event) {
    pointers.delete(event.pointerId)
    box.hidden = true
    press = null
    pinch = null
  }

  function up(event) {
    const [figure, touch] = [current(), event.pointerType === "touch"]
    if (figure && press?.moved && !touch)
      zoom(boxedView(figure, inside(figure.shares(press)), inside(figure.shares(event))))
    const clicked = press && !press.moved && !(touch && event.timeStamp - press.time > LONG_PRESS)
    const place = figure?.shares(event)
    if (clicked && place?.every((share) => share >= 0 && share <= 1))
      click(figure.x.value(place[0]), figure.y.value(place[1]))
    end(event)
  }

  // A trackpad's pinch arrives as the wheel with Ctrl.
  function wheel(event) {
    if (!(event.ctrlKey && current())) return
    event.preventDefault()
    zoom(scaledView(current(), Math.exp(Math.max(-0.4, Math.min(event.deltaY / 100, 0.4))), current().shares(event)))
  }

  room.addEventListener("pointerdown", down)
  room.addEventListener("pointermove", move)
  room.addEventListener("pointerup", up)
  room.addEventListener("pointercancel", (event) => {
    end(event)
    hover.hide()
  })
  room.addEventListener("pointerleave", ({pointerType}) => pointerType !== "touch" && hover.hide())
  room.addEventListener("wheel", wheel, {passive: false})
  room.addEventListener("touchmove", (event) => event.touches.length > 1 && event.preventDefault(), {passive: false})
  return box
}
