export function render({model}) {
  const buttons = Object.entries(model.labels).map(([key, label]) => button(label, null, () => model.send_msg({action: "pick", key}), {"data-key": key}))
  const draw = () => buttons.forEach((each) => each.setAttribute("aria-pressed", each.dataset.key === model.chosen))
  model.on("chosen", draw)
  draw()
  return h("div", {class: "pills", role: "group", "aria-label": "Sections"}, buttons)
}
