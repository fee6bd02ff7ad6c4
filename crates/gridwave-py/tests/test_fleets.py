"""Plans and running fleets."""

import itertools

import numpy as np
import pytest
from gridwave import Grid

CORRIDOR = Grid.parse(".....\n#.###")
ENDS = [(0, 0), (0, 4)]


def crowd(units):
    random = np.random.default_rng(1)
    grid = Grid(random.random((24, 24)) > 0.1)
    regions = grid.regions()
    cells = np.argwhere(regions.labels == 1 + regions.areas.argmax())
    return grid, random.permutation(cells)[:units], random.permutation(cells)[:units]


def replay(grid, ticks):
    assert grid.to_array()[ticks[..., 0], ticks[..., 1]].all()
    assert np.abs(np.diff(ticks, axis=0)).sum(axis=2).max() <= 1
    numbers = (ticks @ [1000, 1]).tolist()
    for before, after in itertools.pairwise(numbers):
        steps = {(a, b) for a, b in zip(before, after, strict=True) if a != b}
        assert len(set(after)) == len(after)
        assert not any((b, a) in steps for a, b in steps)


def sum_of_costs(plan):
    is_away = (plan != plan[-1]).any(axis=2)
    return np.maximum.accumulate(is_away[::-1]).sum()


def test_a_plan_and_a_better_one():
    grid, starts, goals = crowd(100)
    first = grid.plan(starts, goals)
    better = grid.plan(starts, goals, seconds=1, improve=True)
    for plan in first, better:
        replay(grid, plan)
        assert np.array_equal(plan[[0, -1]], [starts, goals])
    assert sum_of_costs(better) < sum_of_costs(first)
    assert np.array_equal(first, grid.plan(starts, goals, np.inf))
    assert not np.array_equal(first, grid.plan(starts, goals, seed=np.int64(1)))


def test_no_plan_no_units_and_no_time():
    assert Grid.parse(".....").plan(ENDS, ENDS[::-1]) is None
    assert CORRIDOR.plan([], []).shape == (1, 0, 2)
    grid, starts, goals = crowd(300)
    with pytest.raises(TimeoutError):
        grid.plan(starts, goals, seconds=0)


def test_a_fleet_arrives():
    grid, starts, goals = crowd(100)
    fleet = grid.fleet(starts, goals)
    replay(grid, np.array([starts] + [fleet.step() for _ in range(200)]))
    assert np.array_equal(fleet.cells, goals)


def test_edits_between_ticks():
    fleet = CORRIDOR.fleet(ENDS, ENDS)
    assert fleet.add((1, 1), (1, 1)) == 2
    fleet.remove(1)
    fleet.set_goal(0, (0, 4))
    fleet.set_open((0, 3), False)
    assert fleet.step().tolist() == [[0, 0], [1, 1]]
    assert CORRIDOR.to_array()[0, 3] and not fleet.grid.to_array()[0, 3]
    fleet.set_open((0, 3), True)
    assert fleet.step().tolist() == [[0, 1], [1, 1]]
    assert (fleet.goals.tolist(), len(fleet)) == ([[0, 4], [1, 1]], 2)


@pytest.mark.parametrize(
    ("call", "error", "words"),
    [
        (lambda _: CORRIDOR.plan([(0, 0)] * 2, ENDS), ValueError, "unit 0 and unit 1 both start"),
        (lambda _: CORRIDOR.plan(ENDS, [(0, 0)] * 2), ValueError, "unit 0 and unit 1 both have"),
        (lambda _: CORRIDOR.plan(ENDS, ENDS, seconds=-1), ValueError, "seconds"),
        (lambda _: CORRIDOR.plan(ENDS, ENDS, seed=-1), ValueError, "seed"),
        (lambda fleet: fleet.set_goal(1, (1, 0)), ValueError, "the goal of unit 1"),
        (lambda fleet: fleet.set_open([(0, 2), (0, 4)], False), ValueError, "unit 1"),
        (lambda fleet: fleet.remove(2), IndexError, "no unit 2 among 2"),
        (lambda fleet: fleet.remove(-1), IndexError, "no unit -1"),
        (lambda fleet: fleet.remove(0.5), TypeError, "integer"),
    ],
)
def test_errors_change_nothing(call, error, words):
    fleet = CORRIDOR.fleet(ENDS, ENDS)
    with pytest.raises(error, match=words):
        call(fleet)
    assert np.array_equal([fleet.cells, fleet.goals], [ENDS, ENDS])
    assert np.array_equal(fleet.grid.to_array(), CORRIDOR.to_array())
