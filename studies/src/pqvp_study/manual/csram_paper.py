"""Ramirez Corrales, Valea and Noel on FrodoKEM-640. They publish only shares."""

from collections.abc import Iterator

from pqvp_study.manual.parts import OPERATIONS, Cell, Measured, Pair, Table, compared
from pqvp_study.results import Run

_PRODUCT = "keypair/matrix_product"
_GENERATORS = ("aes", "shake")
_PERCENTAGES = {
    "Time saved on the product": 76,
    "The product's share of the baseline": 47,
    "Time saved on the whole": 12,
}


def parts(measured: Measured) -> Iterator[Table]:
    runs = [
        [measured.run(f"efrodokem-640-{name}-{end}") for end in ("reference", "csram-paper")]
        for name in _GENERATORS
    ]
    ours = zip(*(_percentages(*pair) for pair in runs), strict=True)
    rows: list[list[Cell]] = [
        [label, *(Pair(published, share) for share in shares)]
        for (label, published), shares in zip(_PERCENTAGES.items(), ours, strict=True)
    ]
    head = ["Key generation, %", *compared(["AES", "SHAKE"])]
    yield Table("csram-shares", "C-SRAM: shares of key generation", head, rows)

    steps = [(f"`{region}`", region, runs[0]) for region in (_PRODUCT, "encaps/matrix_product")]
    for name, pair in zip(_GENERATORS, runs, strict=True):
        steps += [(f"`{region}`, {name.upper()}", region, pair) for region in OPERATIONS]
    rows = [
        [label, plain.net(region), near.net(region), plain.net(region) / near.net(region)]
        for label, region, (plain, near) in steps
    ]
    head = ["Cycles", "`reference`", "`csram-paper`", "Gain"]
    yield Table("csram-cycles", "C-SRAM: cycles", head, rows)


def _percentages(plain: Run, near: Run) -> tuple[float, float, float]:
    return (
        100 - 100 * near.net(_PRODUCT) / plain.net(_PRODUCT),
        100 * plain.net(_PRODUCT) / plain.net("keypair"),
        100 - 100 * near.net("keypair") / plain.net("keypair"),
    )
