// A box for one setting. An entry is sent on Enter or on leaving the box, and so before any click that follows.
function renderSettingBox({model, view}) {
  const {label, help, shortcut, stops} = model.wording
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
    note.replaceChildren(...(model.problem ? [model.problem] : withTerms(help)))
    note.className = model.problem ? "hint problem" : "hint"
    box.setAttribute("aria-invalid", Boolean(model.problem))
  }
  // After Enter the box gives up the keys, so that Space plays.
  box.addEventListener("keyup", ({key}) => key === "Enter" && usingPointer && box.blur())
  model.on("entry", draw)
  model.on("problem", explain)
  draw()
  explain()
  const slider = stops && stopSlider(model, box, enter)
  const beside = shortcut && button(shortcut[0], shortcut[1], () => model.send_msg({action: "shortcut"}))
  return h("div", {class: "setting"}, h("label", {for: "box"}, label), h("div", {}, box, beside), slider, note)
}

// A slider that writes its stops into a box, and enters each as it is reached.
function stopSlider(model, box, enter) {
  const {label, stops} = model.wording
  function slid() {
    box.value = stops[slider.value]
    slider.setAttribute("aria-valuetext", box.value)
    enter()
  }
  const slider = h("input", {
    type: "range",
    min: 0,
    max: stops.length - 1,
    "aria-label": `Slide ${label}`,
    oninput: slid,
  })
  function follow() {
    if (!slider.matches(":active")) slider.value = model.place
  }
  model.on("place", follow)
  follow()
  return slider
}
