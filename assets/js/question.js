function renderQuestion({model}) {
  const all = h("div", {role: "group", "aria-label": "A question about your data", "aria-live": "polite"})
  const answer = (value) => model.send_msg({action: "answer", value})

  function ticks(choices) {
    const boxes = choices.map(([value]) => h("input", {type: "checkbox", value}))
    const chosen = () => boxes.filter((box) => box.checked).map((box) => box.value)
    return [
      h(
        "div",
        {class: "ticks"},
        choices.map(([, label], index) => h("label", {}, boxes[index], label)),
      ),
      button("Use these", null, () => chosen().length && answer(chosen()), {class: "primary"}),
    ]
  }

  function typed(kind) {
    const use = () => box.value.trim() && answer(box.value)
    const box = h("input", {
      class: "box",
      placeholder: kind,
      "aria-label": kind,
      inputmode: "decimal",
      onkeydown: ({key}) => key === "Enter" && use(),
    })
    return h("label", {}, box, button("Use it", null, use))
  }

  function draw() {
    const {text, choices, several, otherwise} = model.content
    if (!text) return all.replaceChildren()
    const answers = several ? ticks(choices) : choices.map(([value, label]) => button(label, null, () => answer(value)))
    all.replaceChildren(
      h(
        "div",
        {class: "asking"},
        h("p", {}, text),
        h("div", {class: "fields"}, answers, otherwise ? typed(otherwise) : null),
      ),
    )
  }
  model.on("content", draw)
  draw()
  return all
}
