// Joins the Denoise tab's Gradio controls to the store and to the viewer.

const LINKED_CONTROLS = ["example", "sigma", "seed", "noise"];
let controlValues = Object.fromEntries(LINKED_CONTROLS.map((name) => [name, CONFIG.defaults[name]]));
let cropPlace;

function mountDenoiser(element, props, watch, applyControls, moveCrop) {
  const root = element.appendChild(h(".swin"));
  const problem = root.appendChild(h("p.problem", { role: "alert" }));
  const draw = denoiseViewer(root, (place) => ((cropPlace = place), moveCrop()));
  const show = () => {
    const result = JSON.parse(JSON.stringify(props.value ?? null));
    if (!result) return;
    store.set({ photo: result.photo });
    if (result.noise) markTrainedRange(result.trained);
    draw(result).then(() => fill(problem), (error) => fill(problem, `The result can't be shown: ${error.message}.`));
  };
  watch("value", show);
  show();
  ready.then(() => store.follow(LINKED_CONTROLS, () => LINKED_CONTROLS.some((name) => store.state[name] !== controlValues[name]) && applyControls()));

  const takeFile = (event, files) => {
    if (store.state.tab !== "denoise" || !files?.length) return;
    event.preventDefault();
    const first = new DataTransfer();
    first.items.add(files[0]);
    const input = document.querySelector("#upload-box input[type=file]");
    input.files = first.files;
    input.dispatchEvent(new Event("change", { bubbles: true }));
  };
  document.addEventListener("paste", (event) => takeFile(event, event.clipboardData?.files));
  document.addEventListener("drop", (event) => takeFile(event, event.dataTransfer?.files));
  document.addEventListener("dragover", (event) => store.state.tab === "denoise" && event.preventDefault());
}

function denoiseChanged(example, sigma, seed, noise) {
  const bundled = example === "upload" ? store.state.example : example;
  controlValues = { example: bundled, sigma: String(sigma ?? 0), seed: String(seed ?? 0), noise };
  const valid = sigma >= 0 && sigma <= CONFIG.limits.sigma && seed >= 0 && seed <= CONFIG.limits.seed && Number.isInteger(seed ?? 0);
  if (valid) store.set(controlValues);
}

// An upload stays chosen, unless it is the example that changed.
function denoiseControls(shown) {
  const { example, sigma, seed, noise } = store.state;
  return [example === controlValues.example ? shown : example, Number(sigma), Number(seed), noise];
}

function markTrainedRange(trained) {
  const track = document.querySelector("#sigma input[type=range]")?.parentElement;
  if (!track) return;
  const mark = track.nextElementSibling?.matches(".trained") ? track.nextElementSibling : track.insertAdjacentElement("afterend", h(".trained"));
  const width = trained && (100 * Math.min(trained[1] / CONFIG.limits.sigma, 1));
  fill(mark, trained && h("span", { style: `width: ${width}%` }, `trained: ${trained[0]}–${trained[1]}`));
}

function mountProgress(element, props, watch) {
  const root = element.appendChild(h(".swin", { role: "status" }));
  const show = () => {
    const { share, scores } = props.value ?? {};
    fill(root, scores ? h("p.score", scores.map((each) => h("span", each))) : share >= 0 && h("progress", { value: share, "aria-label": "Whole photo" }));
  };
  watch("value", show);
  show();
}
