// The dialog that saves the view, or a lesson, as one HTML file.
function renderPageSaver({model}) {
  const said = h("span", {role: "status", class: "text"})
  const problem = h("span", {role: "alert", class: "problem"})
  const bar = h("progress", {max: 1, value: 0, "aria-label": "Progress"})
  const cancel = button("Cancel", null, stop)
  const holds = h("p", {class: "note"})
  const course = ([label, titles]) =>
    h(
      "optgroup",
      {label},
      Object.entries(titles).map(([value, title]) => h("option", {value}, title)),
    )
  const lessons = h("select", {"aria-label": "Lesson to save"}, Object.entries(model.courses).map(course))
  const saveView = button("Save this view", null, () => save("save_view", {views: looking.views, focus: looking.focus}))
  const saveLesson = button("Save the lesson", null, () => save("save_lesson", {name: lessons.value}))
  const box = dialog(
    "A page to keep",
    h("p", {}, "One HTML file that plays, hovers and zooms with no server and no network."),
    h("div", {class: "saving"}, holds, saveView, lessons, saveLesson),
    h("div", {class: "line saved"}, problem, said, bar, cancel),
  )

  function show({working = false, text = "", error = ""}) {
    const hadFocus = box.getRootNode().activeElement === cancel
    said.textContent = text
    problem.textContent = error
    for (const each of [bar, cancel]) each.hidden = !working
    for (const each of [saveView, saveLesson, lessons]) each.disabled = working
    if (working) cancel.focus()
    else if (hadFocus) box.lastChild.focus()
  }

  function save(action, details) {
    model.send_msg({action, ...details})
    show({working: true, text: "Making the page"})
  }

  function stop() {
    if (cancel.hidden) return
    model.send_msg({action: "cancel"})
    show({text: "Cancelled. Nothing was saved."})
  }

  function open() {
    holdStill()
    holds.textContent = model.own_data
      ? "It holds only what the plots show: not your files, nor their other rows and names."
      : "As it stands, with its zoom. Live takes the next few seeds too."
    if (model.lesson) lessons.value = model.lesson
    saveView.classList.toggle("primary", !model.lesson)
    saveLesson.classList.toggle("primary", Boolean(model.lesson))
    show({})
    box.showModal()
  }

  box.addEventListener("close", stop)
  model.on("progress", () => bar.setAttribute("value", model.progress))
  saveFiles(model, (error) => show(error ? {error} : {text: "Saved among your downloads."}))
  onAnnounced(model, "save page", open)
  show({})
  return box
}
