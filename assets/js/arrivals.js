// The count of runs that a histogram shows. It climbs to each new total, so that the new runs are seen to fall in.
const FALL_SECONDS = {one: 0.5, many: 2.5}

function arrivalClock(model, onTick) {
  let shown = null
  let request = 0

  // `arrivals` is the lowest count that the chart can show, and its total.
  function expect(arrivals) {
    cancelAnimationFrame(request)
    const [lowest, total] = arrivals ?? [null, null]
    const from = Math.max(shown, lowest)
    if (shown == null || from >= total || matchMedia("(prefers-reduced-motion: reduce)").matches) {
      shown = total
      return
    }
    const started = performance.now()
    const seconds = total - from > 1 ? FALL_SECONDS.many : FALL_SECONDS.one
    function tick(now) {
      const done = Math.min(Math.max(now - started, 0) / 1000 / seconds, 1)
      shown = done < 1 ? from + (total - from) * done ** (total - from > 1 ? 2 : 1) : total
      onTick()
      if (done < 1) request = requestAnimationFrame(tick)
    }
    shown = from
    request = requestAnimationFrame(tick)
  }
  model.on("remove", () => cancelAnimationFrame(request))
  return {expect, count: () => shown}
}
