// The colours of gridwave's pictures.

/** A pixel of an `ImageData`, as one number. */
export type Colour = number;

const rgb = (red: number, green: number, blue: number): Colour =>
  (255 << 24) | (blue << 16) | (green << 8) | red;
const hex = (code: number): Colour => rgb(code >> 16, (code >> 8) & 255, code & 255);
const channels = (colour: Colour) => [colour & 255, (colour >> 8) & 255, (colour >> 16) & 255];

export const NONE: Colour = 0;
export const INK = {
  wall: hex(0x14141a),
  floor: hex(0xe4e4de),
  slow: hex(0xc4b084),
  path: hex(0xe8380d),
  start: hex(0x0a50e6),
  goal: hex(0x00b389),
  fire: hex(0x9c1020),
  reached: hex(0x8ccaf8),
  doomed: hex(0xc4281c),
  safe: hex(0x3f8fd2),
};

/** For regions: the set of Okabe and Ito. */
export const KINDS = [0xe69f00, 0x56b4e9, 0x009e73, 0xf0e442, 0x0072b2, 0xd55e00, 0xcc79a7].map(
  hex,
);

/** Viridis, from near to far. */
export const DISTANCE = ramp([
  0xfde725, 0xb5de2b, 0x6ece58, 0x35b779, 0x1f9e89, 0x26828e, 0x31688e, 0x3e4989,
]);

/** From where the fire began to where it has just arrived. */
export const FIRE = ramp([0xdc4418, 0xf47820, 0xfdb040, 0xffe08a]);

/** From no time to spare to much. */
export const SPARE = ramp([0xf58a3c, 0xfdc470, 0xfff3b0, 0xcfe9f0, 0x9ccbe6]);

function ramp(stops: number[]): Int32Array {
  return Int32Array.from({ length: 256 }, (_, i) => {
    const place = (i / 255) * (stops.length - 1);
    const from = channels(hex(stops[Math.floor(place)]));
    const to = channels(hex(stops[Math.ceil(place)]));
    const [red, green, blue] = from.map((low, j) => Math.round(low + (to[j] - low) * (place % 1)));
    return rgb(red, green, blue);
  });
}

/** The colour of `value` on a ramp that ends at `most`. */
export function shade(colours: Int32Array, value: number, most: number): Colour {
  return colours[value >= most ? 255 : ((255 * value) / most) | 0];
}

/** Three quarters as bright. */
export function darker(colour: Colour): Colour {
  return colour - ((colour >> 2) & 0x3f3f3f);
}

export function isDark(colour: Colour): boolean {
  const [red, green, blue] = channels(colour);
  return 299 * red + 587 * green + 114 * blue < 130_000;
}

export function css(colour: Colour): string {
  return `rgb(${channels(colour).join(" ")})`;
}

export function gradient(colours: Int32Array): string {
  return `linear-gradient(to right, ${[0, 64, 128, 192, 255].map((i) => css(colours[i])).join()})`;
}
