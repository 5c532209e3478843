// The sidebar opens and shuts in the browser. On a phone it takes much of the screen, so it is shut unless it has been asked for.
const isPhone = () => matchMedia("(max-width: 900px)").matches
const isSidebarOpen = () => isShown(document.querySelector("aside"))

function showSidebar(open) {
  document.documentElement.dataset.sidebar = open ? "open" : "shut"
  announce("sidebar")
}

function shutSidebarOnPhone() {
  if (isPhone()) showSidebar(false)
}

function sidebarButton(model) {
  const help = "Show or hide the settings"
  const made = button(icon("sidebar"), help, () => showSidebar(!isSidebarOpen()), {class: "bare"})
  const mark = () => made.setAttribute("aria-expanded", isSidebarOpen())
  made.setAttribute("aria-label", "Settings")
  onAnnounced(model, "sidebar", mark)
  listen(model, "resize", mark)
  mark()
  return made
}
