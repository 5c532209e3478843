// Plays a reel. Every number here was computed in Python: this only picks the rows that belong to a frame.
const SPEEDS = [0.1, 0.25, 0.5, 1, 2, 4]
const ICONS = {
  play: "M4 2l10 6-10 6z",
  pause: "M3 2h4v12H3zM9 2h4v12H9z",
  end: "M2 2l9 6-9 6zM12 2h2v12h-2z",
  reset: "M14 2L5 8l9 6zM2 2h2v12H2z",
}
const icon = (name) => h("svg", {viewBox: "0 0 16 16", "aria-hidden": "true"}, h("path", {d: ICONS[name]}))
const commas = new Intl.NumberFormat("en-US").format

function countUpTo(sorted, value) {
  let low = 0, high = sorted.length
  while (low < high) {
    const middle = (low + high) >> 1
    if (sorted[middle] <= value) low = middle + 1
    else high = middle
  }
  return low
}

function open(reel) {
  if (!reel.id) return null
  const view = (place) => unpack(reel.blob, place)
  const views = (places) => Object.fromEntries(Object.entries(places).map(([name, place]) => [name, view(place)]))
  const layers = reel.layers.map(({plot, source, born, gone, columns}) => ({plot, source, born: view(born), gone: view(gone), columns: views(columns)}))
  return {...reel, ...views(reel.frames), layers, rounded: reel.rounded.split(" ")}
}

