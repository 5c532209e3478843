const PIECE = 1_500_000 // bytes of a file in one message

function base64(blob) {
  return new Promise((resolve, reject) => {
    const reader = new FileReader()
    reader.onload = () => resolve(reader.result.slice(reader.result.lastIndexOf(",") + 1))
    reader.onerror = () => reject(reader.error)
    reader.readAsDataURL(blob)
  })
}

function renderUploadBox({model}) {
  const {label, help, sample, several} = model.wording
  const send = (action, details = {}) => model.send_msg({action, ...details})
  const uploaded = []

  // What is typed is kept for this browser tab, so that it outlives a reload and a lost connection.
  function remember() {
    kept.set(label, text.value)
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
        const id = uploaded.push(file) - 1
        if (!size || size > model.limits.file) send("piece", {id, name, size, start: 0, piece: ""})
        for (let start = 0; start < size && size <= model.limits.file; start += PIECE) {
          send("piece", {id, name, size, start, piece: await base64(file.slice(start, start + PIECE))})
        }
      }
    } finally {
      picker.value = ""
      send("done")
      shutSidebarOnPhone()
    }
  }

  // A fresh session is given back what the last one had.
  async function restore() {
    const {corrections, sampling} = kept.get(`${label} state`) ?? {}
    const files = await takeFilesBack(label)
    if (text.value) read()
    if (files.length) await upload(files)
    if (sampling) send("sample")
    if (corrections && (text.value || files.length || sampling)) send("restore", {corrections})
    model.on("content", keepState)
    model.on("corrections", keepState)
  }

  function keepState() {
    kept.set(`${label} state`, {corrections: model.corrections, sampling: model.content.sampling})
  }

  function readAndLook() {
    read()
    shutSidebarOnPhone()
  }

  function clear() {
    text.value = ""
    remember()
    send("clear")
  }

  const text = h("textarea", {
    class: "box",
    rows: 5,
    spellcheck: "false",
    placeholder: help,
    oninput: remember,
    onchange: read,
    onpaste: () => setTimeout(read),
  })
  const picker = h("input", {type: "file", hidden: true, multiple: several, onchange: () => upload([...picker.files])})
  const choose = button(several ? "Upload files" : "Upload a file", null, () => picker.click())
  const problems = h("p", {class: "problem", role: "alert"})
  const files = h("ul", {"aria-label": "Uploaded files"})
  const sampling = button("", null, () => send("sample", {shown: !model.content.sampling}), {class: "quiet"})

  function listed({name, faulty, replaces}) {
    const act = (verb, action, meaning) =>
      button(verb, meaning, () => send(action, {name}), {class: "small", "aria-label": meaning})
    return h(
      "li",
      {},
      h("span", {class: faulty ? "problem" : null}, name, faulty && " (not read)"),
      replaces && act("Replace earlier", "replace", `Replace ${replaces} with ${name}`),
      act("Remove", "remove", `Remove ${name}`),
    )
  }

  function draw() {
    problems.textContent = model.content.problems.join(" ")
    files.replaceChildren(...model.content.files.map(listed))
    files.hidden = !model.content.files.length
    sampling.textContent = model.content.sampling ? "Back to my data" : sample
  }

  model.on("content", draw)
  model.on("msg:custom", () => choose.classList.remove("waiting"))
  onAnnounced(model, "reloading", ({saves}) => {
    const held = model.content.files.map(({id}) => uploaded[id])
    if (held.length) saves.push(putFilesAside(label, held))
  })
  text.value = kept.get(label) ?? ""
  setTimeout(restore)
  draw()

  function ondrop(event) {
    if (!event.dataTransfer.files.length) return
    event.preventDefault()
    upload([...event.dataTransfer.files].slice(0, several ? undefined : 1))
  }
  return h(
    "div",
    {class: "inlet", ondrop, ondragover: (event) => event.preventDefault()},
    h("label", {}, label, text),
    button("Read the text", null, readAndLook),
    picker,
    choose,
    problems,
    files,
    sampling,
    button("Clear", "Forget the text and the files", clear, {class: "quiet"}),
  )
}
