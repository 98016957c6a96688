// Every window's mask, the chosen one large, and one query's way through softmax.

VIEWS.mask = (root, store) => {
  const FILLS = ["0", "-1", "-2", "-3", "-5", "-10", "-30", "-100", "-inf"];
  let scene, map, pairsOfKind;

  const member = (slot) => map.members.at(scene.window, slot);
  const blockedIn = (window) => scene.blocked.slice(scene.kind_of_window.data[window]);
  const maskedPairs = (window) => pairsOfKind[scene.kind_of_window.data[window]];
  const windowColumns = () => map.shape[1] / map.window[1];
  const head = () => Math.min(store.number("head"), scene.softmax.leak.shape[0] - 1);

  const original = new Grid("map", {
    onPoint: (place) => light(place && { key: original.numberOf(place) }),
    onPick: (place) => map.pinUnlessPadding(store, original.numberOf(place)),
    start: () => map.token,
  });
  const thumbnails = new Grid("thumbnails", {
    onPoint: (place) => light(place && { window: thumbnails.numberOf(place) }),
    onPick: (place) => store.pin(map.place(map.members.slice(thumbnails.numberOf(place)).data.find((id) => !map.isPadding(id)) ?? map.pinned)),
    start: () => cellOf(scene.window, windowColumns()),
  });
  const large = new Grid("mask", {
    onPoint: (place) => light(place && { query: member(place[0]), key: member(place[1]) }),
    onPick: ([query]) => map.pinUnlessPadding(store, member(query)),
    start: () => [scene.query, scene.query],
  });
  const STEPS = [["scores", "Scores q·kᵀ/√d"], ["with_bias", "+ bias"], ["with_mask", "+ mask"], ["weights", "Softmax, in %"]];
  const steps = STEPS.map(([name]) => {
    const grid = new Grid(name, { onPoint: (place) => light(place && { key: member(grid.numberOf(place)) }) });
    return grid;
  });

  const fillSlider = h("input", { type: "range", min: 0, max: FILLS.length - 1, "aria-label": "Fill", oninput: () => store.set({ fill: FILLS[fillSlider.value], mask: "on" }) });
  const fillText = h("output");
  store.follow(["fill"], () => {
    fillSlider.value = FILLS.findIndex((stop) => Number(stop.replace("inf", "Infinity")) <= store.number("fill"));
    fill(fillText, minus(store.number("fill")));
  });
  const heads = new Menu("Head", (number) => store.set({ head: number }));
  const [words, keyWords, leak, heading, source] = [readout(), readout(), h("p.leak"), h("h3"), h("p.note")];
  const switches = store.live && [toggle(store, "mask", "Mask on"), h("label.control", "Fill", fillSlider, fillText)];
  root.append(
    h(".panels.three.tall", original.element, thumbnails.element, large.element),
    words,
    h("section", { "data-part": "softmax" }, heading, h(".toolbar", switches, heads.element, leak), h(".panels.four", steps.map((grid) => grid.element)), keyWords, source),
  );

  function showMasks() {
    original.show(map.shape, (pen) => {
      map.paintLabels(pen, map.regions_before, regionColour);
      map.hatchPadding(pen);
      pen.borders((id) => map.groups.data[id]);
    });
    original.label("The map, before the roll", "Region ids. The chosen window is bright.");

    const tokens = map.windowTokens;
    const kinds = range(scene.blocked.shape[0]).map((kind) => scene.blocked.slice(kind).data);
    const pictures = kinds.map((blocked) => rasterOf(tokens, tokens, (number) => (blocked[number] ? BLOCKED : ALLOWED)));
    pairsOfKind = kinds.map((blocked) => blocked.reduce((sum, each) => sum + each, 0));
    thumbnails.show([map.windows / windowColumns(), windowColumns()], (pen) =>
      pen.everyCell(([row, column], window) => {
        const box = [[row + 0.05, column + 0.05], [0.9, 0.9]];
        pen.image(pictures[scene.kind_of_window.data[window]], ...box, { smooth: pen.cell < tokens });
        pen.rules(...box);
      }),
    );
    const needing = range(map.windows).filter(maskedPairs).length;
    thumbnails.label("Every window's mask", strong(`${needing} of ${map.windows}`), " mask anything");

    const [blocked, fillValue] = [blockedIn(scene.window), minus(scene.fill)];
    large.show([tokens, tokens], (pen) => {
      paintMask(pen, (number) => blocked.data[number], (number) => (blocked.data[number] ? fillValue : "0"), Math.max(fillValue.length - 1, 2));
      paintRegionStrips(pen, range(tokens).map((slot) => map.region(member(slot))));
    }, REGION_STRIP * tokens);
    large.label(`Window ${scene.window}: ${tokens} queries × ${tokens} keys`, h("span.chip.allowed", "0"), " ", h("span.chip.blocked", fillValue), ` on ${counted(maskedPairs(scene.window), "pair")}`, !scene.fill && strong(": the mask is off"));
  }

  function showSoftmax() {
    const blocked = blockedIn(scene.window).slice(scene.query).data;
    const row = (name) => scene.softmax[name].slice(head());
    const reach = Math.max(row("scores").reach, row("with_bias").reach);
    STEPS.forEach(([name, title], number) => {
      const [values, isWeight] = [row(name), name === "weights"];
      steps[number].label(title).show(map.window, (pen) => {
        pen.everyCell(([down, across], slot) => {
          const value = values.data[slot];
          const dark = number > 1 && blocked[slot] && (isWeight ? value < 5e-4 : value < -reach);
          pen.fill([down, across], dark ? COLOURS.blocked : COLOURS.allowed);
          const length = isWeight ? value / values.max : clamp(value / reach, -1, 1) / 2;
          const colour = isWeight ? (blocked[slot] ? COLOURS.wrong : COLOURS.key) : css(aroundZero(Math.sign(value), 1));
          const barTop = pen.fits(4) ? 0.62 : 0.1; // with no room for the number, the bar takes the cell
          if (!dark) pen.fill([down + barTop, across + (isWeight ? 0.05 : 0.5)], colour, [0.9 - barTop, 0.9 * length]);
          const text = isWeight ? decimal(100 * value, value < 0.1 && value >= 5e-4 ? 1 : 0) : decimal(value, Math.abs(value) < 10 ? 1 : 0);
          pen.text([down - 0.16, across], text, { characters: 4, largest: 20, colour: dark ? "#fff" : COLOURS.ink });
        });
        pen.rules();
        pen.borders((slot) => blocked[slot], COLOURS.ink, 2);
      });
    });
    heads.show(range(scene.softmax.leak.shape[0]).map((number) => [number, String(number)]), head());
    fill(heading, "One row of it: what ", queryChip(map.name(map.pinned)), " gives each key of its window");
    const leaked = [strong(percent(scene.softmax.leak.data[head()])), " of the weight leaks across the border"];
    fill(leak, blocked.some(Boolean) ? leaked : "No key of this query is masked: choose a token near an edge.");
    fill(source, `From ${scene.softmax.source}.`);
  }

  // `pointed` may hold a window, or a key and perhaps a query, as ids.
  function light(pointed) {
    const { query = map.pinned, key = null } = pointed ?? {};
    const window = pointed?.window ?? (key === null ? scene.window : map.slot(key)[0]);
    const slot = key !== null && window === scene.window ? map.slot(key)[1] : null;
    const querySlot = map.slot(query)[1];
    original.mark(key === null ? null : map.place(key), (pen) => {
      pen.raster((id) => map.slot(id)[0] !== window && [244, 246, 250, 150]);
      pen.outline(map.place(query), COLOURS.query);
      if (key !== null) pen.outline(map.place(key), COLOURS.key);
    });
    thumbnails.mark(pointed && cellOf(window, windowColumns()), (pen) => {
      pen.outline(cellOf(scene.window, windowColumns()), COLOURS.query);
      if (window !== scene.window) pen.outline(cellOf(window, windowColumns()), COLOURS.key);
    });
    large.mark(slot === null ? null : [querySlot, slot], (pen) => pen.crosshair(querySlot, slot));
    for (const grid of steps) {
      grid.mark(slot === null ? null : cellOf(slot, map.window[1]), (pen) => {
        pen.outline(cellOf(scene.query, map.window[1]), COLOURS.query);
        if (slot !== null) pen.outline(cellOf(slot, map.window[1]), COLOURS.key);
      });
    }
    fill(words, sentence(query, key, window, slot));
    const value = (name) => scene.softmax[name].at(head(), slot);
    fill(keyWords, slot === null ? "Each cell is a key, in its place in the window. Point at one for its numbers." : [
      keyChip(map.name(key)), `: ${decimal(value("scores"), 2)}, with the bias ${decimal(value("with_bias"), 2)}, with the mask ${decimal(value("with_mask"), 2)}. Its weight is `, strong(percent(value("weights"))), ".",
    ]);
  }

  function sentence(query, key, window, slot) {
    const described = (id) => ({ name: pairText(map.place(id)) + (map.isPadding(id) ? ", padding," : ""), region: map.region(id) });
    if (slot !== null) return pairSentence(described(query), described(key), blockedIn(window).at(map.slot(query)[1], slot));
    if (key !== null) return [keyChip(map.name(key)), ` is in window ${window}, so it never meets `, queryChip(map.name(query)), ", and needs no mask against it."];
    const regions = [...map.members.slice(window).data].map((id) => map.region(id));
    const held = [...new Set(regions)].map((region, number) => [number ? ", " : "", `${regions.filter((each) => each === region).length} of `, regionChip(region)]);
    return [map.droppedShiftNote, `Window ${window} holds `, held, ": ", strong(counted(maskedPairs(window), "pair")), " masked. Point at a cell of the mask."];
  }

  store.watch(["head"], () => scene && (showSoftmax(), light(null)));
  return (next) => {
    [scene, map] = [next, new TokenMap(next.layout)];
    showMasks();
    showSoftmax();
    light(null);
  };
};
