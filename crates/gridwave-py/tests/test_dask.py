from collections import Counter

import dask
import dask.array as da
import gridwave
import gridwave.dask
import numpy as np
import pytest
from dask.distributed import Client, LocalCluster
from gridwave import Grid, Surface
from gridwave.dask import _distances

LAYOUTS = [
    *(((17, 20), (7, 8), moves) for moves in ["4", "8", "8-no-cut", "8-no-squeeze", "hex"]),
    ((9, 5), (3, 1), "hex"),
    ((8, 9), (1, 4), "knight"),
    ((3, 4), (1, 1), "8"),
    ((1, 30), (1, 7), None),
    ((9, 9), (9, 9), None),
    ((9, 9), ((4, 0, 5), (9,)), None),
    *(((7, 8, 9), (4, 5, 5), moves) for moves in ["6", "18", "26", None]),
    *(((5, 6, 7), (3, 3, 4), moves) for moves in ["18-no-squeeze", "26-no-cut", "26-no-squeeze"]),
    ((9, 9), (2, 3), None),
]


@pytest.fixture(autouse=True)
def one_thread():
    with dask.config.set(scheduler="synchronous"):
        yield


@pytest.mark.parametrize("background", [0, None])
@pytest.mark.parametrize("classes", [2, 4])
@pytest.mark.parametrize(("shape", "chunks", "moves"), LAYOUTS)
def test_labels_equal_those_in_memory(shape, chunks, moves, classes, background):
    values = np.random.default_rng(classes).integers(0, classes, shape)
    labels = gridwave.dask.label(da.from_array(values, chunks), moves, background)
    assert labels.dtype == np.uint32
    assert np.array_equal(labels.compute(), gridwave.label(values, moves, background).labels)


@pytest.mark.parametrize(("shape", "chunks", "moves"), LAYOUTS)
def test_distances_equal_those_in_memory(shape, chunks, moves):
    random = np.random.default_rng(1)
    floor = random.random(shape) > 0.25
    sources = np.argwhere(floor)[[0, -3]]
    whole = random.integers(0, 20, shape)
    real = np.where(floor, whole / 7, np.nan)
    lazy = da.from_array(floor, chunks)
    assert np.array_equal(
        gridwave.dask.distances(lazy, sources, moves).compute(),
        Grid(floor, moves).distances(sources),
    )
    assert np.array_equal(
        gridwave.dask.distances(lazy, sources, moves, costs=whole).compute(),
        Grid(floor, moves, costs=whole).distances(sources),
    )
    np.testing.assert_allclose(
        gridwave.dask.cost_distances(
            da.from_array(real, chunks), sources, moves, spacing=2
        ).compute(),
        Surface(real, moves, spacing=2).distances(sources),
        rtol=1e-12,
    )


def test_masks():
    random = np.random.default_rng(1)
    values = np.ma.masked_array(random.integers(0, 3, (20, 20)), random.random((20, 20)) < 0.2)
    lazy = da.from_array(values, 8)
    sources = random.random(values.shape) < 0.03
    assert np.array_equal(gridwave.dask.label(lazy).compute(), gridwave.label(values).labels)
    for given in [sources, da.from_array(sources, 5), np.where(sources & Grid(values).to_array())]:
        assert np.array_equal(
            gridwave.dask.distances(lazy, given).compute(), Grid(values).distances(sources)
        )
    assert np.allclose(
        gridwave.dask.cost_distances(lazy, sources).compute(), Surface(values).distances(sources)
    )
    assert (gridwave.dask.distances(lazy, []).compute() == gridwave.UNREACHED).all()
    assert not gridwave.dask.label(da.zeros((4, 4), chunks=2)).compute().any()


def spiral(side):
    floor = np.zeros((side, side), bool)
    for at in range(0, side // 2, 2):
        far = side - 1 - at
        floor[at, max(at - 2, 0) : far + 1] = floor[far, at : far + 1] = True
        floor[at : far + 1, far] = floor[at + 2 : far + 1, at] = True
    return floor


def test_a_spiral_redoes_only_the_chunk_that_it_enters(monkeypatch):
    floor = spiral(31)
    expected = Grid(floor).distances((0, 0))
    end = np.unravel_index(np.where(floor, expected, 0).argmax(), floor.shape)
    crossings = np.diff(Grid(floor).path((0, 0), end) // 8, axis=0).any(axis=1).sum()
    visits = Counter()
    visit = _distances._visit

    def counted(place, *arguments):
        visits[place.box] += 1
        return visit(place, *arguments)

    monkeypatch.setattr(_distances, "_visit", counted)
    assert np.array_equal(
        gridwave.dask.distances(da.from_array(floor, 8), (0, 0)).compute(), expected
    )
    # A turn on a border wakes two chunks. Redoing all would take 16 visits for each crossing.
    assert 50 < visits.total() < 1.2 * crossings


def test_only_a_true_overflow_is_an_error():
    with pytest.raises(ValueError, match="overflow.*cell 0,4 .* cost_distances"):
        gridwave.dask.distances(da.ones((1, 8), chunks=2), (0, 0), costs=np.full((1, 8), 2**30))
    # The first round has only the dear way through the top row.
    costs = np.array([[1, 2**31, 2**31, 1], [1, 1, 1, 1]])
    found = gridwave.dask.distances(da.ones((2, 4), chunks=(1, 4)), (0, 0), costs=costs)
    assert found.compute()[0, 3] == 5


@pytest.mark.parametrize(
    ("call", "error", "words"),
    [
        (lambda: gridwave.dask.label(da.ones(4)), ValueError, "2 or 3 dimensions"),
        (lambda: gridwave.dask.label(da.ones((4, 4)), "8-ish"), ValueError, "choices"),
        (lambda: gridwave.dask.label(da.ones((4, 4)), [(0, 1)]), ValueError, "undone|one.way"),
        (lambda: gridwave.dask.distances(da.eye(4, 2), (3, 2)), ValueError, "cell 3,2 is a wall"),
        (lambda: gridwave.dask.distances(da.eye(4, 2), (4, 0)), IndexError, "cell 4,0 is outside"),
        (lambda: gridwave.dask.distances(da.eye(4, 2), np.eye(4) == 0), ValueError, "wall"),
        (lambda: gridwave.dask.distances(da.eye(4, 2), np.eye(3) > 0), ValueError, "shape"),
        (
            lambda: gridwave.dask.distances(da.eye(4, 2), (0, 0), costs=np.diag([1, 1, 1, 0.5])),
            ValueError,
            "cell 3,3",
        ),
    ],
)
def test_bad_input(call, error, words):
    with pytest.raises(error, match=words):
        call()


def test_on_a_cluster_of_processes():
    costs = da.random.default_rng(1).uniform(-0.3, 1, (90, 100), chunks=40)
    sources = costs > 0.999
    options = {"n_workers": 2, "threads_per_worker": 1, "dashboard_address": None}
    with dask.config.set(scheduler=None), LocalCluster(**options) as cluster, Client(cluster):
        steps = gridwave.dask.distances(costs > 0, sources)
        distances = gridwave.dask.cost_distances(costs, sources)
        # Meanwhile the workers drop all that the lazy results do not hold on to.
        labels = gridwave.dask.label(costs > 0.2).compute()
        steps, distances, costs, sources = dask.compute(steps, distances, costs, sources)
    assert np.array_equal(labels, gridwave.label(costs > 0.2).labels)
    assert np.array_equal(steps, Grid(costs > 0).distances(sources))
    np.testing.assert_allclose(distances, Surface(costs).distances(sources), rtol=1e-12)
