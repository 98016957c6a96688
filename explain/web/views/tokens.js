// A photo cut into patches, and the vector that one of them becomes.

VIEWS.tokens = (root) => {
  let scene;
  let chosen = [4, 7];
  const photo = new Grid("patches", { onPoint: (place) => place && light(place), start: () => chosen });
  const [patch, vector, words] = [new Grid("patch"), new Grid("vector"), readout()];
  root.append(h("section", { "data-part": "tokens" }, h("h3", "Pixels become tokens"), h(".panels.three.tokens", photo.element, patch.element, vector.element), words));

  const colourAt = (row, column) => range(3).map((channel) => scene.pixels.at(row, column, channel));

  function light(place) {
    chosen = place;
    const { patch: side, tokens } = scene;
    const values = tokens.slice(place[0]).slice(place[1]).data;
    const columns = range(values.length + 1).findLast((each) => each * each <= values.length && values.length % each === 0);
    const colourInPatch = (cell) => colourAt(...cell.map((at, axis) => side * place[axis] + at));
    photo.mark(place, (pen) => pen.outline(place, COLOURS.query));
    patch.label("One patch", `${shapeText([side, side, 3])} numbers`).show([side, side], (pen) => {
      pen.raster((number) => colourInPatch(cellOf(number, side)));
      pen.everyCell((cell) => pen.text(cell, colourInPatch(cell).join(" "), { characters: 11, halo: "#fff", largest: 18 }));
      pen.outline([0, 0], COLOURS.query, [side, side]);
    });
    vector.label("Its token", `${values.length} numbers`).show([values.length / columns, columns], (pen) => {
      pen.raster((number) => aroundZero(values[number], tokens.reach));
      pen.rules();
      pen.everyCell((cell, number) => pen.text(cell, decimal(values[number], 1), { characters: 4 }));
    });
    fill(words, queryChip(`token ${pairText(place)}`), ` as the first attention layer of the loaded ${scene.family} gets it. Point at another patch.`);
  }

  return (next) => {
    scene = next;
    const [height, width] = scene.pixels.shape;
    const map = scene.tokens.shape.slice(0, 2);
    photo.label(`${shapeText([height, width])} pixels`, `${shapeText(map)} patches`).show(map, (pen) => {
      pen.image(rasterOf(height, width, (number) => colourAt(...cellOf(number, width))), [0, 0], map);
      pen.borders((number) => number, "#fff", 1);
    });
    light(chosen);
  };
};
