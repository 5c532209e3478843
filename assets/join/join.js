// The phones' page. It keeps its own row and sends the whole of it, so nothing is lost or counted twice.
// All that it says of the row, beyond the counts, comes from the server as a `view`.
const SEND_GAP = 150 // ms between reports, which keeps fast taps under the server's limit
const PATIENCE = 5000 // ms without an answer, after which the connection counts as lost
const HEARTBEAT = 10000
const MOST_UNDONE = 200
const SHELF = `pifpt: phone at ${location.pathname}`

const part = (id) => document.getElementById(id)
let me = recall() ?? {row: null, earlier: [], view: {}}
let view = me.view
let socket = null
let online = false
let refusal = ""
let sending = 0
let overdue = 0
let retry = 0

// What the phone keeps

function recall() {
  try {
    return JSON.parse(localStorage.getItem(SHELF))
  } catch {
    return null
  }
}

// The page may be open twice, so each change starts from what is kept.
function update(change) {
  const kept = recall()
  if (kept?.row && (kept.row.token !== me.row?.token || kept.row.version >= me.row.version)) me = kept
  change()
  try {
    localStorage.setItem(SHELF, JSON.stringify(me))
  } catch {
    refusal = "This browser keeps nothing, so do not reload or close this page."
  }
  draw()
}

function newRow(plan) {
  const bytes = crypto.getRandomValues(new Uint8Array(16))
  const token = me.row?.token ?? Array.from(bytes, (byte) => byte.toString(16).padStart(2, "0")).join("")
  return {plan, token, version: 0, name: "", throws: 0, hits: 0, round: 0, poll: "", choice: 0}
}

function changeRow(changes) {
  update(() => {
    Object.assign(me.row, changes(me.row))
    me.row.version += 1
  })
  sendSoon()
}

function changeTotals(totals) {
  changeRow((row) => {
    me.earlier = [...me.earlier, {throws: row.throws, hits: row.hits}].slice(-MOST_UNDONE)
    return totals(row)
  })
}

// The connection

function send() {
  clearTimeout(sending)
  sending = 0
  if (socket?.readyState !== WebSocket.OPEN || !me.row) return
  socket.send(JSON.stringify(me.row))
  overdue ||= setTimeout(connect, PATIENCE)
}

function sendSoon() {
  sending ||= setTimeout(send, SEND_GAP)
}

function receive(news) {
  const [before, first] = [view, !online]
  clearTimeout(overdue)
  overdue = 0
  online = true
  refusal = ""
  // A server that has not yet heard from this phone knows only the class. Counting goes on meanwhile.
  const stranger = news.plan && news.plan === before.plan && !news.label && !news.problem
  view = stranger ? {...before, ...news} : news
  update(() => {
    if (view.plan && view.plan !== me.row?.plan) me = {row: newRow(view.plan), earlier: []}
    me.view = view
  })
  const changed = ["plan", "paused", "locked"].some((name) => view[name] !== before[name])
  if (view.plan && (first || changed)) send()
}

function lose(reason) {
  clearTimeout(overdue)
  clearTimeout(retry)
  overdue = 0
  online = false
  refusal = reason
  retry = setTimeout(connect, 500 + 1500 * Math.random()) // so that a whole class does not come back at one instant
  draw()
}

function connect() {
  if (socket) {
    socket.onmessage = socket.onclose = null
    socket.close()
  }
  clearTimeout(overdue)
  clearTimeout(retry)
  online = false
  socket = new WebSocket(new URL("join/ws", location.href).href.replace("http", "ws"))
  socket.onmessage = ({data}) => receive(JSON.parse(data))
  socket.onclose = ({reason}) => lose(reason)
  overdue = setTimeout(connect, PATIENCE)
  draw()
}

// The page

// A screen reader speaks a text again whenever it is set.
function say(id, text = "") {
  if (part(id).textContent !== text) part(id).textContent = text
}

function drawCount({throws, hits}) {
  say("count-how", view.how)
  say("hit", view.hit)
  say("miss", view.miss)
  say("hits-label", view.hit)
  say("totals", `${hits.toLocaleString("en")} of ${throws.toLocaleString("en")} ${view.hit.toLowerCase()}`)
  say("estimate", online ? view.result : "")
  part("throws").max = view.most
  for (const id of ["hit", "miss"]) part(id).disabled = view.paused || throws >= view.most
  part("set").disabled = view.paused
  part("undo").disabled = view.paused || !me.earlier.length
}

