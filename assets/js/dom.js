// Shared by every component. Strings become text nodes, never markup.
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
  const onclick = (event) => {
    if (event.detail) event.currentTarget.blur()  // after a mouse click, Space should play, not press this again
    action(event)
  }
  return h("button", {type: "button", title: help, onclick, ...attributes}, text)
}

// A button for each of `labels`. One that is pressed shows that it is waiting, until it is the model's `chosen`.
function choosers(model, labels, state, pick, attributes = {}) {
  const mark = (wanted) => buttons.forEach(([key, made]) => {
    made.setAttribute(state, key === model.chosen)
    made.classList.toggle("waiting", key === wanted && key !== model.chosen)
  })
  const buttons = Object.entries(labels).map(([key, label]) => [key, button(label, null, () => { mark(key); pick(key) }, attributes)])
  model.on("chosen", () => mark())
  mark()
  return buttons.map(([, made]) => made)
}

// Pause any playback, so that the server learns the moment on screen. Returns {at} if something was playing.
function holdStill() {
  const detail = {}
  document.dispatchEvent(new CustomEvent("pifpt:hold", {detail}))
  return detail
}

function listen(model, type, listener) {
  document.addEventListener(type, listener)
  model.on("remove", () => document.removeEventListener(type, listener))
}

// Act on keys that nothing else wants. An action that returns false leaves the key alone.
function onKeys(model, actions) {
  listen(model, "keydown", (event) => {
    const focus = event.composedPath()[0], paging = event.key.startsWith("Page")
    const typing = focus.matches?.("input:not([type=range]), textarea, select, [role=combobox], [role=menuitem]")
    const taken = focus.matches?.(event.key === " " ? "button, a" : event.key.length > 1 ? "input, [role=tab], .scroll" : "*:not(*)")
    if (event.ctrlKey || event.metaKey || event.altKey || (!paging && (typing || taken))) return
    const action = actions[event.key.length > 1 ? event.key : event.key.toLowerCase()]
    if (action && action() !== false) event.preventDefault()
  })
}

// Download the files that Python sends.
function saveFiles(model, then = () => {}) {
  model.on("msg:custom", ({name, content, error}) => {
    then(error)
    if (error) return
    const href = URL.createObjectURL(new Blob([content]))
    h("a", {href, download: name}).click()
    setTimeout(() => URL.revokeObjectURL(href), 60000)
  })
}

// The Bokeh view of each chart, by its card's key.
const plots = (window.pifptPlots ??= new Map())

function unpack(blob, [kind, offset, length]) {
  return new {f8: Float64Array, f4: Float32Array, u4: Uint32Array, u2: Uint16Array, u1: Uint8Array}[kind](blob, offset, length)
}
