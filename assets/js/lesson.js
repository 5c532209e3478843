// In a kept page `model.kept` says whether this is the `first` question, and there is nothing to leave for.
function renderLessonBar({model}) {
  function move(by) {
    if (!model.content.title) return false
    holdStill()
    model.send_msg({action: "move", by})
  }
  const leave = () => announce("leave lesson")
  const title = h("h2")
  const question = h("p", {class: "ask"})
  const choices = h("ol", {class: "choices"})
  const answer = h("p", {class: "answer"})
  const back = button("Back", "Page Up", () => move(-1))
  // A double click on Next must not give the next answer away.
  const onward = button("", "Page Down", ({detail}) => detail < 2 && move(1), {class: "primary"})
  const words = h("div", {class: "words", "aria-live": "polite"}, question, choices, answer)
  function draw() {
    const {content} = model
    title.textContent = content.title
    if (!content.title) return
    question.replaceChildren(h("b", {}, "Predict: "), ...withTerms(content.ask))
    choices.replaceChildren(...content.choices.map((text) => h("li", {}, text)))
    answer.replaceChildren(...withTerms(content.answer))
    choices.hidden = !content.choices.length
    answer.hidden = !content.answer
    words.classList.toggle("revealed", Boolean(content.answer))
    onward.textContent = content.onward
    back.disabled = Boolean(model.kept?.first)
  }
  model.on("content", draw)
  model.on("msg:custom", leave)
  onKeys(model, {PageDown: () => move(1), PageUp: () => move(-1)})
  draw()
  const tools = [back, onward, !model.kept && button("Close", "Leave the lesson", leave)]
  return h(
    "section",
    {class: "lesson", "aria-label": "Lesson"},
    h("div", {class: "top"}, title, h("div", {class: "tools"}, tools)),
    words,
  )
}
