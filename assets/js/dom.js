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

function button(text, help, onclick, attributes = {}) {
  return h("button", {type: "button", title: help, onclick, ...attributes}, text)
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

// Download the files that Python sends.
function saveFiles(model, then = () => {}) {
  model.on("msg:custom", ({name, content, error}) => {
    then(error)
    if (error) return
    const bytes = Uint8Array.from(atob(content), (letter) => letter.charCodeAt(0))
    const href = URL.createObjectURL(new Blob([bytes]))
    h("a", {href, download: name}).click()
    setTimeout(() => URL.revokeObjectURL(href), 60000)
  })
}
