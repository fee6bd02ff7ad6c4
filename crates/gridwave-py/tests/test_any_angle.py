"""Distances at any angle, against exact geometry and scikit-fmm."""

import numpy as np
import pytest
import skfmm
from gridwave import Surface
from scipy.ndimage import gaussian_filter
from test_pickles import again


def length(line):
    return np.hypot(*np.diff(line, axis=0).T).sum()


@pytest.mark.parametrize("spacing", [(1, 1), (30, 30)])
def test_open_ground(spacing):
    field = Surface(np.full((301, 340), 2.0), "any", spacing)
    away = np.moveaxis(np.mgrid[-150:151, -140:200], 0, -1)
    cells, exact = (np.linalg.norm(away * scale, axis=-1) for scale in (1, spacing))
    is_far = cells > 50
    assert abs(field.distances((150, 140))[is_far] / (2 * exact[is_far]) - 1).max() <= 0.0045

    flow = field.flow((150, 140))
    directions = flow.directions()
    np.testing.assert_allclose(np.linalg.norm(directions[cells > 0], axis=-1), 1)
    cosines = -(directions * away * spacing).sum(-1)[is_far] / exact[is_far]
    assert cosines.min() >= np.cos(np.radians(3))
    assert flow.direction((7, 9)) == tuple(directions[7, 9])
    assert flow.direction((150, 140)) is None
    assert np.isnan(directions[150, 140]).all()


def test_sixteen_moves_are_under_three_percent_too_long():
    found = Surface(np.ones((80, 80)), 16).distances((0, 0)).ravel()[1:]
    ratios = found / np.hypot(*np.mgrid[:80, :80]).ravel()[1:]
    assert [ratios.min(), ratios.max()] == pytest.approx([1, 1.0275], abs=1e-4)


def test_round_the_end_of_a_wall():
    costs = np.ones((200, 200))
    costs[:150, 100] = np.nan
    yard, start, goal = Surface(costs, "any"), (20, 30), (40, 180)
    exact = length(np.array([start, (149.5, 99.5), (149.5, 100.5), goal]))
    assert yard.distances(start)[goal] == pytest.approx(exact, rel=0.01)
    assert exact <= length(yard.trace(start, goal)) <= 1.01 * exact


def test_a_way_bends_at_a_border_by_snells_law():
    costs = np.ones((200, 200))
    costs[100:] = 2
    crossings = np.linspace(10, 190, 10_000)
    times = np.hypot(89.5, crossings - 10) + 2 * np.hypot(90.5, 190 - crossings)
    shore = Surface(costs, "any")
    assert shore.distances((10, 10))[190, 190] == pytest.approx(times.min(), rel=0.006)
    line = shore.trace((10, 10), (190, 190))
    assert line[abs(line[:, 0] - 99.5).argmin(), 1] == pytest.approx(
        crossings[times.argmin()], abs=3
    )


@pytest.mark.parametrize("seed", range(3))
def test_smooth_ground_agrees_with_scikit_fmm(seed):
    costs = np.exp(8 * gaussian_filter(np.random.default_rng(seed).normal(size=(240, 260)), 8))
    front = np.hypot(*np.mgrid[-120:120, -100:160])
    # The peer starts from a circle, which must lie in even ground.
    costs[front < 6] = costs[120, 100]
    expected = skfmm.travel_time(front - 3.5, 1 / costs) + 3.5 * costs[120, 100]
    found = Surface(costs, "any").distances((120, 100))
    np.testing.assert_allclose(found[front > 50], expected[front > 50], rtol=0.015)


def test_walls_that_touch_hold():
    river = Surface(np.where(np.eye(30)[::-1], np.nan, 1), "any")
    row, col = np.mgrid[:30, :30]
    for source in (0, 0), (14, 14):
        assert np.array_equal(again(river).distances(source) < np.inf, row + col < 29)
    assert river.trace((14, 14), (15, 15)) is None


@pytest.mark.parametrize("seed", range(20))
def test_a_line_enters_no_wall(seed):
    random = np.random.default_rng(seed)
    costs = np.where(random.random((40, 50)) < seed / 55, np.nan, random.uniform(1, 1 + seed % 4))
    costs *= random.uniform(1, 1 + seed % 3 * 4, costs.shape)
    rubble = Surface(costs, "any", (1, 1 + seed % 2))
    for start, goal in random.choice(np.argwhere(costs > 0), (10, 2)):
        line = rubble.trace(start, goal)
        assert (line is not None) == rubble.grid.fill(start)[tuple(goal)]
        if line is not None:
            assert np.array_equal(line[[0, -1]], [start, goal])
            points = np.linspace(line[:-1], line[1:], 41).reshape(-1, 2)
            # A point on a cell's border may count for either side.
            nudges = [(-1e-9, -1e-9), (-1e-9, 1e-9), (1e-9, -1e-9), (1e-9, 1e-9)]
            cells = [(points + nudge).round().astype(int).clip(0, (39, 49)) for nudge in nudges]
            assert np.any([costs[tuple(cell.T)] > 0 for cell in cells], axis=0).all()
