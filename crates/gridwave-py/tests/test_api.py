import re
import runpy
import shutil
import subprocess
import sys
from pathlib import Path

import numpy as np
import pytest
from gridwave import UNREACHED, Grid

CRATE = Path(__file__).parents[1]
FLOOR = np.array([[1, 1, 0], [0, 1, 1]])
DISTANCES = [[0, 1, UNREACHED], [UNREACHED, 2, 3]]
GRID = Grid(FLOOR)


@pytest.mark.parametrize(
    "array",
    [
        FLOOR.tolist(),
        FLOOR > 0,
        FLOOR.astype(">f2") / 2,
        FLOOR.astype(np.int16) * 256,
        np.asfortranarray(FLOOR.astype(np.int8)),
        np.repeat(FLOOR.astype(np.uint8), 2, axis=1)[:, ::2],
        FLOOR[::-1, ::-1].copy()[::-1, ::-1],
        np.broadcast_to(FLOOR > 0, (2, 3)),
        np.array([[1, -1, np.nan], [np.inf, 0.5, 1]]),
        np.array([[1, 1, -np.inf], [np.nan, 1, 1]], np.float32),
        np.ma.masked_array(np.ones((2, 3), bool), FLOOR == 0),
        np.ma.masked_equal(np.where(FLOOR, 7, -9999), -9999),
    ],
)
def test_any_array(array):
    assert Grid(array).distances((0, 0)).tolist() == DISTANCES


@pytest.mark.parametrize(
    "sources",
    [
        [0, 0],
        [(0, 0)],
        {(0, 0)},
        (np.array([0]), np.array([0])),
        (np.array([0, 0]), 0),
        np.ix_([0], [0]),
        np.array([[True, False, True], [True, False, False]]),
        np.ma.masked_array(np.ones((2, 3), bool), [[0, 1, 1], [1, 1, 1]]),
        (np.uint8(0), np.int64(0)),
        np.zeros((1, 2), ">u2"),
        np.eye(2, 3) * FLOOR * [1, 0, 0] > 0,
    ],
)
def test_any_cells(sources):
    assert GRID.distances(sources).tolist() == DISTANCES


@pytest.mark.parametrize("order", ["C", "F"])
def test_out_is_written_in_place(order):
    out = np.full((2, 3), 7, np.uint32, order=order)
    assert GRID.distances((0, 0), out=out) is out
    assert out.tolist() == DISTANCES


