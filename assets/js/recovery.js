// When the connection drops, wait for the server and load the page afresh: its address holds the settings, and the
// browser holds what was typed or uploaded. A run that is playing needs no server, so it plays on meanwhile.
async function serverAnswers() {
  const answer = await fetch("static/js/bokeh.min.js", {method: "HEAD", cache: "no-store"}).catch(() => null)
  return answer != null && answer.status < 500
}

async function recover() {
  const notice = "Connection lost. This page will carry on when the server is back."
  document.body.append(h("div", {role: "alert", class: "offline"}, notice))
  let wanted = false
  for (const type of ["pointerdown", "keydown"])
    window.addEventListener(
      type,
      () => {
        wanted = true
      },
      true,
    )
  do await new Promise((resume) => setTimeout(resume, 700))
  while ((announce("playing").playing && !wanted) || !(await serverAnswers()))
  await Promise.all(announce("reloading", {saves: []}).saves)
  const {playing} = announce("playing")
  const query = thisView()
  if (playing) query.set("play", 1)
  history.replaceState(history.state, "", `?${queryText(query)}`)
  location.reload()
}

// Uploaded files cross that reload in the browser's database, and are deleted from it as they are taken out.
function withFileStore(act) {
  return new Promise((resolve) => {
    const opening = indexedDB.open("pifpt")
    opening.onupgradeneeded = () => opening.result.createObjectStore("files")
    opening.onerror = () => resolve()
    opening.onsuccess = () => {
      const transaction = opening.result.transaction("files", "readwrite")
      const request = act(transaction.objectStore("files"))
      transaction.oncomplete = () => resolve(request.result)
      transaction.onabort = () => resolve()
    }
  })
}

function putFilesAside(name, files) {
  const ticket = `${name} ${Math.random()}`
  kept.set(`${name} files`, ticket)
  return withFileStore((store) => store.put(files, ticket))
}

async function takeFilesBack(name) {
  const ticket = kept.get(`${name} files`)
  if (!ticket) return []
  kept.set(`${name} files`, null)
  const files = await withFileStore((store) => {
    const request = store.get(ticket)
    store.delete(ticket)
    return request
  })
  return files ?? []
}
