"""Where the chunks of an array lie, and the borders that they show each other."""

import itertools
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass
from typing import Any, TypeAlias

import dask.array as da
import numpy as np
from dask.array.overlap import ensure_minimum_chunksize
from dask.base import tokenize
from dask.highlevelgraph import HighLevelGraph
from numpy.typing import DTypeLike, NDArray

from .._native import Grid
from .._types import Moves

Array: TypeAlias = NDArray[Any]
Index: TypeAlias = tuple[int, ...]
"""A chunk's place among the chunks."""
Direction: TypeAlias = tuple[int, ...]
"""The way from a chunk to one that touches it: -1, 0 or 1 along each axis."""
Lazy: TypeAlias = Any
"""A `dask.delayed` value."""


@dataclass(frozen=True)
class Box:
    """The cells from `start` up to `stop`, in the coordinates of the whole array."""

    start: tuple[int, ...]
    stop: tuple[int, ...]

    @property
    def shape(self) -> tuple[int, ...]:
        return tuple(max(0, b - a) for a, b in zip(self.start, self.stop, strict=True))

    def __and__(self, other: "Box") -> "Box":
        return Box(tuple(map(max, self.start, other.start)), tuple(map(min, self.stop, other.stop)))

    def __bool__(self) -> bool:
        return all(self.shape)

    def moved(self, offset: Array) -> "Box":
        return Box(tuple((offset + self.start).tolist()), tuple((offset + self.stop).tolist()))

    def grown(self, depth: int) -> "Box":
        return Box(tuple(at - depth for at in self.start), tuple(at + depth for at in self.stop))

    def within(self, outer: "Box") -> tuple[slice, ...]:
        """The index of this box in an array that covers `outer`."""
        ends = zip(self.start, self.stop, outer.start, strict=True)
        return tuple(slice(start - origin, stop - origin) for start, stop, origin in ends)


@dataclass(frozen=True)
class Patch:
    """The values in a box."""

    box: Box
    values: Array

    def __getitem__(self, box: Box) -> Array:
        return self.values[box.within(self.box)]

    def __sizeof__(self) -> int:
        """Tells Dask what spilling a patch to disk would save."""
        return self.values.nbytes

    @staticmethod
    def of(box: Box, parts: Sequence["Patch"]) -> "Patch":
        """What the parts hold of a box, and zero elsewhere."""
        whole = Patch(box, np.zeros(box.shape, parts[0].values.dtype))
        for part in parts:
            if shared := box & part.box:
                whole[shared][...] = part[shared]
        return whole

    def faces(self, depth: int) -> list["Patch"]:
        """Copies of the outer `depth` cells: the low and the high face along each axis."""
        faces = []
        for axis in np.eye(len(self.box.start), dtype=int):
            shift = axis * (np.array(self.box.shape) - depth).clip(0)
            for box in self.box & self.box.moved(-shift), self.box & self.box.moved(shift):
                faces.append(Patch(box, self[box].copy()))
        return faces


def facing(faces: list[Patch], direction: Direction) -> Patch:
    """A face that has every cell next to the chunk in that direction."""
    axis = next(axis for axis, sign in enumerate(direction) if sign)
    return faces[2 * axis + (direction[axis] > 0)]


def opposite(direction: Direction) -> Direction:
    return tuple(-sign for sign in direction)


class Chunks:
    """The chunks of an array, joined where needed so that no move leaps over one."""

    def __init__(self, array: da.Array, moves: Moves) -> None:
        offsets = Grid(np.ones((1,) * array.ndim), moves).moves
        is_hex = isinstance(moves, str) and moves == "hex"
        # A hexagon's neighbours depend on whether its row is odd, so every box starts on an even one.
        self.depth = 2 if is_hex else int(np.abs(offsets).max(initial=1))
        self.shape: tuple[int, ...] = array.shape
        self.whole = Box((0,) * array.ndim, self.shape)
        self.edges = []
        for side, sizes in zip(self.shape, array.chunks, strict=True):
            sizes = ensure_minimum_chunksize(min(self.depth, side), tuple(filter(None, sizes)))
            starts = itertools.accumulate(sizes[:-1], initial=0)
            self.edges.append([*(at - at % 2 if is_hex else at for at in starts), side])
        self.sizes = tuple(tuple(np.diff(edges).tolist()) for edges in self.edges)
        self.counts = tuple(map(len, self.sizes))

    def __iter__(self) -> Iterator[Index]:
        return itertools.product(*map(range, self.counts))

    def box(self, index: Index) -> Box:
        ends = [edges[at : at + 2] for edges, at in zip(self.edges, index, strict=True)]
        return Box(*zip(*ends, strict=True))

    def neighbours(self, index: Index) -> dict[Direction, Index]:
        found = {}
        for direction in itertools.product((-1, 0, 1), repeat=len(index)):
            other = tuple(at + sign for at, sign in zip(index, direction, strict=True))
            is_inside = all(0 <= at < count for at, count in zip(other, self.counts, strict=True))
            if is_inside and other != index:
                found[direction] = other
        return found

    def split(self, array: da.Array, name: str) -> Array:
        """A delayed block for each chunk."""
        if array.shape != self.shape:
            raise ValueError(f"{name} must have the shape {self.shape}, not {array.shape}")
        blocks: Array = array.rechunk(self.sizes).to_delayed()
        return blocks

    def join(self, blocks: Mapping[Index, Lazy], dtype: DTypeLike) -> da.Array:
        """The array that has these delayed blocks."""
        name = f"gridwave-{tokenize([block.key for block in blocks.values()])}"
        layer: dict[Any, Any] = {(name, *index): block.key for index, block in blocks.items()}
        graph = HighLevelGraph.from_collections(name, layer, list(blocks.values()))
        return da.Array(graph, name, self.sizes, meta=np.empty((0,) * len(self.shape), dtype))


def raster(values: object, name: str = "a grid") -> da.Array:
    """The values as a Dask array that could be a grid."""
    if isinstance(values, list | tuple) and any(map(np.ma.isMaskedArray, values)):
        # Dask would stack these without their masks.
        values = da.stack([da.asanyarray(part) for part in values])
    array: da.Array = da.asanyarray(values)
    if array.ndim not in (2, 3):
        raise ValueError(f"{name} has 2 or 3 dimensions, not {array.ndim}")
    if np.isnan(array.shape).any():
        raise ValueError("the sizes of the chunks are unknown: call compute_chunk_sizes() first")
    if array.size == 0:
        raise ValueError("the grid is empty")
    return array
