// Opens the pieces that `pifpt_dash/files/kept_page/archive.py` wrote. Each is opened when it is first needed.
class Archive {
  constructor(text) {
    this.pieces = text.split("\n")
    this.opened = new Map()
  }

  async bytes(piece) {
    const letters = atob(this.pieces[piece])
    const packed = new Uint8Array(letters.length)
    for (let index = 0; index < letters.length; index++) packed[index] = letters.charCodeAt(index)
    const stream = new Response(packed).body.pipeThrough(new DecompressionStream("deflate"))
    return new Uint8Array(await new Response(stream).arrayBuffer())
  }

  async json(piece) {
    return JSON.parse(new TextDecoder().decode(await this.bytes(piece)))
  }

  contents() {
    return this.json(this.pieces.length - 1)
  }

  async blob(stretches) {
    const read = async ([piece, width]) => (width ? fromPlanes(await this.bytes(piece), width) : this.bytes(piece))
    const parts = await Promise.all(stretches.map(read))
    const whole = new Uint8Array(parts.reduce((length, part) => length + part.length, 0))
    let offset = 0
    for (const part of parts) {
      whole.set(part, offset)
      offset += part.length
    }
    return whole.buffer
  }

  async large({piece, stretches}) {
    const value = await this.json(piece)
    return stretches ? {...value, blob: await this.blob(stretches)} : value
  }

  // A large one is the same object each time, by which a component knows that it has not changed.
  parameter(stored) {
    if ("value" in stored) return stored.value
    const name = JSON.stringify(stored)
    if (!this.opened.has(name)) this.opened.set(name, this.large(stored))
    return this.opened.get(name)
  }

  async scene(piece) {
    const scene = await this.json(piece)
    const open = async (values, name) => Object.assign(values, {[name]: await this.parameter(values[name])})
    const parts = Object.values(scene.parts)
    await Promise.all(parts.flatMap(({values}) => Object.keys(values).map((name) => open(values, name))))
    return scene
  }
}

// Undoes `_by_planes`: each number is the one before plus its step, added byte by byte with a carry.
function fromPlanes(planes, width) {
  const count = planes.length / width
  const bytes = new Uint8Array(planes.length)
  for (let number = 0; number < count; number++) {
    let carry = 0
    for (let plane = 0; plane < width; plane++) {
      const place = number * width + plane
      const sum = planes[plane * count + number] + (number ? bytes[place - width] : 0) + carry
      bytes[place] = sum
      carry = sum >> 8
    }
  }
  return bytes
}
