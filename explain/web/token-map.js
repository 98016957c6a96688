// Look-ups in a Layout (scenes/layout.py). They only invert its arrays: no geometry is worked out here.

class TokenMap {
  constructor(layout) {
    Object.assign(this, layout, layout.geometry);
    this.shape = layout.numbers.shape;
    this.pinned = layout.token[0] * this.shape[1] + layout.token[1];
    [this.windows, this.windowTokens] = layout.members.shape;
    this.rolledPlaces = placesIn(layout.rolled);
    this.memberPlaces = placesIn(layout.members);
    this.regularPlaces = placesIn(layout.regular);
  }

  place(id) {
    return cellOf(id, this.shape[1]);
  }

  rolledPlace(id) {
    return cellOf(this.rolledPlaces[id], this.shape[1]);
  }

  // [window, place in the window], after the roll.
  slot(id) {
    return cellOf(this.memberPlaces[id], this.windowTokens);
  }

  regularWindow(id) {
    return cellOf(this.regularPlaces[id], this.windowTokens)[0];
  }

  region(id) {
    return this.regions_before.data[id];
  }

  isPadding(id) {
    return this.numbers.data[id] < 0;
  }

  name(id) {
    return `${this.isPadding(id) ? "padding" : "token"} ${pairText(this.place(id))}`;
  }

  pinUnlessPadding(store, id) {
    if (!this.isPadding(id)) store.pin(this.place(id));
  }

  // `idAt` gives the id that lies in each cell.
  hatchPadding(pen, idAt = (number) => number) {
    pen.everyCell((place, number) => this.isPadding(idAt(number)) && pen.hatch(place));
  }

  writeNumbers(pen) {
    const characters = String(this.numbers.max).length;
    if (!pen.fits(characters)) return;
    pen.everyCell((place, id) => this.isPadding(id) || pen.text(place, this.numbers.data[id], { characters, largest: 18 }));
  }

  // Each cell in its label's colour. The label is written in every cell, or once in each area where cells are small.
  paintLabels(pen, labels, colourOf, nameOf = String) {
    const colours = range(labels.max + 1).map((label) => channels(colourOf(label)));
    pen.raster((number) => colours[labels.data[number]]);
    pen.rules();
    if (pen.fits(1)) pen.everyCell((place, number) => pen.text(place, nameOf(labels.data[number]), { largest: 18 }));
    else for (const [label, area] of areasOf(labels)) pen.text(area.place, nameOf(label), { extent: area.extent.map((side) => Math.max(side, 15 / pen.cell)), halo: "#fff" });
  }

  get droppedShiftNote() {
    return this.shift_dropped ? "One window spans this map, so a real layer would drop the shift. This is what it would do. " : "";
  }
}

function placesIn(ids) {
  const places = new Int32Array(ids.data.length);
  ids.data.forEach((id, place) => (places[id] = place));
  return places;
}

// For each label, the box round its cells, and the number of its first cell.
function areasOf(labels) {
  const areas = new Map();
  labels.data.forEach((label, number) => {
    const place = cellOf(number, labels.shape[1]);
    if (!areas.has(label)) areas.set(label, { place, extent: [1, 1], first: number });
    const area = areas.get(label);
    area.extent = area.extent.map((side, axis) => Math.max(side, place[axis] - area.place[axis] + 1));
  });
  return areas;
}

const queryChip = (text) => h("span.query", text);
const keyChip = (text) => h("span.key", text);
const regionChip = (region) => swatch(regionColour(region), `region ${region}`);
const backdropChoice = (store) => choice(store, "backdrop", "Show", [["photo", "Photo"], ["numbers", "Numbers"]]);
