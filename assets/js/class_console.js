// The Class tab's console. `assets/join/teacher.js` puts the teacher's key where this finds it.
const TEACHER_KEY = `pifpt: key of ${location.pathname.replace(/\/$/, "")}`

// Offer the key, if this browser has one, now and whenever it is given another.
function offerTeacherKey(model) {
  function offer() {
    const key = localStorage.getItem(TEACHER_KEY)
    if (key) model.send_msg({action: "teach", key})
  }
  listen(model, "storage", ({key}) => key === TEACHER_KEY && offer())
  setTimeout(offer)
}

function classWelcome({stage, ended}, send) {
  const paragraph = (...words) => h("p", {}, words)
  const command = h("code", {}, "pifpt serve --classroom --show")
  const without = paragraph("No phones? Use Typed rows, above.")
  const parts = {
    unhosted: [
      paragraph("To bring phones in, stop this server and start it with ", command, "."),
      paragraph("This tab then shows a QR code. Students scan it, and the room's answer appears here."),
      without,
    ],
    visitor: [
      paragraph("Students: ", h("a", {href: "join"}, "join the class"), "."),
      paragraph("Teachers: open the teacher's address, which the server printed when it started."),
      without,
    ],
    ready: [
      ended && paragraph("The class has ended, and is deleted from this computer."),
      paragraph("Students scan a QR code. Their phones count toothpicks, run a seed each, or vote in a lesson."),
      paragraph(
        button("Start a class", null, () => send("start"), {class: "primary"}),
        ended && button("Undo: bring it back", "Only until this page is closed", () => send("bring_back")),
      ),
    ],
  }
  return parts[stage] ? [h("h2", {}, "The class throws together"), ...parts[stage].filter(Boolean)] : []
}

function classEnding(send) {
  function end() {
    box.close()
    send("end")
  }
  const box = h(
    "dialog",
    {"aria-label": "End the class?"},
    h("h2", {}, "End the class?"),
    h("p", {}, "Its names, counts and votes will be deleted from this computer. Download them first to keep them."),
    h(
      "div",
      {class: "class-tools"},
      button("Download the CSV", null, () => send("download"), {class: "primary"}),
      button("Delete the class", null, end),
      button("Keep the class", null, () => box.close()),
    ),
  )
  return box
}

function renderClassConsole({model}) {
  const send = (action, details = {}) => model.send_msg({action, ...details})
  const toggle = (action, label, help) => [action, button(label, help, () => send(action, {on: !model.state[action]}))]
  const activities = Object.entries(model.activities).map(([activity, label]) => [
    activity,
    button(label, null, () => send("pick", {activity})),
  ])
  const switches = [
    toggle("pause", "Pause", "Hold the phones' buttons"),
    toggle("lock", "Lock", "Let no new phones in"),
    toggle("names", "Show names", "Names are hidden until you ask"),
  ]
  const [roster, openRoster] = classRoster(model, send)
  const ending = classEnding(send)
  const [code, largeCode] = [h("img", {alt: "QR code to join the class"}), h("img", {alt: "QR code to join the class"})]
  const [address, largeAddress] = [h("b"), h("p", {class: "class-address"})]
  const enlarged = dialog("Join the class", largeCode, largeAddress)
  const [large, phones, note] = [h("p", {class: "class-large"}), h("p"), h("p", {class: "problem"})]
  const about = h("p", {class: "class-about"})
  const lines = h("div", {class: "class-lines"})
  const replay = button("", "Watch it in Live", () => send("replay"))
  const problem = h("p", {class: "problem", role: "alert"})
  const welcome = h("div", {class: "class-welcome"})
  const board = h(
    "div",
    {class: "class-board"},
    button(code, "Enlarge the QR code", () => enlarged.showModal(), {class: "class-code"}),
    h("div", {class: "class-joining"}, h("p", {}, "Scan, or open ", address), phones, about, note),
    h("div", {class: "class-headline"}, large, lines, replay),
  )
  const tools = [
    ...switches.map(([, made]) => made),
    button("Check rows", "See flagged rows, and leave one out", openRoster),
    button("CSV", "Download the class", () => send("download"), {"aria-label": "CSV of the class"}),
    button("End class", null, () => ending.showModal()),
  ]
  const choice = activities.map(([, made]) => made)
  const running = h(
    "div",
    {},
    h(
      "div",
      {class: "class-bar"},
      h("div", {class: "class-tools", role: "group", "aria-label": "What the phones do"}, choice),
      h("div", {class: "class-tools"}, tools),
    ),
    board,
  )

  function drawState() {
    const {state} = model
    running.hidden = state.stage !== "on"
    welcome.replaceChildren(...classWelcome(state, send))
    if (running.hidden) for (const box of [roster, ending, enlarged]) box.close()
    for (const [activity, made] of activities) made.setAttribute("aria-pressed", activity === state.activity)
    for (const [action, made] of switches) made.setAttribute("aria-pressed", Boolean(state[action]))
    phones.textContent = [state.phones, state.pause && "paused", state.lock && "locked"].filter(Boolean).join(" · ")
  }

  function drawInvitation() {
    const {invitation} = model
    if (invitation.code) code.src = largeCode.src = invitation.code
    address.textContent = largeAddress.textContent = invitation.address ?? ""
    note.textContent = invitation.note ?? ""
  }

  function drawHeadline() {
    const {headline} = model
    board.classList.toggle("inviting", !headline.large)
    large.textContent = headline.large ?? ""
    lines.replaceChildren(...(headline.lines ?? []).map((line) => h("p", {}, line)))
    about.textContent = headline.about ?? ""
    replay.hidden = !headline.replay
    if (replay.textContent !== headline.replay) replay.textContent = headline.replay ?? ""
  }

  const drawProblem = () => problem.replaceChildren(model.problem)
  const drawers = {state: drawState, invitation: drawInvitation, headline: drawHeadline, problem: drawProblem}
  for (const [name, draw] of Object.entries(drawers)) {
    model.on(name, draw)
    draw()
  }
  saveFiles(model)
  setTimeout(() => send("hello", {page: location.origin + location.pathname.replace(/\/$/, "")}))
  return h("div", {class: "class-console"}, problem, welcome, running, roster, ending, enlarged)
}