function drawSeeds({round}) {
  const pressed = round === view.round
  say("seeds-how", view.how)
  say("seed", `Your seed is ${view.seed}. It fixes your random throws.`)
  say("result", view.result ?? (pressed ? "Running…" : ""))
  say("place", view.place)
  part("run").hidden = pressed
  part("run").disabled = view.paused
}

function choiceButton(text, choice) {
  const made = document.createElement("button")
  made.type = "button"
  made.textContent = text
  made.onclick = () => changeRow(() => ({poll: view.poll, choice}))
  return made
}

function drawVote(row) {
  const [box, choices] = [part("choices"), view.choices ?? []]
  const pending = row.poll === view.poll && row.version > view.saved && !view.closed
  const chosen = pending ? row.choice : view.chosen
  say("ask", view.ask ?? "The next question will appear here.")
  if (box.dataset.shown !== JSON.stringify(choices)) box.replaceChildren(...choices.map(choiceButton))
  box.dataset.shown = JSON.stringify(choices)
  for (const [index, made] of [...box.children].entries()) {
    made.setAttribute("aria-pressed", index === chosen)
    made.disabled = view.paused || view.closed
  }
  if (view.closed) say("voted", "Voting has closed.")
  else say("voted", chosen == null || pending ? "" : "Your vote is in.")
}

function linkText() {
  if (!view.label) return ""
  if (!online) return "No connection. Keep going: this phone will catch up."
  return me.row.version > view.saved ? "Sending…" : "Saved"
}

function waitingText() {
  if (view.label || view.problem) return ""
  if (!online) return "Looking for the class…"
  if (view.plan) return "Joining…"
  return me.row ? "The class has ended. Thank you!" : "Your teacher has not started the class yet."
}

function draw() {
  const views = {count: drawCount, seeds: drawSeeds, vote: drawVote}
  say("title", view.title ?? "Join the class")
  say("label", view.label)
  say("notice", refusal || view.problem || (view.paused ? "Your teacher has paused the class." : ""))
  say("waiting", waitingText())
  say("link", linkText())
  for (const id of Object.keys(views)) part(id).hidden = id !== view.activity
  part("naming").hidden = !view.label
  if (!view.label) return
  part("name").maxLength = view.longest
  if (document.activeElement !== part("name")) part("name").value = me.row.name
  views[view.activity](me.row)
}

function showTyping(shown) {
  part("typed").hidden = !shown
  part("thumbs").hidden = shown
  part("type").setAttribute("aria-expanded", shown)
  say("type", shown ? "Back to taps" : "Type totals")
  for (const id of ["throws", "hits"]) part(id).value = me.row.throws ? me.row[id] : ""
  part("hits").max = part("throws").value
  part(shown ? "throws" : "type").focus()
}

part("hit").onclick = () => changeTotals(({throws, hits}) => ({throws: throws + 1, hits: hits + 1}))
part("miss").onclick = () => changeTotals(({throws}) => ({throws: throws + 1}))
part("undo").onclick = () => changeRow(() => me.earlier.pop())
part("run").onclick = () => changeRow(() => ({round: view.round}))
part("name").oninput = () => changeRow(() => ({name: part("name").value}))
part("name").onkeydown = ({key}) => key !== "Enter" || part("name").blur()
part("type").onclick = () => showTyping(part("typed").hidden)
part("throws").oninput = () => part("hits").setAttribute("max", part("throws").value)
part("typed").onsubmit = (event) => {
  event.preventDefault()
  changeTotals(() => ({throws: part("throws").valueAsNumber, hits: part("hits").valueAsNumber}))
  showTyping(false)
}

// A phone that is about to lock sends at once, and one that wakes finds out whether its connection has lasted.
document.addEventListener("visibilitychange", () => (online || document.hidden ? send() : connect()))
window.addEventListener("pagehide", send)
window.addEventListener("online", connect)
window.addEventListener("storage", () => {
  me = recall() ?? me
  draw()
})
setInterval(() => (me.row ? send() : connect()), HEARTBEAT)
connect()
