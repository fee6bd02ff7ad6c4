"""Threads, Ctrl-C and running out of memory."""

import signal
import subprocess
import sys
import threading
from concurrent.futures import ThreadPoolExecutor

import numpy as np
import pytest
from gridwave import Grid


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
    assert out[-1, -1] != 2500
    assert grid.distances((0, 0), max=1)[2, 2] == 1


OUT_OF_MEMORY = """
import resource
import numpy as np
from gridwave import Grid, Surface, label

floor = np.ones((4000, 4000), bool)
grid = Grid(floor)
flow = Grid(floor[:2000, :2000]).flow((0, 0))
with open("/proc/self/statm") as file:
    used = int(file.read().split()[0]) * resource.getpagesize()
resource.setrlimit(resource.RLIMIT_AS, (used + 2**25, -1))
for call in {calls}:
    try:
        eval(call)
        print(call, "found the memory")
    except MemoryError:
        pass
assert Grid([[1, 1]]).distances((0, 0))[0, 1] == 1
"""


@pytest.mark.skipif(sys.platform != "linux", reason="the limit is Linux's")
def test_running_out_of_memory_is_an_exception():
    calls = [
        *(f"grid.{name}((0, 0))" for name in ["distances", "nearest", "flow", "flee", "live"]),
        "grid.safety((0, 0))",
        "grid.regions()",
        "grid.wall_distance()",
        "grid.fill(floor)",
        "grid.with_costs(floor)",
        "flow.next_steps()",
        "label(floor.view('u1'))",
        "Surface(floor)",
    ]
    script = OUT_OF_MEMORY.format(calls=calls)
    run = subprocess.run(
        [sys.executable, "-c", script], capture_output=True, text=True, check=False
    )
    assert (run.returncode, run.stdout, run.stderr) == (0, "", "")
