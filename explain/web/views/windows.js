// Two partitions, and how far each carries influence.

VIEWS.windows = (root, store) => {
  let scene, map;
  const grids = ["regular", "shifted", "reach-regular", "reach-shifted"].map((name) => {
    const grid = new Grid(name, {
      onPoint: (place) => light(place && grid.numberOf(place)),
      onPick: (place) => map.pinUnlessPadding(store, grid.numberOf(place)),
      start: () => map.token,
    });
    return grid;
  });
  const [regular, shifted, reachRegular, reachShifted] = grids;
  const [words, cost] = [readout(), h(".bars")];
  const layers = slider(store, "layers", "Layers", { max: CONFIG.maxLayers });
  root.append(h(".toolbar", backdropChoice(store), layers), h(".panels.four", grids.map((grid) => grid.element)), words, cost);

  const inRegular = (id) => map.regularWindow(id);
  const inShifted = (id) => map.groups.data[id];
  const onPhoto = () => store.state.backdrop === "photo";

  function paintPartition(pen, groupOf, colourOf) {
    pen.raster((id) => channels(onPhoto() ? COLOURS.allowed : colourOf(id)));
    if (onPhoto()) pen.image(scene.photo, [0, 0], map.size, { smooth: true });
    else map.writeNumbers(pen);
    pen.rules();
    map.hatchPadding(pen);
    if (onPhoto()) pen.borders(groupOf, COLOURS.ink, clamp(pen.cell / 3, 2.5, 7));
    pen.borders(groupOf, onPhoto() ? COLOURS.mate : COLOURS.ink);
  }

  function showReach(grid, title, fewest, groupOf) {
    const depth = store.number("layers");
    const reaches = (id) => fewest.data[id] >= 0 && fewest.data[id] <= depth;
    grid.show(map.shape, (pen) => {
      pen.raster((id) => (reaches(id) ? rising(0.33 + (fewest.data[id] - 1) / 5) : channels(COLOURS.allowed)));
      pen.rules();
      map.hatchPadding(pen);
      pen.everyCell((place, id) => reaches(id) && pen.text(place, fewest.data[id], { largest: 18 }));
      pen.borders(groupOf, COLOURS.ink, 1);
    });
    const reached = range(fewest.data.length).filter(reaches).length;
    grid.label(title, strong(`${reached} of ${map.size[0] * map.size[1]}`), ` reach it in ${counted(depth, "layer")}`);
  }

  function light(pointed) {
    const id = pointed ?? map.pinned;
    grids.forEach((grid, number) =>
      grid.mark(pointed === null ? null : map.place(id), (pen) => {
        const groupOf = [inRegular, inShifted][number];
        if (groupOf && pointed !== null) pen.raster((other) => groupOf(other) !== groupOf(id) && [244, 246, 250, onPhoto() ? 125 : 90]);
        pen.outline(map.token, COLOURS.query);
        if (id !== map.pinned) pen.outline(map.place(id), COLOURS.key);
      }),
    );
    const mates = (groupOf) => range(map.numbers.data.length).filter((other) => groupOf(other) === groupOf(id)).length;
    const after = (fewest) => (fewest.data[id] < 0 ? `not within ${CONFIG.maxLayers} layers` : `in ${counted(fewest.data[id], "layer")}`);
    if (id === map.pinned) {
      const hint = `Point at another token${store.live ? ", or click to select it" : ""}.`;
      fill(words, map.droppedShiftNote, queryChip(map.name(id)), ` attends to ${counted(mates(inRegular), "token")} in its regular window, and to ${mates(inShifted)} in its shifted one. `, hint);
    } else if (map.isPadding(id)) {
      fill(words, keyChip(map.name(id)), " fills up a window. Real tokens attend to it, and it is cropped after the layer.");
    } else {
      fill(words, keyChip(map.name(id)), " reaches ", queryChip(map.name(map.pinned)), ": ", strong(after(scene.reach_shifted)), " with shifting, and ", strong(after(scene.reach_regular)), " without.");
    }
  }

  function draw(next = scene) {
    [scene, map] = [next, new TokenMap(next.layout)];
    regular.show(map.shape, (pen) => paintPartition(pen, inRegular, () => COLOURS.allowed));
    regular.label("Regular (W-MSA)", strong(counted(map.windows, "window")), ` of ${shapeText(map.window)}`);
    shifted.show(map.shape, (pen) => paintPartition(pen, inShifted, (id) => regionColour(map.region(id))));
    shifted.label("Shifted (SW-MSA)", strong(counted(scene.uneven_windows, "window")), scene.tokens_if_padded > scene.tokens_if_rolled ? ", some uneven" : "");
    showReach(reachRegular, "Reach, never shifted", scene.reach_regular, inRegular);
    showReach(reachShifted, "Reach, shifted in turn", scene.reach_shifted, inRegular);
    const most = Math.max(scene.tokens_if_padded, scene.tokens_if_rolled);
    const bar = (label, tokens, note) => [h("span", label), h(".track", h(".bar", { style: `width: ${(100 * tokens) / most}%` })), h("span", strong(counted(tokens, "token")), note)];
    const ratio = (scene.tokens_if_padded / scene.tokens_if_rolled).toFixed(2);
    fill(cost, bar("Pad each shifted window", scene.tokens_if_padded, `, ${ratio}× the work`), bar("Roll the map instead", scene.tokens_if_rolled));
    light(null);
  }

  store.watch(["layers", "backdrop"], () => scene && draw());
  return draw;
};
