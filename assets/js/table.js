function table(model, {title, columns, rows, wordy, buttons}) {
  const cell = (tag, text, column) => h(tag, {class: wordy[column] ? "words" : null, "data-text": tag === "td" && wordy[column] ? text : null}, text)
  const actions = (row) => h("td", {class: "words"}, (buttons[row] ?? []).map((label) =>
    button(label, `Replay the ${label} run of ${rows[row][0]}`, () => model.send_msg({action: "press", row, label}), {class: "small"})))
  return h("div", {class: "scroll", tabindex: 0, role: "region", "aria-label": title}, h("table", {class: columns.length > 10 ? "wide" : null},
    h("thead", {}, h("tr", {}, columns.map((text, column) => cell("th", text, column)), buttons.length > 0 && h("th", {class: "words"}, "replay in Live"))),
    h("tbody", {}, rows.map((texts, row) => h("tr", {}, texts.map((text, column) => cell("td", text, column)), buttons.length > 0 && actions(row))))))
}

export function render({model}) {
  return card(model, ({note, rows}) => [note && h("p", {class: "note"}, note), rows && table(model, model.content)])
}
