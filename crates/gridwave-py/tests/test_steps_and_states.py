import heapq

import numpy as np
import pytest
from gridwave import UNREACHED, Grid, Rules

HALL = Grid(np.ones((1, 4)))
X = UNREACHED


@pytest.mark.parametrize(
    ("grid", "rightwards", "leftwards"),
    [
        (HALL.with_thin_walls([((0, 1), (0, 2))]), [0, 1, X, X], [X, X, 1, 0]),
        (HALL.without_steps(np.array([[[0, 1], [0, 2]]])), [0, 1, X, X], [3, 2, 1, 0]),
        (HALL.with_heights([[0, 1, 3, 2]], up=1), [0, 1, X, X], [3, 2, 1, 0]),
        (HALL.with_heights([[0, 1, 3, 2]], down=1), [0, 1, 2, 3], [X, X, 1, 0]),
        (HALL.with_heights([[0, np.nan, 0, 0]]), [0, X, X, X], [X, X, 1, 0]),
        (HALL.with_portals([((0, 0), (0, 3))]), [0, 1, 2, 1], [3, 2, 1, 0]),
        (HALL.with_portals([((0, 0), (0, 3), 0)]), [0, 1, 1, 0], [3, 2, 1, 0]),
        (HALL.with_portals([]).with_thin_walls([]).without_steps([]), [0, 1, 2, 3], [3, 2, 1, 0]),
    ],
)
def test_steps(grid, rightwards, leftwards):
    assert grid.distances((0, 0))[0].tolist() == rightwards
    assert grid.distances((0, 3))[0].tolist() == leftwards
    assert grid.flow((0, 3)).distances()[0, 0] == rightwards[3]


def test_a_door_opens_and_shuts():
    hall = HALL.copy()
    for edit, distance in [
        (lambda: hall.set_thin_wall((0, 1), (0, 2), True), X),
        (lambda: hall.set_portal((0, 0), (0, 3), 7), 7),
        (lambda: hall.set_thin_wall((0, 2), (0, 1), False), 3),
        (lambda: hall.set_step((0, 2), (0, 3), False), 7),
        (lambda: hall.set_portal((0, 0), (0, 3), None), X),
    ]:
        edit()
        assert hall.distances((0, 0))[0, 3] == distance


def dijkstra(grid, after, cost, kinds, start):
    found, heap = {}, [(0, start, 0)]
    costs = np.ones(grid.shape, int) if grid.costs is None else grid.costs
    while heap:
        distance, cell, state = heapq.heappop(heap)
        if (cell, state) in found:
            continue
        found[cell, state] = distance
        for move, to in enumerate(map(tuple, (grid.moves + cell).tolist())):
            if all(0 <= at < side for at, side in zip(to, grid.shape, strict=True)):
                rule = state, move, kinds[to]
                if grid.is_open(to) and after[rule] >= 0:
                    step = int(costs[to] + cost[rule])
                    heapq.heappush(heap, (distance + step, to, int(after[rule])))
    return found


@pytest.mark.parametrize("dearest", [0, 4])
@pytest.mark.parametrize(("shape", "moves"), [((9, 20), "4"), ((9, 20), "8"), ((3, 4, 5), "6")])
def test_any_rules_equal_dijkstras(shape, moves, dearest):
    random = np.random.default_rng(dearest)
    floor = random.random(shape) > 0.15
    floor[..., :2] = True
    grid = Grid(floor, moves, costs=random.integers(1, dearest + 2, shape))
    after = random.integers(-1, 4, (4, len(grid.moves), 3))
    after[0] = after[0].clip(0)
    cost = random.integers(0, dearest + 1, after.shape)
    kinds = np.where(floor, random.integers(0, 3, shape), -1)
    layered = grid.with_states(Rules(after, cost), kinds)
    start = (0,) * len(shape)
    expected = dijkstra(grid, after, cost, kinds, start)
    assert len(expected) > 20
    for goal in map(tuple, np.argwhere(floor)[::7].tolist()):
        by_state = [expected.get((goal, state)) for state in range(4)]
        least = min((distance for distance in by_state if distance is not None), default=None)
        assert layered.distance(start, goal) == least
        assert layered.distance(start, goal, goal_states=[2]) == by_state[2]
        if least is not None:
            *end, state = layered.path(start, goal)[-1].tolist()
            assert (tuple(end), by_state[state]) == (goal, least)


def test_ready_made_rules():
    doors = HALL.with_states(Rules.keys_and_doors(1), [[1, 0, 2, 0]])
    assert doors.path((0, 1), (0, 3))[:, 1:].tolist() == [[1, 0], [0, 1], [1, 1], [2, 1], [3, 1]]
    assert doors.distance((0, 1), (0, 3), state=1) == 2
    assert (
        HALL.with_states(Rules.breaking_walls(1), [[0, 1, 1, 0]]).distance((0, 0), (0, 3)) is None
    )
    assert Grid([[1, 0, 0, 1]]).through_walls(2).distance((0, 0), (0, 3)) == 3
    room = Grid(np.ones((2, 4)))
    assert room.with_states(Rules.turning(room, 10)).distance((0, 0), (1, 3)) == 14
    assert room.with_states(Rules.straight_runs(room, 1, 2)).distance((0, 0), (0, 3)) == 5


def test_3_d_moves():
    cube = np.ones((3, 3, 3))
    assert Grid(cube, 18).moves.shape == (18, 3)
    assert Grid(cube, wrap="all").distances((0, 0, 0))[2, 2, 2] == 3
    grid = Grid(cube, octile=True)
    assert grid.to_cells(grid.distances((0, 0, 0))[1, 1, 1]) == pytest.approx(3**0.5)


@pytest.mark.parametrize(
    ("call", "error", "words"),
    [
        (lambda: HALL.with_thin_walls([((0, 0), (0, 2))]), ValueError, "0,0 .* 0,2"),
        (lambda: HALL.with_thin_walls([(0, 0), (0, 1)]), ValueError, "pairs of cells"),
        (lambda: HALL.with_portals([((0, 0), (0, 9))]), IndexError, "0,9"),
        (lambda: HALL.with_portals([((0, 0), (0, 2), -1)]), ValueError, "cost"),
        (lambda: HALL.with_heights([1, 2]), ValueError, "shape"),
        (lambda: HALL.without_steps([((0, 0), (0, 1))]).regions(), ValueError, "undone|one.way"),
        (lambda: Rules([[0]]), ValueError, "states, moves, kinds"),
        (lambda: Rules([[[0.5]]]), TypeError, "integers"),
        (lambda: Rules([[[2**32]]]), ValueError, "state"),
        (lambda: Rules([[[0]]], [[[-1]]]), ValueError, "cost"),
        (lambda: Rules(np.broadcast_to(0, (10**5, 4, 10**5))), ValueError, "limit"),
        (lambda: HALL.with_states(Rules(np.zeros((1, 8, 1), int))), ValueError, "moves"),
        (lambda: HALL.with_states(Rules([[[0]]]), [[0, 0, 256, 0]]), ValueError, "cell 0,2"),
        (lambda: HALL.with_states(Rules([[[0]]]), [[0, 0, 1, 0]]), ValueError, "kind"),
        (lambda: HALL.through_walls(1).distance((0, 0), (0, 1), state=2), ValueError, "state"),
        (lambda: HALL.through_walls(2**31), ValueError, "limit"),
    ],
)
def test_bad_input(call, error, words):
    with pytest.raises(error, match=words):
        call()
