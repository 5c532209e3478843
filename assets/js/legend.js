// A legend whose entries hide their series, and the switches of a plot's scales.
function toggled(list, item) {
  return list.includes(item) ? list.filter((each) => each !== item) : [...list, item]
}

// `change` is given the changes to the plot's view.
function legendItems(entries, scale, view, change) {
  const hidden = view.hidden ?? []
  const items = entries.map(([label, swatches]) => {
    const key = h(
      "svg",
      {viewBox: "0 0 22 14", "aria-hidden": "true"},
      swatches.map((attributes) => h("path", attributes)),
    )
    const attributes = {class: "entry", "aria-pressed": String(!hidden.includes(label))}
    return h(
      "li",
      {},
      button(
        [key, h("span", {}, withTerms(label))],
        "Hide or show it",
        () => change({hidden: toggled(hidden, label)}),
        attributes,
      ),
    )
  })
  if (!scale) return items
  const colors = h("span", {class: "scale", style: `background: linear-gradient(90deg, ${scale.colors})`})
  return [h("li", {}, `${scale.label} ${scale.ends[0]}`, colors, scale.ends[1]), ...items]
}

function scaleSwitches(chart, view, change) {
  const linear = [...(view.linear ?? "")]
  const switches = [..."xy"]
    .filter((letter) => chart[letter].log)
    .map((letter) => {
      const flip = () => change({linear: toggled(linear, letter).sort().join(""), [letter]: null})
      const attributes = {class: "small scale-switch", "aria-pressed": String(!linear.includes(letter))}
      return button(`log ${letter}`, `A logarithmic or a linear axis of ${chart[letter].label}`, flip, attributes)
    })
  return h("li", {class: "switches"}, switches)
}
