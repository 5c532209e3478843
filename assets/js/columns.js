export function render({model}) {
  const all = h("div")
  function form({name, columns, chosen}, layout) {
    const fields = model.roles.map(([role, label, title, extras]) => {
      const onchange = (event) => model.send_msg({action: "choose", layout, role, value: event.target.value})
      const options = [...columns, ...extras].map((value) => h("option", {value, selected: value === chosen[role]}, value))
      return h("label", {title}, label, extras.length ? h("select", {onchange}, h("option", {value: ""}, "automatic"), options) : h("input", {placeholder: "automatic", value: chosen[role] ?? "", onchange}))
    })
    return h("div", {class: "columns", role: "group", "aria-label": `Columns of ${name}`}, model.forms.length > 1 && h("b", {}, name), fields)
  }
  const draw = () => all.replaceChildren(...model.forms.map(form))
  model.on("forms", draw)
  draw()
  return all
}
