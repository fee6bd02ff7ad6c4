"""Right answers where two options meet."""

import pickle

import dask.array as da
import gridwave.dask
import numpy as np
import pytest
from gridwave import UNREACHED, Grid, Rules, Surface, read

HALL = Grid(np.ones((1, 9)))
OCTILE = Grid(np.ones((1, 9)), octile=True)
RIVER = np.where(np.eye(3)[::-1], np.nan, 1)
SHEET = np.indices((4, 4, 4)).sum(0) != 4
LONG_MOVES = [(a, b) for a in range(-2, 3) for b in range(-2, 3) if np.gcd(a, b) == 1]


def test_distances_turn_into_cells():
    cells = OCTILE.to_cells(OCTILE.distances((0, 0), max=1970))
    assert (cells.dtype, cells[0, :4].tolist()) == (np.float64, [0, 1, 2, np.inf])
    singles = [OCTILE.to_cells(one) for one in (1970, np.uint32(985), UNREACHED, None)]
    assert singles == [2, 1, np.inf, np.inf]
    assert {type(one) for one in singles} == {float}
    assert OCTILE.to_cells(np.array([-1, 985, 2**32 - 1])).tolist() == [-1, 1, np.inf]
    assert np.isnan(HALL.to_cells(np.ma.masked_equal(HALL.distances((0, 0)), 0))[0, 0])
    assert HALL.to_cells(np.arange(6, dtype="u4").reshape(2, 3).T)[0].tolist() == [0, 3]


def test_cells_turn_into_distances():
    assert (HALL.from_cells(12), OCTILE.from_cells(12), HALL.from_cells(2.9)) == (12, 11820, 2)
    assert type(OCTILE.from_cells(1.5)) is int
    assert Grid(SHEET, octile=True).from_cells([1, np.inf]).tolist() == [4109, UNREACHED]
    distances = np.arange(0, 10**7, 997, dtype="u4")
    assert np.array_equal(OCTILE.from_cells(OCTILE.to_cells(distances)), distances)


@pytest.mark.parametrize(
    ("call", "error"),
    [
        (lambda: OCTILE.to_cells(OCTILE.to_cells(985)), TypeError),
        (lambda: OCTILE.to_cells(-2), ValueError),
        (lambda: OCTILE.to_cells(2**32), ValueError),
        (lambda: OCTILE.from_cells(-1), ValueError),
        (lambda: OCTILE.from_cells(np.nan), ValueError),
        (lambda: OCTILE.from_cells(1e7), ValueError),
        (lambda: OCTILE.from_cells("1"), TypeError),
    ],
)
def test_what_has_no_length_is_refused(call, error):
    with pytest.raises(error):
        call()


@pytest.mark.parametrize(
    "search",
    [
        *(getattr(OCTILE, name) for name in ["distances", "nearest", "fill", "flow", "flee"]),
        lambda start, max: OCTILE.path(start, (0, 1), max=max),
        lambda start, max: OCTILE.paths([start], [(0, 1)], max=max),
        lambda start, max: OCTILE.through_walls(1).distances(start, max=max),
    ],
)
def test_a_limit_below_one_step_is_refused(search):
    for limit in 1, 12, 984:
        with pytest.raises(ValueError, match="unit"):
            search((0, 0), max=limit)
    for limit in 0, 985:
        search((0, 0), max=limit)


@pytest.mark.parametrize("fire_grid", [HALL, OCTILE])
@pytest.mark.parametrize("grid", [HALL, OCTILE])
def test_a_fire_counts_in_the_walkers_unit(grid, fire_grid):
    assert grid.escape((0, 0), (0, 8), exits=(0, 4), fire_grid=fire_grid) is None
    assert grid.escape((0, 0), (0, 8), exits=(0, 3), fire_grid=fire_grid).ticks == 3 * grid.unit
    late = {"exits": (0, 4), "fire_ticks": grid.from_cells([1]), "fire_grid": fire_grid}
    assert grid.to_cells(grid.escape_each([(0, 0)], (0, 8), **late)).tolist() == [4]
    assert grid.safety((0, 8), **late)[0, 4] == 5 * grid.unit - 1


