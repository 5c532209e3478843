// What every card has: a title, buttons to download and maximise it, and a mark while it is out of date.
// `request()` gives the details that go with a download. Returns the heading, and a function that sets the title.
function cardHeading(model, element, request = () => ({})) {
  const name = h("h2", {}, "Not ready yet")
  const problem = h("p", {class: "problem", role: "alert"})
  function download(kind, made) {
    made.classList.add("waiting")
    model.send_msg({action: "download", kind, ...request()})
  }
  const files = model.files.map((kind) =>
    button(kind, `Download as ${kind}`, ({currentTarget}) => download(kind, currentTarget), {class: "small file"}),
  )
  if (model.files.includes("PNG")) files.push(exportButton(model, () => heading, request))
  const tools = h("div", {class: "tools", hidden: true}, h("div", {class: "files"}, files), focusButton(model, element))
  const outdated = h("p", {class: "outdated", hidden: true}, "Out of date: for the earlier settings")

  function markStale() {
    element.toggleAttribute("stale", model.stale)
    outdated.hidden = !model.stale
    for (const file of files) file.disabled = model.stale
  }

  function setTitle(title) {
    name.replaceChildren(...withTerms(title))
    tools.hidden = false
    for (const file of files) file.setAttribute("aria-label", `${file.textContent} of ${title}`)
    tools.lastChild.dataset.title = title
    announce("focus")
  }

  saveFiles(model, (error) => {
    problem.textContent = error ?? ""
    for (const file of files) file.classList.remove("waiting")
  })
  model.on("stale", markStale)
  markStale()
  const heading = h("div", {class: "heading"}, h("div", {class: "top"}, tools, name), problem, outdated)
  return [heading, setTitle]
}
