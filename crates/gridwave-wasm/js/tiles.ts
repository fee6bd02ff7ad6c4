import * as check from "./check.js";
import { Grid } from "./grid.js";
import { requireReady } from "./init.js";
import * as native from "./native.js";
import { explained } from "./points.js";
import { withRules } from "./queries.js";
import * as saved from "./saved.js";
import type { AnyCell, Cells, MoverOptions, TileCosts } from "./types.js";

/** A grid that follows the tiles. */
interface Follower {
  costs: [tile: number, cost: number][];
  mover: native.Mover;
  grid: Grid;
}

/**
 * A tile id for each cell, under a grid for each kind of unit.
 *
 * ```js
 * const tiles = new TileMap([[0, 0, 0]]);
 * const duck = tiles.mover({ 0: 2, 1: 1 });
 * tiles.setTile({ x: 1, y: 0 }, 1);
 * duck.cost({ x: 1, y: 0 }); // 1
 * ```
 */
export class TileMap {
  #native: native.TileMap | undefined;
  #followers: Follower[] = [];
  readonly width: number;
  readonly height: number;

  /** Copies rows of ids from 0 to 65535, from the top. */
  constructor(rows: ArrayLike<ArrayLike<number>>) {
    requireReady();
    const ids = check.tileRows(rows);
    this.height = rows.length;
    this.width = rows[0]?.length ?? 0;
    this.#native = new native.TileMap(ids, this.height, this.width);
  }

  /** The tile map and the movers that {@link toJSON} saved. It throws if the save is damaged. */
  static fromJSON(json: unknown): TileMap {
    const save = saved.fields("a saved tile map", json, ["version", "shape", "tiles", "movers"]);
    const [height, width] = saved.shape(save.shape);
    const ids = saved.array("tiles", save.tiles) as number[];
    if (ids.length === 0 || ids.length !== height * width) {
      throw new Error(`tiles has ${ids.length} ids, which do not fill a ${height}x${width} map`);
    }
    const row = (_: unknown, y: number) => ids.slice(y * width, (y + 1) * width);
    const tiles = new TileMap(Array.from({ length: height }, row));
    for (const [i, mover] of saved.array("movers", save.movers).entries()) {
      try {
        tiles.#restoreMover(mover);
      } catch (cause) {
        throw new Error(`movers[${i}]: ${(cause as Error).message}`, { cause });
      }
    }
    return tiles;
  }

  #restoreMover(json: unknown): void {
    const save = saved.fields("a mover", json, ["costs", "moves", "wrap", "size", "grid"]);
    saved.flat("costs", save.costs, 2);
    this.#add(save.costs as Follower["costs"], check.whole("size", save.size), (mover) => {
      const grid = mover.grid(this.#tiles);
      const moved =
        save.moves === null ? grid : grid.with_saved_moves(saved.restoreMoves(save.moves));
      return moved.with_wrap(check.text("wrap", save.wrap));
    });
    if (save.grid === null) return;
    const grid = Grid.fromJSON(save.grid);
    if (grid.width !== this.width || grid.height !== this.height) {
      throw new Error("its grid is not of the map's size");
    }
    const follower = this.#followers[this.#followers.length - 1];
    follower.grid.free();
    follower.grid = grid;
  }

  get #tiles(): native.TileMap {
    if (!this.#native) throw new Error("this tile map has been freed");
    return this.#native;
  }

  /** The followers whose grids have not been freed. */
  get #living(): (Follower & { held: native.Grid })[] {
    this.#followers = this.#followers.filter(({ grid }) => grid.held);
    return this.#followers.map((follower) => ({
      ...follower,
      held: follower.grid.held as native.Grid,
    }));
  }

  /** The movers' grids, in the order in which they were made. Freeing one takes it off the list. */
  get movers(): Grid[] {
    return this.#living.map(({ grid }) => grid);
  }

  /** The grid of a kind of unit, which follows the tiles. An id that is not in `costs` is a wall. */
  mover(costs: TileCosts, options: MoverOptions = {}): Grid {
    check.options(options, ["moves", "octile", "wrap", "size"]);
    const size = check.optional(check.whole, "size", options.size) ?? 1;
    return this.#add(check.tileCosts(costs), size, (mover) =>
      withRules(() => mover.grid(this.#tiles), options),
    );
  }

  #add(costs: Follower["costs"], size: number, make: (mover: native.Mover) => native.Grid): Grid {
    const mover = new native.Mover(
      Uint16Array.from(costs, ([tile]) => check.tile("a tile in costs", tile)),
      Float64Array.from(costs, ([tile, cost]) => check.number(`the cost of tile ${tile}`, cost)),
    );
    const narrow = make(mover);
    const grid = Grid.around(narrow.with_agent(size));
    narrow.free();
    // JSON has no infinity, and such a tile is a wall anyway.
    this.#followers.push({ costs: costs.filter(([, cost]) => cost !== Infinity), mover, grid });
    return grid;
  }

  /** A cell's tile, or `null` outside the map. */
  tile(cell: AnyCell): number | null {
    const inside = check.cellOrOutside("cell", cell);
    return (inside && this.#tiles.tile(...inside)) ?? null;
  }

  /** Changes the tile of cells. Every mover follows, and so do their live maps. */
  setTile(cells: Cells, tile: number): void {
    const packed = check.cells("cells", cells);
    check.tile("tile", tile);
    const tiles = this.#tiles;
    const living = this.#living;
    explained(cells, () => {
      // All that can be refused is, before anything changes.
      for (const { mover, held } of living) mover.prepare(tiles, held);
      tiles.set_tile(packed, tile);
      for (const { mover, grid, held } of living) {
        mover.follow(held, packed, tile);
        for (const live of grid.liveMaps()) {
          live.follow((map) => mover.follow_live(map, packed, tile));
        }
      }
    });
  }

  /** Every cell's tile, row by row. */
  toArray(): Uint16Array {
    return this.#tiles.to_array();
  }

  /** A copy, with copies of the movers. */
  clone(): TileMap {
    return TileMap.fromJSON(this.toJSON());
  }

  /** What `JSON.stringify` writes: the tiles and the movers, with any edits of their grids. */
  toJSON(): saved.SavedTileMap {
    const movers = this.#living.map(({ costs, mover, grid, held }) => ({
      costs: costs.map((entry) => [...entry]),
      moves: saved.saveMoves(held),
      wrap: held.wrap(),
      size: held.size(),
      grid: mover.is_edited(this.#tiles, held) ? grid.toJSON() : null,
    }));
    const tiles = Array.from(this.toArray());
    return { version: saved.VERSION, shape: [this.height, this.width], tiles, movers };
  }

  /** Gives the tiles' memory back now. The movers' grids stay as they are. */
  free(): void {
    for (const { mover } of this.#followers.splice(0)) mover.free();
    this.#native?.free();
    this.#native = undefined;
  }
}
