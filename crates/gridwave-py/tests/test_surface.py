import gridwave
import numpy as np
import pytest
from gridwave import Surface
from skimage.graph import MCP_Geometric


@pytest.mark.parametrize("is_full", [False, True])
@pytest.mark.parametrize("is_even", [False, True])
@pytest.mark.parametrize("shape", [(1, 40), (45, 70), (6, 9, 11)])
def test_distances_equal_scikit_images(shape, is_even, is_full):
    random = np.random.default_rng(1)
    costs = 10 ** random.uniform(-3, 3, shape) * (random.random(shape) > 0.05)
    costs[random.random(shape) < 0.2] = -1
    costs.flat[[0, -1]] = 1
    sources = [(0,) * len(shape), tuple(side - 1 for side in shape)]
    spacing = None if is_even else (2.0, 0.3, 1.7)[: len(shape)]
    peer = MCP_Geometric(costs, fully_connected=is_full, sampling=spacing)
    surface = Surface(costs, 3 ** len(shape) - 1 if is_full else 2 * len(shape), spacing)
    expected = peer.find_costs(sources)[0]
    np.testing.assert_allclose(surface.distances(sources), expected, rtol=1e-9)
    np.testing.assert_allclose(surface.flow(sources).distances(), expected, rtol=1e-9)
    distances, owners = surface.nearest(sources)
    np.testing.assert_allclose(distances, expected, rtol=1e-9)
    for number, source in enumerate(sources):
        own = owners == number
        np.testing.assert_allclose(surface.distances(source)[own], expected[own], rtol=1e-9)
    assert np.array_equal(owners == gridwave.UNREACHED, np.isinf(expected))


@pytest.mark.parametrize("wall", [np.nan, np.inf, -np.inf, -0.1, np.ma.masked])
def test_walls(wall):
    costs = np.ma.masked_array([[1.0, 2, 3, 4]])
    costs[0, 2] = wall
    assert Surface(costs).distances((0, 0)).tolist() == [[0, 1.5, np.inf, np.inf]]
    assert Surface(costs).path((0, 0), (0, 3)) is None


def test_options():
    surface = Surface([[1, 2, 4, 8]], spacing=0.5, step="enter")
    assert surface.distances((0, 0), max=3).tolist() == [[0, 1, 3, np.inf]]
    assert surface.distances([(0, 0), (0, 3)], starts=[0.25, 1]).tolist() == [[0.25, 1.25, 3, 1]]
    assert surface.flow((0, 0)).walk((0, 2)).tolist() == [[0, 2], [0, 1], [0, 0]]
    assert surface.flow((0, 0)).distances().tolist() == [[0, 0.5, 1.5, 3.5]]


@pytest.mark.parametrize(
    ("call", "error", "words"),
    [
        (lambda: Surface([1.0]), ValueError, "2 or 3 dimensions"),
        (lambda: Surface([[1j]]), TypeError, "numbers"),
        (lambda: Surface([[1]], spacing=(1, 2, 3)), ValueError, "spacing"),
        (lambda: Surface([[1]], spacing=0), ValueError, "spacing"),
        (lambda: Surface([[1]], step="leave"), ValueError, "mean, enter"),
        (lambda: Surface([[-1]]).distances((0, 0)), ValueError, "cell 0,0 is a wall"),
        (lambda: Surface([[1]]).distances((0, 0), max=np.nan), ValueError, "max"),
        (lambda: Surface([[1]]).distances((0, 0), starts=[-1]), ValueError, "start"),
    ],
)
def test_bad_input(call, error, words):
    with pytest.raises(error, match=words):
        call()
