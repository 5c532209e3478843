const ROWS_AT_A_TIME = 100
const alphabetical = new Intl.Collator("en", {numeric: true}).compare

// The rows' indices in the order of one column. Cells with no value come last either way.
function sortedRows({rows, keys, wordy}, column, direction) {
  const order = rows.map((_, row) => row)
  if (column == null) return order
  const byWords = wordy[column] && keys.some((row) => row[column] == null)
  const lacks = (row) => (byWords ? rows[row][column] === "" : keys[row][column] == null)
  const compare = (a, b) =>
    byWords ? alphabetical(rows[a][column], rows[b][column]) : keys[a][column] - keys[b][column]
  return order.sort((a, b) => lacks(a) - lacks(b) || direction * compare(a, b))
}

function renderTableCard({model, view}) {
  const [heading, setTitle] = cardHeading(model, view.el)
  const note = h("p", {class: "note"})
  const head = h("thead")
  const body = h("tbody")
  const grid = h("table", {}, head, body)
  const scroller = h("div", {class: "scroll rows", tabindex: 0, role: "region", onscroll: fillIfNeeded}, grid)
  let table = null
  let order = []
  let sorted = {column: null, direction: 1}

  function actions(row) {
    const press = (label) => model.send_msg({action: "press", row, label})
    const made = (label) =>
      button(label, `Replay the ${label} run of ${table.rows[row][0]}`, () => press(label), {class: "small"})
    return h("td", {class: "words"}, model.content.buttons[row].map(made))
  }

  function addRows() {
    const cell = (text, column) => h("td", table.wordy[column] ? {class: "words", "data-text": text} : {}, text)
    const next = order.slice(body.children.length, body.children.length + ROWS_AT_A_TIME)
    body.append(
      ...next.map((row) => h("tr", {}, table.rows[row].map(cell), model.content.buttons.length > 0 && actions(row))),
    )
  }

  function fillIfNeeded() {
    if (scroller.scrollHeight - scroller.scrollTop < scroller.clientHeight + 600) addRows()
  }

  // Each press goes on: ascending, descending, and as it came.
  function sortBy(column) {
    const same = sorted.column === column
    sorted = same && sorted.direction < 0 ? {column: null, direction: 1} : {column, direction: same ? -1 : 1}
    scroller.scrollTop = 0
    drawRows()
  }

  function drawRows() {
    table.columns.forEach((_, column) => {
      const state = sorted.column !== column ? "none" : sorted.direction > 0 ? "ascending" : "descending"
      head.firstChild.children[column].setAttribute("aria-sort", state)
    })
    order = sortedRows(table, sorted.column, sorted.direction)
    body.replaceChildren()
    addRows()
  }

  function draw() {
    if (!model.content.table) return
    const before = table
    table = JSON.parse(model.content.table)
    if (String(before?.columns) !== String(table.columns)) sorted = {column: null, direction: 1}
    const label = (text, column) =>
      h(
        "th",
        {class: table.wordy[column] ? "words" : null},
        button(withTerms(text), "Sort by this column", () => sortBy(column), {class: "sorter"}),
      )
    head.replaceChildren(
      h(
        "tr",
        {},
        table.columns.map(label),
        model.content.buttons.length > 0 && h("th", {class: "words"}, "replay in Live"),
      ),
    )
    setTitle(table.title)
    note.replaceChildren(...(table.note ? withTerms(table.note) : []))
    scroller.setAttribute("aria-label", table.title)
    grid.classList.toggle("wide", table.columns.length > 10)
    drawRows()
  }
  model.on("content", draw)
  draw()
  return h("div", {class: "chart"}, heading, note, scroller)
}
