// A network as a U or a pyramid, and one of its blocks.

VIEWS.architecture = (root, store) => {
  let boxes = [];
  const models = new Menu("Model", (model) => store.set({ model, stage: "" }));
  store.follow(["model"], () => models.show([["loaded", `The loaded ${CONFIG.family}`], ...CONFIG.models.map((name) => [name, name])], store.state.model));
  const [totals, diagram, chosen, features, tokens, block] = [h("p.totals"), h(".diagram"), h("section.chosen-stage"), h("div"), h("div"), h(".block-rows")];
  root.append(
    h(".toolbar", models.element, inputSize(), totals),
    diagram,
    chosen,
    tokens,
    h("section", { "data-part": "block" }, h("h3", "One block, traced"), block),
  );
  const lessons = Object.keys(CONFIG.summaries).map((tab) => button(CONFIG.tabs[tab], () => store.set({ tab })));
  chosen.append(h(".toolbar", "This stage's geometry is now in the lessons:", lessons), features);
  const isChosen = () => store.state.model === "loaded" && store.state.stage !== "";
  host(features, "features", () => store.state.tab === "architecture" && isChosen(), ["model"]);
  host(tokens, "tokens", () => store.state.tab === "architecture");

  function inputSize() {
    const [min, max] = CONFIG.limits.input;
    const problem = h("span.problem", { role: "alert" });
    const onchange = () => propose({ input: inputs.map((input) => input.value).join("x") }).then(({ error }) => fill(problem, error));
    const inputs = ["Input height", "Input width"].map((label) => h("input", { type: "number", min, max, step: 32, "aria-label": label, onchange }));
    store.follow(["input"], () => pairOf(store.state.input).forEach((side, axis) => (inputs[axis].value = side)));
    return h(".control", "Input", inputs[0], "×", inputs[1], problem);
  }

  const partLine = (part) => h(".part", { title: `${abbreviated(part.parameters)} parameters, ${abbreviated(part.multiply_adds)} multiply-adds` }, part.name, " ", h("code", shapeText(part.shape)));

  function stageBox(stage, number) {
    const open = async () => {
      await propose(stage.lesson);
      store.set(store.state.model === "loaded" ? { stage: number } : { tab: "windows" });
      if (isChosen()) chosen.scrollIntoView({ block: "nearest", behavior: "smooth" });
    };
    const [windows, heads] = stage.weights_shape;
    return h(
      "button.stage-box",
      { type: "button", onclick: open, style: `--level-colour: ${regionColour([4, 8, 7, 5, 3][stage.level % 5])}` },
      h(".line", strong(stage.name), h("code.shape", shapeText(stage.shape))),
      h(".line", h("span", `${counted(stage.layers, "layer")}, ${counted(windows, "window")}, ${counted(heads, "head")}`), h("span", "weights ", h("code", shapeText(stage.weights_shape)))),
      h(".line", h("span", `${abbreviated(stage.parameters)} parameters`), h("span", `${abbreviated(stage.multiply_adds)} multiply-adds`)),
    );
  }

  function showDiagram(scene) {
    const isU = scene.stages.some((stage) => stage.skip_from !== null);
    const deepest = Math.max(...scene.stages.map((stage) => stage.level));
    const cell = (kind, row, level, ...content) => h(`.cell.${kind}`, { style: `--row: ${row}; --level: ${level}` }, content);
    boxes = scene.stages.map(stageBox);
    const cells = scene.stages.map((stage, number) => {
      const [rising, row] = [stage.skip_from !== null, 2 * stage.level + 2];
      const parts = stage.before.map(partLine);
      if (!number) parts.unshift(h(".part", "Image ", h("code", shapeText(scene.input))));
      const skipFrom = rising && scene.stages[stage.skip_from].name;
      return [
        cell(rising ? "up.between" : "down.between", rising ? row + 1 : row - 1, stage.level, parts),
        rising && cell("skip", row, stage.level, "skip", h("span", ` from ${skipFrom}`)),
        cell(rising ? "up" : isU && stage.level === deepest ? "bottom" : "down", row, stage.level, boxes[number]),
      ];
    });
    diagram.className = `diagram ${isU ? "u" : "pyramid"}`;
    fill(diagram, cells, cell(isU ? "up.between" : "down.between", isU ? 1 : 2 * deepest + 3, isU ? 0 : deepest, scene.after.map(partLine)));
  }

  function showChoice() {
    chosen.hidden = !isChosen();
    boxes.forEach((box, number) => box.setAttribute("aria-pressed", isChosen() && number === store.number("stage")));
  }

  function stepBox({ name, shapes, residual }) {
    const lines = shapes.map(([label, shape]) => h(".line", label && h("span", label), h("code", shapeText(shape))));
    return h(name.endsWith("MSA") ? ".step.attends" : ".step", strong(name), lines, residual && h("small", "+ the input of its LN"));
  }

  store.follow(["stage", "model"], showChoice);
  return (scene) => {
    fill(totals, strong(scene.family), `: ${scene.parameters.toLocaleString("en")} parameters, ${abbreviated(scene.multiply_adds)} multiply-adds. Click a stage.`);
    showDiagram(scene);
    showChoice();
    fill(block, scene.block.map((steps, number) => h(".block-row", h("span.row-name", number ? `Layer ${number}` : "Tokens"), steps.map(stepBox))));
  };
};
