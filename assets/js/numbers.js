// Numbers in hovers and on zoomed axes, written as `pifpt.text.number` writes them.
const commas = new Intl.NumberFormat("en-US").format

function powerOfTen(exponent) {
  return `10${[...String(exponent)].map((sign) => "⁻⁰¹²³⁴⁵⁶⁷⁸⁹"["-0123456789".indexOf(sign)]).join("")}`
}

function withPlaces(value, places) {
  return value.toLocaleString("en-US", {minimumFractionDigits: places, maximumFractionDigits: places}).replace("-", "−")
}

function scientific(value, digits) {
  const [mantissa, exponent] = value.toExponential(digits - 1).split("e")
  return `${mantissa.replace("-", "−")}×${powerOfTen(Number(exponent))}`.replace(/^1×/, "")
}

function numberText(value, digits = 4) {
  if (!Number.isFinite(value)) return "–"
  if (Number.isSafeInteger(value)) return withPlaces(value + 0, 0)
  const exponent = Number(value.toExponential(digits - 1).split("e")[1])
  if (exponent < -4 || exponent >= Math.max(7, digits + 1)) return scientific(value, digits)
  const places = digits - 1 - exponent
  return withPlaces(places < 0 ? Number(value.toPrecision(digits)) : value, Math.min(Math.max(places, 0), 20))
}

// With just enough digits to tell it from the ticks beside it.
function tickText(tick, ticks) {
  const rounded = Number(tick.toPrecision(15)) + 0
  const gaps = ticks.slice(1).map((each, index) => each - ticks[index])
  if (Math.abs(rounded) < 1e-9 * Math.min(...gaps)) return "0"
  const size = Math.abs(rounded)
  const digits = rounded.toExponential().replace(/e.*|\D/g, "").length
  if (size >= 1e-4 && (size < 1e7 || (size < 1e16 && digits > 3))) {
    return rounded.toLocaleString("en-US", {maximumSignificantDigits: 15}).replace("-", "−")
  }
  return scientific(rounded, digits)
}
