// Shared by every component. All files in this folder are joined into one module. Strings become text, never markup.
function h(tag, attributes = {}, ...children) {
  const svg = ["svg", "path"].includes(tag)
  const node = svg ? document.createElementNS("http://www.w3.org/2000/svg", tag) : document.createElement(tag)
  for (const [name, value] of Object.entries(attributes)) {
    if (name.startsWith("on")) node.addEventListener(name.slice(2), value)
    else if (value !== false && value != null) node.setAttribute(name, value)
  }
  node.append(...children.flat().filter((child) => child !== false && child != null))
  return node
}

function button(text, help, action, attributes = {}) {
  return h("button", {type: "button", title: help, onclick: action, ...attributes}, text)
}

const ICONS = {
  play: "M4 2l10 6-10 6z",
  pause: "M3 2h4v12H3zM9 2h4v12H9z",
  end: "M2 2l9 6-9 6zM12 2h2v12h-2z",
  reset: "M14 2L5 8l9 6zM2 2h2v12H2z",
  maximise: "M1 1h6v2H3v4H1zM15 15H9v-2h4V9h2z",
  restore: "M7 7H1V5h4V1h2zM9 9h6v2h-4v4H9z",
  sidebar: "M1 2.5h14v1.8H1zM1 7.1h14v1.8H1zM1 11.7h14v1.8H1z",
  theme: "M8 1a7 7 0 1 0 0 14A7 7 0 0 0 8 1zm0 1.5a5.5 5.5 0 0 1 0 11z",
  menu: "M1 6.5h3v3H1zM6.5 6.5h3v3h-3zM12 6.5h3v3h-3z",
}

function icon(name) {
  return h("svg", {viewBox: "0 0 16 16", "aria-hidden": "true"}, h("path", {d: ICONS[name]}))
}

function dialog(title, ...parts) {
  const close = button("Close", null, () => box.close())
  const box = h("dialog", {"aria-label": title}, h("h2", {}, title), parts, " ", close)
  return box
}

// A button for each of `labels`. One that is pressed shows that it is waiting, until it is the model's `chosen`.
function choosers(model, labels, state, pick, attributes = {}) {
  function mark(wanted) {
    for (const [key, made] of buttons) {
      made.setAttribute(state, key === model.chosen)
      made.classList.toggle("waiting", key === wanted && key !== model.chosen)
    }
  }
  function press(key) {
    mark(key)
    pick(key)
  }
  const buttons = Object.entries(labels).map(([key, label]) => [key, button(label, null, () => press(key), attributes)])
  model.on("chosen", () => mark())
  mark()
  return buttons.map(([, made]) => made)
}

// Listen to the whole page for as long as a component is on it.
function listen(model, type, listener, options) {
  window.addEventListener(type, listener, options)
  model.on("remove", () => window.removeEventListener(type, listener, options))
}

// Tell the other components. Returns `detail`, in which they may have written their answers.
function announce(type, detail = {}) {
  window.dispatchEvent(new CustomEvent(`pifpt:${type}`, {detail}))
  return detail
}

function onAnnounced(model, type, listener) {
  listen(model, `pifpt:${type}`, ({detail}) => listener(detail))
}

// Pause any playback, so that the server learns the moment on screen. Returns {at, playing} if a run is shown.
function holdStill() {
  return announce("hold")
}

// What a browser tab keeps through a reload. A value that is too long for it is forgotten.
const kept = {
  get: (name) => JSON.parse(sessionStorage.getItem(`pifpt: ${name}`)),
  set(name, value) {
    try {
      sessionStorage.setItem(`pifpt: ${name}`, JSON.stringify(value))
    } catch {
      sessionStorage.removeItem(`pifpt: ${name}`)
    }
  },
}

// An array that `drawing/blob.py` packed.
function unpack(blob, [kind, offset, length]) {
  const types = {f8: Float64Array, f4: Float32Array, u4: Uint32Array, u2: Uint16Array, u1: Uint8Array}
  const values = new types[kind](length)
  const [bytes, width] = [new Uint8Array(values.buffer), values.BYTES_PER_ELEMENT]
  const steps = new Uint8Array(blob, offset, bytes.length)
  let [byte, next] = [0, 0]
  for (let plane = 0; plane < width; plane++) {
    for (let place = plane; place < bytes.length; place += width) {
      byte = (byte + steps[next++]) & 255
      bytes[place] = byte
    }
  }
  return values
}

// How many of these ascending values are no greater than this one.
function countUpTo(sorted, value) {
  let low = 0
  let high = sorted.length
  while (low < high) {
    const middle = (low + high) >> 1
    if (sorted[middle] <= value) low = middle + 1
    else high = middle
  }
  return low
}