@pytest.mark.parametrize(
    ("call", "error", "words"),
    [
        (lambda: Grid([1, 0]), ValueError, "2 or 3 dimensions"),
        (lambda: Grid([["a"]]), TypeError, "numbers"),
        (lambda: Grid([[]]), ValueError, "empty"),
        (lambda: Grid(np.broadcast_to(1.0, (10**6, 10**6))), ValueError, "limit"),
        (lambda: Grid(FLOOR, "5"), ValueError, "the choices are"),
        (lambda: Grid(FLOOR, costs=-FLOOR), ValueError, "cell 0,0 .* not -1; a Surface"),
        (lambda: Grid(FLOOR, costs=[[1, 1, 1], [1, 0.5, 1]]), ValueError, "cell 1,1 .* Surface"),
        (lambda: Grid(FLOOR, costs=[[1, np.nan, 1]] * 2), ValueError, "cell 0,1 .* nan"),
        (lambda: Grid(FLOOR, costs=FLOOR * 2**32), ValueError, "cell 0,0 .* not 4294967296"),
        (lambda: Grid(FLOOR, costs=FLOOR * 2**31).distances((0, 0)), ValueError, "1,1 .* Surface"),
        (
            lambda: Grid(FLOOR, costs=FLOOR * 2**31).path((0, 0), (1, 2)),
            ValueError,
            "1,1 .* Surface",
        ),
        (lambda: Grid("..#"), TypeError, "Grid.parse"),
        (lambda: GRID.distances(FLOOR == 0), ValueError, "cell 0,2 is a wall"),
        (lambda: GRID.nearest(FLOOR >= 0), ValueError, "cell 0,2 is a wall"),
        (lambda: GRID.copy().set_cost((0, 1), -2), ValueError, "cell 0,1 .* not -2"),
        (lambda: GRID.copy().set_open([(0, 1), (9, 9)], False), IndexError, "9,9"),
        (lambda: GRID.path_cost([(0, 0), (1, 1)]), ValueError, "0,0 .* 1,1"),
        (lambda: GRID.paths([(0, 0)], []), ValueError, "goal"),
        (lambda: GRID.flow((0, 0)).advance([(1, 1), (1, 1)]), ValueError, "1,1"),
        (lambda: GRID.escape((0, 0), [], fire_every=float("nan")), ValueError, "fire_every"),
        (lambda: Grid(FLOOR, costs=FLOOR.T), ValueError, "shape"),
        (lambda: GRID.distances((0, 2)), ValueError, "cell 0,2 is a wall"),
        (lambda: GRID.distances((2, 0)), IndexError, "cell 2,0 is outside"),
        (lambda: GRID.distances((-1, 2)), IndexError, "outside"),
        (lambda: GRID.distances((0.5, 0)), TypeError, "integers"),
        (lambda: GRID.distances(None), TypeError, "integers"),
        (lambda: GRID.distances(np.ones((3, 3), bool)), ValueError, "size"),
        (lambda: GRID.distances((0, 0), max=-1), ValueError, "max"),
        (lambda: GRID.distances((0, 0), out=np.zeros((2, 3))), TypeError, "uint32"),
        (
            lambda: GRID.distances((0, 0), out=np.broadcast_to(np.uint32(0), (2, 3))),
            ValueError,
            "read-only",
        ),
        (lambda: GRID.table((0, 0)).distance(-1, (0, 0)), IndexError, "no goal -1"),
        (lambda: GRID.table((0, 0), threads=0), ValueError, "threads"),
        (lambda: GRID.live((0, 0)).set_open((0, 0), False), ValueError, "source"),
    ],
)
def test_bad_input(call, error, words):
    with pytest.raises(error, match=words):
        call()


@pytest.mark.parametrize("count", range(5))
@pytest.mark.parametrize("shape", [(4, 5), (3, 4, 5)])
def test_a_tuple_of_arrays_is_read_as_numpy_does(shape, count):
    mask = np.zeros(shape, bool)
    mask.flat[[1, 13, 7, 19][:count]] = True
    assert np.array_equal(Grid(np.ones(shape)).distances(np.where(mask)) == 0, mask)


@pytest.mark.parametrize("under", [0, -1, 0.5, np.nan, np.inf, 2**40])
def test_the_cost_of_a_wall_is_not_looked_at(under):
    assert Grid(FLOOR, costs=np.where(FLOOR, 3, under)).distances((0, 0))[1, 2] == 9
    assert len(Grid(FLOOR, costs=np.where(FLOOR, 1, under)).table((0, 0))) == 1


@pytest.mark.parametrize(
    "dtype", ["?", "u1", "i1", ">u2", "i2", "u4", "i4", "u8", "i8", "f2", "f8"]
)
def test_any_costs(dtype):
    costs = np.array([[0, 1, 0], [0, 0, 1]], dtype)
    assert Grid(FLOOR, costs=costs).distances((0, 0))[1].tolist() == [UNREACHED, 1, 2]


def test_a_masked_cost_is_a_wall():
    grid = Grid(np.ones((2, 3)), costs=np.ma.masked_equal(FLOOR * 2 - 1, -1))
    assert grid.distances((0, 0)).tolist() == DISTANCES


def test_walls_in_a_mask_are_left_out():
    goals = np.array([[0, 0, 1], [1, 0, 1]], bool)
    assert GRID.path((0, 0), goals)[-1].tolist() == [1, 2]
    assert GRID.path((0, 0), FLOOR == 0) is None
    assert GRID.distances(goals, starts=[5, 6, 7])[1, 2] == 7
    assert GRID.flow(goals).next_step((1, 1)) == (1, 2)


