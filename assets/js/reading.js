function renderReadingView({model}) {
  const all = h("div")
  const option = (value, label, chosen) => h("option", {value, selected: value === chosen}, label)

  function preview({title, roles, columns, rows, line_word}, send) {
    const look = (index) => (columns[index][1] ? null : "unused")
    const heading = ([column, role, reason], index) =>
      h(
        "th",
        {class: look(index), title: reason || column},
        h(
          "select",
          {"aria-label": `Role of ${column}`, onchange: ({target}) => send("assign", {column, role: target.value})},
          option("", "not used", role),
          roles.map((each) => option(each, each, role)),
        ),
        h("div", {}, column),
      )
    const row = ([line, cells]) =>
      h(
        "tr",
        {},
        h("td", {class: "number"}, line),
        cells.map((cell, index) => h("td", {class: look(index)}, cell)),
      )
    return h(
      "div",
      {class: "scroll", tabindex: 0, role: "region", "aria-label": title},
      h(
        "table",
        {},
        h("thead", {}, h("tr", {}, h("th", {}, line_word), columns.map(heading))),
        h("tbody", {}, rows.map(row)),
      ),
    )
  }

  function extra([name, label, help, options, value], send) {
    const onchange = ({target}) => send("choose", {name, value: target.value})
    const control = options.length
      ? h(
          "select",
          {onchange},
          option("", "automatic", value),
          options.map((each) => option(each, each, value)),
        )
      : h("input", {class: "box", placeholder: "automatic", value, onchange})
    return h("label", {title: help}, label, control)
  }

  function form(content, index) {
    const send = (action, details = {}) => model.send_msg({action, form: index, ...details})
    const undo = content.corrected && button("Undo my corrections", null, () => send("reset"), {class: "small"})
    return h(
      "details",
      {class: "reading", open: all.children[index]?.open ?? true},
      h("summary", {}, h("b", {}, content.title), content.headline && `: ${content.headline}`),
      preview(content, send),
      h(
        "div",
        {class: "fields"},
        content.extras.map((each) => extra(each, send)),
        undo,
      ),
      content.sentences.length > 0 &&
        h(
          "ul",
          {tabindex: 0, "aria-label": "Notes on the reading"},
          content.sentences.map((text) => h("li", {}, text)),
        ),
    )
  }

  // The control that was in use keeps the focus, and the table its place, though both are made anew.
  function draw() {
    const controls = () => [...all.querySelectorAll("select, input")]
    const focused = controls().indexOf(all.getRootNode().activeElement)
    const scrolled = [...all.querySelectorAll(".scroll")].map((each) => each.scrollLeft)
    all.replaceChildren(...model.forms.map(form))
    all.querySelectorAll(".scroll").forEach((each, index) => {
      each.scrollLeft = scrolled[index] ?? 0
    })
    controls()[focused]?.focus({preventScroll: true})
  }
  model.on("forms", draw)
  draw()
  return all
}
