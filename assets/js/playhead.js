// Plays a run. Every number here was computed in Python: this only picks the rows that belong to a frame.
const SPEEDS = [0.1, 0.25, 0.5, 1, 2, 4]
// Where the playhead stands, for the plots that follow it.
const moment = {run: null, throws: 0, playing: false}

function openPlayback(playback) {
  const frames = Object.entries(playback.frames).map(([name, place]) => [name, unpack(playback.blob, place)])
  return {...playback, ...Object.fromEntries(frames), rounded: playback.rounded?.split(" ")}
}

// The formula, the counts and the ending of a run, at any frame.
function runReadout(model) {
  const formula = h("span", {class: "formula"})
  const counts = h("span", {class: "counts"})
  const ending = h("span", {role: "status", class: "ending"})

  function estimate(run, frame) {
    const [digits, matched] = [run.rounded[frame], run.matched[frame]]
    if (!run.throws[frame]) return []
    return digits
      ? [" ≈ ", h("mark", {}, digits.slice(0, matched)), digits.slice(matched)]
      : [" is undefined: no hits yet"]
  }

  // A lone chart in a kept page has no formula, and only counts its `unit`.
  function describe(run, frame) {
    if (!run.formula) return counts.replaceChildren(`${run.unit} ${commas(run.throws[frame])}`)
    const [throws, attempt, restarts, shown] = [run.throws, run.attempt_throws, run.restarts, run.shown].map(
      (each) => each[frame],
    )
    const named = (count, name) => (throws ? `${commas(count)} ${name}${count === 1 ? "" : "s"}` : `${name}s`)
    const [hitCount, throwCount] = [named(run.hits[frame], "hit"), named(attempt, "throw")]
    const filled = run.formula.replaceAll("{hits}", hitCount).replaceAll("{throws}", throwCount)
    formula.replaceChildren(`π ≈ ${filled}`, ...estimate(run, frame))
    formula.hidden = !model.formula
    const parts = [run.label, `throw ${commas(throws)}`]
    if (restarts) parts.push(`attempt ${commas(restarts + 1)}`)
    if (throws > run.real_throws) parts.push("leaping: no throws to draw")
    else if (shown < attempt) parts.push(`${commas(shown)} of ${commas(attempt)} throws shown`)
    counts.replaceChildren(...withTerms(parts.join(" · ")))
    const after = "Thrown on after the pass: the estimate does not stay in the target for good."
    const sentence = frame < run.end ? "" : frame === run.end ? run.ending : after
    const said = throws ? sentence : model.formula ? run.opening : ""
    if (ending.textContent !== said) ending.replaceChildren(...withTerms(said))
    ending.classList.toggle("opening", !throws)
  }
  return {formula, counts, ending, describe}
}

