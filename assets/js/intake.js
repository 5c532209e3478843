const PIECE = 1_500_000 // bytes of a file in one message

function base64(blob) {
  return new Promise((resolve, reject) => {
    const reader = new FileReader()
    reader.onload = () => resolve(reader.result.slice(reader.result.lastIndexOf(",") + 1))
    reader.onerror = () => reject(reader.error)
    reader.readAsDataURL(blob)
  })
}

export function render({model, view}) {
  const {label, help, sample, several} = model.wording
  const send = (action, details = {}) => model.send_msg({action, ...details})
  const draft = `pifpt: ${label}`

  // What is typed is kept for this browser tab, so that it outlives a reload and a lost connection.
  function remember() {
    view.model.draft = text.value
    try {
      sessionStorage.setItem(draft, text.value)
    } catch {
      sessionStorage.removeItem(draft) // too long for the browser to keep
    }
  }

  function read() {
    const size = new Blob([text.value]).size
    send("paste", {text: size > model.limits.text ? "" : text.value, size})
  }

  async function upload(files) {
    choose.classList.add("waiting")
    try {
      for (const file of files) {
        const {name, size} = file
        if (!size || size > model.limits.file) send("piece", {name, size, start: 0, piece: ""})
        for (let start = 0; start < size && size <= model.limits.file; start += PIECE) {
          send("piece", {name, size, start, piece: await base64(file.slice(start, start + PIECE))})
        }
      }
    } finally {
      picker.value = ""
      send("done")
    }
  }

  function clear() {
    text.value = ""
    remember()
    send("clear")
  }

  const text = h("textarea", {class: "box", rows: 5, spellcheck: "false", placeholder: help, oninput: remember, onchange: read, onpaste: () => setTimeout(read)})
  const picker = h("input", {type: "file", hidden: true, multiple: several, onchange: () => upload([...picker.files])})
  const choose = button(several ? "Upload files" : "Upload a file", null, () => picker.click())
  const problems = h("p", {class: "problem", role: "alert"})
  const files = h("ul", {"aria-label": "Uploaded files"})
  const sampling = button("", null, () => send("sample", {shown: !model.content.sampling}), {class: "quiet"})

  function listed({name, faulty, replaces}) {
    const act = (verb, action, meaning) => button(verb, meaning, () => send(action, {name}), {class: "small", "aria-label": meaning})
    return h("li", {},
      h("span", {class: faulty ? "problem" : null}, name, faulty && " (not read)"),
      replaces && act("Replace earlier", "replace", `Replace ${replaces} with ${name}`),
      act("Remove", "remove", `Remove ${name}`))
  }

  function draw() {
    problems.textContent = model.content.problems.join(" ")
    files.replaceChildren(...model.content.files.map(listed))
    files.hidden = !model.content.files.length
    sampling.textContent = model.content.sampling ? "Back to my data" : sample
  }

  model.on("content", draw)
  model.on("msg:custom", () => choose.classList.remove("waiting"))
  text.value = view.model.draft ?? sessionStorage.getItem(draft) ?? ""
  if (view.model.draft == null && text.value && !model.content.has_text) setTimeout(read)
  view.model.draft = text.value
  draw()

  function ondrop(event) {
    if (!event.dataTransfer.files.length) return
    event.preventDefault()
    upload([...event.dataTransfer.files].slice(0, several ? undefined : 1))
  }
  return h("div", {class: "inlet", ondrop, ondragover: (event) => event.preventDefault()},
    h("label", {}, label, text), button("Read the text", null, read), picker, choose, problems, files, sampling,
    button("Clear", "Forget the text and the files", clear, {class: "quiet"}))
}
