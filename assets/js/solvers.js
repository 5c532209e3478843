function renderSolverPicker({model}) {
  const all = h("div", {class: "fields"})
  const pick = (key, value) => model.send_msg({action: "pick", key, value})

  function menu([key, label, automatic, names, chosen]) {
    const options = names.map((value) => h("option", {value, selected: value === chosen}, value))
    return h(
      "label",
      {},
      label,
      h(
        "select",
        {onchange: ({target}) => pick(key, target.value || null)},
        h("option", {value: ""}, automatic),
        options,
      ),
    )
  }

  function draw() {
    const {names, plotted, most, menus, only} = model.content
    const scrolled = all.querySelector(".ticks")?.scrollTop ?? 0
    const ticked = () => boxes.filter((box) => box.checked).map((box) => box.value)
    const boxes = names.map((value) => {
      const checked = plotted.includes(value),
        fixed = checked ? plotted.length === 1 : plotted.length >= most
      return h("input", {type: "checkbox", value, checked, disabled: fixed, onchange: () => pick("plotted", ticked())})
    })
    const title = h("b", {}, names.length > most ? `Plot up to ${most}:` : "Plot:")
    const ticks = h(
      "div",
      {class: "ticks", role: "group", "aria-label": "Solvers to plot"},
      title,
      boxes.map((box) => h("label", {}, box, box.value)),
    )
    const narrow = h("input", {type: "checkbox", checked: only, onchange: ({target}) => pick("only", target.checked)})
    all.replaceChildren(
      ticks,
      ...menus.map(menu),
      ...(names.length > 2 ? [h("label", {}, narrow, "Compare only those plotted")] : []),
    )
    ticks.scrollTop = scrolled
  }
  model.on("content", draw)
  draw()
  return all
}
