// A title and download buttons, over the parts that `fill` makes of the model's content.
function card(model, fill) {
  const name = h("h2"), body = h("div"), problem = h("p", {class: "problem", role: "alert"})
  const tools = model.files.map((kind) => button(kind, `Download as ${kind}`, (event) => {
    holdStill()
    event.target.classList.add("waiting")
    model.send_msg({action: "download", kind})
  }, {class: "small"}))
  function draw() {
    name.textContent = model.content.title || "Not ready yet"
    for (const tool of tools) tool.hidden = !model.content.title
    for (const tool of tools) tool.setAttribute("aria-label", `${tool.textContent} of ${model.content.title}`)
    body.replaceChildren(...fill(model.content).filter(Boolean))
  }
  saveFiles(model, (error) => {
    problem.textContent = error ?? ""
    for (const tool of tools) tool.classList.remove("waiting")
  })
  model.on("content", draw)
  draw()
  return h("div", {class: "heading"}, h("div", {class: "top"}, h("div", {class: "tools"}, tools), name), problem, body)
}
