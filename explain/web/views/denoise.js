// Clean, noisy and denoised, with a magnifier, a wipe, and what was removed and what is left.

const MAGNIFIED_SIDE = 70; // pixels across
const DIFFERENCE_GAIN = 3;

async function fetchPicture(name) {
  const response = await fetch(address(`picture/${name}.png`));
  if (!response.ok) throw new Error("the server no longer has the picture");
  return loadImage(URL.createObjectURL(await response.blob()));
}

function pixelsOf(image) {
  const context = h("canvas", { width: image.naturalWidth, height: image.naturalHeight }).getContext("2d", { willReadFrequently: true });
  context.drawImage(image, 0, 0);
  return context.getImageData(0, 0, image.naturalWidth, image.naturalHeight).data;
}

function differenceOf(first, second) {
  const [one, other] = [first, second].map(pixelsOf);
  const amplified = (at) => 128 + DIFFERENCE_GAIN * (one[at] - other[at]);
  return rasterOf(first.naturalHeight, first.naturalWidth, (number) => [amplified(4 * number), amplified(4 * number + 1), amplified(4 * number + 2)]);
}

// `onCropMoved` gets the crop's new place, in percent from the left and from the top.
function denoiseViewer(root, onCropMoved) {
  const local = new Store({ layout: "side", wipe: "50" }, false);
  let result, images, differences;
  let spot = [0.21, 0.44]; // as shares of the height and width
  const [pictures, status, notes, overview] = [h("div"), h("p.note.timing"), h(".notices"), h(".overview")];
  const download = h("a.button", "Download");
  const layouts = choice(local, "layout", "", [["side", "Side by side"], ["wipe", "Wipe"], ["differences", "Removed and left"]]);
  root.append(h(".toolbar", layouts, download, status), notes, pictures, overview);
  fill(pictures, h("p.waiting", "Denoising…"));

  const shareOf = (event) => {
    const { left, top, width, height } = event.currentTarget.getBoundingClientRect();
    return [clamp((event.clientY - top) / height, 0, 1), clamp((event.clientX - left) / width, 0, 1)];
  };
  const percentBox = (place, extent, size) => `top: ${(100 * place[0]) / size[0]}%; left: ${(100 * place[1]) / size[1]}%; height: ${(100 * extent[0]) / size[0]}%; width: ${(100 * extent[1]) / size[1]}%`;
  const scoreLine = (scores, extra) => h("p.score", scores?.map((each) => h("span", each)), extra && h("span.gain", extra));
  let magnifiers = [];

  function magnify() {
    const extent = [0.6 * MAGNIFIED_SIDE, MAGNIFIED_SIDE].map((side, axis) => Math.min(side, result.size[axis]));
    const corner = spot.map((share, axis) => clamp(Math.round(share * result.size[axis] - extent[axis] / 2), 0, result.size[axis] - extent[axis]));
    for (const { image, canvas, box } of magnifiers) {
      [canvas.height, canvas.width] = extent;
      canvas.dataset.corner = corner;
      canvas.getContext("2d").drawImage(image, -corner[1], -corner[0]);
      box.style.cssText = percentBox(corner, extent, result.size);
    }
  }

  function column(name, title, image, scores) {
    const [canvas, box] = [h("canvas.magnified", { role: "img", "aria-label": `${title}, magnified` }), h(".spot")];
    const move = (to) => ((spot = to), magnify());
    const onkeydown = (event) => {
      if (!(event.key in ARROWS)) return;
      event.preventDefault();
      move(spot.map((share, axis) => clamp(share + (8 * ARROWS[event.key][axis]) / result.size[axis], 0, 1)));
    };
    const events = { onclick: (event) => move(shareOf(event)), onpointermove: (event) => event.buttons && move(shareOf(event)), onkeydown };
    Object.assign(image, { alt: title, draggable: false });
    magnifiers.push({ image, canvas, box });
    const frame = h(".photo", { tabindex: 0, style: `--aspect: ${result.size[1] / result.size[0]}`, ...events }, image, box);
    return h("figure.panel", { "data-picture": name }, h("figcaption", title), frame, scores ?? scoreLine(), canvas);
  }

  function wipe() {
    const frame = h(".photo.wipe", { style: `--aspect: ${result.size[1] / result.size[0]}` }, images.noisy, h(".after", images.denoised), h("span.before-tag", "Noisy"), h("span.after-tag", "Denoised"));
    const place = () => (local.set({ wipe: handle.value }), frame.style.setProperty("--wipe", `${handle.value}%`));
    const handle = h("input", { type: "range", min: 0, max: 100, step: 0.5, value: local.state.wipe, "aria-label": "Wipe", oninput: place });
    frame.append(handle);
    place();
    return [frame, h(".wipe-scores", scoreLine(result.before), scoreLine(result.after, result.gain))];
  }

  function showPictures() {
    magnifiers = [];
    const { clean, noisy, denoised } = images;
    const layout = local.state.layout;
    if (layout === "wipe") return fill(pictures, wipe());
    const last = () => column("denoised", "Denoised", denoised, scoreLine(result.after, result.gain));
    if (layout === "differences") differences ??= [differenceOf(noisy, denoised), clean && differenceOf(denoised, clean)];
    const columns = layout === "side"
      ? [clean && column("clean", result.noise ? "Clean" : "Reference", clean), column("noisy", result.noise ? `Noisy, ${result.noise}` : "Your photo", noisy, scoreLine(result.before)), last()]
      : [column("removed", `Removed noise, ×${DIFFERENCE_GAIN}`, differences[0]), clean && column("error", `Remaining error, ×${DIFFERENCE_GAIN}`, differences[1]), last()];
    const hint = clean ? "" : "With no clean reference, there is no score. ";
    fill(pictures, h(`.panels.photos.${clean ? "three" : "two"}`, columns), h("p.note", `${hint}Click a photo to magnify that spot.`));
    magnify();
  }

  function showOverview() {
    if (!result.crop) return fill(overview);
    const [whole, size] = [result.whole_size, result.size];
    const centred = (share, axis) => Number((100 * clamp((share * whole[axis] - size[axis] / 2) / (whole[axis] - size[axis] || 1), 0, 1)).toFixed(1));
    const box = h(".spot", { style: percentBox([result.crop.top, result.crop.left], size, whole) });
    images.overview.alt = "The whole photo";
    const frame = h(".photo", { style: `--aspect: ${whole[1] / whole[0]}`, onclick: (event) => onCropMoved(shareOf(event).map(centred).reverse()) }, images.overview, box);
    fill(overview, frame, h("p", `This photo has ${whole[1]}×${whole[0]} pixels, so the controls work on a crop, at full resolution. Click to move it.`));
  }

  local.watch(["layout"], () => result && showPictures());
  let latest;
  return async (next) => {
    latest = next;
    const names = { clean: next.clean, noisy: next.noisy, denoised: next.denoised, overview: next.crop?.overview };
    const load = async ([role, name]) => [role, name && (images?.[role]?.dataset.name === name ? images[role] : await fetchPicture(name))];
    const loaded = Object.fromEntries(await Promise.all(Object.entries(names).map(load)));
    if (latest !== next) return;
    for (const [role, image] of Object.entries(loaded)) {
      if (images?.[role] && images[role] !== image) URL.revokeObjectURL(images[role].src);
      if (image) image.dataset.name = names[role];
    }
    [result, images, differences] = [next, loaded, null];
    Object.assign(download, { href: images.denoised.src, download: `${result.name}-denoised${result.crop ? "-crop" : ""}.png` });
    fill(download, result.crop ? "Download the crop" : "Download");
    fill(status, `${result.model}: ${result.size[1]}×${result.size[0]} in ${result.seconds.toFixed(2)} s`);
    fill(notes, result.notes.map((note) => h("p.notice", note)));
    showPictures();
    showOverview();
  };
}
