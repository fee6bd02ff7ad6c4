"""Searches each chunk, passes on the borders that fell, and repeats until none does.

A chunk is searched together with a halo of its neighbours' cells, which start at the distances
known for them. Where the search finds a halo cell a shorter way, that neighbour is searched again.
Between rounds only the faces of the chunks are kept, and they stay on the workers.
"""

import itertools
from collections import defaultdict
from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass
from functools import partial
from typing import Any, ClassVar, Literal, TypeAlias

import dask.array as da
import numpy as np
from dask.base import compute, persist
from dask.delayed import delayed
from numpy.typing import ArrayLike

from .. import _native
from .._native import UNREACHED, Grid
from .._types import Cells, Moves, Slope, Spacing
from ._chunks import Array, Box, Chunks, Direction, Index, Lazy, Patch, facing, opposite, raster


@dataclass(frozen=True)
class _OnGrid:
    """Whole-numbered distances. The ground is a cost for each cell, or -1 on a wall."""

    moves: Moves
    octile: bool
    unreached: ClassVar[Any] = np.uint32(UNREACHED)

    def ground(self, box: Box, block: Array, costs: Array | None = None) -> Array:
        is_open = Grid(block).to_array()
        if costs is None:
            return is_open
        is_open &= ~np.ma.getmaskarray(costs)
        values = np.where(is_open, np.asarray(costs), 0)
        is_bad = (values < 0) | (values > np.int64(UNREACHED)) | (values != np.round(values))
        if is_bad.any():
            raise ValueError(
                f"the cost of cell {_name(np.argwhere(is_bad)[0] + box.start)} must be a whole"
                f" number from 0 to {UNREACHED}, not {values[is_bad][0]}; cost_distances takes"
                " real-valued costs"
            )
        return np.where(is_open, values.astype(np.int64), -1)

    def is_open(self, ground: Array) -> Array:
        return ground if ground.dtype == bool else ground >= 0

    def search(
        self, box: Box, ground: Array, sources: Array, starts: Array
    ) -> tuple[Array, Array | None]:
        """The distances, and a cell whose distance was too large to be kept, if there is one."""
        costs = None if ground.dtype == bool else ground
        grid = Grid(self.is_open(ground), self.moves, costs=costs, octile=self.octile)
        try:
            return grid.distances(sources, starts=starts), None
        except ValueError:
            # A later round may yet find a shorter way. Any other error is raised again here.
            found = grid.distances(sources, UNREACHED - 1, starts=starts)
            return found, np.argwhere(grid.fill(sources) & (found == UNREACHED))[0]


@dataclass(frozen=True)
class _OnSurface:
    """Real-valued distances. The ground is a cost for each cell, as `Surface` takes it.

    With a slope rule, it is a record of the cost and the height.
    """

    moves: Moves
    spacing: Spacing
    step: Literal["mean", "enter"]
    slope: Slope
    max: float | None
    reverse: bool
    unreached: ClassVar[Any] = np.float64(np.inf)

    def ground(self, box: Box, block: Array, heights: Array | None = None) -> Array:
        if heights is None:
            return _reals(block)
        ground = np.empty(block.shape, [("cost", np.float64), ("height", np.float64)])
        ground["height"] = _reals(heights)
        ground["cost"] = np.where(np.isfinite(ground["height"]), _reals(block), np.nan)
        return ground

    def costs(self, ground: Array) -> Array:
        return ground if self.slope is None else ground["cost"]

    def is_open(self, ground: Array) -> Array:
        return np.isfinite(self.costs(ground)) & (self.costs(ground) >= 0)

    def search(self, box: Box, ground: Array, sources: Array, starts: Array) -> tuple[Array, None]:
        spacing: Any = self.spacing
        if _has_widths(spacing):
            # The halo may reach beyond the array, where there are only walls.
            spacing = spacing[0], np.take(spacing[1], range(box.start[0], box.stop[0]), mode="clip")
        surface = _native.Surface(self.costs(ground), self.moves, spacing, self.step)
        if self.slope is not None:
            surface = surface.with_slope(ground["height"], self.slope)
        return surface.distances(sources, self.max, starts=starts, reverse=self.reverse), None


def _reals(block: Array) -> Array:
    return np.ma.filled(block.astype(np.float64, copy=False), np.nan)


def _has_widths(spacing: Spacing) -> bool:
    """Whether each row has its own width."""
    return isinstance(spacing, Sequence) and len(spacing) == 2 and np.ndim(spacing[1]) == 1


_Model: TypeAlias = _OnGrid | _OnSurface


def distances(
    array: ArrayLike,
    sources: Cells | da.Array,
    moves: Moves = None,
    *,
    costs: ArrayLike | None = None,
    octile: bool = False,
) -> da.Array:
    """The result of `Grid(array, moves, costs=costs, octile=octile).distances(sources)`.

    `sources` are cells, or a boolean mask, which may be a Dask array. A distance that does not fit
    uint32 raises ValueError.
    """
    layers = {"array": raster(array)} | ({} if costs is None else {"costs": raster(costs)})
    # This refuses bad options before any chunk is read.
    Grid(np.ones((1,) * layers["array"].ndim), moves, octile=octile)
    return _spread(_OnGrid(moves, octile), layers, sources)


