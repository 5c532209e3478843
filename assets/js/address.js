// The page's address and history. The server writes the query; the browser adds each plot's view, and the focus.
const looking = {views: {}, focus: [], secret: new Set()}
const address = {query: "", place: null, viewsShown: null, timer: 0}

// A plot's {x, y, linear, hidden}, where any key may be absent.
function viewOf(key) {
  return looking.views[key] ?? {}
}

function changeView(key, changes) {
  const entries = Object.entries({...viewOf(key), ...changes}).filter(([, value]) => value?.length)
  if (entries.length) looking.views[key] = Object.fromEntries(entries)
  else delete looking.views[key]
  writeAddressSoon()
}

function changeFocus(keys) {
  looking.focus = keys
  announce("focus")
  writeAddressSoon()
}

function fullQuery() {
  const query = new URLSearchParams(address.query)
  const views = Object.entries(looking.views).filter(([key]) => !looking.secret.has(key))
  query.delete("view")
  query.delete("focus")
  if (looking.focus.length) query.set("focus", looking.focus.join(","))
  if (views.length) query.set("view", JSON.stringify(Object.fromEntries(views)))
  return query
}

function queryText(query) {
  return String(query).replaceAll("%2C", ",").replaceAll("%2F", "/").replaceAll("%3A", ":")
}

function writeAddress() {
  clearTimeout(address.timer)
  address.timer = 0
  if (history.state?.place === address.place) history.replaceState(history.state, "", `?${queryText(fullQuery())}`)
}

// Browsers refuse a flood of changes to the address.
function writeAddressSoon() {
  address.timer ||= setTimeout(writeAddress, 60)
}

// A new place is a new step in the history, unless Back or Forward has just led there.
function followAddress({query, place, views_shown}) {
  if (place !== address.place && address.timer) writeAddress()
  const [first, moved] = [address.place == null, place !== address.place]
  Object.assign(address, {query, place})
  if (views_shown !== address.viewsShown) {
    const given = new URLSearchParams(query)
    address.viewsShown = views_shown
    looking.views = JSON.parse(given.get("view") ?? "{}")
    looking.focus = given.get("focus")?.split(",") ?? []
    announce("views")
    announce("focus")
  }
  if (moved && history.state?.place !== place)
    history[first ? "replaceState" : "pushState"]({place}, "", `?${queryText(fullQuery())}`)
  writeAddressSoon()
}

// The address of what is on screen at this moment. It pauses any playback.
function thisView() {
  const query = fullQuery()
  const {at} = holdStill()
  if (at != null) query.set("at", at)
  if (!at) query.delete("at")
  return query
}
