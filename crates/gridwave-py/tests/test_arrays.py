"""An array means the same whichever library holds it."""

import dask.array as da
import gridwave.dask
import numpy as np
import pytest
from gridwave import UNREACHED, Grid, Rules, Surface, label

X = UNREACHED
HALL = Grid(np.ones((2, 3)))
VALUES = np.ma.masked_equal([[1, 7, 1], [1, 7, 1]], 7)


class Variable:
    """Gives NumPy a masked array, as a variable of a netCDF file does."""

    def __init__(self, values):
        self.values = values

    def __array__(self, dtype=None, copy=None):
        return self.values


HOLDERS = {
    "numpy": lambda values: values,
    "dask": lambda values: da.from_array(values, 2),
    "masked by dask": lambda values: da.ma.masked_array(da.from_array(values.data), values.mask),
    "rows": list,
    "dask rows": lambda values: list(da.from_array(values, 2)),
    "variable": Variable,
}


@pytest.mark.parametrize("hold", HOLDERS.values(), ids=HOLDERS)
def test_a_mask_is_never_lost(hold):
    values = hold(VALUES)
    for grid in Grid(values), HALL.with_costs(values), HALL.with_heights(values):
        assert grid.distances((0, 0))[0].tolist() == [0, X, X]
    assert Surface(values).distances((0, 0))[0].tolist() == [0, np.inf, np.inf]
    assert label(values).labels.tolist() == [[1, 0, 2]] * 2
    assert label(hold(VALUES > 0), background=None).labels.tolist() == [[1, 0, 2]] * 2
    assert HALL.distances([(0, 1)], blocked=hold(VALUES > 0))[1].tolist() == [X, 1, X]
    assert HALL.escape((0, 1), [], exits=(1, 1), obstacles=[values]).ticks == 1
    assert HALL.picture(hold(VALUES.astype("u4"))) == HALL.picture(VALUES.astype("u4").filled(X))
    with pytest.raises(ValueError, match="kind of cell 0,1"):
        HALL.with_states(Rules.keys_and_doors(4), values)


@pytest.mark.parametrize("holder", ["numpy", "dask", "masked by dask", "rows", "dask rows"])
def test_a_mask_is_never_lost_in_chunks(holder):
    values = HOLDERS[holder](VALUES)
    assert gridwave.dask.distances(values, (0, 0)).compute()[0].tolist() == [0, X, X]
    assert gridwave.dask.cost_distances(values, (0, 0)).compute()[0, 2] == np.inf
    assert gridwave.dask.label(values).compute().tolist() == [[1, 0, 2]] * 2
    assert gridwave.dask.distances(np.ones((2, 3)), values).compute().tolist() == [[0, 1, 0]] * 2


@pytest.mark.parametrize(
    "call",
    [
        lambda: HALL.distances(np.ma.masked_equal([[0, 0], [1, 1], [0, 2]], 2)),
        lambda: HALL.distances((np.array([0, 1]), np.ma.masked_equal([0, 2], 2))),
        lambda: HALL.with_thin_walls(np.ma.masked_equal([[[0, 0], [0, 1]]], 1)),
        lambda: Rules(np.ma.masked_equal([[[0]]], 0)),
    ],
)
def test_a_masked_value_that_means_nothing_is_refused(call):
    with pytest.raises(ValueError, match="masked"):
        call()


@pytest.mark.parametrize("make", [Grid, Surface, label, HALL.with_costs, HALL.distances])
def test_a_lazy_array_is_computed_once(make):
    blocks = []
    lazy = da.ones((2, 3)).map_blocks(lambda block: blocks.append(0) or block, meta=np.ones((0, 0)))
    make(lazy)
    assert len(blocks) == 1


@pytest.mark.parametrize("none", [0, np.nan, np.inf, -np.inf])
def test_what_is_a_wall_in_a_grid_is_no_source_in_a_mask(none):
    mask = np.array([[0.5, none, none]])
    for given in mask, da.from_array(mask, 2), da.from_array(mask, ((1,), (2, 0, 1))):
        assert Grid(np.ones((1, 3))).distances(given).tolist() == [[0, 1, 2]]
        for search in gridwave.dask.distances, gridwave.dask.cost_distances:
            assert search(da.ones((1, 3), chunks=1), given).compute().tolist() == [[0, 1, 2]]


def labels(values, background):
    found = label(values, background=background).labels
    chunked = gridwave.dask.label(da.from_array(values, 2), background=background)
    assert np.array_equal(chunked.compute(), found)
    return found[0].tolist()


def test_any_byte_but_zero_is_true():
    values = np.array([[255, 1, 2, 0, 255]], np.uint8).view(bool)
    assert labels(values, 0) == [1, 1, 1, 0, 2]
    assert labels(values, 1) == labels(values, np.True_) == [0, 0, 0, 1, 0]
    assert labels(values, None) == [1, 1, 1, 2, 3]
    assert Grid(np.ones((1, 5)), costs=values).distances((0, 0))[0, 4] == 3
    assert Surface(values, step="enter").distances((0, 0))[0, 4] == 3


@pytest.mark.parametrize(
    ("dtype", "background"),
    [
        ("f4", -9999.0),
        ("i2", -9999.0),
        ("u1", np.float32(255)),
        ("f4", -3.4028235e38),
        ("f4", -9999.9),
        ("f4", 2**31 - 1),
        ("f2", 0.1),
        ("f8", np.nan),
    ],
)
def test_a_background_is_taken_as_the_array_holds_it(dtype, background):
    assert labels(np.array([[1, background, 1]], dtype), background) == [1, 0, 2]


@pytest.mark.parametrize("dtype", ["?", "u1", "i8", "f2"])
@pytest.mark.parametrize("background", [0.5, np.nan, np.inf, 1e30])
def test_a_background_that_no_cell_holds(dtype, background):
    assert labels(np.array([[1, 0, 1]], dtype), background) == [1, 2, 3]
