// The dialog that saves a chart for a slide or a paper. Python draws the preview and the file.
const EXPORT_DEFAULTS = {kind: "png", shape: "slide", background: "light", footer: true, speed: "1"}
const EXPORT_WORDS = {title: "Title", x_label: "Label of the x axis", y_label: "Label of the y axis"}
const GIF_SPEEDS = ["0.5", "1", "2", "4"]
const PREVIEW_DELAY = 300 // milliseconds after the last key

// Radio buttons that look like a row of switches. `options` are [value, label].
function radioRow(name, title, options) {
  const radios = options.map(([value, label]) =>
    h("label", {}, h("input", {type: "radio", name, value}), h("span", {}, label)),
  )
  return h("fieldset", {name: `${name}-row`}, h("legend", {}, title), radios)
}

// The choices, which start as they were left at the last plot.
function exportForm(offer) {
  const capital = (word) => word[0].toUpperCase() + word.slice(1)
  const wordBox = ([name, label]) =>
    h("label", {hidden: true}, label, h("input", {name, class: "box", maxlength: offer.longest, autocomplete: "off"}))
  const kinds = offer.kinds.map((kind) => [kind, kind === "gif" ? "Animated GIF" : kind.toUpperCase()])
  const shapes = offer.shapes.map(({name, title}) => h("option", {value: name}, title))
  const backgrounds = offer.backgrounds.map((name) => [name, capital(name)])
  const speeds = GIF_SPEEDS.map((speed) => [speed, `${speed}×`])
  const form = h(
    "form",
    {id: "export-form"},
    radioRow("kind", "File", kinds),
    h("label", {}, "Size", h("select", {name: "shape"}, shapes)),
    radioRow("background", "Background", backgrounds),
    radioRow("speed", "Speed", speeds),
    Object.entries(EXPORT_WORDS).map(wordBox),
    h("label", {class: "tick"}, h("input", {type: "checkbox", name: "footer"}), "Settings in a footer"),
  )
  const fields = form.elements
  const remembered = () => ({...EXPORT_DEFAULTS, ...kept.get("export")})
  const edited = new Set()

  // A remembered choice that does not suit this file gives way, and is still remembered.
  function arrange() {
    const wanted = remembered()
    fields.kind.value = offer.kinds.includes(wanted.kind) ? wanted.kind : EXPORT_DEFAULTS.kind
    const gif = fields.kind.value === "gif"
    for (const [index, shape] of offer.shapes.entries()) shapes[index].disabled = gif && !shape.gif
    for (const radio of fields.background) radio.disabled = gif && radio.value === "transparent"
    for (const [name, options] of Object.entries({shape: shapes, background: [...fields.background]})) {
      const suits = options.some((option) => option.value === wanted[name] && !option.disabled)
      fields[name].value = suits ? wanted[name] : EXPORT_DEFAULTS[name]
    }
    fields["speed-row"].hidden = !gif
    fields.speed.value = wanted.speed
    fields.footer.checked = wanted.footer
  }

  form.addEventListener("input", ({target}) => {
    if (target.name in EXPORT_WORDS) return void edited.add(target.name)
    kept.set("export", {...remembered(), [target.name]: target.type === "checkbox" ? target.checked : target.value})
    arrange()
  })

  // Boxes that have not been edited show the picture's own words.
  function showWords(words) {
    for (const name of Object.keys(EXPORT_WORDS)) {
      fields[name].parentNode.hidden = !(name in words)
      if (!edited.has(name)) fields[name].value = words[name] ?? ""
    }
  }

  function chosen() {
    const typed = ["shape", "background", "speed", ...edited].map((name) => [name, fields[name].value])
    return {kind: fields.kind.value, choices: {...Object.fromEntries(typed), footer: fields.footer.checked}}
  }
  arrange()
  return {form, showWords, chosen}
}

