const KEYS = [
  ["Space", "Play or pause"],
  ["→  ↑", "One throw, ten throws"],
  ["End", "To the end of the run"],
  ["R", "Reset"],
  ["N", "Next seed"],
  ["Page Down", "Reveal, then the lesson's next step"],
  ["Page Up", "Back in the lesson"],
  ["P", "Projector"],
  ["?", "This list"],
]

async function copy(text, near) {
  if (navigator.clipboard) return navigator.clipboard.writeText(text)
  // A page on the classroom network is not a secure context, and has no clipboard API.
  const field = near.parentNode.appendChild(h("textarea", {}, text))
  field.select()
  document.execCommand("copy")
  field.remove()
}

// A button that copies a link to this view, after `change` has had its say.
function copier(label, help, change = () => {}) {
  const made = button(label, help, async () => {
    const url = thisView()
    change(url)
    await copy(url.href.replaceAll("%2C", ",").replaceAll("%2F", "/"), made)
    made.textContent = "Copied"
    setTimeout(() => { made.textContent = label }, 1500)
  })
  return made
}

function dialog(title, ...parts) {
  const box = h("dialog", {"aria-label": title}, h("h2", {}, title), parts, " ", button("Close", null, () => box.close()))
  return box
}

function invitation([address, code]) {
  const forStudents = (url) => {
    url.host = new URL(address).host
    url.searchParams.set("seed", "random")
    for (const name of ["at", "run", "earlier", "projector"]) url.searchParams.delete(name)
  }
  return dialog("Join on your own device", h("img", {src: code, alt: `QR code for ${address}`}), h("p", {}, address),
    copier("Copy a class link", "This view, with a seed of their own for each student", forStudents))
}

export function render({model, view}) {
  const send = (action, details) => { holdStill(); model.send_msg({action, ...details}) }
  const set = (name, value) => send("set", {name, value})
  const options = (labels) => Object.entries(labels).map(([value, label]) => h("option", {value}, label))
  const tabs = choosers(model, model.tabs, "aria-selected", (key) => set("tab", key), {role: "tab"})
  const tabMenu = h("select", {class: "narrow", "aria-label": "Tab", onchange: () => set("tab", tabMenu.value)}, options(model.tabs))
  const list = h("div", {class: "menu"}, Object.entries(model.lessons).map(([name, title]) => button(title, null, () => { lessons.close(); send("lesson", {name}) })))
  const lessons = dialog("Lessons", list), keys = dialog("Keys", h("dl", {}, KEYS.flatMap(([key, use]) => [h("dt", {}, key), h("dd", {}, use)])))
  const invite = model.invitation.length > 0 && invitation(model.invitation)
  const project = () => set("projector", !model.projector)
  const projector = button("Projector", "Large type, thick lines and no sidebar (P)", project, {class: "roomy"})

  let writing = 0
  function draw() {
    tabMenu.value = model.chosen
    projector.setAttribute("aria-pressed", model.projector)
    document.documentElement.classList.toggle("projector", model.projector)
    clearTimeout(writing)  // browsers refuse a flood of changes to the address
    writing = setTimeout(() => history.replaceState(null, "", `?${model.query}`), 60)
  }
  for (const name of ["chosen", "query", "projector"]) model.on(name, draw)
  recoverAfterDrops(view.model.document, model.session)
  onKeys(model, {p: project, "?": () => keys.showModal()})
  // On a phone the sidebar would cover the page, so it starts closed.
  if (!view.model.greeted && matchMedia("(max-width: 900px)").matches) {
    const page = view.model.document.roots().find((root) => root.data?.sidebar_open != null)
    setTimeout(() => page?.data.setv({sidebar_open: false}))
  }
  view.model.greeted = true
  draw()

  const tools = [
    button("Lessons", "Short guided sequences for a class", () => lessons.showModal()),
    invite && button("Invite", "The address and QR code for students", () => invite.showModal(), {class: "roomy"}),
    copier("Copy link", "Copy a link to this view"),
    projector,
    button("Keys", "List the keys (?)", () => keys.showModal(), {class: "roomy"}),
  ]
  return h("div", {class: "bar"}, h("div", {role: "tablist", "aria-label": "Tabs"}, tabs), tabMenu, h("div", {class: "tools"}, tools, lessons, keys, invite))
}
