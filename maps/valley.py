"""Makes heights.tif and cover.tif, an invented valley of 4.8 by 3.6 km in cells of 30 m."""

from pathlib import Path

import numpy as np
import rasterio
from scipy.ndimage import gaussian_filter

ROAD, GRASS, FOREST, WATER = 1, 2, 3, 4
random = np.random.default_rng(1)
row, col = np.mgrid[:120, :160]


def noise(width: float) -> np.ndarray:
    values = gaussian_filter(random.normal(size=row.shape), width)
    return values / values.std()


def hill(top: tuple[int, int], width: float) -> np.ndarray:
    return np.exp(-((row - top[0]) ** 2 + (col - top[1]) ** 2) / width**2)


heights = 600 + 380 * hill((45, 80), 24) + 260 * hill((10, 125), 22) + 12 * noise(6)
cover = np.where(noise(7) + (heights - 700) / 200 > 0, FOREST, GRASS)
cover[hill((92, 105), 11) * np.exp(0.3 * noise(4)) > 0.4] = WATER
cover[abs(row - (104 + 7 * np.sin(col / 22 - 3.2))) < 1] = ROAD
cover[abs(col - (22 + 6 * np.sin(row / 16))) < 1] = ROAD

place = {"crs": "EPSG:32612", "transform": rasterio.Affine(30, 0, 500_000, 0, -30, 4_100_000)}
layout = {"height": 120, "width": 160, "count": 1, "compress": "deflate", "predictor": 2}
for name, values in ("heights", heights.round().astype("int16")), ("cover", cover.astype("uint8")):
    path = Path(__file__).with_name(f"{name}.tif")
    with rasterio.open(path, "w", dtype=values.dtype, **place, **layout) as file:
        file.write(values, 1)
