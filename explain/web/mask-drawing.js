// What the Mask lesson and the checker draw alike.

const [ALLOWED, BLOCKED] = [COLOURS.allowed, COLOURS.blocked].map(channels);
const REGION_STRIP = 0.045; // of a mask's side

function paintMask(pen, isBlocked, textOf, characters) {
  pen.raster((number) => (isBlocked(number) ? BLOCKED : ALLOWED));
  pen.rules();
  if (!pen.fits(characters)) return;
  pen.everyCell((place, number) => pen.text(place, textOf(number), { characters, colour: isBlocked(number) ? "#fff" : COLOURS.ink }));
}

// Beside each row and above each column of a mask: the region of its token.
function paintRegionStrips(pen, regions) {
  const depth = REGION_STRIP * regions.length;
  for (let first = 0, last = 0; first < regions.length; first = last) {
    while (regions[last] === regions[first]) last++;
    for (const [place, extent] of [[[first, -depth], [last - first, 0.9 * depth]], [[-depth, first], [0.9 * depth, last - first]]]) {
      pen.fill(place, regionColour(regions[first]), extent);
      pen.text(place, regions[first], { extent, largest: 14 });
    }
  }
}

// `query` and `key` are {name, region}.
function pairSentence(query, key, blocked) {
  const both = [queryChip(`query ${query.name}`), " in ", regionChip(query.region), ", ", keyChip(`key ${key.name}`), " in ", regionChip(key.region), ": "];
  const why = blocked ? " Only the roll brought them together: on the map, a border lies between them." : " They are neighbours on the map too.";
  return [both, strong(blocked ? "may not attend." : "may attend."), why];
}
