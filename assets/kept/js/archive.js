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
    return new Blob(await Promise.all(stretches.map((piece) => this.bytes(piece)))).arrayBuffer()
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
