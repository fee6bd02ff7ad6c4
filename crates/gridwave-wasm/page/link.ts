// A world and its settings as the part of an address after "#", which a browser sends to no server.

import type { Cell } from "gridwave";
import { GROUND, indexOf, JOBS, MOVES, type Settings, type World } from "./world.js";

const MOST_CELLS = 128 * 128;
/** A digit holds three cells of two bits each. */
const DIGITS = "ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789-_";

export function encode(world: World, settings: Settings): string {
  const { rows, cols, ground } = world;
  if (ground.length > MOST_CELLS) {
    throw new Error(`a link holds up to ${MOST_CELLS} cells, and this map has ${ground.length}`);
  }
  let map = "";
  for (let i = 0; i < ground.length; i += 3) {
    map += DIGITS[ground[i] | (ground[i + 1] << 2) | (ground[i + 2] << 4)];
  }
  const list = (cells: readonly Cell[]) => cells.map((cell) => cell.join(".")).join("_");
  return new URLSearchParams({
    job: settings.job,
    moves: settings.moves,
    safety: String(Number(settings.safety)),
    smooth: String(Number(settings.smooth)),
    size: `${rows}x${cols}`,
    starts: list(world.starts),
    goals: list(world.goals),
    map,
  }).toString();
}

export function decode(link: string): [World, Settings] {
  const parts = new URLSearchParams(link);
  const oneOf = <T extends string>(name: string, choices: readonly T[]): T => {
    const found = choices.find((choice) => choice === (parts.get(name) ?? choices[0]));
    if (found === undefined) throw new Error(`"${name}" must be one of ${choices.join(", ")}`);
    return found;
  };
  const settings = {
    job: oneOf("job", JOBS),
    moves: oneOf("moves", MOVES),
    safety: oneOf("safety", ["0", "1"]) === "1",
    smooth: oneOf("smooth", ["0", "1"]) === "1",
  };
  const bare = decodeGround(parts.get("size") ?? "", parts.get("map") ?? "");
  const cells = (name: string) =>
    (parts.get(name) ?? "")
      .split("_")
      .filter(Boolean)
      .map((text) => decodeCell(bare, text));
  return [{ ...bare, starts: cells("starts"), goals: cells("goals") }, settings];
}

function decodeGround(size: string, map: string): World {
  const [rows, cols] = /^(\d+)x(\d+)$/.exec(size)?.slice(1).map(Number) ?? [0, 0];
  if (!(rows * cols >= 1 && rows * cols <= MOST_CELLS)) {
    throw new Error(`"size" must be ROWSxCOLS, with up to ${MOST_CELLS} cells`);
  }
  if (map.length !== Math.ceil((rows * cols) / 3) || /[^\w-]/.test(map)) {
    throw new Error("its map is cut short or damaged");
  }
  const digit = (index: number) => DIGITS.indexOf(map[Math.floor(index / 3)]);
  const ground = new Uint8Array(rows * cols).map((_, i) => (digit(i) >> (2 * (i % 3))) & 3);
  return { rows, cols, ground, starts: [], goals: [] };
}

function decodeCell(world: World, text: string): Cell {
  const [row, col] = /^(\d+)\.(\d+)$/.exec(text)?.slice(1).map(Number) ?? [NaN, NaN];
  const isInside = row < world.rows && col < world.cols;
  if (isInside && world.ground[indexOf(world, [row, col])] !== GROUND.wall) return [row, col];
  throw new Error(`"${text.slice(0, 40)}" is no open cell of its map`);
}
