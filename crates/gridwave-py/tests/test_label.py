import numpy as np
import pytest
from gridwave import Grid, label
from skimage import measure


@pytest.mark.parametrize("dtype", ["?", "u1", "i1", ">u2", "i2", "u4", "i4", "u8", "i8", "f4"])
@pytest.mark.parametrize(
    ("shape", "moves", "connectivity"),
    [((30, 70), 4, 1), ((30, 70), 8, 2), ((5, 6, 7), 6, 1), ((5, 6, 7), 18, 2), ((5, 6, 7), 26, 3)],
)
@pytest.mark.parametrize("background", [0, 1, None])
def test_labels_equal_scikit_images(shape, moves, connectivity, dtype, background):
    values = np.random.default_rng(1).integers(0, 4, shape).astype(dtype)
    unused = 9 if background is None else background
    expected = measure.label(values.astype(int), background=unused, connectivity=connectivity)
    regions = label(values, moves, background)
    assert np.array_equal(regions.labels, expected)
    assert np.array_equal(regions.values[expected[expected > 0] - 1], values[expected > 0])
    assert regions.values.dtype == values.dtype.newbyteorder("=")


def test_measures():
    regions = label([[5, 5, 0], [-2, 5, 7]])
    assert regions.values.tolist() == [5, -2, 7]
    assert regions.areas.tolist() == [3, 1, 1]
    assert regions.boxes.tolist() == [[0, 0, 1, 1], [1, 0, 1, 0], [1, 2, 1, 2]]
    assert np.allclose(regions.centroids, [[1 / 3, 2 / 3], [1, 0], [1, 2]])
    assert regions.perimeters.tolist() == [8, 4, 4]
    assert label([[0]]).centroids.shape == (0, 2)


def test_extreme_values_stay_apart():
    assert label(np.array([[2**64 - 1, 2**64 - 2]], "u8"), background=2**64 - 1).count == 1
    assert label(np.array([[255, 1]], "u1"), background=-1).count == 2
    assert label(np.array([[-1, 1]], "i1"), background=-1).values.tolist() == [1]


def test_cells_without_a_value_are_in_no_region():
    assert label([[1.5, np.nan, np.inf, 1.5]]).labels.tolist() == [[1, 0, 0, 2]]
    assert label(np.ma.masked_array([[3, 3, 3]], [[0, 1, 0]])).labels.tolist() == [[1, 0, 2]]


def test_edited_labels():
    of_a_grid, of_values = Grid([[1, 0, 1]]).regions(), label([[1, 2]])
    of_a_grid.labels[:] = of_values.labels[:] = 0
    assert of_a_grid.areas.tolist() == [1, 1]
    with pytest.raises(ValueError, match="edited"):
        _ = of_values.areas
