// Cells keep their colours in both themes. All ramps but `glow` stay light enough for dark ink.

const COLOURS = CONFIG.colours;
const regionColour = (region) => CONFIG.regions[region] ?? COLOURS.allowed;

const channels = (hex) => [1, 3, 5].map((at) => parseInt(hex.slice(at, at + 2), 16));
const css = ([red, green, blue]) => `rgb(${red} ${green} ${blue})`;

// From a share between 0 and 1 to [red, green, blue].
function ramp(...stops) {
  const points = stops.map(channels);
  const steps = range(256).map((step) => {
    const place = (step / 255) * (points.length - 1);
    const first = Math.min(Math.floor(place), points.length - 2);
    return points[first].map((value, at) => Math.round(value + (place - first) * (points[first + 1][at] - value)));
  });
  return (share) => steps[Math.round(clamp(share || 0, 0, 1) * 255)];
}

const rising = ramp(...CONFIG.rising);
const glow = ramp("#0B0724", "#6A1B7A", "#E2583E", "#FFC933", "#FFFBE0");
const grey = ramp("#000000", "#FFFFFF");
const blueToOrange = ramp("#4F97E8", "#F7F7F4", "#F08A3C");
const aroundZero = (value, reach) => blueToOrange(0.5 + value / (2 * reach || 1));
