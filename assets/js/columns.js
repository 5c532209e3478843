const ROLES = {
  solver: ["Solver", "The column that names each run's solver", "none"],
  cost: ["Cost", "The column to compare; “each” if every column is a solver", "each"],
  outcome: ["Outcome", "The column that tells solved from timed out", "none"],
  instance: ["Instance", "The column that names each run's problem", "none"],
}
const TEXTS = {solved: ["Solved means", "The outcomes that mean solved, with commas between"], limit: ["Limit", "Runs that cost this much timed out"]}

export function render({model}) {
  const all = h("div")
  function form({name, columns, chosen}, layout) {
    const onchange = (role) => (event) => model.send_msg({action: "choose", layout, role, value: event.target.value})
    const selects = Object.entries(ROLES).map(([role, [label, title, extra]]) => h("label", {title}, label, h("select", {onchange: onchange(role)},
      h("option", {value: ""}, "automatic"), [...columns, extra].map((value) => h("option", {value, selected: value === chosen[role]}, value)))))
    const inputs = Object.entries(TEXTS).map(([role, [label, title]]) => h("label", {title}, label, h("input", {value: chosen[role] ?? "", onchange: onchange(role)})))
    return h("div", {class: "columns", role: "group", "aria-label": `Columns of ${name}`}, model.forms.length > 1 && h("b", {}, name), selects, inputs)
  }
  const draw = () => all.replaceChildren(...model.forms.map(form))
  model.on("forms", draw)
  draw()
  return all
}
