"""Threads and Ctrl-C."""

import signal
import threading
from concurrent.futures import ThreadPoolExecutor

import numpy as np
import pytest
from gridwave import Grid, Surface


def test_threads_share_a_grid():
    grid = Grid(np.ones((300, 300)))
    with ThreadPoolExecutor(4) as pool:
        found = pool.map(lambda col: grid.distances((0, col))[0, 0], range(64))
    assert list(found) == list(range(64))


def while_editing(edit, read):
    """All that `read` gives while another thread runs `edit`."""
    with ThreadPoolExecutor(1) as pool:
        editing = pool.submit(edit)
        seen = {read()}
        while not editing.done():
            seen.add(read())
        editing.result()
    return seen


@pytest.mark.parametrize("is_live", [False, True])
def test_a_reader_sees_whole_edits(is_live):
    grid = Grid(np.ones((200, 200)))
    edited = grid.live((0, 0)) if is_live else grid
    wall = [(row, 100) for row in range(199)]

    def edit():
        for turn in range(30):
            edited.set_open(wall, turn % 2)

    def read():
        return (edited.distances() if is_live else edited.distances((0, 0)))[0, 199]

    assert while_editing(edit, read) <= {199, 199 * 3}


def test_a_table_is_read_while_it_grows():
    table = Grid(np.ones((200, 200))).table((0, 0))
    seen = while_editing(
        lambda: table.add_goals([(5, 5)] * 50), lambda: (len(table), table.distance(0, (3, 4)))
    )
    assert seen <= {(1, 7), (51, 7)}


@pytest.mark.parametrize(
    "ground", [Grid(np.ones((300, 300)), "knight"), Surface(np.ones((300, 300)))]
)
def test_a_search_never_reads_what_another_thread_writes_to_out(ground):
    """The other thread spoils only the top half, so the bottom half must be right."""
    expected = ground.distances((0, 0))
    out = np.empty_like(expected)

    def spoil():
        for turn in range(3000):
            out[:150] = turn % 2 * (2**32 - 1)

    def search():
        return np.array_equal(ground.distances((0, 0), out=out)[150:], expected[150:])

    assert while_editing(spoil, search) == {True}


@pytest.fixture
def ctrl_c():
    """Presses Ctrl-C soon, if the GIL is released. A background job starts with SIGINT ignored."""
    previous = signal.signal(signal.SIGINT, signal.default_int_handler)
    timer = threading.Timer(0.05, signal.raise_signal, [signal.SIGINT])
    yield timer.start
    timer.cancel()
    signal.signal(signal.SIGINT, previous)


def test_ctrl_c_stops_a_build(ctrl_c):
    table = Grid(np.ones((500, 500))).table([])
    with pytest.raises(KeyboardInterrupt):
        ctrl_c()
        table.add_goals(np.zeros((20_000, 2), int), threads=1)
    assert len(table) == 0


def test_ctrl_c_stops_one_search(ctrl_c):
    """Unlike the exception, which would come after any search, `out` shows that it stopped early."""
    leaps = [(rows, cols) for rows in range(-2, 3) for cols in range(-2, 3) if rows or cols]
    grid = Grid(np.ones((5000, 5000), bool), leaps)
    out = np.zeros(grid.shape, np.uint32)
    with pytest.raises(KeyboardInterrupt):
        ctrl_c()
        grid.distances((0, 0), out=out)
    assert not out.any()
    assert grid.distances((0, 0), max=1)[2, 2] == 1


@pytest.mark.skipif(not hasattr(signal, "setitimer"), reason="the timer is Unix's")
@pytest.mark.parametrize("name", ["advance", "smooth"])
def test_signals_are_handled_during_work_on_many_cells(name):
    """A call that never looks for signals lets the handler run once, when it has ended."""
    floor = np.ones((1500, 1500), bool)
    floor[1::2, 1:-1] = floor[1::4, 0] = floor[3::4, -1] = False
    snake = Grid(floor)
    cells = snake.path((0, 0), (1498, 0))
    call = snake.smooth if name == "smooth" else snake.flow((0, 0)).advance
    handled = []

    def handler(*_):
        handled.append(None)
        if len(handled) == 3:
            raise KeyboardInterrupt
        signal.setitimer(signal.ITIMER_REAL, 1e-4)

    previous = signal.signal(signal.SIGALRM, handler)
    try:
        with pytest.raises(KeyboardInterrupt):
            signal.setitimer(signal.ITIMER_REAL, 1e-3)
            call(cells)
    finally:
        signal.setitimer(signal.ITIMER_REAL, 0)
        signal.signal(signal.SIGALRM, previous)
