// The buttons in a kept page's header, and their dialogs.
const KEYS_OF = {
  playhead: ["Space", "→  ↑", "End", "R"],
  seeds: ["N"],
  lesson: ["Page Down", "Page Up"],
  page: ["Esc", "P", "?"],
}

function aboutDialog({query}) {
  const maker = document.querySelector("meta[name=generator]").content
  const paragraph = (...words) => h("p", {}, words)
  return dialog(
    "About this page",
    paragraph(`Every number here was computed by ${maker} when this page was saved. It needs no network.`),
    paragraph("Point at a plot to read it. Drag a box or pinch to zoom, and press a legend's entry to hide it."),
    query && paragraph("To change the settings, open this in pifpt's dashboard: ", h("code", {}, `/app?${query}`)),
    paragraph(`Drawn with BokehJS ${Bokeh.version}, whose BSD licence is in this file's source.`),
  )
}

// The model's `uses` names the entries of KEYS_OF that work now. Its messages switch the theme and the projector.
function renderKeptTools({model}) {
  const {contents} = model
  const flip = (name) => () => model.send_msg({action: "switch", name})
  const [words, about, keyList] = [glossaryDialog(), aboutDialog(contents), h("dl")]
  const keys = dialog("Keys", keyList)
  function showKeys() {
    const working = KEYS.filter(([key]) => model.uses.some((use) => KEYS_OF[use].includes(key)))
    keyList.replaceChildren(...working.flatMap(([key, use]) => [h("dt", {}, key), h("dd", {}, use)]))
    keys.showModal()
  }
  const tools = [
    ["Glossary", "The words with a dotted line", () => words.showModal()],
    ["Projector", "Large type and thick lines (P)", flip("projector")],
    ["Dark", "The dark theme", flip("dark")],
    ["Keys", "List the keys (?)", showKeys],
    ["About", "What this page is, and its settings", () => about.showModal()],
  ]
  const buttons = Object.fromEntries(tools.map((tool) => [tool[0], button(...tool, {class: "roomy"})]))
  const inMenu = {Projector: "Projector on or off", Dark: "Dark or light"}
  const more = menu(
    "More",
    tools.map(([label, , action]) => [inMenu[label] ?? label, action]),
  )
  function draw() {
    buttons.Projector.setAttribute("aria-pressed", model.projector)
    buttons.Dark.setAttribute("aria-pressed", model.dark)
  }
  for (const name of ["projector", "dark"]) model.on(name, draw)
  onKeys(model, {p: flip("projector"), "?": showKeys, Escape: () => looking.focus.length > 0 && changeFocus([])})
  draw()
  return h(
    "div",
    {class: "bar"},
    h(
      "div",
      {class: "tools"},
      contents.index_page ? h("a", {href: contents.index_page}, "All lessons") : null,
      Object.values(buttons),
      button(icon("menu"), "More", () => more.showModal(), {class: "cramped", "aria-label": "More"}),
    ),
    [words, keys, about, more],
  )
}
