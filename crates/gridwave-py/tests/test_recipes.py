"""Each recipe of the manual's "Moving over" is read from the page, and run beside its peer."""

import re
from pathlib import Path

import cc3d
import cv2
import gridwave
import numpy as np
import pytest
import scipy.ndimage
import skimage.graph
import tcod.path

PAGE = (Path(__file__).parents[3] / "docs/python.md").read_text()
RECIPES = re.findall(
    r"^\| `(.*?)` \| `(.*?)` \|", PAGE.partition("## Moving over")[2], re.MULTILINE
)
NAMES = vars(gridwave) | {module.__name__: module for module in [cc3d, cv2, scipy, skimage, tcod]}


def both(peer, **inputs):
    """The peer's result and the recipe's."""
    (recipe,) = [recipe for recipe in RECIPES if re.search(rf"\b{peer}\(", recipe[0])]
    return [eval(code, NAMES | {"np": np} | inputs) for code in recipe]


def terrain(shape, wall):
    random = np.random.default_rng(3)
    costs = np.where(random.random(shape) < 0.15, wall, random.integers(1, 9, shape))
    costs.flat[[0, -1]] = 1
    return costs, (0,) * len(shape), tuple(side - 1 for side in shape)


@pytest.mark.parametrize("wall", [0, -1])
def test_tcod(wall):
    cost, source, cell = terrain((20, 30), wall)
    dist = tcod.path.maxarray(cost.shape, np.int32)
    dist[source] = 0
    _, ours = both("dijkstra2d", dist=dist, cost=cost, sources=source)
    assert np.array_equal(dist, ours.clip(max=2**31 - 1))

    grid = gridwave.Grid(cost > 0)
    dist = grid.distances(source).clip(max=2**31 - 1).astype(np.int32)
    theirs, ours = both("hillclimb2d", dist=dist, grid=grid, goals=source, cell=cell)
    assert len(theirs) == len(ours) > 1
    assert np.array_equal(theirs[[0, -1]], ours[[0, -1]])


@pytest.mark.parametrize("wall", [-1, np.inf])
@pytest.mark.parametrize("shape", [(20, 30), (5, 6, 7)])
def test_scikit_image(shape, wall):
    whole, a, b = terrain(shape, wall)
    costs = whole * np.random.default_rng(1).uniform(0.5, 1, shape)
    theirs, ours = both("MCP_Geometric", costs=costs, starts=[a, b])
    np.testing.assert_allclose(ours, theirs, rtol=1e-9)
    theirs, ours = both("MCP", costs=costs, a=a)
    np.testing.assert_allclose(ours, theirs, rtol=1e-9)
    theirs, ours = both("route_through_array", costs=costs, a=a, b=b)
    assert np.array_equal(theirs, ours)


@pytest.mark.parametrize("shape", [(20, 30), (5, 6, 7)])
def test_labels_and_transforms(shape):
    image = np.random.default_rng(1).integers(0, 3, shape)
    assert np.array_equal(*both("connected_components", image=image))
    assert np.array_equal(*both("label", image=image))
    assert np.allclose(*both("distance_transform_edt", image=image))


def test_opencv_finds_the_same_regions_in_another_order():
    image = (np.random.default_rng(1).random((40, 60)) > 0.7).astype(np.uint8)
    (count, labels, stats, centroids), ours = both("connectedComponentsWithStats", image=image)
    assert count == ours.count + 1
    theirs = np.zeros(count, int)
    theirs[ours.labels] = labels
    assert np.array_equal(theirs[ours.labels], labels)
    assert np.array_equal(stats[theirs[1:], cv2.CC_STAT_AREA], ours.areas)
    assert np.allclose(centroids[theirs[1:], ::-1], ours.centroids)
