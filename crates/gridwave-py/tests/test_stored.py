"""Every kind of object, as release 70b4089 pickled it, opens and follows today's rules."""

import pickle
from pathlib import Path

import numpy as np
import pytest
from gridwave import UNREACHED, Grid, Picture

# The pickles name NumPy 2's modules.
pytest.importorskip("numpy", "2")

STORED = pickle.loads((Path(__file__).parent / "pickles/70b4089.pickle").read_bytes())
X = UNREACHED


@pytest.fixture(params=["as stored", "stored again"])
def stored(request):
    def opened(name):
        value = pickle.loads(STORED[name])
        return value if request.param == "as stored" else pickle.loads(pickle.dumps(value))

    return opened


def test_a_grid_with_every_option(stored):
    level = stored("level")
    assert "moves 8-no-squeeze, octile, wrap horizontal" in repr(level)
    assert level.costs.tolist() == np.arange(1, 13).reshape(3, 4).tolist()
    assert level.thin_walls.tolist() == [[[0, 1], [0, 2]]]
    assert level.removed_steps.tolist() == [[[2, 0], [2, 1]]]
    assert level.portals == [((0, 0), (2, 2), 500), ((0, 3), (1, 2), 7), ((2, 3), (0, 1), 985)]
    assert level.distances((0, 0)).tolist() == [
        [0, 1970, 6895, 3940],
        [4925, X, X, 11144],
        [13790, 10350, 500, 12320],
    ]


def test_other_grids(stored):
    assert stored("hexagons").distances((0, 0)).tolist() == [[0, 1, X], [1, 2, 3]]
    assert np.argwhere(stored("clearance").to_array()).tolist() == [[2, 2], [2, 3]]
    assert stored("wrapped volume").distances((0, 0, 0)).diagonal().diagonal().tolist() == [0, 0, 2]


def test_a_ledge_shuts_diagonals(stored):
    assert stored("ledge").distances((1, 0)).tolist() == [[X, X], [0, 1]]
    assert stored("live map of a ledge").distances().tolist() == [[X, X], [0, 1]]
    regions = stored("regions across a ledge")
    assert (regions.labels.tolist(), regions.areas.tolist()) == ([[1, 1], [2, 2]], [2, 2])


def test_heights_shut_no_diagonal(stored):
    assert stored("heights").distances((0, 0)).tolist() == [[0, X], [2, 1]]


def test_a_wide_unit_is_a_grid_of_its_places(stored):
    assert stored("wide unit").distances((0, 0)).tolist() == [[0, 2, 5, X], [9, 11, X, X], [X] * 4]


def test_surfaces_and_volumes_keep_their_moves(stored):
    assert stored("octile volume").distances((0, 0, 0))[3, 3, 3] == 3 * 7117
    assert stored("surface").distances((0, 0))[2, 2] == pytest.approx(2 + 2**0.5)
    assert stored("surface in 3-D").distances((0, 0, 0))[3, 3, 3] == pytest.approx(9)
    assert stored("surface with options").distances((0, 0)).tolist() == [[0, 5], [4, np.inf]]
    flow = stored("surface flow")
    assert flow.walk((1, 2)).tolist() == [[1, 2], [0, 1], [0, 0]]
    assert flow.distances()[2].tolist() == pytest.approx([np.inf, 1.5 + 2**0.5, np.inf])


def test_a_long_move_crosses_no_wall(stored):
    assert stored("long moves").distances((0, 0))[1, 2] == np.inf
    assert stored("long moves that enter").distances((0, 0))[1, 2] == pytest.approx(5**0.5)


def test_flows_and_live_maps(stored):
    assert stored("flow").distances().tolist() == [
        [500, 1485, 5425, 1485],
        [1485, X, X, 1893],
        [6410, 8450, 0, 2470],
    ]
    assert stored("flight").walk((0, 3))[:, 1].tolist() == [3, 4, 5, 6]
    for name in "flow within 12", "flight within 12":
        assert np.argwhere(stored(name).distances() != X).tolist() == [[1, 1]]
    live = stored("live map")
    assert live.distances().tolist() == [
        [0, 985, 6895, 3940],
        [4925, X, X, 7880],
        [8865, 10350, 500, 0],
    ]
    live.set_open((1, 2), True)
    assert live.distance((1, 2)) == 3940 + 7


def test_regions(stored):
    regions = stored("regions")
    assert (regions.labels.tolist(), regions.areas.tolist()) == ([[1, 0, 2], [1, 0, 0]], [2, 1])
    classes = stored("classes")
    assert classes.labels.tolist() == [[1, 1, 0], [2, 1, 3]]
    assert (classes.values.tolist(), classes.perimeters.tolist()) == ([5, -2, 7], [14, 6, 6])


def test_an_escape_keeps_its_route(stored):
    escape = stored("escape")
    assert (escape.ticks, escape.arrivals.tolist()) == (6, [0, 1, 4, 5, 6])
    hall = Grid(np.ones((1, 9)))
    options = {"exits": (0, 8), "fire_ticks": [1], "fire_every": 2.5, "fire_grid": hall}
    fresh = hall.with_costs([[1] * 6 + [3, 1, 1]]).escape((0, 4), (0, 0), **options)
    assert escape.picture() == fresh.picture()
    assert stored("escape off the edge").path.tolist() == [[0, 4]]
    assert stored("escape in two units").ticks == 6
    assert stored("escape in two units").picture().startswith(b"\x89PNG")


def test_rules_and_layers(stored):
    rules = stored("rules")
    assert rules.after.tolist() == [[[0, 1]], [[1, -1]]]
    assert rules.cost.tolist() == [[[0, 5]], [[2, 0]]]
    assert stored("turns").distance((0, 0), (1, 3)) == 14
    assert stored("doors").distance((0, 0), (1, 1)) is None
    assert stored("no wall to break").distance((0, 0), (1, 1)) is None
    assert stored("a wall to break").distance((0, 0), (1, 1)) == 1970


def test_sites_and_pictures(stored):
    site = stored("site")
    assert site.values.tolist() == [["S", ".", "*"], ["#", "~", "E"]]
    assert site.hazards.tolist() == [[0, 2]]
    assert site.grid.path_cost(site.grid.path(site.sources, site.goals)) == 985 + 1393
    raster = stored("site in metres")
    assert (raster.to_cell(12, 22), raster.to_world((0, 1)).tolist()) == ((1, 0), [17.5, 27.5])
    assert np.argwhere(raster.unknown).tolist() == [[0, 2]]
    picture = stored("picture")
    assert (type(picture), len(picture), picture[:4]) == (Picture, 866, b"\x89PNG")