def test_edits_leave_copies_and_results_alone():
    grid = Grid(FLOOR)
    copy, flow = grid.copy(), grid.flow((1, 2))
    grid.set_open((1, 0), True)
    grid.set_cost([(0, 1), (1, 0)], [9, 2])
    assert grid.distances((0, 0)).tolist() == [[0, 9, UNREACHED], [2, 3, 4]]
    assert copy.distances((0, 0)).tolist() == DISTANCES
    assert flow.next_step((0, 0)) == (0, 1)
    assert (grid.is_open((1, 0)), copy.is_open((1, 0)), copy.costs) == (True, False, None)


def test_sight_and_smoothing():
    grid = Grid.parse(".....\n..#..\n.....", octile=True)
    assert grid.line_of_sight((0, 0), (0, 4))
    assert not grid.line_of_sight((1, 0), (1, 4))
    path = grid.path((1, 0), (1, 4))
    assert grid.path_cost(path) == grid.distances((1, 0))[1, 4]
    waypoints = grid.smooth(path)
    assert all(map(grid.line_of_sight, waypoints, waypoints[1:]))
    assert not any(map(grid.line_of_sight, waypoints, waypoints[2:]))
    assert grid.path_length([(0, 0), (2, 1)]) == pytest.approx(5**0.5)


def test_paths():
    first, none = GRID.paths([(0, 0), (0, 0)], [(0, 1), (1, 2)], threads=2, max=2)
    assert (first.tolist(), none) == ([[0, 0], [0, 1]], None)
    assert GRID.paths([], []) == []


def test_a_crowd_moves_as_one():
    flow = Grid(np.ones((1, 5))).flow((0, 0))
    assert flow.advance([(0, 3), (0, 2), (0, 0)]).tolist() == [[0, 2], [0, 1], [0, 0]]


def test_the_crowds_job():
    job = runpy.run_path(str(CRATE / "examples/crowd.py"))
    # One door lets one out at a time, and the queue behind it never stalls.
    assert (len(job["people"]), job["ticks"]) == (0, 60)


def test_routes():
    assert GRID.path((0, 0), (1, 2)).tolist() == [[0, 0], [0, 1], [1, 1], [1, 2]]
    assert GRID.path((0, 0), (1, 2), blocked=(1, 1)) is None
    assert GRID.path((0, 0), (1, 0), closest=True).tolist() == [[0, 0]]
    assert GRID.nearest([(0, 0), (1, 2)], starts=[3, 0])[1][0].tolist() == [0, 1, UNREACHED]
    assert GRID.flow((1, 2)).next_step((0, 1)) == (1, 1)
    assert GRID.flow((1, 2)).next_steps()[0, 0].tolist() == [0, 1]
    assert GRID.flee((0, 0)).walk((0, 1))[-1].tolist() == [1, 2]


def test_races():
    hall = Grid(np.ones((1, 5)))
    assert hall.escape((0, 1), (0, 0), exits=(0, 4)).ticks == 3
    assert hall.escape((0, 0), (0, 4), exits=(0, 2)) is None
    assert hall.escape((0, 0), (0, 4), exits=(0, 2), fire_every=2).path.tolist() == [
        [0, 0],
        [0, 1],
        [0, 2],
    ]
    assert hall.escape((0, 0), [], exits=(0, 2), obstacles=[[], [(0, 1)]]).ticks == 3
    assert hall.safety((0, 0), exits=(0, 4), fire_ticks=[1]).tolist() == [[0, 1, 2, 3, 4]]


def test_races_with_costs_and_any_pace():
    hall = Grid(np.ones((1, 6)), costs=[[1, 1, 1, 1, 3, 1]])
    assert hall.escape((0, 3), (0, 0), exits=(0, 5)).arrivals.tolist() == [0, 3, 4]
    assert hall.escape_each([(0, 3), (0, 2)], (0, 0), exits=(0, 5)).tolist() == [4, -1]
    assert hall.escape_each([(0, 2)], (0, 0), exits=(0, 5), fire_every=1.5).tolist() == [5]


