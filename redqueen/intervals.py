"""95% intervals."""

import math
from collections.abc import Sequence

import numpy as np
from numpy.typing import NDArray

Interval = tuple[float, float]
RESAMPLES = 2000
_BATCHES = 20
_Z = 1.96


def wilson(hits: int, of: int) -> Interval:
    centre = (hits + _Z**2 / 2) / (of + _Z**2)
    half = _Z * math.sqrt(hits * (of - hits) / of + _Z**2 / 4) / (of + _Z**2)
    return round(max(centre - half, 0), 4), round(min(centre + half, 1), 4)


def resampled_sums(values: Sequence[float]) -> NDArray[np.float64]:
    """Lists of one length are resampled at the same places, which is what pairs a comparison."""
    generator, array = np.random.default_rng(0), np.array(values, dtype=float)
    shape = (RESAMPLES // _BATCHES, len(array))
    return np.concatenate([array[generator.integers(len(array), size=shape)].sum(axis=1) for _ in range(_BATCHES)])


def middle(samples: NDArray[np.float64]) -> Interval:
    low, high = np.quantile(samples, [0.025, 0.975], method="nearest")
    return round(float(low), 4), round(float(high), 4)
