// The inputs that the four lessons share. There is one bar, and it moves to the lesson that is open.

function geometryBar() {
  const { side, window: widest } = CONFIG.limits;
  const problem = h("span.problem", { role: "alert" });
  const note = h("span.notice");
  let typing = false;

  const field = (label, min, max) => {
    const input = h("input", { type: "number", min, max, oninput: send, onblur: () => problem.textContent || show() });
    const name = h("span", label);
    return { input, name, element: h("label.field", name, input) };
  };
  const fields = {
    size: [field("Height", 1, side), field("Width", 1, side)],
    window: [field("Window", 1, widest), field("Window width", 1, widest)],
    shift: [field("Shift", 0, widest - 1), field("Shift across", 0, widest - 1)],
    token: [field("Token row", 0, side - 1), field("Token column", 0, side - 1)],
  };
  const perAxis = h("input", { type: "checkbox", onchange: () => (showAxes(), send()) });
  const presets = new Menu("Preset", async (name) => {
    fill(problem, (await propose(CONFIG.presets[name])).error);
    show();
  });
  presets.element.className = "field preset";
  const downloads = ["svg", "pdf", "png", "html"].map((suffix) => h("a", { download: "", "data-suffix": suffix }, suffix.toUpperCase()));

  function showAxes() {
    for (const [name, first] of [["window", "Window height"], ["shift", "Shift down"]]) {
      fields[name][1].element.hidden = !perAxis.checked;
      fill(fields[name][0].name, perAxis.checked ? first : first.split(" ")[0]);
    }
  }

  async function send() {
    const shown = (name) => fields[name].filter(({ element }) => !element.hidden);
    const unfinished = GEOMETRY_FIELDS.flatMap(shown).find(({ input }) => !/^-?\d+$/.test(input.value));
    if (unfinished) return fill(problem, `${unfinished.name.textContent} needs a whole number.`);
    typing = true;
    const { error, overtaken } = await propose(Object.fromEntries(GEOMETRY_FIELDS.map((name) => [name, shown(name).map(({ input }) => input.value).join(",")])));
    if (overtaken) return;
    typing = false;
    fill(problem, error && `Not drawn: ${error}.`);
    if (!error && !element.contains(document.activeElement)) show();
  }

  function show() {
    for (const name of GEOMETRY_FIELDS) pairOf(store.state[name]).forEach((value, axis) => (fields[name][axis].input.value = value));
    perAxis.checked ||= ["window", "shift"].some((name) => store.state[name].includes("x"));
    showAxes();
    fill(problem);
  }

  const element = h(
    ".geometry",
    h(
      ".fields",
      [...fields.size, ...fields.window, ...fields.shift].map((each) => each.element),
      h("label.field.check", h("span", "Per axis"), perAxis),
      fields.token.map((each) => each.element),
      presets.element,
      h(".field", h("span", "Download"), h(".segments", downloads)),
    ),
    h("p.remarks", problem, note),
  );

  store.follow(GEOMETRY_FIELDS, () => {
    if (!typing) show();
    const matches = (preset) => ["size", "window", "shift"].every((name) => preset[name] === store.state[name]);
    const chosen = [presets.select.value, ...Object.keys(CONFIG.presets)].find((name) => name && matches(CONFIG.presets[name]));
    presets.show([["", "Choose…"], ...Object.keys(CONFIG.presets).map((name) => [name, name])], chosen ?? "");
    presets.select.options[0].disabled = true;
  });
  store.follow(null, () => downloads.forEach((link) => (link.href = address(`figure/${store.state.tab}.${link.dataset.suffix}`, store.state))));
  notices.follow(["geometry"], () => fill(note, notices.state.geometry));
  return element;
}
