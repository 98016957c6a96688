// Their mask or index, the expected one, and the difference. A cell leads to its two tokens on the map.

VIEWS.comparison = (root) => {
  let scene, drawn, tokens;
  const isMask = () => scene.kind === "mask";
  const [theirs, expected, difference] = ["theirs", "expected", "difference"].map(
    (name) => new Grid(name, { onPoint: (place) => light(place ?? firstDifference()), start: () => firstDifference() }),
  );
  const onMap = new Grid("map");
  const [windows, words] = [h(".toolbar"), readout()];
  root.append(windows, h(".panels.four.comparison", [theirs, expected, difference, onMap].map((grid) => grid.element)), words);

  const here = (name) => scene[name].slice(drawn);
  const placeOf = (slot) => [...here("places").slice(slot).data];
  const written = (value) => minus(Number.isFinite(value) ? Number(value.toPrecision(4)) : value);
  const theirText = (number) => (scene.boolean ? ["False", "True"][here("theirs").data[number]] : written(here("theirs").data[number]));
  const firstDifference = () => cellOf(Math.max(here("differs").data.indexOf(1), 0), tokens);

  function showMatrix(grid, values, blocked, textOf) {
    const most = Math.max(scene.expected.max, 1);
    grid.show([tokens, tokens], (pen) => {
      if (isMask()) {
        paintMask(pen, blocked, textOf, 4);
        return paintRegionStrips(pen, here("regions").data);
      }
      pen.raster((number) => rising(values.data[number] / most));
      pen.rules();
      if (pen.fits(String(most).length)) pen.everyCell((place, number) => pen.text(place, textOf(number), { characters: String(most).length }));
    }, isMask() ? REGION_STRIP * tokens : 0);
    return grid;
  }

  function show(number) {
    drawn = number;
    [...windows.querySelectorAll("button")].forEach((each, at) => each.setAttribute("aria-pressed", at === drawn));
    const [right, differs] = [here("expected"), here("differs").data];
    const blocked = isMask() && here("their_blocked").data;
    showMatrix(theirs, here("theirs"), (cell) => blocked[cell], theirText).label("Yours");
    showMatrix(expected, right, (cell) => right.data[cell], (cell) => written(right.data[cell])).label("Expected");
    difference.label("Difference", counted(differs.reduce((sum, each) => sum + each, 0), "cell"));
    difference.show([tokens, tokens], (pen) => {
      const wrong = channels(COLOURS.wrong);
      pen.raster((cell) => (differs[cell] ? wrong : ALLOWED));
      pen.rules();
    }, isMask() ? REGION_STRIP * tokens : 0);
    onMap.label(isMask() ? "On the map" : "In the window", isMask() && `window ${scene.numbers[drawn]}, before the roll`).show(scene.padded, (pen) => {
      const [[height, width], [rows, columns]] = [scene.geometry.size, scene.padded];
      pen.raster(() => ALLOWED);
      if (isMask()) for (const slot of range(tokens)) pen.fill(placeOf(slot), regionColour(here("regions").data[slot]));
      pen.hatch([height, 0], [rows - height, columns]);
      pen.hatch([0, width], [height, columns - width]);
      pen.rules();
    }, isMask() ? REGION_STRIP * Math.max(...scene.padded) : 0);
    light(firstDifference());
  }

  function light([query, key]) {
    for (const grid of [theirs, expected, difference]) grid.mark([query, key], (pen) => pen.crosshair(query, key));
    onMap.mark(placeOf(key), (pen) => {
      pen.outline(placeOf(query), COLOURS.query);
      pen.outline(placeOf(key), COLOURS.key);
    });
    const cell = query * tokens + key;
    const [asking, asked] = [query, key].map((slot) => ({ name: pairText(placeOf(slot)), region: here("regions").data[slot] }));
    const right = here("expected").data[cell];
    const truth = isMask() ? pairSentence(asking, asked, right) : [queryChip(`query ${asking.name}`), ", ", keyChip(`key ${asked.name}`), `: expected row ${right}.`];
    fill(words, truth, " Yours has ", h(here("differs").data[cell] ? "strong.problem" : "strong", theirText(cell)), ".");
  }

  return (next) => {
    [scene, tokens] = [next, next.theirs.shape[1]];
    const label = scene.numbers.length < scene.differing_windows ? `${scene.numbers.length} of the ${scene.differing_windows} windows that differ` : "Windows that differ";
    fill(windows, isMask() && scene.differing_windows > 0 && [label, h(".segments", scene.numbers.map((window, number) => button(String(window), () => show(number))))]);
    show(0);
  };
};
