// When the connection drops, wait for the server and load the page again. The server resumes this session if it still
// has it, uploads and all; otherwise the address holds the settings.
function recoverAfterDrops(page, session) {
  if (page.recovering) return
  page.recovering = true
  page.on_event("connection_lost", async () => {
    document.body.append(h("div", {role: "alert", class: "offline"}, "Connection lost. This page will carry on when the server is back."))
    const reachable = () => fetch("static/js/bokeh.min.js", {method: "HEAD", cache: "no-store"}).then(({status}) => status < 500, () => false)
    do await new Promise((resume) => setTimeout(resume, 1500))
    while (!(await reachable()))
    const url = thisView()
    url.searchParams.set("bokeh-session-id", session)
    location.replace(url)
  })
}

function thisView() {
  const url = new URL(location.href), {at} = holdStill()
  if (at != null) url.searchParams.set("at", at)
  return url
}
