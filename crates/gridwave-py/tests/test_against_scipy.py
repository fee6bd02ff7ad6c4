import itertools

import gridwave
import numpy as np
import pytest
from scipy import ndimage, sparse

SHAPES = [(1, 1), (1, 70), (33, 65), (90, 75), (5, 9, 12)]


def random_floor(shape, seed):
    floor = np.random.default_rng(seed).random(shape) > 0.35
    floor.flat[0] = True
    return floor


def neighbourhood(ndim, is_full):
    moves = {(2, False): "4", (2, True): "8", (3, False): "6", (3, True): "26"}[ndim, is_full]
    return moves, ndimage.generate_binary_structure(ndim, ndim if is_full else 1)


@pytest.mark.parametrize(
    ("shape", "is_full", "seed"), list(itertools.product(SHAPES, [False, True], range(3)))
)
def test_labels(shape, is_full, seed):
    floor, (moves, structure) = random_floor(shape, seed), neighbourhood(len(shape), is_full)
    labels, count = ndimage.label(floor, structure)
    regions = gridwave.Grid(floor, moves).regions()
    assert regions.count == count
    assert np.array_equal(regions.labels, labels)
    assert np.array_equal(regions.areas, np.bincount(labels.ravel())[1:])
    boxes = [
        [s.start for s in box] + [s.stop - 1 for s in box] for box in ndimage.find_objects(labels)
    ]
    assert regions.boxes.tolist() == boxes


@pytest.mark.parametrize(
    ("shape", "is_full", "dearest"), list(itertools.product(SHAPES, [False, True], [1, 9]))
)
def test_distances(shape, is_full, dearest):
    floor, (moves, structure) = random_floor(shape, dearest), neighbourhood(len(shape), is_full)
    costs = np.random.default_rng(0).integers(1, dearest + 1, shape)
    graph, cells = sparse.lil_array((floor.size, floor.size)), np.argwhere(floor)
    for offset in np.argwhere(structure) - 1:
        is_inside = ((cells + offset >= 0) & (cells + offset < shape)).all(axis=1)
        start, end = (
            np.ravel_multi_index(at.T, shape)
            for at in (cells[is_inside], cells[is_inside] + offset)
        )
        graph[start, end] = costs.flat[end] * floor.flat[end]
    sources = cells[[0, len(cells) // 2]]
    expected = sparse.csgraph.dijkstra(
        graph, indices=np.ravel_multi_index(sources.T, shape), min_only=True
    )
    expected = np.where(np.isinf(expected), gridwave.UNREACHED, expected).reshape(shape)

    grid = gridwave.Grid(floor, moves, costs=costs)
    assert np.array_equal(grid.distances(sources), expected)
    assert np.array_equal(grid.fill(sources), expected != gridwave.UNREACHED)


@pytest.mark.parametrize("shape", SHAPES[1:])
def test_wall_distance(shape):
    floor = random_floor(shape, 1) | random_floor(shape, 2)
    assert np.allclose(gridwave.Grid(floor).wall_distance(), ndimage.distance_transform_edt(floor))
