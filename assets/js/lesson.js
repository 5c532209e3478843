export function render({model}) {
  const move = (by) => Boolean(model.content.title) && (holdStill(), model.send_msg({action: "move", by}), true)
  const title = h("h2"), text = h("p", {"aria-live": "polite"})
  const onward = button("", "Page Down", () => move(1), {class: "primary"})
  function draw() {
    const {asking, text: words = "", onward: label = ""} = model.content
    title.textContent = model.content.title
    text.replaceChildren(asking ? h("b", {}, "Predict: ") : "", words)
    onward.textContent = label
  }
  model.on("content", draw)
  onKeys(model, {PageDown: () => move(1), PageUp: () => move(-1)})
  draw()
  const close = button("Close", "Leave the lesson", () => model.send_msg({action: "close"}))
  return h("section", {class: "lesson", "aria-label": "Lesson"}, h("div", {class: "words"}, title, text), h("div", {class: "tools"}, button("Back", "Page Up", () => move(-1)), onward, close))
}
