"""Labels each chunk alone, joins the regions that meet at borders, and numbers them all.

A line is a run of cells along the last axis. A chunk numbers its regions by their first cells, so
how many begin in each of its lines is enough to place them in the order of the whole array. Only
regions that touch a border are ever listed.
"""

from dataclasses import dataclass
from functools import partial

import dask.array as da
import numpy as np
from dask.base import compute
from dask.delayed import delayed
from numpy.typing import ArrayLike, DTypeLike

from .. import _native
from .._types import Moves
from ._chunks import Array, Box, Chunks, Direction, Index, Patch, facing, opposite, raster

# A region's name is its chunk's number above its label in that chunk.
_LABEL_BITS = 32


@dataclass(frozen=True)
class _Rule:
    moves: Moves
    background: float | None
    depth: int

    def labels(self, block: Array) -> Array:
        return _native.label(block, self.moves, self.background).labels


def label(array: ArrayLike, moves: Moves = None, background: float | None = 0) -> da.Array:
    """The labels of `gridwave.label`: regions of equal value, numbered by their first cells.

    They are uint32, or uint64 if there are more regions than that holds. To treat all nonzero
    values as one, as `dask_image.ndmeasure.label` does, pass `array != 0`.
    """
    values = raster(array)
    # This refuses bad options before any chunk is read.
    _native.label(np.ones((1,) * values.ndim, values.dtype), moves, background)
    # A diagonal that may not cut or squeeze past a corner joins nothing that sides do not.
    if isinstance(moves, str) and moves.endswith(("-no-cut", "-no-squeeze")):
        moves = 2 * values.ndim
    chunks = Chunks(values, moves)
    rule = _Rule(moves, background, chunks.depth)
    blocks = chunks.split(values, "array")

    surveys = {
        index: delayed(_survey)(blocks[index], chunks.box(index), number, rule)
        for number, index in enumerate(chunks)
    }
    seams = []
    for index in chunks:
        earlier = {way: surveys[at] for way, at in chunks.neighbours(index).items() if at < index}
        seams.append(
            delayed(partial(_seams, rule, list(earlier)))(surveys[index], *earlier.values())
        )
    begun, pairs = zip(*compute(*seams), strict=True)

    count, numberings = _number(chunks, list(begun), np.concatenate(pairs, axis=1))
    dtype = np.uint32 if count < 2**32 else np.uint64
    results = {
        index: delayed(_relabel)(blocks[index], rule, numbering, dtype)
        for index, numbering in zip(chunks, numberings, strict=True)
    }
    return chunks.join(results, dtype)


_Survey = tuple[Array, list[Patch], list[Patch]]
"""How many regions begin in each line of a chunk, and the names and the values on its faces."""


def _survey(block: Array, box: Box, number: int, rule: _Rule) -> _Survey:
    labels = rule.labels(block)
    highest = np.maximum.accumulate(labels.max(axis=-1).ravel().astype(np.int64))
    names = []
    for face in Patch(box, labels).faces(rule.depth):
        name = face.values.astype(np.int64) + (number << _LABEL_BITS)
        names.append(Patch(face.box, np.where(face.values, name, 0)))
    values = Patch(box, np.asarray(block)).faces(rule.depth)
    return np.diff(highest, prepend=0), names, values


def _seams(
    rule: _Rule, ways: list[Direction], own: _Survey, *others: _Survey
) -> tuple[Array, Array]:
    """A chunk's count for each line, and two rows of names: regions that meet at its borders."""
    begun, *own_faces = own
    pairs = [np.empty((2, 0), np.int64)]
    for direction, (_, *other_faces) in zip(ways, others, strict=True):
        near = [facing(faces, direction) for faces in own_faces]
        far = [facing(faces, opposite(direction)) for faces in other_faces]
        seam = near[0].box.grown(rule.depth) & far[0].box.grown(rule.depth)
        names, values = (Patch.of(seam, parts).values for parts in zip(near, far, strict=True))
        # Labelling the seam itself shows which names belong together, whatever the moves.
        met = _native.label(np.ma.masked_array(values, names == 0), rule.moves, None)
        one_name = np.zeros(met.count + 1, np.int64)
        one_name[met.labels] = names
        partners = one_name[met.labels]
        pairs.append(np.stack([names, partners])[:, names != partners])
    found = np.concatenate(pairs, axis=1)
    found = found[:, np.lexsort(found)]
    return begun, found[:, np.diff(found, prepend=0).any(axis=0)]


