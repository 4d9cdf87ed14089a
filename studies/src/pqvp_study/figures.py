"""Every metric of one run, for a region or for the total, without the test harness."""

import sys
from collections.abc import Collection, Iterable, Mapping, Sequence
from typing import Any

from pqvp_study.metrics import OF_BLOCKS, TOTAL
from pqvp_study.record import Record

WHOLE_RUN = "(whole run)"
GENERATOR = "randombytes"  # The region in which a test draws its random numbers.


def figures_of(record: Record) -> dict[str, dict[str, Any]]:
    """The stats of the whole run and of each region, in the form of a region's."""
    if not (stats := record.stats):
        return {}
    blocks = stats["blocks"].items()
    whole = {
        "calls": 1,
        "cycles": stats["cycles"],
        "last_cycles": stats["cycles"],
        "instructions": stats.get("instructions"),
        "energy_j": stats.get("energy_j"),
        "energies_j": {name: part.get("energy_j") for name, part in _parts(stats).items()},
        "memory": stats.get("memory", {}),
        "counters": {name: block.get("counters", {}) for name, block in blocks},
        "coverage": {name: block["coverage"] for name, block in blocks if "coverage" in block},
    }
    return {WHOLE_RUN: whole} | {
        path + " " * (path == WHOLE_RUN): figures for path, figures in stats["regions"].items()
    }


def clock_of(stats: Mapping[str, Any]) -> int | None:
    return stats.get("settings", {}).get("core", {}).get("clock") or None


def regions_of_total(paths: Collection[str], chosen: Sequence[str]) -> list[str]:
    """The study's `regions`, or else the top-level ones, or else the whole run."""
    if chosen:
        return _outermost([path for path in dict.fromkeys(chosen) if path in paths])
    tops = [path for path in paths if "/" not in path and path not in (WHOLE_RUN, GENERATOR)]
    return tops or [path for path in paths if path == WHOLE_RUN]


class Tally:
    """Which regions of a run count for a region or for the total, and which against it."""

    def __init__(self, paths: Collection[str], chosen: Sequence[str]) -> None:
        self._paths = paths
        self.total = regions_of_total(paths, chosen)
        self._generators = _outermost([p for p in paths if p.rpartition("/")[2] == GENERATOR])

    def terms(self, region: str) -> list[tuple[str, int]]:
        """Paths with their signs. There are none if the run lacks the region."""
        added = self.total if region == TOTAL else [region] if region in self._paths else []
        taken = [path for path in self._generators if any(_holds(top, path) for top in added)]
        return [*((path, 1) for path in added), *((path, -1) for path in taken)]


class Figures:
    def __init__(self, record: Record, code_bytes: int | None, chosen: Sequence[str]) -> None:
        stats = record.stats
        self.regions = figures_of(record)
        self._tally = Tally(self.regions, chosen)
        self._clock = clock_of(stats)
        self._known: dict[str, dict[str, float]] = {}
        # These belong to the platform or to the firmware, and so are the same in every region.
        self._fixed = {name: stats.get(name) for name in OF_BLOCKS[1:]} | {"code_bytes": code_bytes}
        for block, part in _parts(stats).items():
            self._fixed |= {f"blocks.{block}.{name}": part.get(name) for name in OF_BLOCKS[1:]}

    def of(self, region: str = TOTAL) -> dict[str, float]:
        """By the metric's name. What was not measured is left out."""
        if region not in self._known:
            values = self._measure(region).items()
            known = {sys.intern(name): value for name, value in values if value is not None}
            self._known[region] = known
        return self._known[region]

    def _measure(self, region: str) -> dict[str, Any]:
        terms = [(_amounts(self.regions[path]), sign) for path, sign in self._tally.terms(region)]
        is_there = terms or (region == TOTAL and self.regions)
        values: dict[str, Any] = dict(self._fixed) if is_there else {}
        own = self.regions.get(region or WHOLE_RUN, {})
        values |= {f"memory.{name}": value for name, value in own.get("memory", {}).items()}
        if not terms:
            return values
        for name in terms[0][0]:
            if all(amounts.get(name) is not None for amounts, _ in terms):
                values[name] = sum(sign * amounts[name] for amounts, sign in terms)
        if region != TOTAL:
            values |= {name: own[name] for name in ("calls", "last_cycles")}
        if self._clock:
            values["seconds"] = values["net_cycles"] / self._clock
            if values["seconds"] and "energy_j" in values:
                values["power_w"] = values["energy_j"] / values["seconds"]
        return values


def _parts(stats: Mapping[str, Any]) -> dict[str, dict[str, Any]]:
    return dict(stats.get("cost", {}).get("parts", {}))


def _amounts(region: Mapping[str, Any]) -> dict[str, Any]:
    """The metrics that add up over regions."""
    amounts = {name: region.get(name) for name in ("instructions", "energy_j")}
    amounts["net_cycles"] = region["cycles"]
    for block, energy in region.get("energies_j", {}).items():
        amounts[f"blocks.{block}.energy_j"] = energy
    for block, counters in region["counters"].items():
        amounts |= {f"counters.{block}.{name}": value for name, value in counters.items()}
    return amounts


def _holds(outer: str, inner: str) -> bool:
    return outer != inner and (outer == WHOLE_RUN or inner.startswith(f"{outer}/"))


def _outermost(paths: Iterable[str]) -> list[str]:
    paths = list(paths)
    return [path for path in paths if not any(_holds(other, path) for other in paths)]
