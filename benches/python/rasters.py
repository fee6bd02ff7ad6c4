"""Times reading tiled 8192x8192 GeoTIFFs, against rasterio.

cargo build --release --package gridwave-io --example read_time
python benches/python/rasters.py target/release/examples/read_time FOLDER

The rasters are written to FOLDER once, and take about 1.5 GB.
"""

import subprocess
import sys
import time
from pathlib import Path

import numpy as np
import rasterio

SIDE = 8192
KINDS = [
    (dtype, compress)
    for dtype in ["uint8", "int16", "float32"]
    for compress in ["none", "lzw", "deflate", "zstd"]
]


def write(path: Path, dtype: str, compress: str) -> None:
    """Noisy hills, or for bytes their bands as classes, with no data in the valleys."""
    along = np.linspace(0, 40, SIDE, dtype=np.float32)
    noise = np.random.default_rng(0).random((SIDE, SIDE), np.float32)
    heights = 500 * (np.sin(along)[:, None] + np.cos(0.7 * along)) + 900 + 8 * noise
    cells = np.maximum(heights / (100 if dtype == "uint8" else 1), 0).astype(dtype)
    place = {"crs": "EPSG:32612", "transform": rasterio.Affine(30, 0, 5e5, 0, -30, 41e5)}
    form = {"dtype": dtype, "nodata": 0, "tiled": True, "compress": compress}
    with rasterio.open(path, "w", "GTiff", SIDE, SIDE, 1, **place, **form) as file:
        file.write(cells, 1)


def time_rasterio(path: Path) -> tuple[float, int]:
    start = time.perf_counter()
    with rasterio.open(path) as file:
        cells = file.read(1)
    return time.perf_counter() - start, int(np.count_nonzero(cells))


def main(program: str, folder: str) -> None:
    print("type     packing  rasterio s  gridwave s  ratio  peak over the samples' size")
    for dtype, compress in KINDS:
        path = Path(folder, f"{dtype}-{compress}.tif")
        if not path.exists():
            write(path, dtype, compress)
        theirs, count = min(time_rasterio(path) for _ in range(3))
        runs = (subprocess.check_output([program, path]).split() for _ in range(3))
        ours, open_cells, peak = min([float(word) for word in run] for run in runs)
        assert open_cells == count
        memory = peak * 1024 / (SIDE * SIDE * np.dtype(dtype).itemsize)
        times = f"{theirs:10.3f}  {ours:10.3f}  {ours / theirs:5.2f}"
        print(f"{dtype:8} {compress:8} {times}  {memory:.2f}")


if __name__ == "__main__":
    main(*sys.argv[1:])
