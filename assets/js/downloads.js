// Save the files that Python sends: some pieces, each of which is acknowledged, and then a name.
function saveFiles(model, ended = () => {}) {
  let pieces = []
  model.on("msg:custom", ({piece, index, name, error}) => {
    if (piece) {
      pieces = [...(index ? pieces : []), new Blob([piece])]
      return model.send_msg({action: "received"})
    }
    if (!name && !error) return
    ended(error)
    if (error) return
    const href = URL.createObjectURL(new Blob(pieces.splice(0)))
    h("a", {href, download: name}).click()
    setTimeout(() => URL.revokeObjectURL(href), 60000)
  })
}
