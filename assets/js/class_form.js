// Fields that take effect together, at the press of a button. They look as the settings do.
function renderClassForm({model}) {
  const problem = h("p", {class: "problem", role: "alert"})
  const pending = h("p", {class: "pending", role: "status"})
  let entries = {}

  function markPending() {
    const differs = Object.keys(entries).some((name) => entries[name] !== model.values[name])
    pending.textContent = differs ? model.pending : ""
  }

  function row(wording) {
    const {name, kind, help} = wording
    function enter(text) {
      entries[name] = text.trim()
      markPending()
    }
    const control = CONTROL_KINDS[kind](wording, name, enter)
    const note = h("p", {id: `${name}-help`, class: "hint"}, help)
    const fill = () => control.show({text: model.values[name]}, true)
    return {element: h("div", {class: "setting"}, control.elements, note), fill}
  }

  function onsubmit(event) {
    event.preventDefault()
    model.send_msg({action: "submit", values: entries})
  }

  function fill() {
    entries = {...model.values}
    for (const each of rows) each.fill()
    markPending()
  }

  const rows = model.fields.map(row)
  const submit = h("button", {type: "submit", class: "primary"}, model.button)
  model.on("values", fill)
  model.on("problem", () => problem.replaceChildren(model.problem))
  saveFiles(model)
  fill()
  const fields = rows.map(({element}) => element)
  return h("form", {class: "settings class-form", onsubmit}, fields, pending, problem, submit)
}
