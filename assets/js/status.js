function renderStatus({model}) {
  const text = h("span", {role: "status", class: "text"}),
    problem = h("span", {role: "alert", class: "problem"})
  const bar = h("progress", {max: 1, "aria-label": "Progress"}),
    tools = h("span", {class: "tools"})
  const line = h("div", {class: "line"}, problem, text, bar, tools)
  function draw() {
    text.replaceChildren(...(model.text ? withTerms(model.text) : []))
    problem.textContent = model.problem
    bar.hidden = model.progress == null
    bar.value = model.progress ?? 0
    if (tools.textContent !== model.buttons.join("")) {
      tools.replaceChildren(
        ...model.buttons.map((label) => button(label, null, () => model.send_msg({action: "press", label}))),
      )
    }
    line.classList.toggle("refused", Boolean(model.problem))
  }
  for (const name of ["text", "problem", "progress", "buttons"]) model.on(name, draw)
  saveFiles(model)
  draw()
  return line
}
