"""Dolmeta et al., "TYRCA: A RISC-V Tightly-coupled accelerator for Code-based Cryptography"."""

from collections.abc import Iterator

from pqvp_study.manual.parts import OPERATIONS, Cell, Measured, Pair, Table, compared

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


def _in_thousands(published: int, cycles: int) -> Pair:
    return Pair(published, round(cycles / 1000))