def cost_distances(
    costs: ArrayLike,
    sources: Cells | da.Array,
    moves: Moves = None,
    spacing: Spacing = None,
    step: Literal["mean", "enter"] = "mean",
    *,
    heights: ArrayLike | None = None,
    slope: Slope = None,
    max: float | None = None,
    reverse: bool = False,
) -> da.Array:
    """The result of `Surface(costs, moves, spacing, step).distances(sources, max, reverse=reverse)`.

    `sources` are cells, or a boolean mask, which may be a Dask array. `heights` and `slope` are
    those of `Surface.with_slope`. With `max`, only the chunks that are reached are searched, and
    only those and their neighbours are read.
    """
    values = raster(costs)
    layers = {"costs": values}
    if isinstance(moves, str) and moves == "any":
        raise ValueError('the moves "any" do not work across chunks; use 16 moves')
    if heights is not None:
        layers["heights"] = raster(heights, "the array of heights")
        slope = "tobler" if slope is None else slope
    elif slope is not None:
        raise ValueError("slope needs heights")
    # This refuses bad options before any chunk is read.
    rows = values.shape[0] if _has_widths(spacing) else 1
    ones = np.ones((rows,) + (1,) * (values.ndim - 1))
    trial = _native.Surface(ones, moves, spacing, step)
    (trial if slope is None else trial.with_slope(ones, slope)).distances((0,) * ones.ndim, max)
    model = _OnSurface(moves, spacing, step, slope, max, reverse)
    return _spread(model, layers, sources, has_limit=max is not None)


@dataclass(frozen=True)
class _Place:
    """What stays the same about a chunk from round to round."""

    model: _Model
    box: Box
    with_halo: Box
    depth: int


def _spread(
    model: _Model,
    layers: dict[str, da.Array],
    sources: Any,  # noqa: ANN401
    has_limit: bool = False,
) -> da.Array:
    chunks = Chunks(next(iter(layers.values())), model.moves)
    blocks = [chunks.split(layer, name) for name, layer in layers.items()]
    seeds = _seeds(chunks, sources)
    places = {}
    for index in chunks:
        box = chunks.box(index)
        places[index] = _Place(model, box, box.grown(chunks.depth) & chunks.whole, chunks.depth)

    def ground(index: Index) -> Lazy:
        """A new task each time, since a scheduler objects to an old one that is optimised anew."""
        return delayed(model.ground)(places[index].box, *(layer[index] for layer in blocks))

    def survey(indices: Iterable[Index]) -> tuple[dict[Index, Lazy], dict[Index, Any]]:
        return _keep({at: delayed(_survey)(places[at], ground(at), seeds[at]) for at in indices})

    # Without a limit most chunks will be needed, and one round for all of them is quickest.
    rims, seeded = survey(_with_sources(seeds) if has_limit else chunks)
    if any(count == 0 for count in seeded.values()) and not any(seeded.values()):
        raise ValueError("every cell of the mask of sources is a wall")
    known: dict[Index, Lazy] = defaultdict(lambda: None)

    def search(function: Callable[..., object], index: Index) -> Lazy:
        near = chunks.neighbours(index)
        faces = [kept[at] for kept in (rims, known) for at in near.values()]
        task = partial(_with_faces, function, places[index], list(near))
        return delayed(task)(ground(index), seeds[index], known[index], *faces)

    due = {index for index, count in seeded.items() if count}
    overflowed = set()
    while due:
        if unread := {at for index in due for at in chunks.neighbours(index).values()} - set(rims):
            rims |= survey(sorted(unread))[0]
        faces, reports = _keep({index: search(_visit, index) for index in sorted(due)})
        known |= faces
        due = {chunks.neighbours(at)[way] for at, (ways, _) in reports.items() for way in ways}
        overflowed |= {index for index, (_, is_cut_short) in reports.items() if is_cut_short}
    # The borders are final now, so an overflow that remains is real.
    compute(*(delayed(len)(search(_finish, index)) for index in overflowed))

    def result(index: Index) -> Lazy:
        if known[index] is None:
            return delayed(np.full)(places[index].box.shape, model.unreached)
        return search(_finish, index)

    return chunks.join({index: result(index) for index in chunks}, model.unreached.dtype)


def _keep(pairs: dict[Index, Lazy]) -> tuple[dict[Index, Lazy], dict[Index, Any]]:
    """Computes pairs. The first part of each stays on the workers, and the second is fetched."""
    parts = persist(*(pair[part] for pair in pairs.values() for part in (0, 1)))
    fetched = compute(*parts[1::2])
    return dict(zip(pairs, parts[::2], strict=True)), dict(zip(pairs, fetched, strict=True))


