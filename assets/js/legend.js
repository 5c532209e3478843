const MARKERS = {
  circle: "M7 7a4 4 0 1 0 8 0a4 4 0 1 0-8 0",
  square: "M7 3h8v8h-8z",
  triangle: "M11 2l5 9h-10z",
  inverted_triangle: "M11 12l5-9h-10z",
  diamond: "M11 2l4 5-4 5-4-5z",
  hex: "M8.5 3h5l2.5 4-2.5 4h-5l-2.5-4z",
  star: "M11 2l3 10-8-6.5h10l-8 6.5z",
  plus: "M9.5 2h3v3.5h3.5v3h-3.5v3.5h-3v-3.5h-3.5v-3h3.5z",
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
