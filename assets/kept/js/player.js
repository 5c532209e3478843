// Stands in for the server. It answers the components with the scenes that Python kept, and computes nothing.
class Player {
  constructor(archive, contents) {
    this.archive = archive
    this.contents = contents
    this.stop = 0
    this.seed = 0
    this.ended = false
    this.scene = null
    this.cue = {count: 0}
    this.looks = {
      dark: contents.dark || matchMedia("(prefers-color-scheme: dark)").matches,
      projector: contents.projector,
    }
    this.styled = new WeakMap()
    this.pending = Promise.resolve()
    this.main = document.querySelector("main")
    this.stage = new Stage(this.main, this.receive)
    this.lessonBar = null
    this.tools = new MountedPart(renderKeptTools, [], {contents, uses: [], ...this.looks}, this.receive)
    document.querySelector("header").append(this.tools.element)
  }

  // Messages are answered one at a time, and in order. Any other, such as a wish for a zoom's detail, has no answer.
  receive = ({action, ...details}) => {
    const answers = {visit: this.visit, move: this.move, next: this.nextSeed, moved: this.moved, switch: this.flip}
    this.pending = this.pending.then(() => answers[action]?.call(this, details)).catch(reportError)
  }

  get seeds() {
    return this.contents.stops[this.stop].seeds
  }

  // Go to the step that the address names.
  visit() {
    const given = new URLSearchParams(location.hash.slice(1))
    const stop = 2 * (Number(given.get("step")) - 1) + Number(given.get("revealed") === "1")
    return this.arrive(stop in this.contents.stops ? stop : 0)
  }

  async move({by}) {
    const {stops, next_page} = this.contents
    const to = this.stop + by
    if (to < 0) return
    if (to === stops.length && next_page) return location.assign(next_page)
    const answer = stops[Math.max(this.stop, to)]
    const keepsThrow = by > 0 && answer?.keeps_throw && this.playback
    await this.arrive(to % stops.length, answer?.keeps_seed ? this.seed : 0, keepsThrow ? moment.throws : null)
    const step = `#step=${Math.floor(this.stop / 2) + 1}${this.stop % 2 ? "&revealed=1" : ""}`
    // A frame that is given its text in place of an address has none to write to.
    if (location.protocol !== "about:") history.replaceState(null, "", location.href.replace(/#.*|$/, step))
  }

  async arrive(stop, seed = 0, throws = null) {
    const {at, play, views, focus} = this.contents.stops[stop]
    this.stop = stop
    looking.views = structuredClone(views)
    await this.start(seed < this.seeds.length ? seed : 0, throws ?? at, play)
    announce("views")
    changeFocus(focus.filter((key) => key in this.scene.parts))
  }

  nextSeed() {
    if (this.seeds.length < 2) return
    for (const key of Object.keys(looking.views)) changeView(key, {x: null, y: null})
    return this.start((this.seed + 1) % this.seeds.length, 0, true)
  }

  async start(seed, throws, play) {
    this.seed = seed
    this.scene = await this.archive.scene(this.seeds[seed].scene)
    this.ended = false
    await this.noteEnd(throws)
    this.cue = {count: this.cue.count + 1, throws, play}
    this.draw()
  }

  get playback() {
    return Object.values(this.scene.parts).find(({kind}) => kind === "Playhead")?.values.playback
  }

  // A run counts among the runs so far once it has been seen to its end. Says whether that has just happened.
  async noteEnd(throws) {
    const {ended} = this.seeds[this.seed]
    if (this.ended || ended == null) return false
    const run = openPlayback(this.playback)
    this.ended = throws >= run.throws[run.end]
    if (this.ended) this.scene = await this.archive.scene(ended)
    return this.ended
  }

  async moved({run, throws}) {
    if (run === this.playback?.run && (await this.noteEnd(throws))) this.draw()
  }

  flip({name}) {
    this.looks[name] = !this.looks[name]
    this.draw()
  }

  // A chart's content in the present style. It stays the same object for as long as neither changes.
  chartContent({content, styles}) {
    const style = styles[Number(this.looks.dark)][Number(this.looks.projector)]
    const known = this.styled.get(content)
    if (known?.style !== style) this.styled.set(content, {...content, style})
    return this.styled.get(content)
  }

  valuesOf({kind, values}) {
    if (kind === "ChartCard") return {...values, content: this.chartContent(values)}
    if (kind !== "Playhead") return values
    const {cue: _, ...others} = values
    return {...others, kept: {seeds: this.seeds.length}, cue: this.cue} // the cue last, for it is about the new run
  }

  drawLesson() {
    const {stops, index_page, next_page} = this.contents
    const last = next_page ? (next_page === index_page ? "Finish" : "Next lesson") : "Start again"
    const content = this.stop === stops.length - 1 ? {...this.scene.lesson, onward: last} : this.scene.lesson
    const values = {content, kept: {first: this.stop === 0}}
    if (this.lessonBar) return this.lessonBar.update(values)
    this.lessonBar = new MountedPart(renderLessonBar, ["lesson-bar"], values, this.receive)
    this.main.prepend(this.lessonBar.element)
  }

  draw() {
    const {scene, looks} = this
    const classes = {...looks, light: !looks.dark}
    for (const [name, on] of Object.entries(classes)) document.documentElement.classList.toggle(name, on)
    this.main.querySelector(".notice")?.remove()
    if (scene.lesson) this.drawLesson()
    this.stage.show(scene, (part) => this.valuesOf(part))
    document.querySelector("footer").textContent = scene.caption
    const uses = {page: true, lesson: scene.lesson, playhead: this.playback, seeds: this.seeds.length > 1}
    this.tools.update({...looks, uses: Object.keys(uses).filter((use) => uses[use])})
  }
}

async function playKeptPage() {
  // A course site's frame may forbid storage, so the speed is remembered only while the page is open.
  const remembered = new Map()
  Object.assign(kept, {get: (name) => remembered.get(name), set: (name, value) => remembered.set(name, value)})
  const archive = new Archive(document.getElementById("archive").textContent)
  const player = new Player(archive, await archive.contents())
  window.addEventListener("hashchange", () => player.receive({action: "visit"}))
  window.addEventListener("pifpt:focus", () => {
    if (!looking.focus.length || document.documentElement.scrollHeight <= innerHeight) return
    player.stage.tab.scrollIntoView() // a maximised card covers its tab, which a short screen shows only in part
    arrangeFocus()
  })
  player.receive({action: "visit"})
}