def test_moving_obstacles_as_masks():
    masks = np.zeros((2, 1, 5), bool)
    masks[1, 0, 1] = True
    assert Grid(np.ones((1, 5))).escape((0, 0), [], exits=(0, 2), obstacles=masks).ticks == 3


@pytest.mark.parametrize("shape", [(9, 64), (7, 70), (40, 3), (3, 4, 130)])
@pytest.mark.parametrize("side", [1, 2])
def test_a_stack_of_masks_equals_its_phases(shape, side):
    grid = Grid(np.ones(shape)).with_agent(side)
    start, end = (0,) * len(shape), tuple(length - side for length in shape)
    masks = np.random.default_rng(1).random((11, *shape)) < 0.3 / side ** (len(shape) + 1)
    masks[0] = False
    cells = [np.argwhere(mask) for mask in masks]
    expected = grid.escape(start, [], exits=end, obstacles=cells).path
    for stack in masks, np.asfortranarray(masks), (masks * np.uint8(128)).view(bool), list(masks):
        assert np.array_equal(grid.escape(start, [], exits=end, obstacles=stack).path, expected)
    hidden = np.ma.masked_array(masks, masks)
    assert grid.escape(start, [], exits=end, obstacles=hidden).ticks == sum(end)
    with pytest.raises(ValueError, match="at least one"):
        grid.escape(start, [], exits=end, obstacles=masks[:0])


def test_too_many_phases_are_refused_before_any_is_read():
    class Phases:
        def __len__(self):
            return 100_000

        def __iter__(self):
            raise AssertionError("a phase was read")

    with pytest.raises(ValueError, match="limit"):
        Grid(np.ones((512, 512))).escape((5, 5), [], obstacles=Phases())


def test_a_live_map_with_costs_equals_a_fresh_search():
    random = np.random.default_rng(1)
    grid = Grid(np.ones((40, 50)), costs=random.integers(1, 10, (40, 50)), octile=True)
    live = grid.live((0, 0))
    for row, col, cost in random.integers(1, 39, (40, 3)).tolist():
        for edited in grid, live:
            edited.set_cost((row, col), cost)
            edited.set_open((col, row), cost % 3 == 0)
            edited.set_thin_wall((row, cost), (row, cost + 1), True)
        assert np.array_equal(live.distances(), grid.distances((0, 0)))
    assert live.grid.path_cost(live.path((0, 49))) == live.distance((0, 49))


def test_tables_and_live_maps():
    table = GRID.table([(0, 0), (1, 2)], threads=2)
    assert (len(table), table.next_step(1, (0, 0)), table.distance(0, (1, 2))) == (2, (0, 1), 3)
    assert GRID.matrix([(0, 0), (1, 1)]).tolist() == [[0, 2], [2, 0]]
    live = GRID.live((0, 0))
    assert live.would_cut_off((1, 1), (1, 2))
    live.set_open((1, 0), True)
    assert (live.changed().tolist(), live.distances()[1, 0]) == ([[1, 0]], 1)


@pytest.mark.parametrize("example", sorted(CRATE.glob("examples/*.py")), ids=lambda path: path.name)
def test_examples(example, tmp_path):
    subprocess.run([sys.executable, example], cwd=tmp_path, check=True)


@pytest.mark.parametrize(
    "page",
    [
        CRATE / "README.md",
        *(CRATE.parents[1] / "docs" / name for name in ["python.md", "terrain.md"]),
    ],
)
def test_manual(page, tmp_path, monkeypatch):
    shutil.copytree(CRATE / "examples", tmp_path, dirs_exist_ok=True)
    monkeypatch.chdir(tmp_path)
    blocks = re.findall(r"```python\n(.*?)```", page.read_text(), re.DOTALL)
    assert blocks
    exec("\n".join(blocks), {})  # noqa: S102 - the manual is our own text
