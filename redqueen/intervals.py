"""95% intervals."""

import math
from collections.abc import Sequence

import numpy as np
from numpy.typing import NDArray

Interval = tuple[float, float]
Samples = NDArray[np.float64]
RESAMPLES = 2000
_BATCHES = 20
_Z = 1.96


def wilson(hits: int, of: int) -> Interval:
    centre = (hits + _Z**2 / 2) / (of + _Z**2)
    half = _Z * math.sqrt(hits * (of - hits) / of + _Z**2 / 4) / (of + _Z**2)
    return round(max(centre - half, 0), 4), round(min(centre + half, 1), 4)


def resampled_sums(values: Sequence[float]) -> Samples:
    """Lists of one length are resampled at the same places, which is what pairs a comparison."""
    generator, array = np.random.default_rng(0), np.array(values, dtype=float)
    shape = (RESAMPLES // _BATCHES, len(array))
    return np.concatenate([array[generator.integers(len(array), size=shape)].sum(axis=1) for _ in range(_BATCHES)])


def of_a_mean(scores: Sequence[float]) -> Interval:
    """Of scores from 0 to 1. Both ends are added as scores, or a few that agree would give an interval of no width."""
    low, high = middle(resampled_sums([*scores, 0, 1]) / (len(scores) + 2))
    mean = round(sum(scores) / len(scores), 4)
    return min(low, mean), max(high, mean)


def middle(samples: Samples) -> Interval:
    low, high = np.quantile(samples, [0.025, 0.975], method="nearest")
    return round(float(low), 4), round(float(high), 4)
