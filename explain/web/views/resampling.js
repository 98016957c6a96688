// Patch merging and expanding on numbered tokens, and four ways to up-sample.

VIEWS.resampling = (root) => {
  const [merging, upsampling] = [h(".panels.four.small"), h(".panels.upsampling")];
  const grids = {};
  const grid = (name) => (grids[name] ??= new Grid(name));
  root.append(
    h("section", { "data-part": "merging" }, h("h3", "Patch merging and patch expanding"), h("p", "Both only rearrange. A linear layer beside each halves or doubles the channels."), merging),
    h(
      "section",
      { "data-part": "upsampling" },
      h("h3", "Why the dual up-sample"),
      h("p", "Each module gets what the trained SUNet's last up-sample gets. A checkerboard shows as bright spots at the edges and corners of the spectrum. Its measure is the share of the output's variance that a pixel's place in its 2×2 cell explains."),
      upsampling,
    ),
  );

  // `packed` is 2×2×4: the four numbers that each large token holds.
  function showPair(name, spread, packed, titles) {
    const colourOf = (value) => regionColour([4, 5, 7, 8][Math.floor(packed.data.indexOf(value) / 4)]);
    const small = grid(`${name}-spread`).show(spread.shape, (pen) => {
      pen.everyCell((place, number) => pen.fill(place, colourOf(spread.data[number])));
      pen.everyCell((place, number) => pen.text(place, spread.data[number]));
      pen.borders((number) => number, COLOURS.ink, 1.5);
    });
    const large = grid(`${name}-packed`).show(packed.shape.slice(0, 2), (pen) => {
      pen.everyCell((place, number) => {
        const held = packed.data.subarray(4 * number, 4 * number + 4);
        pen.fill(place, colourOf(held[0]));
        held.forEach((value, group) => {
          const box = [[place[0] + 0.06 + 0.22 * group, place[1] + 0.2], [0.2, 0.6]];
          pen.fill(box[0], "rgb(255 255 255 / 0.55)", box[1]);
          pen.text([box[0][0] - 0.05, box[0][1]], value, { extent: [0.3, 0.6] });
        });
      });
      pen.borders((number) => number, COLOURS.ink, 1.5);
    });
    return [small.label(...titles[0]).element, large.label(...titles[1]).element];
  }

  return (scene) => {
    const merged = showPair("merging", scene.tokens, scene.merged, [["Merging takes", "4×4 tokens of C channels"], ["and gives", "2×2 tokens of 4C"]]);
    const expanded = showPair("expanding", scene.expanded, scene.packed, [["and gives", "4×4 tokens, one group each"], ["Expanding takes", "2×2 tokens of 4 channel groups"]]);
    fill(merging, merged, expanded.reverse());
    const [low, high] = [Math.min(...scene.upsampled.map((each) => each.spectrum.min)), Math.max(...scene.upsampled.map((each) => each.spectrum.max))];
    const columns = scene.upsampled.map(({ name, weights, channel, spectrum, checkerboard }, number) => {
      const picture = showChannel(grid(`upsampled-${number}`), channel).label([name, h("small", weights)]);
      const power = grid(`spectrum-${number}`).show(spectrum.shape, (pen) => pen.raster((at) => glow((spectrum.data[at] - low) / (high - low))));
      return h(".stack", picture.element, power.label("", "checkerboard ", strong(percent(checkerboard))).element);
    });
    fill(upsampling, h(".stack", showChannel(grid("upsampled-input"), scene.input_channel).label(["The input", h("small", "one channel")]).element), columns);
  };
};