def test_a_fire_pays_the_costs_of_its_own_grid_alone():
    stone = HALL.with_costs([[1] * 7 + [9, 1]])
    assert stone.escape((0, 0), (0, 8), exits=(0, 6)) is None
    assert stone.escape((0, 0), (0, 8), exits=(0, 6), fire_grid=stone).ticks == 6


def test_the_fire_has_any_pace():
    """The walker is at the exit after 2 ticks, and the fire after 5 steps."""
    assert HALL.escape((0, 3), (0, 0), exits=(0, 5), fire_every=0.4) is None
    assert HALL.escape((0, 3), (0, 0), exits=(0, 5), fire_every=0.41).ticks == 2


def test_a_wall_to_break_shuts_a_corner():
    grid = Grid([[1, 0], [0, 1]], octile=True)
    assert [grid.through_walls(most).distance((0, 0), (1, 1)) for most in (0, 1)] == [None, 1970]


def test_a_locked_door_shuts_a_corner():
    hall = Grid(np.ones((2, 2)), "8-no-cut").with_states(Rules.keys_and_doors(1), [[0, 2], [2, 0]])
    assert [hall.distance((0, 0), (1, 1), state) for state in (0, 1)] == [None, 1]


@pytest.mark.parametrize("moves", ["8", "8-no-squeeze", "8-no-cut"])
def test_no_diagonal_climbs_a_ledge(moves):
    floor = Grid(np.ones((2, 2)), moves)
    ledge = floor.without_steps([((1, 0), (0, 0)), ((1, 1), (0, 1))])
    assert ledge.path((1, 0), (0, 1)) is None
    assert len(ledge.path((0, 0), (1, 1))) == 2
    assert len(floor.with_heights([[0, 9], [9, 1]], up=1).path((0, 0), (1, 1))) == 2


def test_a_clearance_is_kept_from_thin_walls(tmp_path):
    room = Grid(np.ones((3, 6))).with_thin_walls([((0, 2), (0, 3)), ((2, 2), (2, 3))])
    assert room.wall_distance()[0].tolist() == [2.5, 1.5, 0.5, 0.5, 1.5, 2.5]
    assert len(room.with_clearance(0.5).path((1, 0), (1, 5))) == 6
    assert room.with_clearance(1).path((1, 0), (1, 5)) is None
    (tmp_path / "maze.txt").write_text("+--+--+--+\n|  |     |\n+--+--+--+\n")
    maze = read(tmp_path / "maze.txt")
    assert maze.wall_distance().tolist() == [[0.5, 0.5, 1.5]]
    assert maze.with_clearance(1).to_array().tolist() == [[False, False, True]]


def test_a_hazard_keeps_no_clearance(tmp_path):
    (tmp_path / "slit.txt").write_text("...#........\n............\n...#........\n")
    site = read(tmp_path / "slit.txt")
    for roomy in site.grid.with_clearance(1), site.with_clearance(1):
        for grid in roomy, pickle.loads(pickle.dumps(roomy)):
            assert grid.escape((1, 11), (1, 0), exits=(1, 5)) is None
            assert grid.escape((1, 9), (1, 0), exits=(1, 5)).ticks == 4


def test_a_wide_unit_pays_for_the_dearest_cell_under_it():
    costs = np.array([[1] * 4, [9] * 4])
    tank = Grid(costs).with_agent(2)
    for grid in Grid(costs, costs=costs).with_agent(2), tank.with_costs(costs):
        assert grid.distances((0, 0))[0, 2] == 18
    with pytest.raises(ValueError, match="cost of cell 1,0"):
        tank.with_costs([[1] * 4, [0.5] * 4])
    hole = np.ma.masked_equal([[1, 1, 1, 1], [1, 1, 1, 0]], 0)
    assert tank.with_costs(hole).to_array()[0].tolist() == [True, True, False, False]


