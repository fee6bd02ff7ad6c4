import multiprocessing
import pickle
from pathlib import Path

import numpy as np
import pytest
from gridwave import UNREACHED, Grid, Rules, Surface, label

PICKLES = Path(__file__).parent / "pickles"
FLOOR = np.array([[1, 1, 0], [0, 1, 1]])


def again(value):
    return pickle.loads(pickle.dumps(value))


def kept(name):
    """The kept pickles name NumPy 2's modules."""
    pytest.importorskip("numpy", "2")
    return pickle.loads((PICKLES / name).read_bytes())


def test_pickles_of_the_first_release_load():
    grids = kept("0b424d7.pickle")
    assert {name: repr(grid) for name, grid in grids.items()} == {
        "plain": "<Grid 2x3, 4 open, moves 4, wrap none>",
        "octile": "<Grid 2x3, 4 open, moves 8-no-cut, octile, wrap both>",
        "costs": "<Grid 2x3, 4 open, moves custom, wrap none, with costs>",
        "3-D": "<Grid 2x2x3, 8 open, moves 26, wrap none>",
    }
    far = [grid.distances((0,) * len(grid.shape)).flat[-1] for grid in grids.values()]
    assert far == [3, 2955, 12, 2]


def test_a_pickle_with_steps_of_version_1_loads():
    grid = kept("steps-1.pickle")
    assert grid.thin_walls.tolist() == [[[0, 0], [0, 1]]]
    assert grid.removed_steps.tolist() == [[[1, 0], [1, 1]]]
    assert grid.portals == [((1, 0), (0, 2), 5)]
    assert grid.distances((0, 0)).tolist() == [[0, 7, 6], [1, 8, 7]]


def test_a_later_version_is_refused():
    with pytest.raises(ValueError, match="later gridwave"):
        Grid(FLOOR).__setstate__((4,))


@pytest.mark.parametrize(
    "options",
    [{}, {"octile": True, "wrap": "both"}, {"moves": [(0, 1), (1, 0)], "costs": FLOOR * 4}],
)
def test_grid(options):
    grid = Grid(FLOOR, **options)
    assert repr(again(grid)) == repr(grid)
    assert np.array_equal(again(grid).distances((0, 0)), grid.distances((0, 0)))


@pytest.mark.parametrize("options", [{}, {"octile": True}, {"moves": "hex", "wrap": "both"}])
def test_grid_with_steps(options):
    random = np.random.default_rng(1)
    grid = (
        Grid(np.ones((8, 10)), **options)
        .with_heights(random.random((8, 10)), up=0.5)
        .with_thin_walls([((row, 4), (row, 5)) for row in range(7)])
        .with_portals([((0, 0), (7, 9), 3), ((2, 2), (5, 5))])
    )
    grid.set_open((5, 5), False)
    cells = np.argwhere(grid.to_array())
    assert np.array_equal(again(grid).matrix(cells), grid.matrix(cells))
    assert again(grid).portals == grid.portals


def test_a_wide_unit_keeps_the_map_under_it():
    costs = np.arange(1, 13).reshape(2, 6)
    tank = Grid(costs, costs=costs, octile=True).with_portals([((0, 0), (0, 1))]).with_agent(2)
    tank.set_open((1, 3), False)
    for holder in again(tank), again(tank.live((0, 0))).grid:
        assert repr(holder) == repr(tank)
        assert holder.path((0, 0), (0, 4)) is None
        holder.set_open((1, 3), True)
        assert holder.to_cells(holder.distances((0, 0))[0, 4]) == 1 + 10 + 11 + 12


def test_heights_and_removed_steps_stay_apart():
    hills = Grid(np.ones((2, 4)), 8).with_heights([[0, 9, 1, 1], [9, 1, 1, 1]], up=1)
    grid = again(hills.without_steps([((0, 2), (0, 3)), ((1, 2), (1, 3))]))
    assert grid.distances((0, 0))[1].tolist() == [UNREACHED, 1, 2, UNREACHED]


def test_results():
    grid = Grid(np.ones((5, 6)), wrap="horizontal")
    flows = [
        grid.flow([(0, 0), (4, 4)], max=5, starts=[2, 0], blocked=(3, 4)),
        grid.flee((2, 2)),
        Surface(np.arange(30).reshape(5, 6), "4", (1, 2.5), "enter").flow((1, 1), starts=0.5),
    ]
    regions = [grid.regions(), label([[1, 2, 2], [0, 1, 2]], "hex")]
    escape = grid.escape((2, 2), (4, 4), exits=(0, 0), fire_every=2.5)
    grid.set_open((0, 1), False)
    for flow in flows:
        assert np.array_equal(again(flow).next_steps(), flow.next_steps())
        assert np.array_equal(again(flow).distances(), flow.distances())
    for found in regions:
        for part in ["count", "labels", "values", "areas", "boxes", "centroids", "perimeters"]:
            assert np.array_equal(getattr(again(found), part), getattr(found, part))
    assert (again(escape).ticks, again(escape).path.tolist()) == (4, escape.path.tolist())
    assert again(escape).picture() == escape.picture()


def test_live_map():
    live = Grid(FLOOR).live((0, 0))
    live.apply(open=(1, 0), add_sources=(1, 2))
    live.set_cost((0, 1), 4)
    assert again(live).distances().tolist() == [[0, 4, UNREACHED], [1, 1, 0]]


def test_rules_and_layers():
    grid = Grid(FLOOR)
    assert again(grid.with_states(again(Rules.turning(grid, 10)))).distance((0, 0), (1, 2)) == 23
    assert again(Grid([[1, 0, 1, 0, 1]]).through_walls(1)).distances((0, 0)).tolist() == [
        [0, 1, 2, UNREACHED, UNREACHED]
    ]


def test_results_come_back_from_a_pool():
    with multiprocessing.get_context("spawn").Pool(1) as pool:
        (regions,) = pool.map(Grid.regions, [Grid(FLOOR)])
        (flow,) = pool.map(Grid(FLOOR).flow, [(1, 2)])
    assert (regions.areas.tolist(), flow.next_step((0, 0))) == ([4], (0, 1))
