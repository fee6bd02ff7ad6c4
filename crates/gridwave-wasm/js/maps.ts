import * as check from "./check.js";
import { Grid } from "./grid.js";
import { requireMaps } from "./init.js";
import * as native from "./native.js";
import * as maps from "./native_maps.js";
import { GRID_OPTIONS, withRules } from "./queries.js";
import type { GenerateOptions, Pixels, ReadOptions, Site } from "./types.js";

const BYTE_ORDER_MARKS: Record<string, string | undefined> = {
  "255,254": "utf-16le",
  "254,255": "utf-16be",
};

/**
 * Reads a map with its markers: a text map or a Moving AI map, as a string or as a file's bytes,
 * or a canvas's `ImageData`, whose dark pixels are walls.
 */
export function read(
  map: string | Uint8Array | ArrayBuffer | Pixels,
  options: ReadOptions = {},
): Site {
  requireMaps();
  check.options(options, [...GRID_OPTIONS, "open", "wall", "maxCells", "pad"]);
  const reader = new maps.Reader(
    check.optional(check.text, "open", options.open) ?? "",
    check.optional(check.text, "wall", options.wall),
    check.optional(check.whole, "maxCells", options.maxCells),
    check.optional(check.flag, "pad", options.pad) ?? false,
  );
  const site = isPixels(map)
    ? reader.read_pixels(
        check.whole("height", map.height),
        check.whole("width", map.width),
        map.data,
      )
    : reader.parse(new TextEncoder().encode(typeof map === "string" ? map : decode(map)));
  const make = () => {
    const cells = new native.Grid(site.open(), site.rows(), site.cols());
    const thinWalls = site.thin_walls();
    // Thin walls are among the extras, which most maps then need not load.
    if (thinWalls.length === 0) return cells;
    try {
      return cells.with_thin_walls(thinWalls);
    } finally {
      cells.free();
    }
  };
  try {
    return {
      sources: check.unpack(site.sources()),
      goals: check.unpack(site.goals()),
      hazards: check.unpack(site.hazards()),
      warnings: site.warnings(),
      grid: Grid.around(withRules(make, options)),
    };
  } finally {
    site.free();
  }
}

function isPixels(map: unknown): map is Pixels {
  const data = (map as Partial<Pixels> | undefined)?.data;
  return data instanceof Uint8ClampedArray || data instanceof Uint8Array;
}

/** The host's own decoder keeps the tables of character sets out of the download. */
function decode(file: unknown): string {
  const bytes = file instanceof ArrayBuffer ? new Uint8Array(file) : file;
  if (!(bytes instanceof Uint8Array)) {
    throw new Error(`a map must be a string, bytes or an ImageData, not ${check.show(file)}`);
  }
  const encoding = BYTE_ORDER_MARKS[bytes.subarray(0, 2).join()] ?? "utf-8";
  const text = new TextDecoder(encoding).decode(bytes);
  if (text.includes("\0")) throw new Error("the file is not text");
  return text;
}

/** Makes a map from a seed. */
export function generate(
  kind: "caves" | "maze" | "random" | "rooms" | "spiral",
  rows: number,
  cols: number,
  options: GenerateOptions = {},
): Grid {
  requireMaps();
  check.options(options, [...GRID_OPTIONS, "width", "walls", "seed"]);
  const open = maps.generate(
    check.text("kind", kind),
    check.whole("rows", rows),
    check.whole("cols", cols),
    check.optional(check.whole, "width", options.width),
    check.optional(check.whole, "walls", options.walls),
    check.optional(check.whole, "seed", options.seed) ?? 0,
  );
  return Grid.around(withRules(() => new native.Grid(open, rows, cols), options));
}
