"""What other people's planners ask of a table, and of a grid with states."""

import pickle
from pathlib import Path

import numpy as np
import pytest
from gridwave import UNREACHED, Grid, Rules

GRID = Grid(np.random.default_rng(1).random((30, 40)) > 0.3)
CELLS = np.argwhere(np.ones((30, 40)))
GOALS = np.argwhere(GRID.to_array())[::100]


def test_arrays_of_questions_get_the_answers_of_single_ones():
    table = GRID.table(GOALS)
    ids = np.arange(len(CELLS)) % len(GOALS)
    plain = np.array([GRID.distances(goal) for goal in GOALS])
    assert np.array_equal(table.distances(ids, CELLS), plain[ids, CELLS[:, 0], CELLS[:, 1]])
    steps = [table.next_step(i, cell) or cell for i, cell in zip(ids, CELLS, strict=True)]
    assert np.array_equal(table.next_steps(ids, CELLS), steps)
    every_goal = np.arange(len(GOALS))[:, None, None]
    assert np.array_equal(table.distances(every_goal, CELLS.reshape(30, 40, 2)), plain)


def test_the_forms_of_questions():
    table = Grid.parse("...#.").table([(0, 0), (0, 2)])
    assert table.distances(0, [(0, 2), (0, 3), (0, 4)]).tolist() == [2, UNREACHED, UNREACHED]
    assert table.distances([0, 1], (0, 2)).tolist() == [2, 0]
    assert table.distances(0, (np.array([0, 0]), np.array([1, 2]))).tolist() == [1, 2]
    assert table.next_steps([], []).shape == (0, 2)
    for ids, cells in [(2, (0, 0)), (-1, (0, 0)), (0, [(0, 5)]), (0, np.array([[0, -1]]))]:
        with pytest.raises(IndexError):
            table.distances(ids, cells)
    with pytest.raises(ValueError, match="broadcast"):
        table.distances([0, 1], [(0, 0)] * 3)
    with pytest.raises(TypeError, match="integers"):
        table.next_steps([0.5], [(0, 0)])


def test_a_goal_is_replaced():
    table = Grid.parse("...#").table([(0, 0), (0, 1)])
    table.set_goal(0, (0, 2))
    with pytest.raises(ValueError, match="wall"):
        table.set_goal(1, (0, 3))
    assert table.goals.tolist() == [[0, 2], [0, 1]]
    assert table.distances([0, 1], (0, 0)).tolist() == [2, 1]


def test_a_stored_table_opens():
    pytest.importorskip("numpy", "2")
    # The grid is 2x3, with a cost of 5 in the middle of the top row and no step from 1,0 to 1,1.
    stored = pickle.loads((Path(__file__).parent / "pickles/table-1.pickle").read_bytes())
    for table in stored, pickle.loads(pickle.dumps(stored)):
        assert table.goals.tolist() == [[0, 2], [0, 0]]
        assert table.distances([0, 1], [(0, 0), (0, 2)]).tolist() == [6, 4]
    with pytest.raises(ValueError, match="later gridwave"):
        stored.__setstate__((2,))


def test_distances_from_each_heading():
    floor = Grid.parse("...\n.#.")
    robot = floor.with_states(Rules.turning(floor, 10))
    for facing in [None, 1]:
        found = robot.distances_to((1, 2), facing)
        assert found.shape == (5, 2, 3) and (found[:, 1, 1] == UNREACHED).all()
        for state, row, col in np.argwhere(np.broadcast_to(floor.to_array(), found.shape)):
            assert found[state, row, col] == robot.distance((row, col), (1, 2), state, facing)
