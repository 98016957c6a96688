// Reads back what `plain` in scenes/scene.py wrote.

const ARRAY_TYPES = { int8: Int8Array, int16: Int16Array, int32: Int32Array, float32: Float32Array, float64: Float64Array };

class NdArray {
  constructor(shape, data) {
    this.shape = shape;
    this.data = data;
  }

  at(...place) {
    let offset = 0;
    for (let axis = 0; axis < place.length; axis++) offset = offset * this.shape[axis] + place[axis];
    return this.data[offset];
  }

  // One entry of the first axis.
  slice(number) {
    const length = this.data.length / this.shape[0];
    return new NdArray(this.shape.slice(1), this.data.subarray(number * length, (number + 1) * length));
  }

  get max() {
    return this.data.reduce((most, value) => Math.max(most, value), -Infinity);
  }

  get min() {
    return this.data.reduce((least, value) => Math.min(least, value), Infinity);
  }

  get reach() {
    return Math.max(this.max, -this.min);
  }
}

async function loadImage(address) {
  const image = new Image();
  image.src = address;
  await image.decode();
  return image;
}

async function revive(value) {
  if (value === null || typeof value !== "object") return value;
  if (Array.isArray(value)) return Promise.all(value.map(revive));
  if ("picture" in value) return loadImage(value.picture);
  if ("number" in value) return Number(value.number);
  if ("bytes" in value) {
    const text = atob(value.bytes);
    const bytes = new Uint8Array(text.length);
    for (let at = 0; at < text.length; at++) bytes[at] = text.charCodeAt(at);
    return new NdArray([...value.shape], new ARRAY_TYPES[value.type](bytes.buffer));
  }
  const entries = Object.entries(value).map(async ([name, each]) => [name, await revive(each)]);
  return Object.fromEntries(await Promise.all(entries));
}

const range = (length) => Array.from({ length }, (_, number) => number);
const clamp = (value, low, high) => Math.min(Math.max(value, low), high);

// Where entry `number` lies in a grid that is listed row by row.
const cellOf = (number, columns) => [Math.floor(number / columns), number % columns];
