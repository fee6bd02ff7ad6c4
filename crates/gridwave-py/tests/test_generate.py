"""Seeded maps."""

import numpy as np
import pytest
from gridwave import generate


def test_a_seed_gives_its_map():
    for kind in "maze", "rooms", "caves", "random":
        first, again, other = (generate(kind, (21, 41), seed=s).to_array() for s in (7, 7, 2**63))
        assert np.array_equal(first, again)
        assert not np.array_equal(first, other)


def test_the_options():
    assert generate("spiral", np.array([3, 3])).to_array().tolist() == [
        [1, 1, 1],
        [0, 0, 1],
        [1, 1, 1],
    ]
    assert generate("maze", (20, 20), width=2).to_array()[:2, :2].all()
    assert not generate("maze", (20, 20)).is_open((1, 1))
    assert generate("random", (9, 50, 50), walls=60).to_array().mean() == pytest.approx(0.4, 0.05)
    assert generate("rooms", (30, 30), octile=True).unit == 985


@pytest.mark.parametrize(
    ("kind", "shape", "options", "error", "words"),
    [
        ("castle", (5, 5), {}, ValueError, "caves, spiral"),
        ("caves", (5, 5), {"width": 2}, ValueError, "width"),
        ("maze", (5, 5), {"width": 0}, ValueError, "width from 1"),
        ("random", (5, 5), {"walls": 101}, ValueError, "up to 100"),
        ("random", (5, 5), {"walls": 0.3}, TypeError, "walls"),
        ("maze", (5, 5), {"seed": -1}, ValueError, "seed"),
        ("maze", (5, 5, 5), {}, ValueError, "2-D"),
        ("maze", (5, -5), {}, ValueError, "shape"),
        ("maze", (5,), {}, ValueError, "dimensions"),
        ("maze", 5, {}, TypeError, "shape"),
        ("maze", (2**31, 2**31), {}, ValueError, "limit"),
    ],
)
def test_what_cannot_be_made_is_refused(kind, shape, options, error, words):
    with pytest.raises(error, match=words):
        generate(kind, shape, **options)
