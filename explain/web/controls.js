// Controls that show one field of the store, and set it.

const button = (label, onclick, attributes = {}) => h("button", { type: "button", onclick, ...attributes }, label);

function slider(store, name, label, { max, step = 1, text = String }) {
  const input = h("input", { type: "range", min: 0, max, step, "aria-label": label, oninput: () => store.set({ [name]: input.value }) });
  const output = text && h("output");
  store.follow([name], () => {
    input.value = store.state[name];
    if (output) fill(output, text(store.number(name)));
  });
  return h("label.control", label, input, output);
}

// `options` is a list of [value, label].
function choice(store, name, label, options) {
  const buttons = options.map(([value, text]) => button(text, () => store.set({ [name]: value })));
  store.follow([name], () => {
    options.forEach(([value], number) => buttons[number].setAttribute("aria-pressed", String(value) === store.state[name]));
  });
  return h(".control", { role: "group", "aria-label": label || name }, label, h(".segments", buttons));
}

function toggle(store, name, label, checkedValue = "on") {
  const otherValue = checkedValue === "on" ? "off" : "on";
  const input = h("input", { type: "checkbox", onchange: () => store.set({ [name]: input.checked ? checkedValue : otherValue }) });
  store.follow([name], () => (input.checked = store.state[name] === checkedValue));
  return h("label.control", input, label);
}

// For options that come with a scene.
class Menu {
  constructor(label, onChoose) {
    this.select = h("select", { "aria-label": label, onchange: () => onChoose(this.select.value) });
    this.element = h("label.control", label, this.select);
  }

  show(options, chosen) {
    if (String(options) !== this.shown) fill(this.select, options.map(([value, text]) => h("option", { value }, text)));
    this.shown = String(options);
    this.select.value = chosen;
    return this;
  }
}

const numbered = (names) => names.map((name, number) => [number, name]);

function networkChoice(store) {
  store.watch(["network"], () => store.set({ head: 0 }));
  return choice(store, "network", "Network", [["loaded", CONFIG.family], ["swin-t", "Swin-T (downloads 113 MB)"]]);
}
