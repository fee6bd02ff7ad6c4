"""Every option with every query. Each agrees with the distances, or is refused with a reason."""

import itertools
import pickle

import numpy as np
import pytest
from gridwave import UNREACHED, Grid, Surface, TileMap

RANDOM = np.random.default_rng(0)
IDS = RANDOM.choice(3, (14, 17), p=[0.75, 0.2, 0.05])
IDS[:4, :4] = IDS[-4:, -4:] = 0
FLOOR, NOISE = IDS != 2, RANDOM.uniform(1, 2, IDS.shape)
START, GOAL, WALL = (1, 1), (11, 14), tuple(np.argwhere(~FLOOR)[5])

GRIDS = {
    "plain": Grid(FLOOR),
    "8-no-cut": Grid(FLOOR, "8-no-cut"),
    "16": Grid(FLOOR, 16),
    "hex": Grid(FLOOR, "hex"),
    "octile": Grid(FLOOR, octile=True),
    "wrap": Grid(FLOOR, wrap="both"),
    "costs": Grid(FLOOR, costs=1 + IDS),
    "thin walls": Grid(FLOOR).with_thin_walls([((1, 1), (1, 2)), ((2, 1), (2, 2))]),
    "one way": Grid(FLOOR).without_steps([((1, 1), (1, 2)), ((2, 1), (1, 1))]),
    "portal": Grid(FLOOR).with_portals([((2, 2), (12, 15))]),
    "clearance": Grid(FLOOR).with_clearance(1),
    "mover": TileMap(IDS).mover({0: 1, 1: 2.5}, octile=True),
    "size 2": TileMap(IDS).mover({0: 1, 1: 3}, size=2),
}


def within(grid):
    path, flow = grid.path(START, WALL, within=3), grid.flow(WALL, within=3)
    assert grid.path_cost(path) == flow.distances()[START] > 0
    assert grid.path_cost(path) == grid.distances(START)[flow.distances() == 0].min()


def way_out(grid):
    way = grid.way_out(WALL)
    assert grid.to_array()[tuple(way.T)].tolist() == [False] * (len(way) - 1) + [True]


def view(grid):
    seen = grid.field_of_view(START, 9)
    assert np.array_equal(np.argwhere(seen), grid.visible_cells(START, 9))
    assert seen[3, 1] and not seen[GOAL]


def table(grid):
    found = pickle.loads(pickle.dumps(grid.table([START, GOAL])))
    assert found.distances([1], [START]).tolist() == [grid.distances(START)[GOAL]]


def fleet(grid):
    starts, goals = [START, GOAL], [GOAL, START]
    running = grid.fleet(starts, goals)
    for ticks in grid.plan(starts, goals), np.array([starts, *(running.step() for _ in range(99))]):
        assert np.array_equal(ticks[[0, -1]], [starts, goals])
        assert (ticks[:, 0] != ticks[:, 1]).any(axis=1).all()
        for walk in ticks.swapaxes(0, 1).tolist():
            assert grid.path_cost([cell for cell, _ in itertools.groupby(walk)]) > 0


def ticks(grid):
    fire, walker = (
        grid.hazard_ticks(GOAL, fire_every=3),
        grid.walker_ticks(START, GOAL, fire_every=3),
    )
    assert (fire[GOAL], walker[START], walker[GOAL]) == (0, 0, UNREACHED)
    assert ((walker < fire) | (walker == UNREACHED)).all()
    assert np.array_equal(grid.walker_ticks(START, []), grid.distances(START))
    for cell in np.argwhere(grid.to_array())[::9]:
        way = grid.escape(START, GOAL, exits=cell, fire_every=3)
        assert walker[tuple(cell)] == (way.ticks if way else UNREACHED)


REFUSED = {
    ("hex", view): "not hexagons",
    ("size 2", fleet): "units of one cell",
    **dict.fromkeys(
        itertools.product(["16", "wrap"], [table, fleet]), "4, 8 or hex moves and no wrapping"
    ),
}


@pytest.mark.parametrize("query", [within, way_out, view, table, fleet, ticks])
@pytest.mark.parametrize("name", GRIDS)
def test_a_grid(name, query):
    for grid in GRIDS[name], pickle.loads(pickle.dumps(GRIDS[name])):
        if (name, query) in REFUSED:
            with pytest.raises(ValueError, match=REFUSED[name, query]):
                query(grid)
        else:
            query(grid)


TERRAINS = {
    "plain": lambda surface: surface,
    "slope": lambda surface: surface.with_slope(NOISE, "tobler"),
    "wind": lambda surface: surface.with_wind(200 * NOISE, 2),
    "factors": lambda surface: surface.with_step_factors(
        1 + np.eye(len(surface.moves))[0, :, None, None]
    ),
}


@pytest.mark.parametrize("terrain", TERRAINS)
@pytest.mark.parametrize("spacing", [None, (2, NOISE[:, 0])], ids=["square", "widths"])
@pytest.mark.parametrize("moves", [4, None, 16, "any"])
def test_a_surface(moves, spacing, terrain):
    surface = Surface(np.where(FLOOR, NOISE, np.nan), moves, spacing)
    if moves == "any" and terrain != "plain":
        with pytest.raises(ValueError, match="16 moves"):
            TERRAINS[terrain](surface)
        return
    surface = pickle.loads(pickle.dumps(TERRAINS[terrain](surface)))
    # At any angle a distance is an estimate, and a path still goes from cell to cell.
    best = pytest.approx(surface.distances(START)[GOAL], rel=0.1 if moves == "any" else 1e-9)
    assert surface.distances(GOAL, reverse=True)[START] == best
    assert surface.nearest(GOAL, reverse=True)[0][START] == best
    assert surface.flow(GOAL).distances()[START] == best
    assert surface.corridor(START, GOAL).min() == best
    assert surface.matrix([START, GOAL])[0, 1] == best
    assert surface.path_cost(surface.path(START, GOAL)) == best
    assert surface.trace(START, GOAL)[[0, -1]].tolist() == [list(START), list(GOAL)]
    arrival = np.full(FLOOR.shape, 1000)
    assert 990 - surface.safety(arrival, GOAL, margin=10)[START] == best
    assert surface.escape(START, arrival, GOAL, leave=5).time - 5 == best
