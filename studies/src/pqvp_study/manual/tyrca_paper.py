"""Dolmeta et al., "TYRCA: A RISC-V Tightly-coupled accelerator for Code-based Cryptography"."""

import statistics
from collections.abc import Iterator, Mapping
from dataclasses import dataclass

from pqvp_study.manual.parts import OPERATIONS, Cell, Measured, Pair, Table, compared
from pqvp_study.study import text_of

# For each step: the paper's thousands of cycles by operation, and our matching regions.
_TABLE_1 = {
    "Ring arithmetic": ((64_603, 129_206, 193_809), ("ring_product",)),
    "Keccak": ((27, 83, 81), ("hash", "sample_h")),
    "The code": ((0, 995, 10), ("encode", "decode")),
}
_TABLE_2 = {
    "hqc-128-reference": (66_026, 133_331, 208_550),
    "hqc-192-reference": (195_307, 392_977, 600_490),
    "hqc-256-reference": (357_245, 719_137, 1_106_009),
    "hqc-128-tyrca-paper": (3_108, 6_302, 11_095),
    "hqc-192-tyrca-paper": (10_847, 22_578, 34_895),
    "hqc-256-tyrca-paper": (20_153, 41_469, 64_999),
}
# The percentages of the baseline's cycles that Table 2 says TYRCA saves.
_GAINS = {
    "hqc-128": (95.29, 95.27, 94.68),
    "hqc-192": (95.22, 95.27, 94.97),
    "hqc-256": (95.06, 95.13, 94.82),
}
_OFFLOAD = "tyrca.offload_cycles"
_SHOWN_OFFLOAD = 10
_READINGS = ("Printed", "Implied")


@dataclass(frozen=True)
class _Sweep:
    """One of Table 2's accelerated cells, and our cycles for it by `tyrca.offload_cycles`."""

    name: str
    published: tuple[float, float]  # The cycles by each of _READINGS.
    ours: Mapping[int, int]

    def needs(self, published: float) -> float:
        """The offload at which our cycles, which are linear in it, would equal `published`."""
        slope, intercept = statistics.linear_regression(list(self.ours), list(self.ours.values()))
        return (published - intercept) / slope

    def errors(self, offload: int) -> list[float]:
        return [self.ours[offload] / published - 1 for published in self.published]


def parts(measured: Measured) -> Iterator[Table]:
    heads = compared(["Key pair", "Encaps", "Decaps"])
    baseline = measured.run("hqc-128-reference").cycles
    rows: list[list[Cell]] = []
    for step, (published, regions) in _TABLE_1.items():
        ours = [sum(baseline.get(f"{top}/{name}", 0) for name in regions) for top in OPERATIONS]
        rows.append([step, *map(_in_thousands, published, ours)])
    yield Table("tyrca-1", "TYRCA, Table 1: thousands of cycles", ["Step", *heads], rows)

    rows = [
        [f"`{image}`", *map(_in_thousands, published, map(measured.run(image).net, OPERATIONS))]
        for image, published in _TABLE_2.items()
    ]
    yield Table("tyrca-2", "TYRCA, Table 2: thousands of cycles", ["Image", *heads], rows)


def slower_offloads(measured: Measured) -> Iterator[Table]:
    """Tests whether one latency of the offload explains Table 2."""
    sweeps = list(_sweeps(measured))
    rows: list[list[Cell]] = []
    for offload in sweeps[0].ours:
        readings = zip(*(sweep.errors(offload) for sweep in sweeps), strict=True)
        rows.append([offload, *(f"{min(one):+.0%} to {max(one):+.0%}" for one in readings)])
    title = "TYRCA, Table 2: our cycles less the paper's, over the nine cells"
    yield Table("tyrca-offloads", title, [f"`{_OFFLOAD}`", *_READINGS], rows)

    rows = [
        [
            sweep.name,
            *(f"{sweep.needs(published):.1f}" for published in sweep.published),
            *(f"{error:+.1%}" for error in sweep.errors(_SHOWN_OFFLOAD)),
        ]
        for sweep in sweeps
    ]
    columns = ("Needs", f"Left at {_SHOWN_OFFLOAD}")
    head = ["Cell", *(f"{column}, {name.lower()}" for column in columns for name in _READINGS)]
    yield Table("tyrca-needs", "TYRCA, Table 2: the offload that each cell needs", head, rows)


def _sweeps(measured: Measured) -> Iterator[_Sweep]:
    for scheme, gains in _GAINS.items():
        image = f"{scheme}-tyrca-paper"
        runs = [run for run in measured.results.runs if run.firmware == image]
        cells = zip(
            OPERATIONS, _TABLE_2[image], _TABLE_2[f"{scheme}-reference"], gains, strict=True
        )
        for region, printed, baseline, gain in cells:
            ours = {int(text_of(run.point[_OFFLOAD])): run.net(region) for run in runs}
            implied = baseline * (1 - gain / 100)
            yield _Sweep(f"{scheme.upper()} {region}", (1000 * printed, 1000 * implied), ours)


def _in_thousands(published: int, cycles: int) -> Pair:
    return Pair(published, round(cycles / 1000))