export function render({model, view}) {
  let reel = null, frame = 0, time = 0, playing = false, lastTick = 0, request = 0
  const held = []
  const send = (action, details = {}) => model.send_msg({action, ...details})
  const last = () => reel.throws.length - 1

  const play = button("", "Play or pause (Space)", () => (playing ? pause() : start()), {class: "primary play"})
  const scrub = h("input", {type: "range", min: 0, max: 1000, "aria-label": "Position in the run", title: "Drag to any moment of the run",
    oninput: () => { stop(); show(countUpTo(reel.clock, (scrub.value / 1000) * reel.clock[last()]) - 1, false) }, onchange: () => report()})
  const speed = h("select", {"aria-label": "Speed", title: "Playback speed"}, SPEEDS.map((s) => h("option", {value: s, selected: s === 1}, `${s}×`)))
  const keep = button("Keep throwing", "Go on after the pass, and watch the estimate leave the target", () => send("keep"), {class: "small"})
  const formula = h("span", {class: "formula"}), counts = h("span", {class: "counts"}), ending = h("span", {role: "status", class: "ending"})
  const next = (runs) => { stop(); send("next", {runs}) }

  function reveal() {
    for (const layer of reel.layers) {
      const source = plots.get(layer.plot)?.model.renderers[layer.source]?.data_source
      const from = countUpTo(layer.gone, frame), to = Math.max(countUpTo(layer.born, frame), from), rows = to > from ? `${from}:${to}` : ""
      if (!source || (source === layer.model && rows === layer.rows)) continue
      Object.assign(layer, {model: source, rows})
      const data = Object.fromEntries(Object.entries(layer.columns).map(([name, values]) => [name, values.subarray(from, to)]))
      source.setv({data}, {check_eq: false})
    }
  }

  function describe() {
    const throws = reel.throws[frame], attempt = reel.attempt_throws[frame], restarts = reel.restarts[frame]
    const digits = reel.rounded[frame], matched = reel.matched[frame], shown = reel.shown[frame]
    const value = !throws ? [`, aiming for ${reel.target}`] : digits ? [" ≈ ", h("mark", {}, digits.slice(0, matched)), digits.slice(matched)] : [" is undefined: no hits yet"]
    formula.replaceChildren(`π̂ = ${reel.formula.replace("{x}", throws ? `${commas(reel.misses[frame])} / ${commas(attempt)}` : "misses / throws")}`, ...value)
    const parts = [reel.label, `throw ${commas(throws)}`]
    if (restarts) parts.push(`attempt ${commas(restarts + 1)}`)
    if (throws > reel.real_throws) parts.push("leaping: no throws to draw")
    else if (shown < attempt) parts.push(`${commas(shown)} of ${commas(attempt)} throws shown`)
    counts.textContent = parts.join(" · ")
    const sentence = frame < reel.end ? "" : frame === reel.end ? reel.ending : "Thrown on after the pass: the estimate does not stay in the target for good."
    if (ending.textContent !== sentence) ending.textContent = sentence
    keep.hidden = !(reel.passed && frame === reel.end && frame === last())
    scrub.setAttribute("aria-valuetext", `throw ${commas(throws)}`)
  }

  function show(to, moveSlider = true) {
    frame = Math.max(0, Math.min(to, last()))
    view.model.stood = {id: reel.id, frame}  // outlives this element, which a change of theme renders again
    if (moveSlider) scrub.value = (1000 * reel.clock[frame]) / reel.clock[last()]
    reveal()
    describe()
  }

  const report = () => send("moved", {reel: reel.id, throws: reel.throws[frame]})

  function label() {
    play.replaceChildren(icon(playing ? "pause" : "play"), playing ? "Pause" : "Play")
  }

  function stop() {
    playing = false
    cancelAnimationFrame(request)
    for (const plot of held.splice(0)) if (plot.model.document) plot.unpause()
    label()
  }

  function pause() {
    stop()
    report()
  }

  function tick(now) {
    for (const plot of held.filter((each) => each.model.document)) {  // paint the last tick's rows
      plot.unpause(true)
      plot.paint()
      plot.pause()
    }
    time += (Math.max(Math.min(now - lastTick, 250), 0) / 1000) * speed.value
    lastTick = now
    const due = countUpTo(reel.clock, time) - 1
    if (due !== frame) show(due)
    if (frame === last()) pause()
    else request = requestAnimationFrame(tick)
  }

  function start() {
    if (!reel || playing) return
    if (frame === last()) show(0)
    playing = true
    // Bokeh's own schedule paints at most every other frame, so the plots are held and painted from here.
    held.push(...reel.plots.map((name) => plots.get(name)).filter(Boolean))
    for (const plot of held) plot.pause()
    time = reel.clock[frame]
    lastTick = performance.now()
    label()
    request = requestAnimationFrame(tick)
  }

  function jump(to) {
    if (!reel) return
    show(to)
    pause()
  }

  let sought = null  // where steps have asked to go while the server fetches that stretch
  function step(throws) {
    if (!reel) return
    const goal = Math.min((sought ?? reel.throws[frame]) + throws, reel.throws[last()]), found = countUpTo(reel.throws, goal - 1)
    if (sought == null && (reel.throws[found] === goal || goal > reel.real_throws)) return jump(found)
    stop()
    sought = goal
    send("seek", {throws: goal})
  }

  function load(restore) {
    const stood = view.model.stood
    stop()
    sought = null
    reel = open(model.reel)
    if (!reel) return
    show(!restore ? reel.start : stood?.id === reel.id ? stood.frame : model.frame)
    if (reel.play && !restore) matchMedia("(prefers-reduced-motion: reduce)").matches ? jump(last()) : start()
  }

  model.on("reel", () => load(false))
  model.on("active", () => !model.active && playing && pause())
  model.on("remove", stop)
  listen(model, "pifpt:plot", () => reel && reveal())
  listen(model, "pifpt:hold", ({detail}) => {
    if (playing) pause()
    if (reel) detail.at = reel.throws[frame]
  })
  const keys = {
    " ": () => (playing ? pause() : start()),
    ArrowRight: () => step(1),
    ArrowUp: () => step(10),
    End: () => jump(last()),
    r: () => jump(0),
    n: () => next(1),
  }
  onKeys(model, Object.fromEntries(Object.entries(keys).map(([key, act]) => [key, () => Boolean(model.active && reel) && void act()])))
  load(true)

  return h("div", {class: "playhead"},
    h("div", {class: "transport", role: "group", "aria-label": "Playback"},
      play,
      [1, 10, 100].map((n) => button(`+${n}`, `Throw ${n} more`, () => step(n))),
      button(icon("end"), "To the end (End)", () => reel && jump(last()), {"aria-label": "To the end"}),
      button(icon("reset"), "Back to the start (R)", () => jump(0), {"aria-label": "Reset"}),
      scrub,
      speed,
      button("Next seed", "Play the next run of this seed's batch (N)", () => next(1)),
      button("+100 runs", "Add the next 100 runs to the ECDF", () => next(100)),
      button("Clear", "Forget the earlier runs", () => { jump(0); send("clear") }, {"aria-label": "Clear runs"})),
    h("div", {class: "readout"}, formula, counts),
    h("div", {class: "outcome"}, ending, keep))
}
