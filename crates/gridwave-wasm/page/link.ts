// A world and its settings as the part of an address after "#", which a browser sends to no server.

import type { Cell } from "gridwave";
import {
  cellsOf,
  GROUND,
  indexOf,
  JOBS,
  MOST_CELLS,
  MOVES,
  type Settings,
  type World,
} from "./world.js";

const PARTS = ["job", "moves", "safety", "smooth", "size", "starts", "goals", "fires", "map"];
/** A digit holds three cells, each as its place in this list. Fire under other ground is listed. */
const KINDS = [GROUND.floor, GROUND.wall, GROUND.slow, GROUND.fire];
const DIGITS = "ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789-_";

export function encode(world: World, settings: Settings): string {
  const { rows, cols, ground } = world;
  const kind = (i: number) => (ground[i] === GROUND.fire ? 3 : ground[i] & ~GROUND.fire);
  let map = "";
  for (let i = 0; i < ground.length; i += 3) {
    map += DIGITS[kind(i) | (kind(i + 1) << 2) | (kind(i + 2) << 4)];
  }
  const list = (cells: readonly Cell[]) => cells.map((cell) => cell.join(".")).join("_");
  const parts = new URLSearchParams({
    job: settings.job,
    moves: settings.moves,
    safety: String(Number(settings.safety)),
    smooth: String(Number(settings.smooth)),
    size: `${rows}x${cols}`,
    starts: list(world.starts),
    goals: list(world.goals),
    fires: list(cellsOf(ground, cols, GROUND.fire | GROUND.wall, GROUND.fire | GROUND.slow)),
    map,
  });
  // It comes first, so that a link that is cut short still has it.
  return `check=${checksum(parts)}&${parts}`;
}

/** FNV-1a, which any one wrong character changes. */
function checksum(parts: URLSearchParams): string {
  const text = parts.toString();
  let sum = 0x811c9dc5;
  for (let i = 0; i < text.length; i++) sum = Math.imul(sum ^ text.charCodeAt(i), 0x01000193);
  return (sum >>> 0).toString(36);
}

/** The link's parts. Those of gridwave 0.1 have no checksum. */
function intactParts(link: string): URLSearchParams {
  const parts = new URLSearchParams(link);
  const check = parts.get("check");
  parts.delete("check");
  const hasStranger = [...parts.keys()].some((name) => !PARTS.includes(name));
  if (hasStranger || (check === null ? parts.has("fires") : check !== checksum(parts))) {
    throw new Error("it is cut short or damaged");
  }
  return parts;
}

export function decode(link: string): [World, Settings] {
  const parts = intactParts(link);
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
  for (const cell of cells("fires")) bare.ground[indexOf(bare, cell)] |= GROUND.fire;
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
  const ground = new Uint8Array(rows * cols).map((_, i) => KINDS[(digit(i) >> (2 * (i % 3))) & 3]);
  return { rows, cols, ground, starts: [], goals: [] };
}

function decodeCell(world: World, text: string): Cell {
  const [row, col] = /^(\d+)\.(\d+)$/.exec(text)?.slice(1).map(Number) ?? [NaN, NaN];
  if (row < world.rows && col < world.cols) return [row, col];
  throw new Error(`"${text.slice(0, 40)}" is no cell of its map`);
}
