// The roll as an animation. Each piece glides from where the scene has it before to where the scene has it after.

VIEWS.shift = (root, store) => {
  const PHASES = ["Shifted grid", "Strips", "Roll", "Regions", "Windows", "Roll back"];
  const LAST = PHASES.length - 1;
  const SECONDS_A_PHASE = 1.3;
  const MARGIN = 0.04; // of the longer side: the windows move apart into it
  let scene, map, pieces, pieceOf, animation;

  const linked = (name, idAt, start) => {
    const grid = new Grid(name, {
      onPoint: (place) => light(place && idAt(grid.numberOf(place))),
      onPick: (place) => map.pinUnlessPadding(store, idAt(grid.numberOf(place))),
      start,
    });
    return grid;
  };
  const afterRoll = (number) => map.rolled.data[number];
  const stage = linked("stage", (number) => (progress().rolled > 0.5 ? afterRoll(number) : number));
  const before = linked("before", (id) => id, () => map.token);
  const after = linked("after", afterRoll, () => map.rolledPlace(map.pinned));

  const phase = () => store.number("phase");
  const play = button("Play", () => (animation ? stop() : glide(LAST, phase() === LAST ? 0 : phase())));
  const steps = PHASES.map((name, number) => button(name, () => glide(number)));
  const scrub = slider(store, "phase", "Scrub", { max: LAST, step: 0.01, text: null });
  scrub.addEventListener("input", () => stop(), true);
  const [words, labelsNote] = [readout(), h("p.note")];
  const labels = choice(store, "labels", "Labels", [["9", "Nine regions"], ["4", "Four labels"]]);
  root.append(
    h(".toolbar", play, h(".segments", steps), scrub, backdropChoice(store)),
    h(".panels.stage", stage.element, h(".stack", h(".panels.two", before.element, after.element), h(".toolbar", labels, labelsNote))),
    words,
  );

  function stop() {
    cancelAnimationFrame(animation);
    animation = null;
    fill(play, "Play");
  }

  function glide(target, from = phase()) {
    stop();
    const jump = target !== LAST || from > 0 ? Math.min(Math.abs(target - from), 1.5) : LAST;
    const duration = matchMedia("(prefers-reduced-motion)").matches && jump < LAST ? 0 : 1000 * SECONDS_A_PHASE * jump;
    const started = performance.now();
    const frame = () => {
      const share = Math.min((performance.now() - started) / duration || 0, 1);
      animation = requestAnimationFrame(frame);
      if (share === 1 || !duration) stop();
      store.set({ phase: animation ? Number((from + share * (target - from)).toFixed(3)) : target });
    };
    fill(play, "Pause");
    frame();
  }

  function progress() {
    const eased = (start, end) => (1 - Math.cos(Math.PI * clamp((phase() - start) / (end - start), 0, 1))) / 2;
    const back = eased(4.3, 5);
    return { strips: eased(0, 1) - eased(2, 3), there: eased(1, 2), back, rolled: eased(1, 2) - back, regions: eased(2, 3), apart: eased(3, 4) - eased(4, 4.3) };
  }

  function placeNow(piece) {
    const { there, back, apart } = progress();
    return piece.place.map((start, axis) => {
      const moved = start + there * (piece.rolled[axis] - start) + back * (piece.restored[axis] - piece.rolled[axis]);
      return moved + apart * stage.margin * piece.outward[axis];
    });
  }

  function findPieces() {
    const [windowRows, windowColumns] = map.shape.map((side, axis) => side / map.window[axis]);
    const restored = placesIn(scene.restored);
    const outward = (number, count) => (count > 1 ? (2 * number) / (count - 1) - 1 : 0);
    pieceOf = areasOf(map.groups);
    for (const piece of pieceOf.values()) {
      const [row, column] = cellOf(map.slot(piece.first)[0], windowColumns);
      piece.outward = [outward(row, windowRows), outward(column, windowColumns)];
      piece.rolled = map.rolledPlace(piece.first);
      piece.restored = map.place(restored[piece.first]);
      piece.strip = scene.strips.data[piece.first];
    }
    pieces = [...pieceOf.values()].sort((one, other) => one.strip - other.strip); // the travellers lie on top
  }

  function paintPiece(pen, piece, { strips, regions }) {
    const [place, { extent }, onPhoto] = [placeNow(piece), piece, store.state.backdrop === "photo"];
    const real = extent.map((side, axis) => clamp(map.size[axis] - piece.place[axis], 0, side));
    const scale = scene.photo.width / map.size[1];
    pen.fill(place, COLOURS.allowed, extent);
    if (onPhoto && real[0] * real[1]) {
      pen.image(scene.photo, place, real, { smooth: true, part: [piece.place[1], piece.place[0], real[1], real[0]].map((each) => each * scale) });
    }
    const region = map.region(piece.first);
    for (const [share, colour] of [[piece.strip && strips, scene.strip_regions[piece.strip]], [regions, region]]) {
      pen.context.globalAlpha = share * (onPhoto ? 0.55 : 1);
      if (share) pen.fill(place, regionColour(colour), extent);
    }
    pen.context.globalAlpha = 1;
    pen.hatch([place[0] + real[0], place[1]], [extent[0] - real[0], extent[1]]);
    pen.hatch([place[0], place[1] + real[1]], [real[0], extent[1] - real[1]]);
    const numbersFit = !onPhoto && pen.fits(String(map.numbers.max).length);
    if (numbersFit) {
      pen.rules(place, extent);
      for (const [row, column] of range(real[0] * real[1]).map((number) => cellOf(number, real[1]))) {
        const number = map.numbers.at(piece.place[0] + row, piece.place[1] + column);
        pen.text([place[0] + row, place[1] + column], number, { characters: String(map.numbers.max).length, largest: 18 });
      }
    } else {
      pen.text(place, regions > 0.5 ? region : strips > 0.5 ? scene.strip_names[piece.strip] : "", { extent, characters: 1, halo: "#fff", largest: 34 });
    }
    const width = clamp(pen.cell / 6, 0.75, 2.5);
    for (const [strokeStyle, lineWidth] of onPhoto ? [[COLOURS.ink, 2.2 * width], [COLOURS.mate, width]] : [[COLOURS.ink, width]]) {
      Object.assign(pen.context, { strokeStyle, lineWidth });
      pen.context.strokeRect(...pen.box(place, extent));
    }
  }

  function showStage() {
    const now = Math.round(phase());
    steps.forEach((step, number) => step.setAttribute("aria-pressed", number === now));
    const captions = [
      `The shifted grid cuts the map into ${counted(pieces.length, "piece")}.`,
      "Strips A, B and C lie above and left of the first whole window.",
      `Rolling by ${pairText(map.shift.map((step) => -step))} carries them to the far edges.`,
      "Each token gets the id of its region.",
      `${counted(map.windows, "whole window")}: attention runs on them as one batch.`,
      `Rolling by ${pairText(map.shift)} puts every token back.`,
    ];
    const shares = progress();
    stage.show(map.shape, (pen) => pieces.forEach((piece) => paintPiece(pen, piece, shares)), MARGIN * Math.max(...map.shape));
    stage.label(`${now + 1}. ${PHASES[now]}`, map.shift.some(Boolean) ? captions[now] : "With a shift of 0, nothing moves.");
  }

  function showRegions() {
    const nine = store.state.labels === "9";
    const paint = (idAt, groupOf) => (pen) => {
      const values = new NdArray(map.shape, Int8Array.from(map.rolled.data, (_, number) => (nine ? map.regions_before : scene.strips).data[idAt(number)]));
      map.paintLabels(pen, values, (label) => regionColour(nine ? label : scene.strip_regions[label]));
      map.hatchPadding(pen, idAt);
      pen.borders((number) => groupOf(idAt(number)));
    };
    before.show(map.shape, paint((id) => id, (id) => map.groups.data[id])).label("Before the roll");
    after.show(map.shape, paint(afterRoll, (id) => map.slot(id)[0])).label("After the roll");
    const pairs = `${(nine ? scene.masked_pairs : scene.masked_pairs_with_four).toLocaleString("en")} pairs masked`;
    fill(labelsNote, strong(pairs), nine ? "" : `; ${counted(scene.cells_that_differ, "cell")} differ from the nine regions' mask`);
  }

  function light(pointed) {
    const id = pointed ?? map.pinned;
    const onStage = (token) => {
      const piece = pieceOf.get(map.groups.data[token]);
      return placeNow(piece).map((start, axis) => start + map.place(token)[axis] - piece.place[axis]);
    };
    for (const [grid, placeOf] of [[stage, onStage], [before, (token) => map.place(token)], [after, (token) => map.rolledPlace(token)]]) {
      grid.mark(pointed === null ? null : placeOf(id), (pen) => {
        pen.outline(placeOf(map.pinned), COLOURS.query);
        if (id !== map.pinned) pen.outline(placeOf(id), COLOURS.key);
      });
    }
    const strip = scene.strip_names[scene.strips.data[id]];
    const journey = strip ? ` is in strip ${strip}: it is carried over the border to ` : " moves to ";
    const chip = id === map.pinned ? queryChip : keyChip;
    fill(words, map.droppedShiftNote, chip(map.name(id)), journey, strong(pairText(map.rolledPlace(id))), `, in window ${map.slot(id)[0]} and `, regionChip(map.region(id)), ".");
  }

  const whenDrawn = (show) => () => scene && (show(), light(null));
  store.watch(["phase", "backdrop"], whenDrawn(showStage));
  store.watch(["labels"], whenDrawn(showRegions));
  store.watch(["tab", "tour"], () => animation && stop());
  return (next) => {
    [scene, map] = [next, new TokenMap(next.layout)];
    findPieces();
    showStage();
    showRegions();
    light(null);
  };
};