// One opening of the dialog. `ask(action, details)` tells the server. Returns it, and what hears the server's answers.
function exportBox(offer, ask) {
  const {form, showWords, chosen} = exportForm(offer)
  const image = h("img", {alt: "Preview of the file", hidden: true})
  const preview = h("div", {class: "preview"}, image)
  const status = h("span", {role: "status", class: "text"})
  const problem = h("span", {role: "alert", class: "problem"})
  const bar = h("progress", {max: 1, value: 0, "aria-label": "Progress", hidden: true})
  const save = h("button", {type: "submit", form: form.id, class: "primary"})
  // It takes the place of Save, so the second half of a double click lands on it.
  const cancel = button("Cancel", "Stop making this file", ({detail}) => detail < 2 && stop("Cancelled."), {
    hidden: true,
  })
  const tools = h(
    "span",
    {class: "tools"},
    cancel,
    save,
    button("Close", null, () => box.close()),
  )
  const box = h(
    "dialog",
    {class: "export", "aria-label": "Export"},
    h("h2", {}, "Export for a slide or a paper"),
    h("div", {class: "halves"}, preview, form),
    h("div", {class: "line"}, problem, status, bar, tools),
  )
  let timer = 0
  let saving = false

  function say(text, error = "") {
    status.textContent = text
    problem.textContent = error
  }

  function setSaving(now) {
    const hadFocus = box.getRootNode().activeElement === (now ? save : cancel)
    saving = now
    save.hidden = now
    bar.hidden = cancel.hidden = !now
    bar.value = 0
    if (hadFocus) (now ? cancel : save).focus()
  }

  function stop(words) {
    if (!saving) return
    ask("cancel")
    setSaving(false)
    say(words)
  }

  function refresh(delay = 0) {
    clearTimeout(timer)
    save.textContent = `Save ${chosen().kind.toUpperCase()}`
    preview.setAttribute("aria-busy", true)
    timer = setTimeout(() => ask("preview", chosen()), delay)
  }

  function hear(message) {
    if (message.preview) {
      URL.revokeObjectURL(image.src)
      image.src = URL.createObjectURL(new Blob([message.preview], {type: "image/png"}))
      image.hidden = false
      showWords(message.words)
      if (!saving && (problem.textContent || (message.about && !status.textContent))) say(message.about)
    }
    if (message.preview || message.refusal) preview.setAttribute("aria-busy", false)
    if (message.refusal) say("", message.refusal)
    if (saving && message.progress != null) bar.value = message.progress
    if (saving && (message.name || message.error)) {
      setSaving(false)
      say(message.name ? `Saved ${message.name}` : "", message.error)
    }
  }

  form.addEventListener("input", ({target}) => {
    if (saving) stop("Cancelled, since a choice changed.")
    else say("")
    refresh(target.name in EXPORT_WORDS ? PREVIEW_DELAY : 0)
  })
  form.addEventListener("submit", (event) => {
    event.preventDefault()
    if (saving) return
    setSaving(true)
    say(`Making the ${chosen().kind.toUpperCase()}…`)
    ask("export", chosen())
  })
  box.addEventListener("close", () => {
    stop("")
    clearTimeout(timer)
    URL.revokeObjectURL(image.src)
    box.remove()
  })
  refresh()
  return {box, hear, refresh}
}

// The button that opens the dialog, inside `holder()`. `request()` gives the moment that is on screen.
function exportButton(model, holder, request) {
  let open = null

  function show(offer) {
    const {throws} = request()
    const ask = (action, details) =>
      model.send_msg({action, ...(details && {...details, throws, views: looking.views})})
    open = exportBox(offer, ask)
    open.box.addEventListener("close", () => {
      open = null
    })
    holder().append(open.box)
    open.box.showModal()
  }

  function press() {
    holdStill()
    made.classList.add("waiting")
    model.send_msg({action: "offer"})
  }

  const made = button("Export", "Sizes for slides and papers, PDF and animation", press, {class: "small file"})
  model.on("msg:custom", (message) => {
    if (message.offer) made.classList.remove("waiting")
    if (message.offer && !open && !model.stale) show(message.offer)
    else open?.hear(message)
  })
  model.on("content", () => open?.refresh(PREVIEW_DELAY))
  model.on("stale", () => model.stale && open?.box.close())
  onAnnounced(model, "views", () => open?.box.close()) // Back or Forward has led elsewhere
  return made
}
