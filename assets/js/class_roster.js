// The teacher's list of rows. A row keeps its elements as its counts change, so that no press on it is lost.
// Returns the dialog, and a function that opens it.
function classRoster(model, send) {
  const headings = ["Student", "Throws", "Hits", "Estimate", "Flag", "In the pool"]
  const wordy = (column) => (column === 0 || column > 3 ? {class: "words"} : {})
  const made = new Map()
  const body = h("tbody")
  const doubtful = h("input", {type: "checkbox", onchange: draw})
  const head = h(
    "tr",
    {},
    headings.map((text, column) => h("th", wordy(column), text)),
  )
  const box = dialog(
    "Check rows",
    h("p", {class: "note"}, "A flag marks a count that chance seldom gives. It stays in until you leave it out."),
    h("p", {class: "note"}, "Under Projector, flags are hidden while names show."),
    h("label", {}, doubtful, " Only rows that are flagged or left out"),
    h("div", {class: "scroll rows"}, h("table", {}, h("thead", {}, head), body)),
  )
  box.classList.add("class-roster")
  box.addEventListener("close", () => send("roster", {on: false}))

  function newRow(number) {
    const cells = headings.map((_, column) => h("td", wordy(column)))
    const row = h("tr", {}, cells)
    const press = () => send("leave_out", {number, on: !row.classList.contains("out")})
    cells.at(-1).append(button("", null, press, {class: "small"}))
    made.set(number, row)
    return row
  }

  function draw() {
    const rows = model.roster.map(({number, cells, flagged, out}) => {
      const row = made.get(number) ?? newRow(number)
      const [action, label] = [row.lastChild.firstChild, out ? "Put back" : "Leave out"]
      for (const [column, text] of cells.entries()) row.children[column].textContent = text
      if (action.textContent !== label) action.textContent = label
      action.setAttribute("aria-label", `${label} student ${number}`)
      row.classList.toggle("out", out)
      row.hidden = doubtful.checked && !flagged && !out
      return row
    })
    for (const [place, row] of rows.entries())
      if (body.children[place] !== row) body.insertBefore(row, body.children[place] ?? null)
    while (body.children.length > rows.length) body.lastChild.remove()
  }
  model.on("roster", draw)

  function open() {
    send("roster", {on: true})
    box.showModal()
  }
  return [box, open]
}
