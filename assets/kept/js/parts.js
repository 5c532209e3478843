// What Panel does for the dashboard's components: a model to listen to, and an element with the styles.
const RENDERERS = {
  ChartCard: renderChartCard,
  LessonBar: renderLessonBar,
  Playhead: renderPlayhead,
  Status: renderStatus,
  TableCard: renderTableCard,
}

// An element whose shadow root has one of STYLES.
function styledElement(styles, look) {
  const element = h("div", {class: look.join(" ")})
  element.attachShadow({mode: "open"}).append(h("style", {}, STYLES[styles]))
  return element
}

// A component on the page. `receive` is given the messages that it would send to Python.
class MountedPart {
  constructor(render, look, values, receive) {
    this.listeners = []
    this.model = {...values, on: (name, listener) => this.listeners.push([name, listener]), send_msg: receive}
    this.element = styledElement("part", look)
    this.element.shadowRoot.append(h("div", {}, render({model: this.model, view: {el: this.element, model: {}}})))
  }

  tell(event) {
    for (const [name, listener] of this.listeners) if (name === event) listener()
  }

  update(values) {
    const changed = Object.keys(values).filter((name) => values[name] !== this.model[name])
    Object.assign(this.model, values)
    for (const name of changed) this.tell(name)
  }

  remove() {
    this.tell("remove")
    this.element.remove()
  }
}

// The parts of one scene after another. One that stays is updated, so a run plays on and a figure is not laid out anew.
class Stage {
  constructor(holder, receive) {
    this.holder = holder
    this.receive = receive
    this.parts = new Map()
    this.arrangement = null
    this.tab = null
  }

  // `valuesOf(part)` gives a part's parameters.
  show({box, parts}, valuesOf) {
    for (const [name, part] of this.parts) {
      if (name in parts) continue
      part.remove()
      this.parts.delete(name)
    }
    const cards = Object.values(parts).filter(({look}) => look.includes("card"))
    for (const [name, part] of Object.entries(parts)) {
      if (this.parts.has(name)) this.parts.get(name).update(valuesOf(part))
      else this.parts.set(name, new MountedPart(RENDERERS[part.kind], part.look, valuesOf(part), this.receive))
      this.parts.get(name).element.classList.toggle("alone", cards.length === 1)
    }
    if (JSON.stringify(box) === this.arrangement) return
    this.arrangement = JSON.stringify(box)
    const tab = this.boxElement(box)
    this.tab?.remove()
    this.tab = this.holder.appendChild(tab)
  }

  boxElement({look, children, styles}) {
    const element = styledElement("box", look)
    for (const [name, value] of Object.entries(styles)) element.style.setProperty(name, value)
    const made = (child) => (typeof child === "string" ? this.parts.get(child).element : this.boxElement(child))
    element.shadowRoot.append(...children.map(made))
    return element
  }
}
