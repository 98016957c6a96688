// Builds elements and words. Strings only ever become text nodes, so no text is read as HTML.

const VIEWS = {}; // each file in views/ adds (root, store) => draw(scene)

function h(description, ...content) {
  const [tag, ...classes] = description.split(".");
  const element = document.createElement(tag || "div");
  element.classList.add(...classes);
  if (content[0]?.constructor === Object) {
    for (const [name, value] of Object.entries(content.shift())) {
      if (name.startsWith("on")) element.addEventListener(name.slice(2), value);
      else element.setAttribute(name, value);
    }
  }
  return fill(element, ...content);
}

function fill(element, ...content) {
  element.replaceChildren(...content.flat(Infinity).filter((each) => each || each === 0));
  return element;
}

// A picture with a title above it and a note below.
class Panel {
  constructor(...content) {
    this.title = h("figcaption");
    this.note = h("p.note");
    this.element = h("figure.panel", this.title, content, this.note);
  }

  label(title, ...note) {
    fill(this.title, title);
    fill(this.note, note);
    return this;
  }
}

const readout = () => h("p.readout", { role: "status" });
const strong = (text) => h("strong", String(text));
const swatch = (colour, text) => h("span.chip", { style: `background: ${colour}` }, text);

const minus = (text) => String(text).replaceAll("-", "−").replace("Infinity", "∞");
const decimal = (value, digits) => minus(value.toFixed(digits).replace(/^-(0\.?0*)$/, "$1"));
const signed = (value, digits) => (decimal(value, digits).startsWith("−") ? "" : "+") + decimal(value, digits);
const pairText = ([row, column]) => minus(`(${row}, ${column})`);
const shapeText = (shape) => shape.join("×");
const counted = (number, noun) => `${number.toLocaleString("en")} ${noun}${number === 1 ? "" : "s"}`;

function percent(share) {
  if (share === 0 || share >= 0.001) return `${(100 * share).toFixed(share >= 0.1 || !share ? 0 : 1)}%`;
  const [digit, exponent] = (100 * share).toExponential(0).split("e-");
  return exponent < 3 ? `${(100 * share).toFixed(2)}%` : `${digit}·10⁻${[...exponent].map((each) => "⁰¹²³⁴⁵⁶⁷⁸⁹"[each]).join("")}%`;
}

function abbreviated(number) {
  const unit = [[1e12, " T"], [1e9, " G"], [1e6, " M"], [1e3, " k"]].find(([size]) => number >= size);
  return unit ? Number((number / unit[0]).toPrecision(3)) + unit[1] : String(number);
}