_Numbering = tuple[Array, Array, Array, Array]
"""For each line of a chunk, how many of its regions begin there and how many whole regions begin
earlier; then the labels of the regions that begin in another place, and their final numbers."""


def _number(chunks: Chunks, begun: list[Array], pairs: Array) -> tuple[int, list[_Numbering]]:
    """The number of regions, and how each chunk is to number its own."""
    names, ends = np.unique(pairs, return_inverse=True)
    labels = names & (2**_LABEL_BITS - 1)
    bounds = np.searchsorted(names >> _LABEL_BITS, np.arange(len(begun) + 1))

    # A slot is one line of one chunk. Slots are numbered in the order of their cells.
    counts = np.zeros(np.prod(chunks.shape[:-1]) * chunks.counts[-1], np.int64)
    slots = np.empty_like(names)
    places = np.empty_like(names)
    for number, index in enumerate(chunks):
        own = slice(bounds[number], bounds[number + 1])
        lines = _slots(chunks, index)
        counts[lines] = begun[number]
        highest = np.cumsum(begun[number])
        line = np.searchsorted(highest, labels[own])
        slots[own] = lines[line]
        places[own] = labels[own] - (highest - begun[number])[line]

    # Were no regions joined, these would be their numbers. Each that is joined to an earlier one
    # takes that one's number, and lowers all later numbers by one.
    earlier = np.cumsum(counts) - counts
    apart = earlier[slots] + places
    least = _least_in_component(apart, ends.reshape(pairs.shape))
    is_joined = least != apart
    gone = np.sort(apart[is_joined])
    final = least - np.searchsorted(gone, least)
    earlier -= np.searchsorted(gone, earlier, side="right")

    numberings = []
    for number, index in enumerate(chunks):
        joined = bounds[number] + np.flatnonzero(is_joined[bounds[number] : bounds[number + 1]])
        before = earlier[_slots(chunks, index)]
        numberings.append((begun[number], before, labels[joined], final[joined]))
    return int(counts.sum()) - len(gone), numberings


def _slots(chunks: Chunks, index: Index) -> Array:
    box = chunks.box(index)
    lines = np.ix_(*map(np.arange, box.start[:-1], box.stop[:-1]))
    return np.ravel(np.ravel_multi_index(lines, chunks.shape[:-1])) * chunks.counts[-1] + index[-1]


def _least_in_component(keys: Array, edges: Array) -> Array:
    """For each node of a graph, the least key that it is connected to."""
    order = np.argsort(keys)
    rank = np.argsort(order)
    parent = np.arange(len(keys))
    edges = rank[edges]
    while edges.size:
        np.minimum.at(parent, edges.max(axis=0), edges.min(axis=0))
        while not np.array_equal(grandparent := parent[parent], parent):
            parent = grandparent
        edges = parent[edges]
        edges = edges[:, edges[0] != edges[1]]
    least: Array = keys[order][parent[rank]]
    return least


def _relabel(block: Array, rule: _Rule, numbering: _Numbering, dtype: DTypeLike) -> Array:
    begun, before, joined, final = numbering
    is_first = np.ones(begun.sum() + 1, bool)
    is_first[0] = is_first[joined] = False
    firsts = np.cumsum(is_first)
    firsts_before_line = firsts[np.cumsum(begun) - begun]
    firsts[1:] += np.repeat(before - firsts_before_line, begun)
    firsts[joined] = final
    numbers: Array = firsts.astype(dtype)[rule.labels(block)]
    return numbers
