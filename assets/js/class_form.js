function renderClassForm({model}) {
  const problem = h("p", {class: "problem", role: "alert"})
  const inputs = {}

  function labelled({name, label, help, options}) {
    const choices = options.map(([value, text]) => h("option", {value}, text))
    const naming = {"aria-label": label}
    inputs[name] = choices.length ? h("select", naming, choices) : h("input", {class: "box", ...naming})
    return h("label", {}, label, inputs[name], h("span", {class: "hint"}, help))
  }

  function onsubmit(event) {
    event.preventDefault()
    const values = Object.fromEntries(Object.entries(inputs).map(([name, input]) => [name, input.value]))
    model.send_msg({action: "submit", values})
  }

  function fill() {
    for (const [name, input] of Object.entries(inputs)) input.value = model.values[name]
  }

  const submit = h("button", {type: "submit", class: "primary"}, model.button)
  const form = h("form", {class: "class-form", onsubmit}, model.fields.map(labelled), submit, problem)
  model.on("values", fill)
  model.on("problem", () => problem.replaceChildren(model.problem))
  saveFiles(model)
  fill()
  return form
}
