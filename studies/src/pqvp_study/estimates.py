"""What a few samples say about a mean."""

import functools
import math
from collections.abc import Sequence
from dataclasses import dataclass

CONFIDENCE = 0.95


@dataclass(frozen=True)
class Estimate:
    count: int
    mean: float
    low: float | None  # The ends of the mean's 95% confidence interval. One sample gives none.
    high: float | None
    best: float
    worst: float


def estimate(values: Sequence[float], is_higher_better: bool = False) -> Estimate:
    count, least, most = len(values), min(values), max(values)
    # Equal samples keep their exact value, so that rounding cannot break a tie between designs.
    mean = least if least == most else math.fsum(values) / count
    best, worst = (most, least) if is_higher_better else (least, most)
    if count == 1:
        return Estimate(count, mean, None, None, best, worst)
    variance = math.fsum((value - mean) ** 2 for value in values) / (count - 1)
    margin = students_t(count - 1) * math.sqrt(variance / count) if variance else 0
    return Estimate(count, mean, mean - margin, mean + margin, best, worst)


@functools.cache
def students_t(degrees: int) -> float:
    """The two-sided critical value at CONFIDENCE. SciPy has it, but is large and slow to load."""
    low, high = 0.0, math.pi / 2
    for _ in range(50):
        angle = (low + high) / 2
        low, high = (angle, high) if _within(angle, degrees) < CONFIDENCE else (low, angle)
    return math.sqrt(degrees) * math.tan(low)


def _within(angle: float, degrees: int) -> float:
    """The chance that |t| < sqrt(degrees) tan(angle), which is a finite series in cos(angle)."""
    cosine, is_odd = math.cos(angle), degrees % 2
    term, series = cosine**is_odd, 0.0
    for power in range(is_odd, degrees - 1, 2):
        series += term
        term *= cosine * cosine * (power + 1) / (power + 2)
    series *= math.sin(angle)
    return (angle + series) * 2 / math.pi if is_odd else series