// In a kept page `model.kept` gives its number of `seeds`, and nothing is offered that needs the server.
function renderPlayhead({model, view}) {
  const readout = runReadout(model)
  let run = null
  let frame = 0
  let time = 0
  let lastTick = 0
  let request = 0
  let obeyed = 0 // the count of the last cue
  let sought = null // where steps have asked to go while the server fetches that stretch
  const send = (action, details = {}) => model.send_msg({action, ...details})
  const last = () => run.throws.length - 1
  const report = () => run && send("moved", {run: run.run, throws: run.throws[frame]})

  function show(to, moveSlider = true) {
    frame = Math.max(0, Math.min(to, last()))
    if (moveSlider) scrub.value = (1000 * run.clock[frame]) / run.clock[last()]
    scrub.setAttribute("aria-valuetext", `${run.unit ?? "throw"} ${commas(run.throws[frame])}`)
    keep.hidden = Boolean(model.kept) || !(run.passed && frame === run.end && frame === last())
    if (model.kept) for (const [throws, made] of steppers) made.disabled = !isHeld(goalAfter(throws))
    readout.describe(run, frame)
    announce("moment", Object.assign(moment, {run: run.run, throws: run.throws[frame]}))
  }

  function setPlaying(playing) {
    cancelAnimationFrame(request)
    announce("moment", Object.assign(moment, {playing}))
    play.replaceChildren(icon(playing ? "pause" : "play"), playing ? "Pause" : "Play")
    if (!playing) return
    time = run.clock[frame]
    lastTick = performance.now()
    request = requestAnimationFrame(tick)
  }

  function pause() {
    setPlaying(false)
    report()
  }

  function tick(now) {
    time += (Math.max(Math.min(now - lastTick, 250), 0) / 1000) * speed.value
    lastTick = now
    const due = countUpTo(run.clock, time) - 1
    if (due === frame) announce("moment", moment)
    else show(due)
    if (frame === last()) pause()
    else request = requestAnimationFrame(tick)
  }

  function start() {
    if (frame === last()) show(0)
    setPlaying(true)
  }

  function toggle() {
    if (moment.playing) return pause()
    send("playing", {run: run?.run ?? ""})
    if (run && !model.stale) start()
  }

  function jump(to) {
    if (!run || model.stale) return
    show(to)
    pause()
  }

  const goalAfter = (throws) => Math.min((sought ?? run.throws[frame]) + throws, run.throws[last()])
  const frameFrom = (goal) => countUpTo(run.throws, goal - 1)
  const isHeld = (goal) => run.throws[frameFrom(goal)] === goal || goal > run.real_throws

  function step(throws) {
    if (!run || model.stale) return
    const goal = goalAfter(throws)
    if (sought == null && isHeld(goal)) return jump(frameFrom(goal))
    if (model.kept) return
    setPlaying(false)
    sought = goal
    send("seek", {throws: goal})
  }

  function next(runs) {
    if (model.kept?.seeds === 1) return
    setPlaying(false)
    send("next", {runs})
  }

  function clear() {
    jump(0)
    send("clear")
  }

  function scrubbed() {
    if (!run) return
    setPlaying(false)
    show(countUpTo(run.clock, (scrub.value / 1000) * run.clock[last()]) - 1, false)
  }

  // The same run, drawn another way, keeps its place and plays on.
  function load() {
    if (!model.playback.run) return setPlaying(false)
    run = openPlayback(model.playback)
    const same = run.run === moment.run
    show(same ? countUpTo(run.throws, moment.throws) - 1 : 0)
    setPlaying(same && moment.playing)
  }

  function obey() {
    const {count, throws, play: playing} = model.cue
    if (!run || !count || count === obeyed) return
    obeyed = count
    sought = null
    setPlaying(false)
    show(countUpTo(run.throws, throws) - 1)
    if (playing && matchMedia("(prefers-reduced-motion: reduce)").matches) jump(last())
    else if (playing) start()
  }

  function mark() {
    view.el.toggleAttribute("stale", model.stale)
    unpin.hidden = !model.pins
    if (model.stale) setPlaying(false)
    else if (!model.active && moment.playing) pause()
  }

  const play = button("", "Play or pause (Space)", toggle, {class: "primary play"})
  const scrub = h("input", {
    type: "range",
    min: 0,
    max: 1000,
    value: 0,
    "aria-label": "Position in the run",
    title: "Drag to any moment of the run",
    oninput: scrubbed,
    onchange: report,
  })
  const speeds = SPEEDS.map((value) => h("option", {value, selected: value === (kept.get("speed") ?? 1)}, `${value}×`))
  const speed = h(
    "select",
    {"aria-label": "Speed", title: "Playback speed", onchange: () => kept.set("speed", Number(speed.value))},
    speeds,
  )
  const keep = button(
    "Keep throwing",
    "Go on after the pass, and watch the estimate leave the target",
    () => send("keep"),
    {class: "small", hidden: true},
  )
  const unpin = button("Unpin", "Forget the pinned runs", () => send("unpin"))
  const steppers = new Map([1, 10, 100].map((n) => [n, button(`+${n}`, `Throw ${n} more`, () => step(n))]))
  const nextHelp = model.kept
    ? `Play the next of the ${model.kept.seeds} seeds that this page holds (N)`
    : "Play the next run of this seed's batch (N)"
  const served = [
    button("+100 runs", "Add 100 finished runs", () => next(100), {class: "runs"}),
    button("Pin", "Keep this trace and its ECDF while the settings change", () => send("pin")),
    unpin,
    button("Clear", "Forget the earlier runs", clear, {class: "runs", "aria-label": "Clear runs"}),
  ]

  model.on("playback", load)
  model.on("cue", obey)
  model.on("formula", () => run && readout.describe(run, frame))
  for (const name of ["active", "stale", "pins"]) model.on(name, mark)
  model.on("remove", () => cancelAnimationFrame(request))
  onAnnounced(model, "playing", (detail) => Object.assign(detail, {playing: moment.playing}))
  onAnnounced(model, "hold", (detail) => {
    if (moment.playing) pause()
    if (run && !model.stale) detail.at = run.throws[frame]
  })
  const keys = {
    " ": toggle,
    ArrowRight: () => step(1),
    ArrowUp: () => step(10),
    End: () => run && jump(last()),
    r: () => jump(0),
    n: () => next(1),
  }
  const whileOpen = ([key, act]) => [key, () => model.active && void act()]
  onKeys(model, Object.fromEntries(Object.entries(keys).map(whileOpen)))
  load()
  obey()
  mark()

  return h(
    "div",
    {class: "playing"},
    h(
      "div",
      {class: "transport", role: "group", "aria-label": "Playback"},
      play,
      [...steppers.values()],
      button(icon("end"), "To the end (End)", keys.End, {"aria-label": "To the end"}),
      button(icon("reset"), "Back to the start (R)", keys.r, {"aria-label": "Reset"}),
      scrub,
      speed,
      model.kept?.seeds !== 1 && button("Next seed", nextHelp, () => next(1), {class: "runs"}),
      !model.kept && served,
    ),
    h("div", {class: "readout"}, readout.formula, readout.counts),
    h("div", {class: "outcome", hidden: Boolean(model.playback.unit)}, readout.ending, keep),
  )
}
