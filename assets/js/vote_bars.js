function renderVoteBars({model}) {
  const text = h("b", {role: "status"})
  const offer = button("Ask the phones", null, () => model.send_msg({action: "ask"}), {class: "small"})
  const bars = h("ul")
  const strip = h("section", {class: "class-vote", "aria-label": "The class's vote"}, text, offer, bars)

  function bar([choice, votes, share]) {
    const made = h("li", {}, h("span", {}, choice), " ", h("b", {}, votes))
    made.style.setProperty("--share", share)
    return made
  }

  function draw() {
    const {content} = model
    strip.hidden = !content.text
    text.textContent = content.text ?? ""
    offer.hidden = !content.offer
    bars.replaceChildren(...(content.bars ?? []).map(bar))
  }
  model.on("content", draw)
  draw()
  return strip
}