def _seeds(chunks: Chunks, sources: Any) -> dict[Index, Lazy]:  # noqa: ANN401
    """Each chunk's sources: a block of a mask, cells of the whole array, or None."""
    shape: tuple[int, ...] = getattr(sources, "shape", ())
    is_list = len(shape) == 2 and shape[1] == len(chunks.shape) and sources.dtype != bool
    if len(shape) > 1 and not is_list:
        mask = raster(sources).map_blocks(_marked, meta=np.empty((0,) * len(shape), bool))
        blocks = chunks.split(mask, "sources")
        return {index: blocks[index] for index in chunks}
    cells = _native.cells_in(chunks.shape, sources)
    owners = [
        np.searchsorted(edges, at, side="right") - 1
        for edges, at in zip(chunks.edges, cells.T, strict=True)
    ]
    rows = defaultdict(list)
    for row, index in enumerate(np.transpose(owners).tolist()):
        rows[tuple(index)].append(row)
    return {index: cells[rows[index]] if index in rows else None for index in chunks}


def _with_sources(seeds: dict[Index, Lazy]) -> list[Index]:
    """The chunks that hold a source. Only the mask is read to find them."""
    given = {index: own for index, own in seeds.items() if own is not None}
    answers = compute(*(delayed(_has_any)(own) for own in given.values()))
    return list(itertools.compress(given, answers))


def _has_any(seeds: Array | None) -> bool:
    return seeds is not None and (seeds.dtype != bool or bool(seeds.any()))


def _marked(block: Array) -> Array:
    """The cells that a block of a mask marks, which are those that a grid would take as open."""
    return Grid(block).to_array() if block.size else np.zeros(block.shape, bool)


def _sources(place: _Place, ground: Array, seeds: Array | None) -> Array:
    """A chunk's open sources, as cells of the whole array."""
    if seeds is None:
        return np.empty((0, ground.ndim), np.int64)
    is_open = place.model.is_open(ground)
    if seeds.dtype == bool:
        return np.argwhere(seeds & is_open) + place.box.start
    on_walls = seeds[~is_open[tuple((seeds - place.box.start).T)]]
    if len(on_walls):
        raise ValueError(f"cell {_name(on_walls[0])} is a wall")
    return seeds


def _survey(place: _Place, ground: Array, seeds: Array | None) -> tuple[list[Patch], int | None]:
    """The ground on a chunk's faces, and how many of its sources are open, if it has any."""
    count = len(_sources(place, ground, seeds)) if _has_any(seeds) else None
    return Patch(place.box, ground).faces(place.depth), count


_Around: TypeAlias = dict[Direction, tuple[list[Patch], list[Patch] | None]]
"""The ground and the known distances on the faces of a chunk's neighbours."""


def _with_faces(
    function: Callable[..., object],
    place: _Place,
    ways: list[Direction],
    *inputs: Any,  # noqa: ANN401
) -> object:
    """Takes the faces one by one: Dask does not keep alive the persisted values in a container."""
    ground, seeds, own, *faces = inputs
    around = {way: (faces[at], faces[len(ways) + at]) for at, way in enumerate(ways)}
    return function(place, ground, seeds, around, own)


def _search(
    place: _Place, ground: Array, seeds: Array | None, around: _Around
) -> tuple[Patch, Array | None]:
    """The distances in a chunk and its halo, and a cell whose distance overflowed."""
    box = place.with_halo
    unreached = place.model.unreached
    parts = [Patch(place.box, ground)]
    sources = [_sources(place, ground, seeds)]
    starts = [np.zeros(len(sources[0]), unreached.dtype)]
    for direction, (rim, known) in around.items():
        parts.append(facing(rim, opposite(direction)))
        if known:
            face = facing(known, opposite(direction))
            halo = face.box & box
            is_reached = face[halo] != unreached
            sources.append(np.argwhere(is_reached) + halo.start)
            starts.append(face[halo][is_reached])
    cells = np.concatenate(sources) - box.start
    ground = Patch.of(box, parts).values
    found, too_far = place.model.search(box, ground, cells, np.concatenate(starts))
    return Patch(box, found), None if too_far is None else too_far + box.start


def _visit(
    place: _Place, ground: Array, seeds: Array | None, around: _Around, old: list[Patch] | None
) -> tuple[list[Patch], tuple[list[Direction], bool]]:
    """A chunk's new faces, the neighbours to search again, and whether a distance overflowed."""
    found, too_far = _search(place, ground, seeds, around)
    faces = Patch(place.box, found[place.box]).faces(place.depth)
    # Only a fall is passed on, so that the rounds must end.
    if old and not any((found[face.box] < face.values).any() for face in old):
        return old, ([], too_far is not None)
    due = []
    for direction, (rim, known) in around.items():
        halo = facing(rim, opposite(direction)).box & found.box
        theirs = facing(known, opposite(direction))[halo] if known else place.model.unreached
        if (found[halo] < theirs).any():
            due.append(direction)
    return faces, (due, too_far is not None)


def _finish(
    place: _Place, ground: Array, seeds: Array | None, around: _Around, _own: list[Patch]
) -> Array:
    found, too_far = _search(place, ground, seeds, around)
    if too_far is not None:
        raise ValueError(
            f"overflow: the distance of cell {_name(too_far)} would pass the limit of"
            f" {UNREACHED - 1}; cost_distances has real-valued distances"
        )
    return found[place.box].copy()


def _name(cell: Array) -> str:
    return ",".join(map(str, cell.tolist()))
