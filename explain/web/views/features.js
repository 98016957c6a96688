// The channels of one stage that vary most.

function showChannel(grid, values) {
  const sorted = values.data.toSorted();
  const [low, high] = [0.01, 0.99].map((share) => sorted[Math.floor(share * sorted.length)]);
  return grid.show(values.shape, (pen) => pen.raster((number) => grey((values.data[number] - low) / (high - low))));
}

VIEWS.features = (root) => {
  const [heading, panels, grids] = [h("h3"), h(".panels.features"), []];
  root.append(heading, panels);
  return (scene) => {
    fill(heading, `What ${scene.stage} makes of the photo `, h("small", `${shapeText(scene.shape)}, from ${scene.photo_side}×${scene.photo_side} pixels: the channels that vary most`));
    while (grids.length < scene.channels.length) grids.push(new Grid(`feature-${grids.length}`));
    fill(panels, scene.channels.map((channel, number) => grids[number].label(`Channel ${channel}`).element));
    scene.channels.forEach((_, number) => showChannel(grids[number], scene.maps.slice(number)));
  };
};
