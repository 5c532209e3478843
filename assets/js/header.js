async function copy(text) {
  if (navigator.clipboard) return navigator.clipboard.writeText(text)
  // A page on the classroom network is not a secure context, and has no clipboard API.
  const field = document.body.appendChild(h("textarea", {}, text))
  field.select()
  document.execCommand("copy")
  field.remove()
}

export function render({model}) {
  const set = (name, value) => { holdStill(); model.send_msg({action: "set", name, value}) }
  const tabs = Object.entries(model.tabs).map(([key, label]) => button(label, null, () => set("tab", key), {role: "tab", "data-key": key}))
  const projector = button("Projector", "Large type, thick lines and no sidebar", () => set("projector", !model.projector))
  const link = button("Copy link", "Copy a link to this view", async () => {
    const url = new URL(location.href), {at} = holdStill()
    if (at != null) url.searchParams.set("at", at)
    await copy(url.href.replaceAll("%2C", ",").replaceAll("%2F", "/"))
    link.textContent = "Copied"
    setTimeout(() => { link.textContent = "Copy link" }, 1500)
  })
  function draw() {
    for (const tab of tabs) tab.setAttribute("aria-selected", tab.dataset.key === model.tab)
    projector.setAttribute("aria-pressed", model.projector)
    document.documentElement.classList.toggle("projector", model.projector)
    history.replaceState(null, "", `?${model.query}`)
  }
  for (const name of ["tab", "query", "projector"]) model.on(name, draw)
  draw()
  return h("div", {class: "bar"}, h("div", {role: "tablist", "aria-label": "Tabs"}, tabs), h("div", {class: "tools"}, link, projector))
}
