// Terms in our own sentences are marked, and defined on hover and touch. GLOSSARY is put at the top of the bundle.
const TERMS = new Map(
  GLOSSARY.flatMap(({term, means, also}) => [term, ...also].map((word) => [word.toLowerCase(), {term, means}])),
)
const TERM_PATTERN = new RegExp(
  `(?<![\\w/])(${[...TERMS.keys()].sort((a, b) => b.length - a.length).join("|")})(?![\\w/])`,
  "gi",
)
const definition = h("div", {class: "definition", role: "tooltip", hidden: true})

// The text as nodes, with the first use of each term marked.
function withTerms(text) {
  const seen = new Set()
  return text.split(TERM_PATTERN).map((part, index) => {
    const entry = index % 2 === 1 && TERMS.get(part.toLowerCase())
    if (!entry || seen.has(entry.term)) return part
    seen.add(entry.term)
    return h("span", {class: "term", "data-term": part.toLowerCase()}, part)
  })
}

function define(event) {
  const marked = event.composedPath().find((each) => each.dataset?.term)
  definition.hidden = !marked
  if (!marked) return
  const {term, means} = TERMS.get(marked.dataset.term)
  const box = marked.getBoundingClientRect()
  definition.replaceChildren(h("b", {}, `${term}: `), means)
  document.body.append(definition)
  definition.style.left = "0"
  const below = box.bottom + 6 + definition.offsetHeight < innerHeight
  definition.style.left = `${Math.max(4, Math.min(box.left, innerWidth - definition.offsetWidth - 4))}px`
  definition.style.top = `${below ? box.bottom + 6 : box.top - 6 - definition.offsetHeight}px`
}

for (const type of ["pointermove", "pointerdown"]) window.addEventListener(type, define, true)

function glossaryDialog() {
  return dialog(
    "Glossary",
    h(
      "dl",
      {},
      GLOSSARY.flatMap(({term, means}) => [h("dt", {}, term), h("dd", {}, means)]),
    ),
  )
}
