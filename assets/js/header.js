const KEYS = [
  ["Space", "Play or pause"],
  ["→  ↑", "One throw, ten throws"],
  ["End", "To the end of the run"],
  ["R", "Reset"],
  ["N", "Next seed"],
  ["Page Down", "Reveal, then the lesson's next step"],
  ["Page Up", "Back in the lesson"],
  ["Esc", "Leave a maximised plot"],
  ["P", "Projector"],
  ["?", "This list"],
]

// `text` is a promise. Safari lets a page write to the clipboard only if it asks during the click.
async function copy(text, near) {
  if (navigator.clipboard && window.ClipboardItem) {
    const content = text.then((words) => new Blob([words], {type: "text/plain"}))
    return navigator.clipboard.write([new ClipboardItem({"text/plain": content})])
  }
  // A page on the classroom network is not a secure context, and has no clipboard API.
  const field = h("textarea", {}, await text)
  near.after(field)
  field.select()
  document.execCommand("copy")
  field.remove()
}

// A button that copies a link to this view once the server has `settled`, after `change` has had its say.
function copier(label, help, settled, change = () => {}) {
  async function link() {
    holdStill()
    await settled()
    const url = new URL(`?${fullQuery()}`, location.href)
    change(url)
    url.search = queryText(url.searchParams)
    return url.href
  }
  const made = button(label, help, async () => {
    await copy(link(), made)
    made.textContent = "Copied"
    setTimeout(() => made.replaceChildren(label), 1500)
  })
  return made
}

function invitation([classAddress, code], settled) {
  function forStudents(url) {
    url.host = new URL(classAddress).host
    url.searchParams.set("seed", "random")
    for (const name of ["at", "run", "earlier", "projector"]) url.searchParams.delete(name)
  }
  const link = copier("Copy a class link", "This view, with a seed of their own for each student", settled, forStudents)
  const picture = h("img", {src: code, alt: `QR code for ${classAddress}`})
  return dialog("Join on your own device", picture, h("p", {}, classAddress), link)
}

// A dialog of buttons, each a [label, action], which closes when one is pressed. A label alone is a heading.
function menu(title, items) {
  function press(action) {
    box.close()
    action()
  }
  const item = ([label, action]) => (action ? button(label, null, () => press(action)) : h("h3", {}, label))
  const box = dialog(title, h("div", {class: "menu"}, items.map(item)))
  return box
}

// Esc shuts a phone's sidebar, or else leaves a maximised plot.
function stepBack() {
  if (isPhone() && isSidebarOpen()) return showSidebar(false)
  return looking.focus.length > 0 && changeFocus([])
}

// The page changes at once, and the server then sends the plots' colours.
function themeButton(model) {
  function flip() {
    const {classList} = document.documentElement
    classList.toggle("light")
    model.send_msg({action: "theme", dark: classList.toggle("dark")})
  }
  return button(icon("theme"), "Light or dark", flip, {class: "bare", "aria-label": "Light or dark"})
}

function renderHeader({model, view}) {
  function send(action, details) {
    holdStill()
    model.send_msg({action, ...details})
  }
  const set = (name, value) => send("set", {name, value})
  const waiting = []
  function settled() {
    model.send_msg({action: "settle"})
    return new Promise((resolve) => waiting.push(resolve))
  }

  function openLesson(name) {
    if (!fullQuery().has("lesson")) kept.set("before the lesson", String(thisView()))
    send("lesson", {name})
  }

  function leaveLesson() {
    const query = fullQuery()
    for (const name of ["lesson", "step", "revealed", "focus"]) query.delete(name)
    send("visit", {query: kept.get("before the lesson") ?? String(query)})
  }

  const tabs = choosers(model, model.tabs, "aria-selected", (key) => set("tab", key), {role: "tab"})
  const tabOptions = Object.entries(model.tabs).map(([value, label]) => h("option", {value}, label))
  const tabMenu = h(
    "select",
    {class: "narrow", "aria-label": "Tab", onchange: () => set("tab", tabMenu.value)},
    tabOptions,
  )
  const lessons = menu("Lessons", [
    ...Object.entries(model.courses).flatMap(([course, titles]) => [
      [course],
      ...Object.entries(titles).map(([name, title]) => [title, () => openLesson(name)]),
    ]),
    ["Words"],
    ["Glossary", () => words.showModal()],
  ])
  const words = glossaryDialog()
  const keys = dialog(
    "Keys",
    h(
      "dl",
      {},
      KEYS.flatMap(([key, use]) => [h("dt", {}, key), h("dd", {}, use)]),
    ),
  )
  const invite = model.invitation.length > 0 && invitation(model.invitation, settled)
  const project = () => set("projector", !model.projector)
  const projector = button("Projector", "Large type, thick lines and no sidebar (P)", project, {class: "roomy"})
  const savePage = () => announce("save page")
  const more = menu("More", [
    ["Save page", savePage],
    ["Projector on or off", project],
    ...(invite ? [["Invite", () => invite.showModal()]] : []),
    ["Keys", () => keys.showModal()],
  ])

  function draw() {
    tabMenu.value = model.chosen
    projector.setAttribute("aria-pressed", model.projector)
    document.documentElement.classList.toggle("projector", model.projector)
  }
  for (const name of ["chosen", "projector"]) model.on(name, draw)
  model.on("projector", () => showSidebar(!model.projector && !isPhone()))
  model.on("address", () => followAddress(model.address))
  model.on("msg:custom", () => waiting.shift()?.())
  listen(model, "popstate", () => send("visit", {query: location.search.slice(1)}))
  offerTeacherKey(model)
  onAnnounced(model, "leave lesson", leaveLesson)
  onKeys(model, {p: project, "?": () => keys.showModal(), Escape: stepBack})
  bokehInternals.onConnectionLost(view, recover)
  document.querySelector(".loading").remove()
  followAddress(model.address)
  draw()

  const tools = [
    button("Lessons", "Short guided sequences for a class", () => lessons.showModal()),
    invite && button("Invite", "The address and QR code for students", () => invite.showModal(), {class: "roomy"}),
    copier("Copy link", "Copy a link to this view", settled),
    button("Save page", "Keep this view or a lesson as one HTML file", savePage, {class: "spare"}),
    projector,
    button("Keys", "List the keys (?)", () => keys.showModal(), {class: "spare"}),
    button(icon("menu"), "More", () => more.showModal(), {class: "cramped", "aria-label": "More"}),
    themeButton(model),
  ]
  return h(
    "div",
    {class: "bar"},
    sidebarButton(model),
    h("h1", {}, "pifpt"),
    h("div", {role: "tablist", "aria-label": "Tabs"}, tabs),
    tabMenu,
    h("div", {class: "tools"}, tools, lessons, words, keys, invite, more),
  )
}
