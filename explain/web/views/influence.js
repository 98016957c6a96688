// Which outputs of a checked layer move when some of its inputs are nudged.

VIEWS.influence = (root) => {
  const grids = ["theirs", "expected", "difference"].map((name) => new Grid(name, { onPoint: light }));
  const words = readout();
  let scene;
  root.append(h(".panels.three", grids.map((grid) => grid.element)), words);

  function light(place) {
    for (const grid of grids) grid.mark(place, (pen) => place && pen.outline(place, COLOURS.key));
    if (!place) return fill(words, "The dark tokens were nudged. The coloured ones moved.");
    const [moved, should] = [scene.theirs.at(...place), scene.expected.at(...place)];
    const verdict = ` ${moved ? "moved" : "didn't move"}, ${moved === should ? "as expected" : should ? "but should" : "but shouldn't"}.`;
    fill(words, keyChip(`token ${pairText(place)}`), scene.nudged.at(...place) ? " was nudged." : verdict);
  }

  return (next) => {
    scene = next;
    const differs = scene.theirs.data.map((moved, number) => moved !== scene.expected.data[number]);
    [["Your layer", scene.theirs.data, COLOURS.mate], ["Expected", scene.expected.data, COLOURS.mate], ["Difference", differs, COLOURS.wrong]].forEach(([title, marked, colour], number) =>
      grids[number].label(title).show(scene.nudged.shape, (pen) => {
        pen.raster((at) => (scene.nudged.data[at] ? BLOCKED : marked[at] ? channels(colour) : ALLOWED));
        pen.rules();
      }),
    );
    light(null);
  };
};
