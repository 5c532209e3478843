// A box for one setting. An entry is sent on Enter or on leaving the box, and so before any click that follows.
function renderSettingBox({model, view}) {
  const {label, help, shortcut} = model.wording
  const lasting = bokehInternals.lasting(view)
  function enter() {
    lasting.text = box.value
    model.send_msg({action: "enter", text: box.value})
  }
  const box = h("input", {
    id: "box",
    class: "box",
    autocomplete: "off",
    spellcheck: "false",
    "aria-describedby": "help",
    onchange: enter,
  })
  const note = h("p", {id: "help", "aria-live": "polite"})

  function draw() {
    if (lasting.count !== model.entry.count) Object.assign(lasting, model.entry)
    box.value = lasting.text
  }

  function explain() {
    note.textContent = model.problem || help
    note.className = model.problem ? "hint problem" : "hint"
    box.setAttribute("aria-invalid", Boolean(model.problem))
  }
  // After Enter the box gives up the keys, so that Space plays.
  box.addEventListener("keyup", ({key}) => key === "Enter" && usingPointer && box.blur())
  model.on("entry", draw)
  model.on("problem", explain)
  draw()
  explain()
  const beside = shortcut && button(shortcut[0], shortcut[1], () => model.send_msg({action: "shortcut"}))
  return h("div", {class: "setting"}, h("label", {for: "box"}, label), h("div", {}, box, beside), note)
}
