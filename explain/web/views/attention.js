// One query's real attention weights, on the photo, and what the switches do to the result.

VIEWS.attention = (root, store) => {
  const MASKED = "rgb(8 10 18 / 0.93)";
  let scene;

  const head = () => Math.min(store.number("head"), scene.weights.shape[0] - 1);
  const placeOf = (slot) => [...scene.places.slice(slot).data];
  const slots = () => range(scene.places.shape[0]);
  const isDark = (slot) => scene.masked && scene.across_border.data[slot];
  const pixelOf = (place) => place.map((at) => at * scene.token_pixels);
  const choose = (place) => place[0] >= 0 && store.set({ pixel: pixelOf(place).join(",") });

  const photo = new Grid("photo", {
    onPoint: (place) => light(place && slots().find((slot) => String(placeOf(slot)) === String(place)), place),
    onPick: choose,
    start: () => placeOf(scene.query),
  });
  const zoom = new Grid("window", { onPoint: (place) => light(place && zoom.numberOf(place)), onPick: (place) => choose(placeOf(zoom.numberOf(place))) });
  const [result, damage] = [new Grid("result"), new Grid("damage")];
  const layers = new Menu("Layer", (layer) => store.set({ layer }));
  const [heads, words, effect] = [h(".panels.thumbnails"), readout(), h(".stack")];
  const headGrids = [];
  const switches = [["mask", "Mask"], ["shifting", "Shift"], ["bias", "Position bias"]].map(([name, label]) => toggle(store, name, label));
  root.append(
    h("p.summary", "Real weights, from a forward pass on this photo. Click a pixel to see where its token looks."),
    h(".toolbar", networkChoice(store), layers.element),
    h(".panels.three.attention", photo.element, h(".stack", zoom.element, heads), h(".stack", h(".toolbar", strong("In every layer:"), switches), effect)),
    words,
  );

  function paintWeights(pen, weights, placeOfSlot, opacity) {
    const most = weights.max;
    for (const slot of slots().filter((each) => placeOfSlot(each)[0] >= 0)) {
      pen.context.globalAlpha = isDark(slot) ? 1 : opacity;
      pen.fill(placeOfSlot(slot), isDark(slot) ? MASKED : css(glow(0.2 + 0.8 * Math.sqrt(weights.data[slot] / most))));
    }
    pen.context.globalAlpha = 1;
  }

  function showWeights() {
    const [weights, side] = [scene.weights.slice(head()), scene.photo.width / scene.token_pixels];
    const inWindow = (slot) => cellOf(slot, scene.window[1]);
    photo.show([Math.ceil(side), Math.ceil(side)], (pen) => {
      pen.image(scene.photo, [0, 0], [side, side]);
      const real = new Set(slots().map((slot) => photo.numberOf(placeOf(slot))));
      paintWeights(pen, weights, placeOf, 0.85);
      pen.borders((number) => real.has(number), "#fff", 2);
    });
    const noise = scene.restoration ? `, σ ${scene.restoration.sigma}` : "";
    photo.label(`What ${scene.family} sees`, `${scene.photo.width}×${scene.photo.height}${noise}. A token here is ${scene.token_pixels}×${scene.token_pixels} pixels.`);

    zoom.label(`Its window: head ${head()}, in %`).show(scene.window, (pen) => {
      paintWeights(pen, weights, inWindow, 1);
      for (const slot of slots()) {
        if (placeOf(slot)[0] < 0) pen.hatch(inWindow(slot));
        const bright = !isDark(slot) && weights.data[slot] > 0.3 * weights.max;
        pen.text(inWindow(slot), isDark(slot) ? "×" : decimal(100 * weights.data[slot], 0), { characters: 2.5, colour: bright ? COLOURS.ink : "#fff" });
      }
      pen.rules();
    });

    while (headGrids.length < scene.weights.shape[0]) {
      const number = headGrids.length;
      headGrids.push(new Grid(`head-${number}`, { onPick: () => store.set({ head: number }) }).label(`Head ${number}`));
    }
    const shown = headGrids.slice(0, scene.weights.shape[0]);
    fill(heads, shown.map((grid) => grid.element));
    shown.forEach((grid, number) => {
      grid.show(scene.window, (pen) => paintWeights(pen, scene.weights.slice(number), inWindow, 1));
      grid.element.classList.toggle("chosen", number === head());
    });
    light(null);
  }

  function showRestoration({ psnr, intact_psnr, noisy_psnr, result: picture, added_error }) {
    const reach = Math.max(added_error.reach, 1);
    const scores = h("p.score", strong(`PSNR ${psnr.toFixed(2)} dB`), ` ${signed(psnr - intact_psnr, 3)} dB`);
    fill(effect, scores, h("p.note", `Intact: ${intact_psnr.toFixed(2)} dB. Noisy: ${noisy_psnr.toFixed(2)} dB.`), h(".panels.two", result.element, damage.element));
    result.label("Result").show(added_error.shape, (pen) => pen.image(picture, [0, 0], added_error.shape));
    damage.show(added_error.shape, (pen) => {
      pen.raster((number) => aroundZero(Math.sign(added_error.data[number]) * Math.sqrt(Math.abs(added_error.data[number]) / reach), 1));
      pen.borders(() => 0, "#8a94a6", 1);
    });
    const scale = [swatch(css(aroundZero(1, 1)), "worse"), " ", swatch(css(aroundZero(-1, 1)), "better"), ` by up to ${Math.round(reach)} levels`];
    damage.label("Change in error", added_error.reach ? scale : "None. Switch a part off.");
  }

  function showGuesses() {
    const rows = scene.guesses.map(({ name, probability, intact_probability }) => [
      h("span", name),
      h(".track", h(".bar", { style: `width: ${100 * probability}%` })),
      h("span", strong(percent(probability)), probability === intact_probability ? "" : `, intact ${percent(intact_probability)}`),
    ]);
    fill(effect, h("h3", "Top classes"), h(".bars.guesses", rows));
  }

  // `slot` is a key of the window, if one is pointed at; `place` a token of the photo.
  function light(slot = null, place = slot === null ? null : placeOf(slot)) {
    photo.mark(place, (pen) => {
      pen.outline(placeOf(scene.query), COLOURS.query, ONE_CELL, 2);
      if (place?.[0] >= 0) pen.outline(place, COLOURS.key, ONE_CELL, 2);
    });
    zoom.mark(slot === null ? null : cellOf(slot, scene.window[1]), (pen) => {
      pen.outline(cellOf(scene.query, scene.window[1]), COLOURS.query);
      if (slot !== null) pen.outline(cellOf(slot, scene.window[1]), COLOURS.key);
    });
    const weights = scene.weights.slice(head()).data;
    const query = queryChip(`token ${pairText(placeOf(scene.query))}`);
    const across = slots().filter((each) => scene.across_border.data[each]);
    const summed = scene.key_maps > 1 ? " Weights on the decoder's and the skip's keys are added." : "";
    if (slot !== null) {
      const key = keyChip(placeOf(slot)[0] < 0 ? "padding" : `token ${pairText(placeOf(slot))}`);
      fill(words, query, " gives ", strong(percent(weights[slot])), " to ", key, scene.across_border.data[slot] ? ", which lies across the border." : ".");
    } else if (across.length) {
      const leaked = across.reduce((sum, each) => sum + weights[each], 0);
      fill(words, "The window of ", query, ` wraps round the photo. Its ${counted(across.length, "key")} across the border get `, strong(percent(leaked)), " of the weight.", summed);
    } else fill(words, "The window of ", query, ` lies in one piece, so nothing is masked.${scene.shift.some(Boolean) ? " Click near an edge." : ""}`, summed);
  }

  store.watch(["head"], () => scene && showWeights());
  return (next) => {
    scene = next;
    layers.show(numbered(scene.layers), scene.layer);
    showWeights();
    if (scene.restoration) showRestoration(scene.restoration);
    else showGuesses();
  };
};
