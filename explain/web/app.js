// What the tabs' modules call.

let sharedGeometryBar;

function mountView(element, view, tab) {
  const root = element.appendChild(h(".swin"));
  host(root, view, () => store.state.tab === tab);
  return root;
}

function mountLesson(element, name) {
  const root = mountView(element, name, name);
  root.prepend(h("p.summary", CONFIG.summaries[name]));
  sharedGeometryBar ??= geometryBar();
  store.follow(["tab"], () => store.state.tab === name && root.prepend(sharedGeometryBar));
}

function mountCostHeading(element, askForCharts) {
  const words = "Attention over the whole map grows with the square of its tokens, and in windows only in step with them. The lines are the formulas; the marks are counted in the modules.";
  const section = h("section", h("h3", "Why windows"), h("p", words));
  element.append(h(".swin", section));
  let asked;
  const refresh = () => {
    if (store.state.tab !== "architecture") return;
    const fields = store.pick(["model", "input"]);
    if (JSON.stringify(fields) !== asked) askForCharts(fields);
    asked = JSON.stringify(fields);
  };
  section.dataset.part = "cost";
  ready.then(() => store.follow(["tab", "model", "input"], refresh));
}

window.Swin = {
  state: () => ({ ...store.state }),
  topBar: mountTopBar,
  view: mountView,
  lesson: mountLesson,
  costHeading: mountCostHeading,
  report: mountReport,
  denoiser: mountDenoiser,
  progress: mountProgress,
  denoiseChanged,
  denoiseControls,
  cropPlace: () => cropPlace,
  tabSelected: (tab) => void (tab === store.state.tab || store.set({ tab, part: "" })),
};
