// From two tokens' coordinates to a row of the bias table.

VIEWS.position = (root, store) => {
  const STEPS = ["Coordinates", "Differences", "+ (M − 1)", "× (2M − 1)", "Sum"];
  const SUM = STEPS.length - 1;
  let scene, tokens, pairsOfCell;

  const step = () => store.number("step");
  const strided = () => store.isOn("stride");
  const table = () => (strided() ? scene.table : scene.table_without_stride);
  const cellOfPair = (pair) => [scene.from_zero.data[2 * pair], scene.from_zero.data[2 * pair + 1]];
  const indexOfPair = (pair) => (strided() ? scene.index.data[pair] : table().at(...cellOfPair(pair)));
  const offsetOfCell = (cell) => [0, 1].map((axis) => scene.offsets.data[2 * pairsOfCell[cell][0] + axis]);
  const coordinates = (slot) => [...scene.coordinates.slice(slot).data];

  const pin = (slot) => {
    const place = [...scene.places.slice(slot).data];
    if (place.every((at, axis) => at < scene.size[axis])) store.pin(place);
  };
  const windowGrid = new Grid("window", {
    onPoint: (place) => light(place && scene.query * tokens + windowGrid.numberOf(place)),
    onPick: (place) => pin(windowGrid.numberOf(place)),
    start: () => coordinates(scene.query),
  });
  const matrices = ["index", "columns"].map(
    (name) => new Grid(name, { onPoint: (place) => light(place && place[0] * tokens + place[1]), onPick: ([query]) => pin(query), start: () => [scene.query, scene.query] }),
  );
  const lightCell = (place) => {
    const pairs = place && pairsOfCell[tableGrid.numberOf(place)];
    light(pairs && (pairs.find((pair) => Math.floor(pair / tokens) === scene.query) ?? pairs[0]));
  };
  const tableGrid = new Grid("table", { onPoint: lightCell, start: () => cellOfPair(0) });

  const layers = new Menu("Layer", (layer) => store.set({ layer }));
  const [panels, working, words, heads, biasNote] = [h(".panels"), h(".working"), readout(), h(".panels.heads"), h("p.note")];
  const headGrids = [];
  root.append(
    h(".toolbar", choice(store, "step", "", numbered(STEPS)), toggle(store, "stride", "Leave out × (2M − 1)", "off")),
    panels,
    working,
    words,
    h("section", h("h3", "What a trained network keeps in that table"), store.live ? h(".toolbar", networkChoice(store), layers.element) : "", heads, biasNote),
  );

  function showNumbers(grid, shape, valueAt, colourOf) {
    const values = range(shape[0] * shape[1]).map(valueAt);
    const characters = Math.max(...[...new Set(values)].map((value) => String(value).length));
    return grid.show(shape, (pen) => {
      pen.raster((number) => colourOf(values[number]));
      pen.rules();
      if (pen.fits(characters)) pen.everyCell((place, number) => pen.text(place, minus(values[number]), { characters }));
    });
  }

  // [title, the value of a pair] for the rows and for the columns, at each step before the sum.
  function axesAtStep() {
    const both = (title, array) => ["Rows", "Columns"].map((name, axis) => [`${name}: ${title}`, (pair) => array.data[2 * pair + axis]]);
    const fromZero = both("Δ + (M − 1)", scene.from_zero);
    const ofKey = ["Row", "Column"].map((name, axis) => [`${name} of the key`, (pair) => scene.coordinates.at(pair % tokens, axis)]);
    const scaled = strided() ? [`Rows: × ${scene.stride}`, (pair) => scene.scaled_rows.data[pair]] : ["Rows: not multiplied", fromZero[0][1]];
    return [ofKey, both("query − key", scene.offsets), fromZero, [scaled, fromZero[1]]][step()];
  }

  function showIndex() {
    const summed = step() === SUM;
    panels.className = `panels ${summed ? "three index" : "four"}`;
    fill(panels, [windowGrid, ...matrices.slice(0, summed ? 1 : 2), tableGrid].map((grid) => grid.element));
    windowGrid.label(`One ${shapeText(scene.window)} window`, "row, column").show(scene.window, (pen) => {
      pen.raster(() => channels(COLOURS.allowed));
      pen.rules();
      pen.everyCell((place, slot) => pen.text(place, coordinates(slot).join(","), { characters: String(scene.window).length + 1 }));
    });
    const lastRow = table().max || 1;
    const byValue = (index) => rising(index / lastRow);
    if (summed) showNumbers(matrices[0], [tokens, tokens], indexOfPair, byValue).label(`The index, ${tokens}×${tokens}`, "queries down, keys across");
    else {
      axesAtStep().forEach(([title, valueAt], axis) => {
        const reach = range(tokens * tokens).reduce((most, pair) => Math.max(most, valueAt(pair)), 1);
        showNumbers(matrices[axis], [tokens, tokens], valueAt, (value) => aroundZero(value, reach)).label(title, "queries down, keys across");
      });
    }
    const rows = new Set(table().data).size;
    showNumbers(tableGrid, table().shape, (cell) => table().data[cell], byValue);
    tableGrid.label("The table, by offset", strong(counted(rows, "row")), ` for ${counted(table().data.length, "offset")}`);
  }

  function showBias() {
    const { tables, window, family } = scene.bias;
    const reach = tables.reach;
    while (headGrids.length < tables.shape[0]) {
      headGrids.push(new Grid(`head-${headGrids.length}`, { onPoint: (place) => sameWindow() && lightCell(place) }));
    }
    fill(heads, headGrids.slice(0, tables.shape[0]).map((grid) => grid.element));
    range(tables.shape[0]).forEach((head) => {
      const values = tables.slice(head);
      headGrids[head].label(`Head ${head}`).show(values.shape, (pen) => {
        pen.raster((cell) => aroundZero(values.data[cell], reach));
        pen.rules();
        pen.everyCell((place, cell) => pen.text(place, decimal(values.data[cell], 1), { characters: 4 }));
      });
    });
    layers.show(numbered(scene.bias.layers), scene.bias.layer);
    const scale = [swatch(css(aroundZero(-1, 1)), decimal(-reach, 1)), " to ", swatch(css(aroundZero(1, 1)), signed(reach, 1))];
    fill(biasNote, `${family}, ${scene.bias.layers[scene.bias.layer]}, window ${shapeText(window)}. The middle cell is a token's bias towards itself. The scale runs from `, scale, ".");
  }

  const sameWindow = () => String(scene.bias.window) === String(scene.window);

  function light(pointed) {
    const pair = pointed ?? scene.query * tokens + (scene.query ? 0 : tokens - 1);
    const [[query, key], cell, index] = [cellOf(pair, tokens), cellOfPair(pair), indexOfPair(pair)];
    const sharing = range(table().data.length).filter((each) => table().data[each] === index);
    const pairs = sharing.flatMap((each) => pairsOfCell[each]);
    const lit = (place) => (pointed === null ? null : place);
    windowGrid.mark(lit(coordinates(key)), (pen) => {
      const colliding = pairs.filter((each) => Math.floor(each / tokens) === query && each !== pair);
      for (const each of colliding) pen.outline(coordinates(each % tokens), COLOURS.ink, ONE_CELL, 2);
      pen.outline(coordinates(query), COLOURS.query, ONE_CELL, 5);
      pen.outline(coordinates(key), COLOURS.key);
    });
    matrices.slice(0, step() === SUM ? 1 : 2).forEach((grid) =>
      grid.mark(lit([query, key]), (pen) => {
        if (step() === SUM && pen.cell > 8) for (const each of pairs) pen.outline(cellOf(each, tokens), COLOURS.ink, ONE_CELL, 2);
        else if (step() === SUM) for (const each of pairs) pen.fill(cellOf(each, tokens), COLOURS.ink);
        pen.crosshair(query, key);
      }),
    );
    tableGrid.mark(lit(cell), (pen) => sharing.forEach((each) => pen.outline(cellOf(each, pen.columns), COLOURS.ink)));
    for (const grid of headGrids.slice(0, scene.bias.tables.shape[0])) {
      grid.mark(sameWindow() ? lit(cell) : null, (pen) => sameWindow() && pen.outline(cell, COLOURS.ink));
    }

    const offset = offsetOfCell(tableGrid.numberOf(cell));
    const scaled = strided() ? scene.scaled_rows.data[pair] : cell[0];
    const terms = [
      [queryChip(`query ${pairText(coordinates(query))}`), " − ", keyChip(`key ${pairText(coordinates(key))}`)],
      pairText(offset),
      pairText(cell),
      strided() ? `(${cell[0]} × ${scene.stride}, ${cell[1]})` : `(${cell[0]}, ${cell[1]})`,
      [`${scaled} + ${cell[1]} = `, strong(`row ${index}`)],
    ];
    fill(working, terms.map((term, number) => h(number === step() ? "span.term.now" : "span.term", h("small", STEPS[number]), h("span", term))));
    const collisions = sharing.slice(0, 7).map((each) => pairText(offsetOfCell(each))).join(" ") + (sharing.length > 7 ? " …" : "");
    fill(words, sharing.length > 1 ? [strong(`${sharing.length} offsets collide`), ` in row ${index}, and must share one bias: ${collisions}`] : `${counted(pairs.length, "pair")} with the offset ${pairText(offset)}, and no other, ${pairs.length > 1 ? "read" : "reads"} row ${index}.`);
  }

  store.watch(["step", "stride"], () => scene && (showIndex(), light(null)));
  return (next) => {
    [scene, tokens] = [next, next.index.shape[0]];
    pairsOfCell = Array.from(scene.table.data, () => []);
    for (let pair = 0; pair < tokens * tokens; pair++) {
      const [row, column] = cellOfPair(pair);
      pairsOfCell[row * scene.table.shape[1] + column].push(pair);
    }
    showIndex();
    showBias();
    light(null);
  };
};
