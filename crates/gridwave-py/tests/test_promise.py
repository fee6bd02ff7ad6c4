"""The promised arguments of what is written in Python. A snapshot of the stubs guards the rest."""

import inspect

import gridwave
import pytest

READING = (
    "path, moves=None, wrap=None, octile=False, *, open='', wall=None, costs=None, pad=False, "
    "unknown_open=False, max_cells=None"
)


@pytest.mark.parametrize(
    ("function", "promised"),
    [
        (gridwave.load, f"({READING}, band=None)"),
        (gridwave.read, f"({READING}, source=None, goal=None, hazard=None, band=None)"),
        (gridwave.Site.to_cell, "(self, x, y)"),
        (gridwave.Site.to_world, "(self, cells)"),
        (gridwave.Site.with_clearance, "(self, radius, way_out=None)"),
        (gridwave.Site.write, "(self, path, array)"),
        (gridwave.Site.require_aligned, "(self, other)"),
        (gridwave.Picture.save, "(self, path)"),
    ],
)
def test_arguments(function, promised):
    parameters = inspect.signature(function).parameters.values()
    bare = [parameter.replace(annotation=inspect.Parameter.empty) for parameter in parameters]
    assert str(inspect.Signature(bare)) == promised
