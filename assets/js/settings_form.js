// A tab's settings. Each kind of control is given its wording and `enter`, and returns its elements and how to `show` a
// state. `overwrite` is true only for new text, and never while an entry is on its way to the server.
const LONGEST_PRESS = 600 // milliseconds for which rows hold still under a pointer
const SLIDING_PAUSE = 60 // milliseconds between the entries of a slider that is being dragged

// A box's entry is sent on Enter or on leaving it, and so before any click that follows.
function boxControl({label, blank, shortcuts, stops}, id, enter, press) {
  const naming = {id, placeholder: blank, "aria-describedby": `${id}-help`}
  const box = h("input", {class: "box", autocomplete: "off", spellcheck: "false", ...naming})
  box.addEventListener("change", () => enter(box.value))
  // After Enter the box gives up the keys, so that Space plays.
  box.addEventListener("keyup", ({key}) => key === "Enter" && usingPointer && box.blur())
  const slider = stops.length > 0 && stopSlider(label, stops, box, enter)
  const buttons = shortcuts.map(([text, help], which) => button(text, help || null, () => press(which)))
  function show({text, stop, offered, problem}, overwrite) {
    if (overwrite) box.value = text
    for (const [which, made] of buttons.entries()) made.hidden = !offered[which]
    if (slider) followBox(slider, stops, stop, box.value)
    box.setAttribute("aria-invalid", Boolean(problem))
  }
  const row = h("div", {class: buttons.length > 1 ? "entry several" : "entry"}, box, buttons)
  return {elements: [h("label", {for: id, class: "name"}, label), row, slider], show}
}

// A slider that the visitor has moved already agrees with its box, and may be ahead of the server's `stop`.
function followBox(slider, stops, stop, text) {
  if (stops[slider.value] !== text) slider.value = stop
  slider.setAttribute("aria-valuetext", text)
}

// A slider that writes its stops into a box, and enters them as it moves.
function stopSlider(label, stops, box, enter) {
  let timer = 0
  function send() {
    clearTimeout(timer)
    timer = 0
    enter(box.value)
  }
  function slid() {
    box.value = stops[slider.value]
    slider.setAttribute("aria-valuetext", box.value)
    timer ||= setTimeout(send, SLIDING_PAUSE)
  }
  const range = {type: "range", min: 0, max: stops.length - 1}
  const slider = h("input", {...range, "aria-label": `Slide ${label}`, oninput: slid, onchange: () => timer && send()})
  return slider
}

// A menu cuts a long choice short, so it lies unseen over text that wraps.
function menuControl({label, options}, id, enter) {
  const choices = options.map(([value, text]) => h("option", {value}, text))
  const menu = h("select", {id, "aria-describedby": `${id}-help`}, choices)
  const chosen = h("span", {class: "box", "aria-hidden": "true"})
  const mirror = () => chosen.replaceChildren(menu.selectedOptions[0]?.text ?? "")
  menu.addEventListener("change", () => {
    mirror()
    enter(menu.value)
  })
  function show({text}, overwrite) {
    if (overwrite) menu.value = text
    mirror()
  }
  return {elements: [h("label", {for: id, class: "name"}, label), h("div", {class: "choice"}, menu, chosen)], show}
}

function ticksControl({label, options}, id, enter) {
  const onchange = () => enter(ticks.filter((tick) => tick.checked).map((tick) => tick.value))
  const ticks = options.map(([value]) => h("input", {type: "checkbox", value, onchange}))
  const lines = options.map(([, text], index) => h("label", {}, ticks[index], text))
  function show({text}, overwrite) {
    if (!overwrite) return
    for (const tick of ticks) tick.checked = text.split(",").includes(tick.value)
  }
  return {elements: [h("fieldset", {"aria-describedby": `${id}-help`}, h("legend", {}, label), lines)], show}
}

function switchControl({label}, id, enter) {
  const toggle = h("input", {type: "checkbox", role: "switch", id, onchange: () => enter(toggle.checked ? "1" : "0")})
  const line = h("label", {class: "switch"}, toggle, label)
  function show({text, help}, overwrite) {
    if (overwrite) toggle.checked = text === "1"
    line.title = help
  }
  return {elements: [line], show}
}

const CONTROL_KINDS = {box: boxControl, menu: menuControl, ticks: ticksControl, switch: switchControl}

// A control with its line of help. It is drawn when it is first shown.
function settingRow(model, wording, index) {
  const id = `setting-${index}`
  const element = h("div", {class: "setting", hidden: true})
  const note = h("p", {id: `${id}-help`, "aria-live": "polite"})
  const press = (which) => model.send_msg({action: "shortcut", index, which})
  let [control, last] = [null, {}]
  let [entries, agreed] = [0, null] // how many were sent, and the text that both sides know

  function enter(entry) {
    entries += 1
    agreed = String(entry)
    model.send_msg({action: "enter", index, entry})
  }

  function follow(state) {
    element.hidden = !state
    if (!state) return
    if (!control) {
      control = CONTROL_KINDS[wording.kind](wording, id, enter, press)
      element.append(...control.elements.filter(Boolean), wording.kind === "switch" ? "" : note)
    }
    const overwrite = state.entries >= entries && state.text !== agreed
    if (overwrite) agreed = state.text
    control.show(state, overwrite)
    if (state.problem !== last.problem || state.help !== last.help) {
      note.replaceChildren(...(state.problem ? [state.problem] : withTerms(state.help)))
      note.className = state.problem ? "hint problem" : "hint"
      if (state.problem) note.scrollIntoView({block: "nearest"})
    }
    const fold = element.closest("details")
    if (fold && !state.is_usual && last.is_usual !== false) fold.open = true // so that no setting acts unseen
    last = state
  }
  return {element, fold: wording.fold, follow}
}

function renderSettingsForm({model}) {
  const rows = JSON.parse(model.wording).map((wording, index) => settingRow(model, wording, index))
  const under = (fold) => rows.filter((row) => row.fold === fold).map((row) => row.element)
  const folds = [...new Set(rows.map((row) => row.fold))].filter(Boolean)
  const opening = folds.map((fold) => h("details", {}, h("summary", {}, fold), under(fold)))
  let holding = 0

  function follow() {
    if (holding) return
    for (const [index, state] of JSON.parse(model.states).entries()) rows[index].follow(state)
  }

  // A press sends the box that it leaves. A message under that box would move the control before the click landed.
  function hold() {
    clearTimeout(holding)
    holding = setTimeout(release, LONGEST_PRESS)
  }

  function release() {
    clearTimeout(holding)
    holding = 0
    follow()
  }

  model.on("states", follow)
  follow()
  return h("div", {class: "settings", onpointerdown: hold, onclick: () => setTimeout(release)}, under(""), opening)
}
