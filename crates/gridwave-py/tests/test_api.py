import _thread
import pickle
import re
import subprocess
import sys
import threading
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

import numpy as np
import pytest
from gridwave import UNREACHED, Grid, load

CRATE = Path(__file__).parents[1]
FLOOR = np.array([[1, 1, 0], [0, 1, 1]])
DISTANCES = [[0, 1, UNREACHED], [UNREACHED, 2, 3]]
GRID = Grid(FLOOR)


@pytest.mark.parametrize(
    "array",
    [
        FLOOR.tolist(),
        FLOOR > 0,
        FLOOR.astype(">f2") / 2,
        FLOOR.astype(np.int16) * 256,
        np.asfortranarray(FLOOR.astype(np.int8)),
        np.repeat(FLOOR.astype(np.uint8), 2, axis=1)[:, ::2],
        FLOOR[::-1, ::-1].copy()[::-1, ::-1],
        np.broadcast_to(FLOOR > 0, (2, 3)),
    ],
)
def test_any_array(array):
    assert Grid(array).distances((0, 0)).tolist() == DISTANCES


@pytest.mark.parametrize(
    "sources",
    [
        [0, 0],
        [(0, 0)],
        {(0, 0)},
        (np.uint8(0), np.int64(0)),
        np.zeros((1, 2), ">u2"),
        np.eye(2, 3) * FLOOR * [1, 0, 0] > 0,
    ],
)
def test_any_cells(sources):
    assert GRID.distances(sources).tolist() == DISTANCES


@pytest.mark.parametrize("order", ["C", "F"])
def test_out_is_written_in_place(order):
    out = np.full((2, 3), 7, np.uint32, order=order)
    assert GRID.distances((0, 0), out=out) is out
    assert out.tolist() == DISTANCES


@pytest.mark.parametrize(
    ("call", "error", "words"),
    [
        (lambda: Grid([1, 0]), ValueError, "2 or 3 dimensions"),
        (lambda: Grid([["a"]]), TypeError, "numbers"),
        (lambda: Grid([[]]), ValueError, "empty"),
        (lambda: Grid(np.broadcast_to(1.0, (10**6, 10**6))), ValueError, "limit"),
        (lambda: Grid(FLOOR, "5"), ValueError, "the choices are"),
        (lambda: Grid(FLOOR, costs=-FLOOR), ValueError, "not -1"),
        (lambda: Grid(FLOOR, costs=FLOOR.T), ValueError, "shape"),
        (lambda: GRID.distances((0, 2)), ValueError, "cell 0,2 is a wall"),
        (lambda: GRID.distances((2, 0)), IndexError, "cell 2,0 is outside"),
        (lambda: GRID.distances((-1, 2)), IndexError, "outside"),
        (lambda: GRID.distances((0.5, 0)), TypeError, "integers"),
        (lambda: GRID.distances(None), TypeError, "integers"),
        (lambda: GRID.distances(np.ones((3, 3), bool)), ValueError, "size"),
        (lambda: GRID.distances((0, 0), max=-1), ValueError, "max"),
        (lambda: GRID.distances((0, 0), out=np.zeros((2, 3))), TypeError, "uint32"),
        (
            lambda: GRID.distances((0, 0), out=np.broadcast_to(np.uint32(0), (2, 3))),
            ValueError,
            "read-only",
        ),
        (lambda: GRID.table((0, 0)).distance(-1, (0, 0)), IndexError, "no goal -1"),
        (lambda: GRID.table((0, 0), threads=0), ValueError, "threads"),
        (lambda: GRID.live((0, 0)).set_open((0, 0), False), ValueError, "source"),
    ],
)
def test_bad_input(call, error, words):
    with pytest.raises(error, match=words):
        call()


