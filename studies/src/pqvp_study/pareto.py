"""The Pareto front of points whose every coordinate is better when lower."""

import operator
from collections.abc import Iterable

Costs = tuple[float, ...]


def dominates(one: Costs, other: Costs) -> bool:
    return one != other and all(map(operator.le, one, other))


def front_of(points: Iterable[Costs]) -> list[Costs]:
    """The distinct points that no other dominates, in rising order."""
    front: list[Costs] = []
    # Whatever dominates a point sorts before it, and is on the front or dominated from there.
    for point in sorted(set(points)):
        if not any(dominates(kept, point) for kept in reversed(front)):
            front.append(point)
    return front
