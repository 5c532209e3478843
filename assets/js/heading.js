const MARKERS = {
  circle: "M7 7a4 4 0 1 0 8 0a4 4 0 1 0-8 0",
  square: "M7 3h8v8h-8z",
  triangle: "M11 2l5 9h-10z",
  inverted_triangle: "M11 12l5-9h-10z",
  diamond: "M11 2l4 5-4 5-4-5z",
  hex: "M8.500 3h5l2.500 4-2.500 4h-5l-2.500-4z",
  star: "M11 2l3 10-8-6.500h10l-8 6.500z",
  plus: "M9.500 2h3v3.500h3.500v3h-3.500v3.500h-3v-3.500h-3.500v-3h3.500z",
  x: "M7 3l8 8m0-8l-8 8",
}
const DASHES = {dashed: "5 3", dotted: "2 3", dashdot: "7 2 2 2"}

function swatch({kind, color, dash, marker, hollow, alpha, width}) {
  if (kind === "fill") return h("path", {d: "M2 2h18v10h-18z", fill: color, opacity: alpha})
  if (kind === "dots") return h("path", {d: MARKERS[marker], fill: hollow ? "none" : color, stroke: color, "stroke-width": 1.5})
  return h("path", {d: "M0 7h22", stroke: color, "stroke-width": Math.max(width, 1.5), "stroke-dasharray": DASHES[dash], opacity: alpha})
}

function legend(entries, scale) {
  const items = entries.map(([label, looks]) => h("li", {}, h("svg", {viewBox: "0 0 22 14", "aria-hidden": "true"}, looks.map(swatch)), label))
  if (scale) {
    const [label, low, high, colors] = scale
    items.unshift(h("li", {}, `${label} ${low}`, h("span", {class: "scale", style: `background: linear-gradient(90deg, ${colors})`}), high))
  }
  return h("ul", {class: "legend", "aria-label": "Legend"}, items)
}

function table(model, title, {columns, rows, wordy, buttons}) {
  const cell = (tag, text, column) => h(tag, {class: wordy[column] ? "words" : null, "data-text": tag === "td" && wordy[column] ? text : null}, text)
  const actions = (row) => h("td", {class: "words"}, (buttons[row] ?? []).map((label) =>
    button(label, `Open ${rows[row][0]}: ${label}`, () => model.send_msg({action: "press", row, label}), {class: "small"})))
  return h("div", {class: "scroll", tabindex: 0, role: "region", "aria-label": title}, h("table", {class: columns.length > 10 ? "wide" : null},
    h("thead", {}, h("tr", {}, columns.map((text, column) => cell("th", text, column)), buttons.length > 0 && h("th", {class: "words"}, "replay in Live"))),
    h("tbody", {}, rows.map((texts, row) => h("tr", {}, texts.map((text, column) => cell("td", text, column)), buttons.length > 0 && actions(row))))))
}

export function render({model}) {
  const name = h("h2"), tools = h("div", {class: "tools"}), body = h("div"), problem = h("p", {class: "problem", role: "alert"})
  function download(kind, event) {
    holdStill()
    event.target.classList.add("busy")
    model.send_msg({action: "download", kind})
  }
  function draw() {
    const {title = "", summary, legend: entries, scale, table: cells, note, files = []} = model.content
    name.textContent = title
    if (tools.textContent !== files.join("")) {
      tools.replaceChildren(...files.map((kind) => button(kind, `Download as ${kind}`, (event) => download(kind, event), {class: "small"})))
    }
    for (const tool of tools.children) tool.setAttribute("aria-label", `${tool.textContent} of ${title}`)
    const parts = [entries && legend(entries, scale), summary && h("p", {class: "unseen"}, summary), note && h("p", {class: "note"}, note), cells && table(model, title, cells)]
    body.replaceChildren(...parts.filter(Boolean))
  }
  saveFiles(model, (error) => {
    problem.textContent = error ?? ""
    for (const tool of tools.children) tool.classList.remove("busy")
  })
  model.on("content", draw)
  draw()
  return h("div", {class: "heading"}, h("div", {class: "top"}, tools, name), problem, body)
}
