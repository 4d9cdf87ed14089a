"""The slides "Efficient Implementation of Classic McEliece on ARMv8 processors"."""

from collections.abc import Iterator

from pqvp_study.manual.parts import Cell, Measured, Pair, Table, compared

# Cycles of an Apple M1 for one product, scalar and vector.
_CYCLES = {
    "348864": (13_740, 17_372),
    "460896": (129_852, 46_601),
    "6688128": (227_792, 81_097),
    "6960119": (197_408, 70_310),
    "8192128": (227_817, 80_710),
}


def parts(measured: Measured) -> Iterator[Table]:
    rows: list[list[Cell]] = []
    for name, published in _CYCLES.items():
        ours = [
            measured.run(f"bench/product-mceliece{name}-{backend}").cycles["product"]
            for backend in ("reference", "vector-paper")
        ]
        gains = Pair(published[0] / published[1], ours[0] / ours[1])
        rows.append([name, *map(Pair, published, ours), gains])
    head = ["Set", *compared(["Scalar", "Vector", "Gain"])]
    yield Table("vector-product", "The ARMv8 slides: cycles of one product", head, rows)
