"""Surfaces with step factors, against graphs whose every edge is written out."""

import pickle
from itertools import pairwise

import dask
import dask.array as da
import gridwave
import numpy as np
import pytest
from gridwave import Grid, Surface
from scipy.sparse import csr_array
from scipy.sparse.csgraph import dijkstra
from test_pickles import again, kept

TABLE = ([-0.6, -0.1, 0, 0.4], [3, 0.5, 1, 4])
FLAT = Surface(np.ones((3, 4)))


def same(found, expected):
    np.testing.assert_allclose(found, expected, rtol=1e-9, atol=1e-9)


class Case:
    """A surface with options drawn in combination, and its graph."""

    def __init__(self, seed):
        random = self.random = np.random.default_rng(seed)
        shape = self.shape = [(9, 13), (20, 37), (1, 30), (35, 18)][seed % 4]
        costs = np.where(random.random(shape) < 0.12, np.nan, random.uniform(0.2, 5, shape))
        moves = [4, 8, "8-no-squeeze", 16, 16][seed % 5]
        height, width = [(1, 1), (30, 30), (2, 5)][seed % 3]
        surface = Surface(costs, moves, (height, width))
        offsets = surface.moves
        given, heights, rule, wind = np.ones((len(offsets), *shape)), np.zeros(shape), None, None
        if random.random() < 0.5:
            sides = [side if random.random() < 0.7 else 1 for side in given.shape]
            own = random.uniform(0.1, 3, sides)
            if own.size > 20:
                own[random.random(sides) < 0.05] = random.choice([np.inf, np.nan])
            surface, given = surface.with_step_factors(own), given * own
        if random.random() < 0.6:
            heights = random.normal(0, 0.15 * height, shape)
            heights[random.random(shape) < 0.03] = np.nan
            rule = "tobler" if random.random() < 0.5 else TABLE
            surface = surface.with_slope(heights, rule)
        if random.random() < 0.5:
            ranges = (-360, 360), (1, 4)
            wind = [
                random.uniform(*ends, shape if random.random() < 0.5 else ()) for ends in ranges
            ]
            surface = surface.with_wind(*wind)
        self.surface = surface
        costs = np.where(np.isnan(heights), np.nan, costs)
        self.open = np.argwhere(~np.isnan(costs))

        edges = []
        for number, (down, right) in enumerate(offsets):
            is_inside = ((self.open + (down, right)) % shape == self.open + (down, right)).all(1)
            row, col = self.open[is_inside].T
            here, there = (row, col), (row + down, col + right)
            crossed = [costs[here], costs[there]]
            if abs(down * right) == 2:
                crossed.append(costs[row + down // 2, col + right // 2])
                crossed.append(costs[row - -down // 2, col - -right // 2])
            length = np.hypot(down * height, right * width)
            price = length * np.mean(crossed, axis=0) * given[number][here]
            if abs(down * right) == 1 and moves != 8:
                price[np.isnan(costs[row + down, col]) & np.isnan(costs[row, col + right])] = np.nan
            slope = (heights[there] - heights[here]) / length
            if rule == "tobler":
                price *= 0.6 * np.exp(3.5 * abs(slope + 0.05))
            elif rule:
                price *= np.interp(slope, *rule, left=np.inf, right=np.inf)
            if wind:
                towards, ratio = (np.broadcast_to(part, shape)[here] for part in wind)
                e = np.sqrt(1 - 1 / ratio**2)
                angle = np.arctan2(right * width, -down * height) - np.radians(towards)
                price *= (1 - e * np.cos(angle)) / (1 - e)
            ends = [np.ravel_multi_index(cells, shape) for cells in (here, there)]
            edges.append(np.array([price, *ends])[:, np.isfinite(price)])
        self.prices, *ends = np.hstack(edges)
        self.tails, self.heads = np.array(ends, int)
        self.graph = csr_array((self.prices, (self.tails, self.heads)), (costs.size, costs.size))

    def pick(self, count):
        return self.random.choice(self.open, count, replace=False)

    def numbers(self, cells):
        return np.ravel_multi_index(tuple(np.transpose(cells)), self.shape)

    def distances(self, sources, reverse=False):
        """A map for each source."""
        graph = self.graph.T if reverse else self.graph
        return dijkstra(graph, indices=self.numbers(sources)).reshape(-1, *self.shape)

    def steps(self, path):
        numbers = self.numbers(path)
        prices = [self.graph[a, b] for a, b in pairwise(numbers)]
        assert all(prices)
        return np.array(prices)


@pytest.mark.parametrize("seed", range(60))
def test_searches_equal_the_graphs(seed):
    case = Case(seed)
    surface = again(case.surface) if seed % 7 < 3 else case.surface
    sources, goals = case.pick(3), case.pick(2)
    for reverse in False, True:
        each = case.distances(sources, reverse)
        same(surface.distances(sources, reverse=reverse), each.min(0))
        found, owners = surface.nearest(sources, reverse=reverse)
        same(found, each.min(0))
        assert np.array_equal(owners, np.where(found < np.inf, each.argmin(0), gridwave.UNREACHED))

    out, back = case.distances(sources), case.distances(goals, reverse=True).min(0)
    matrix = out[:, goals[:, 0], goals[:, 1]]
    same(surface.matrix(sources, goals), matrix)
    same(surface.corridor(sources, goals), out.min(0) + back)
    path, flow = surface.path(sources, goals), surface.flow(goals)
    same(flow.distances(), back)
    assert (path is None) == (matrix.min() == np.inf)
    if path is not None:
        same([case.steps(path).sum(), surface.path_cost(path)], matrix.min())
        same(case.steps(flow.walk(path[0])).sum(), matrix.min())
        same(case.steps(surface.trace(sources, goals).astype(int)).sum(), matrix.min())


@pytest.mark.parametrize("seed", range(40))
def test_races_equal_the_graphs(seed):
    case = Case(seed)
    surface, exits = case.surface, case.pick(2)
    usual = np.median(case.prices)
    arrival = case.random.uniform(0, 25 * usual, case.shape)
    arrival[case.random.random(case.shape) < 0.3] = np.nan if seed % 2 else np.inf
    margin = usual * (seed % 3)
    deadlines = np.where(np.isnan(arrival), np.inf, arrival - margin).ravel()

    expected, before = np.full(deadlines.size, -np.inf), None
    expected[case.numbers(exits)] = deadlines[case.numbers(exits)]
    while not np.array_equal(expected, before):
        before = expected.copy()
        through = np.minimum(before[case.heads] - case.prices, deadlines[case.tails])
        np.maximum.at(expected, case.tails, through)
    safety = surface.safety(arrival, exits, margin)
    same(safety.ravel(), expected)

    for start in case.pick(6):
        leave = case.random.uniform(0, 3 * usual)
        soonest, before = np.full(deadlines.size, np.inf), None
        soonest[case.numbers([start])] = leave
        while not np.array_equal(soonest, before):
            before = soonest = np.where(soonest <= deadlines, soonest, np.inf)
            soonest, times = before.copy(), before[case.tails] + case.prices
            np.minimum.at(
                soonest, case.heads, np.where(times <= deadlines[case.heads], times, np.inf)
            )
        way = surface.escape(start, arrival, exits, margin, leave)
        assert (way is not None) == (leave <= safety[tuple(start)])
        if way is not None:
            times = leave + np.cumsum([0, *case.steps(way.path)])
            same([way.time, times[-1]], soonest[case.numbers(exits)].min())
            assert (times <= deadlines[case.numbers(way.path)]).all()
        if np.isfinite(last := safety[tuple(start)]):
            assert surface.escape(start, arrival, exits, margin, last) is not None


def test_masked_values():
    hole = np.ma.masked_array(np.ones((1, 4)), [[0, 0, 1, 0]])
    road = Surface(np.ones((1, 4)))
    assert road.with_step_factors(hole).distances((0, 0)).tolist() == [[0, 1, 2, np.inf]]
    assert road.with_slope(hole).grid.to_array().tolist() == [[True, True, False, True]]
    assert road.with_wind(0, hole).distances((0, 0)).tolist() == [[0, 1, 2, np.inf]]
    assert road.safety(hole * 9, (0, 2)).tolist() == [[8, 9, np.inf, 9]]


def test_a_grids_distances_may_be_the_arrival():
    arrival = Grid([[1, 1, 0, 0]]).distances((0, 0))
    assert Surface(np.ones((1, 4))).safety(arrival, (0, 3)).tolist() == [[0, 1, np.inf, np.inf]]


def test_factors_in_a_volume():
    shaft = Surface(np.ones((3, 1, 1)), 6)
    climb = np.where(shaft.moves[:, 0] > 0, 5, 1).reshape(-1, 1, 1, 1)
    assert again(shaft.with_step_factors(climb)).distances((1, 0, 0)).ravel().tolist() == [1, 0, 5]


def test_a_fire_in_a_wind_is_an_ellipse():
    fire = Surface(np.ones((201, 201)), 16).with_wind(90, 2).distances((100, 20), max=170)
    rows, cols = np.nonzero(fire < np.inf)
    assert cols.max() in (189, 190)
    assert np.ptp(cols) / np.ptp(rows) == pytest.approx(2, rel=0.07)


def test_a_picture_of_safety_is_the_same_for_ticks_and_times_but_for_its_legend():
    hall = Grid(np.ones((1, 4)))
    ticks = hall.picture(safety=[[-1, 0, 3, 2**32 - 1]], bare=True)
    assert ticks == hall.picture(safety=[[-0.5, 0, 3, np.inf]], bare=True)
    assert ticks != hall.picture(safety=[[0.5, 0, 3, np.inf]], bare=True)


@pytest.mark.parametrize(
    ("call", "error", "words"),
    [
        (lambda: FLAT.with_step_factors(np.ones(8)), ValueError, r"factors must .* \[8, 3, 4\]"),
        (lambda: FLAT.with_step_factors(np.ones((4, 3, 4))), ValueError, "factors"),
        (lambda: FLAT.with_step_factors(np.ones((1, 8, 3, 4))), ValueError, "factors"),
        (lambda: FLAT.with_step_factors([]), ValueError, "factors"),
        (lambda: FLAT.with_step_factors(-1), ValueError, "factors must not be negative"),
        (lambda: FLAT.with_step_factors("1"), TypeError, "factors"),
        (lambda: FLAT.with_slope(np.ones((4, 3))), ValueError, "heights"),
        (lambda: FLAT.with_slope(FLAT.costs, "naismith"), ValueError, "slope: .*tobler"),
        (lambda: FLAT.with_slope(FLAT.costs, 3), TypeError, "slope"),
        (lambda: FLAT.with_slope(FLAT.costs, ([0, 1], [1])), ValueError, "slope's factors"),
        (lambda: FLAT.with_slope(FLAT.costs, ([1, 0], [1, 1])), ValueError, "slopes"),
        (lambda: FLAT.with_slope(FLAT.costs, ([0, 1], [1, -1])), ValueError, "factors"),
        (lambda: FLAT.with_wind(90, 0.5), ValueError, "ratio"),
        (lambda: FLAT.with_wind(90, np.ones((4, 3))), ValueError, "ratio"),
        (lambda: FLAT.with_wind(np.nan, 2), ValueError, "towards"),
        (lambda: FLAT.safety(np.ones((4, 3)), (0, 0)), ValueError, "arrival"),
        (lambda: FLAT.safety(FLAT.costs, (0, 0), np.nan), ValueError, "margin"),
        (lambda: FLAT.escape((0, 0), FLAT.costs, (0, 1), leave=np.nan), ValueError, "leave"),
        (lambda: FLAT.escape((0, 0), FLAT.costs, (9, 9)), IndexError, "outside"),
        (lambda: Surface([[1]], "any").with_wind(0, 2), ValueError, "16 moves"),
        (lambda: Surface([[[1]]], "any"), ValueError, "2-D"),
        (lambda: Surface([[[1]]]).flow((0, 0, 0)).direction((0, 0, 0)), ValueError, "2-D"),
        (lambda: Surface._restore(FLAT.__reduce__()[1], [("tide", [])]), ValueError, "later"),
        (lambda: gridwave.dask.cost_distances([[1]], (0, 0), "any"), ValueError, "16 moves"),
        (lambda: gridwave.dask.cost_distances([[1]], (0, 0), max=-1), ValueError, "max"),
        (lambda: gridwave.dask.cost_distances([[1]], [], slope="tobler"), ValueError, "heights"),
        (lambda: gridwave.dask.cost_distances([[1]], [], heights=[[1, 2]]), ValueError, "heights"),
    ],
)
def test_bad_input(call, error, words):
    with pytest.raises(error, match=words):
        call()


def test_stored_terrain_opens():
    stored = {name: pickle.loads(data) for name, data in kept("terrain-1.pickle").items()}
    assert stored["any"].distances((0, 0))[3, 4] == pytest.approx(5)
    same(stored["given"].distances((0, 1)), [[4, 0, 0.5]])
    same(stored["tobler"].distances((0, 0)), [[0, 60 * np.exp(3.5 * 0.25), np.inf]])
    same(stored["table and wind"].distances((0, 1)), [[4 * 0.5, 0, 4]])
    assert stored["flow"].direction((3, 4)) == pytest.approx((-0.6, -0.8), abs=0.05)
    assert (stored["escape"].time, stored["escape"].path.tolist()) == (3, [[0, 0], [0, 1]])


@pytest.mark.parametrize("seed", range(12))
def test_chunks_equal_the_whole(seed):
    random = np.random.default_rng(seed)
    shape = (17, 22)
    costs = np.where(random.random(shape) < 0.1, np.nan, random.uniform(1, 3, shape))
    heights = np.ma.masked_array(random.normal(0, 4, shape), random.random(shape) < 0.05)
    moves, rule = [None, 16, 4][seed % 3], ["tobler", TABLE][seed % 2]
    spacing = (30, np.linspace(20, 30, 17)) if seed % 5 == 0 else 30
    surface = Surface(costs, moves, spacing).with_slope(heights, rule)
    sources = surface.grid.to_array() & (random.random(shape) < 0.01)
    sources[tuple(np.argwhere(surface.grid.to_array())[0])] = True
    options = {"max": [None, 400.0][seed // 6], "reverse": seed % 4 < 2}
    lazy = {"heights": da.from_array(heights, (9, 5)), "slope": rule} | options
    given = da.from_array(sources, 8) if seed % 2 else np.argwhere(sources)
    with dask.config.set(scheduler="synchronous"):
        found = gridwave.dask.cost_distances(da.from_array(costs, 6), given, moves, spacing, **lazy)
        same(found.compute(), surface.distances(sources, **options))


@pytest.mark.parametrize("as_mask", [False, True])
def test_a_limit_spares_the_chunks_beyond_it(as_mask):
    read = set()

    def block(block_id=None):
        read.add(block_id)
        return np.ones((10, 10))

    costs = da.map_blocks(block, chunks=((10,) * 6,) * 2, meta=np.empty((0, 0)))
    mask = np.zeros(costs.shape, bool)
    mask[2, 7] = True
    with dask.config.set(scheduler="synchronous"):
        found = gridwave.dask.cost_distances(costs, mask if as_mask else (2, 7), max=5).compute()
    same(found, Surface(np.ones(costs.shape)).distances((2, 7), 5))
    assert read == {(row, col) for row in range(2) for col in range(3)}
