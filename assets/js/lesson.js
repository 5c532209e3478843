function renderLessonBar({model}) {
  function move(by) {
    if (!model.content.title) return false
    holdStill()
    model.send_msg({action: "move", by})
  }
  const leave = () => announce("leave lesson")
  const title = h("h2")
  const text = h("p", {"aria-live": "polite"})
  const onward = button("", "Page Down", () => move(1), {class: "primary"})
  function draw() {
    const {asking, text: words = "", onward: label = ""} = model.content
    title.textContent = model.content.title
    text.replaceChildren(asking ? h("b", {}, "Predict: ") : "", words)
    onward.textContent = label
  }
  model.on("content", draw)
  model.on("msg:custom", leave)
  onKeys(model, {PageDown: () => move(1), PageUp: () => move(-1)})
  draw()
  const tools = [button("Back", "Page Up", () => move(-1)), onward, button("Close", "Leave the lesson", leave)]
  return h(
    "section",
    {class: "lesson", "aria-label": "Lesson"},
    h("div", {class: "words"}, title, text),
    h("div", {class: "tools"}, tools),
  )
}