@pytest.mark.parametrize("is_live", [False, True])
def test_a_wide_unit_follows_edits_of_the_map(is_live):
    tank = Grid(np.ones((2, 6))).with_agent(2)
    edited = tank.live((0, 0)) if is_live else tank

    def far():
        return (edited.distances() if is_live else edited.distances((0, 0)))[0, 4]

    assert tank.path((0, 0), (0, 4), blocked=(1, 3)) is None
    edited.set_open((1, 3), False)
    assert far() == UNREACHED
    edited.set_open((1, 3), True)
    edited.set_cost((1, 3), 5)
    assert far() == 1 + 5 + 5 + 1


def surface_distances(costs, moves=None, step="mean"):
    start = (0,) * np.ndim(costs)
    found = Surface(costs, moves, step=step).distances(start)
    chunked = gridwave.dask.cost_distances(da.from_array(costs, 2), start, moves, step=step)
    np.testing.assert_allclose(chunked.compute(), found)
    return found


@pytest.mark.parametrize(("costs", "moves"), [(RIVER, 8), (np.where(SHEET, 1, np.nan), 26)])
def test_a_diagonal_line_of_walls_holds_on_a_surface(costs, moves):
    assert surface_distances(costs).flat[-1] == np.inf
    assert surface_distances(costs, moves).flat[-1] < np.inf


def test_a_long_move_pays_for_what_it_crosses():
    river, marsh = np.array([[1, np.nan, 1]] * 3), np.array([[1, 1000, 1]] * 3)
    assert surface_distances(river, LONG_MOVES)[1, 2] == np.inf
    assert surface_distances(marsh, LONG_MOVES)[1, 2] == pytest.approx(1002)
    assert surface_distances(river, LONG_MOVES, "enter")[1, 2] == pytest.approx(5**0.5)


def test_a_slanted_sheet_holds_in_a_volume():
    assert Grid(SHEET, octile=True).path((0, 0, 0), (3, 3, 3)) is None
    assert gridwave.dask.distances(SHEET, (0, 0, 0), octile=True).compute()[3, 3, 3] == UNREACHED
    assert Grid(SHEET, 26, octile=True).path((0, 0, 0), (3, 3, 3)) is not None


@pytest.mark.parametrize(
    ("moves", "steps"),
    [("18-no-cut", 3), ("26-no-cut", 3), ("18-no-squeeze", 2), ("26-no-squeeze", 1)],
)
def test_corner_rules_in_a_volume(moves, steps):
    one_way_through = [[[1, 1], [0, 1]], [[0, 0], [0, 1]]]
    assert Grid(one_way_through, moves).distances((0, 0, 0))[1, 1, 1] == steps


def test_the_ticks_of_a_race():
    fire = HALL.hazard_ticks([(0, 0), (0, 8)], fire_ticks=[0, 5], fire_every=2)
    assert (fire.dtype, fire.tolist()) == (np.uint32, [[0, 2, 4, 6, 8, 10, 9, 7, 5]])
    assert HALL.hazard_ticks((0, 0), fire_grid=HALL.with_costs([[3] * 9]))[0, 2] == 6
    assert HALL.walker_ticks((0, 0), (0, 6))[0, :4].tolist() == [0, 1, 2, UNREACHED]
    assert HALL.walker_ticks((0, 0), [], obstacles=[[], (0, 1)])[0, :3].tolist() == [0, 2, 3]


@pytest.mark.parametrize("burnt", [np.eye(9, dtype=bool)[::-1], np.indices((9, 9))[1] == 4])
def test_a_burnt_strip_holds_at_any_angle(burnt):
    field, arrival = Surface(np.ones((9, 9)), "any"), np.where(burnt, -1, np.inf)
    assert field.safety(arrival, (8, 8))[0, 0] < 0
    assert field.escape((0, 0), arrival, (8, 8)) is None
