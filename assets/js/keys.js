// Keys that act on the whole page.
let usingPointer = false
window.addEventListener(
  "pointerdown",
  () => {
    usingPointer = true
  },
  true,
)
window.addEventListener(
  "keydown",
  ({key}) => {
    usingPointer &&= key !== "Tab"
  },
  true,
)

// Whether the element in focus wants this key for itself. A control that was only clicked does not.
function wantsKey(focus, key) {
  if (!focus.matches) return false
  if (key.startsWith("Page") || key === "Escape") return false
  if (focus.matches("textarea, input:not([type=range], [type=checkbox], [type=radio])")) return true
  if (usingPointer) return key.startsWith("Arrow") && focus.matches("input[type=range], .scroll")
  if (focus.matches("select")) return true
  return key.length > 1
    ? focus.matches("input, [role=tab], .scroll")
    : key === " " && focus.matches("button, a, input, summary")
}

// An action that returns false leaves its key alone. No key acts behind an open dialog.
function onKeys(model, actions) {
  let taken = null
  function pressed(event) {
    const path = event.composedPath()
    const behindDialog = path.some((each) => each.open && each.localName === "dialog")
    if (event.ctrlKey || event.metaKey || event.altKey || behindDialog || wantsKey(path[0], event.key)) return
    const action = actions[event.key.length > 1 ? event.key : event.key.toLowerCase()]
    if (!action || action() === false) return
    taken = event.key
    event.preventDefault()
    event.stopPropagation()
  }
  function released(event) {
    if (event.key === taken) event.preventDefault() // or Space would still click the control in focus
    taken = null
  }
  listen(model, "keydown", pressed, true)
  listen(model, "keyup", released, true)
}