def test_routes():
    assert GRID.path((0, 0), (1, 2)).tolist() == [[0, 0], [0, 1], [1, 1], [1, 2]]
    assert GRID.path((0, 0), (1, 2), blocked=(1, 1)) is None
    assert GRID.path((0, 0), (1, 0), closest=True).tolist() == [[0, 0]]
    assert GRID.nearest([(0, 0), (1, 2)], starts=[3, 0])[1][0].tolist() == [0, 1, UNREACHED]
    assert GRID.flow((1, 2)).next_step((0, 1)) == (1, 1)
    assert GRID.flow((1, 2)).next_steps()[0, 0].tolist() == [0, 1]
    assert GRID.flee((0, 0)).walk((0, 1))[-1].tolist() == [1, 2]


def test_races():
    hall = Grid(np.ones((1, 5)))
    assert hall.escape((0, 1), (0, 0), exits=(0, 4)).ticks == 3
    assert hall.escape((0, 0), (0, 4), exits=(0, 2)) is None
    assert hall.escape((0, 0), (0, 4), exits=(0, 2), fire_every=2).path.tolist() == [
        [0, 0],
        [0, 1],
        [0, 2],
    ]
    assert hall.escape((0, 0), [], exits=(0, 2), obstacles=[[], [(0, 1)]]).ticks == 3
    assert hall.safety((0, 0), exits=(0, 4), fire_ticks=[1]).tolist() == [[0, 1, 2, 3, 4]]


def test_tables_and_live_maps():
    table = GRID.table([(0, 0), (1, 2)], threads=2)
    assert (len(table), table.next_step(1, (0, 0)), table.distance(0, (1, 2))) == (2, (0, 1), 3)
    assert GRID.matrix([(0, 0), (1, 1)]).tolist() == [[0, 2], [2, 0]]
    live = GRID.live((0, 0))
    assert live.would_cut_off((1, 1), (1, 2))
    live.set_open((1, 0), True)
    assert (live.changed().tolist(), live.distances()[1, 0]) == ([[1, 0]], 1)


@pytest.mark.parametrize(
    "options",
    [{}, {"octile": True, "wrap": "both"}, {"moves": [(0, 1), (1, 0)], "costs": FLOOR * 4}],
)
def test_pickle(options):
    grid = Grid(FLOOR, **options)
    copy = pickle.loads(pickle.dumps(grid))
    assert repr(copy) == repr(grid)
    assert np.array_equal(copy.distances((0, 0)), grid.distances((0, 0)))


def test_threads_share_a_grid():
    grid = Grid(np.ones((300, 300)))
    with ThreadPoolExecutor(4) as pool:
        assert list(pool.map(lambda col: grid.distances((0, col))[0, 0], range(64))) == list(
            range(64)
        )


def test_ctrl_c_stops_a_build():
    """The timer can run only if the GIL is released."""
    table = Grid(np.ones((500, 500))).table([])
    threading.Timer(0.05, _thread.interrupt_main).start()
    with pytest.raises(KeyboardInterrupt):
        table.add_goals(np.zeros((10_000, 2), int), threads=1)
    assert len(table) == 0


def test_load(tmp_path):
    (tmp_path / "map.txt").write_text("Level one\n001\n100\n")
    with pytest.warns(UserWarning, match="title"):
        assert load(tmp_path / "map.txt", wall="1").distances((0, 0)).tolist() == DISTANCES
    with pytest.raises(FileNotFoundError):
        load(tmp_path / "other.txt")


@pytest.mark.parametrize("example", sorted(CRATE.glob("examples/*.py")), ids=lambda path: path.name)
def test_examples(example, tmp_path):
    subprocess.run([sys.executable, example], cwd=tmp_path, check=True)


@pytest.mark.parametrize("page", [CRATE / "README.md", CRATE.parents[1] / "docs/python.md"])
def test_manual(page):
    blocks = re.findall(r"```python\n(.*?)```", page.read_text(), re.DOTALL)
    assert blocks
    exec("\n".join(blocks), {})  # noqa: S102 - the manual is our own text
