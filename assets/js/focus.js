// The cards that `looking.focus` names fill the stage of their tab, over everything else on it.
const cardElements = new Map()
let staged = {tab: null, scrolled: 0}
const stageWatcher = new ResizeObserver(() => requestAnimationFrame(arrangeFocus))

function tabAround(element) {
  let node = element
  while (node && !node.classList?.contains("tab")) node = node.parentNode ?? node.host
  return node
}

function isShown(element) {
  return element.isConnected && element.getClientRects().length > 0
}

function takeStage(tab) {
  if (tab === staged.tab) return
  if (staged.tab) {
    staged.tab.removeAttribute("focused")
    staged.tab.scrollTop = staged.scrolled
  }
  staged = {tab, scrolled: tab?.scrollTop}
  if (!tab) return
  tab.scrollTop = 0
  tab.setAttribute("focused", "")
}

// A tab's transport bar stays in view. Several cards stand side by side, or on a phone one over the other.
function arrangeFocus() {
  const focused = looking.focus.map((key) => cardElements.get(key)).filter((card) => card && isShown(card))
  takeStage(focused.length ? tabAround(focused[0]) : null)
  for (const card of cardElements.values()) {
    card.toggleAttribute("focused", focused.includes(card))
    card.inert = focused.length > 0 && !focused.includes(card)
  }
  if (!staged.tab) return
  const stage = staged.tab.getBoundingClientRect()
  const bar = staged.tab.shadowRoot.querySelector(".above-focus")
  for (const element of [staged.tab, bar]) if (element) stageWatcher.observe(element)
  const gap = 8
  const top = Math.max(stage.top, bar?.getBoundingClientRect().bottom ?? 0)
  const columns = stage.width < stage.bottom - top ? 1 : focused.length > 3 ? 2 : focused.length
  const width = (stage.width - gap) / columns
  const height = (stage.bottom - top - gap) / Math.ceil(focused.length / columns)
  focused.forEach((card, index) => {
    const place = {
      left: stage.left + gap + (index % columns) * width,
      top: top + gap + Math.floor(index / columns) * height,
      width: width - gap,
      height: height - gap,
    }
    for (const [side, pixels] of Object.entries(place)) card.style.setProperty(`--${side}`, `${pixels}px`)
  })
}

// The button that maximises a card, and returns from that.
function focusButton(model, element) {
  const isFocused = () => looking.focus.includes(model.key)
  const made = button("", null, () => changeFocus(isFocused() ? [] : [model.key]), {class: "small"})
  function draw() {
    made.replaceChildren(icon(isFocused() ? "restore" : "maximise"))
    made.title = isFocused() ? "Back to all plots (Esc)" : "Maximise"
    made.setAttribute("aria-label", isFocused() ? "Back to all plots" : `Maximise ${made.dataset.title}`)
  }
  cardElements.set(model.key, element)
  stageWatcher.observe(element) // it has no size while it is hidden
  onAnnounced(model, "focus", draw)
  model.on("remove", () => stageWatcher.unobserve(element))
  draw()
  return made
}

for (const type of ["pifpt:focus", "scroll"]) window.addEventListener(type, () => arrangeFocus())
