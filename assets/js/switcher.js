function renderSwitcher({model}) {
  const buttons = choosers(model, model.labels, "aria-pressed", (key) => model.send_msg({action: "pick", key}))
  return h("div", {class: "pills", role: "group", "aria-label": "Sections"}, buttons)
}
