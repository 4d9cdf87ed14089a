"""The compute-cache paper's figure 2 beside ours."""

from collections.abc import Iterator
from typing import Any

from pqvp_study.errors import StudyError
from pqvp_study.manual import cache_figures as paper
from pqvp_study.manual.parts import Cell, Measured, Pair, Picture, Table, compared
from pqvp_study.outputs import charts
from pqvp_study.results import WHOLE_RUN, Run

_DESIGNS = ("Scalar", "Vector", "Cache")
_LARGEST = 1024
_ELIMINATION = "pk_gen/gaussian"


class _Ours:
    """A set-up is one of the designs, or a variant of encryption."""

    def __init__(self, measured: Measured) -> None:
        self._measured = measured

    def run(self, setup: str, lines: int = _LARGEST) -> Run:
        variant = "reference" if setup in ("Scalar", "Vector") else setup.lower()
        backend = "cache-paper" if "cache" in variant else "reference"
        image = f"mceliece348864-{'vector-paper' if setup == 'Vector' else backend}"
        return self._measured.run(image, args=f"kat --variant {variant}", lines_per_partition=lines)

    def region(self, setup: str, path: str, lines: int = _LARGEST) -> dict[str, Any]:
        regions = self._measured.regions(run := self.run(setup, lines))
        if regions[WHOLE_RUN]["counters"]["cache"]["slow_instructions"]:
            raise StudyError(f"the paper has no slow path, but this run took it: {run.command}")
        return regions[path]

    def step(self, design: str, name: str, lines: int = _LARGEST) -> int:
        """In the successful attempt."""
        names = ("sk_gen", "pk_gen", "controlbits") if name == "attempt" else (name,)
        return sum(self.region(design, f"keypair/{part}", lines)["last_cycles"] for part in names)

    def step_bytes(self, design: str, name: str) -> int:
        path = "keypair" if name == "attempt" else f"keypair/{name}"
        return int(self.region(design, path)["memory"]["touched_bytes"])

    def encryption(self, variant: str, lines: int = _LARGEST) -> int:
        return int(self.region(variant, "encaps/syndrome", lines)["cycles"])


def parts(measured: Measured) -> Iterator[Table | Picture]:
    ours = _Ours(measured)
    yield _gains(ours)
    yield from _elimination(ours)
    yield from _key_generation(ours)
    yield from _encryption(ours)


def _gains(ours: _Ours) -> Table:
    rows: list[list[Cell]] = []
    steps = {_ELIMINATION: "Elimination", "pk_gen": "Public key", "attempt": "Successful attempt"}
    for number, design in enumerate(_DESIGNS[1:], 1):
        for name, label in steps.items():
            cycles = paper.STEPS[name][0]
            gain = ours.step("Scalar", name) / ours.step(design, name)
            rows.append([f"{label}, {design.lower()}", Pair(cycles[0] / cycles[number], gain)])
        gain = ours.run("Scalar").net("keypair") / ours.run(design).net("keypair")
        rows.append([f"Key pair with failed attempts, {design.lower()}", "", gain, ""])
    best = "transposed-cache"
    for variant in ("reference", "no-id"):
        published = paper.VARIANTS[variant][0] / paper.VARIANTS[best][0]
        gain = ours.encryption(variant) / ours.encryption(best)
        rows.append([f"Encryption, `{best}` over `{variant}`", Pair(published, gain)])
    gain = ours.run("Scalar").net("encaps") / ours.run(best).net("encaps")
    rows.append(["Whole encapsulation, key already transposed", "", gain, ""])
    return Table("cache-gains", "Compute cache: gains", ["Of", *compared(["Gain"])], rows)


def _elimination(ours: _Ours) -> Iterator[Table | Picture]:
    pairs = {
        lines: [
            Pair(cycles, ours.step(design, _ELIMINATION, lines))
            for cycles, design in zip(published, _DESIGNS, strict=True)
        ]
        for lines, published in paper.ELIMINATION.items()
    }
    head = ["Lines", *compared(_DESIGNS)]
    rows: list[list[Cell]] = [[lines, *row] for lines, row in pairs.items()]
    yield Table("cache-2a", "Compute cache, figure 2a: cycles of elimination", head, rows)

    def speed(smallest: Pair, pair: Pair) -> Pair:
        return Pair(smallest.published / pair.published, smallest.ours / pair.ours)

    rows = [[lines, *map(speed, pairs[min(pairs)], row)] for lines, row in pairs.items()]
    yield Table("cache-2b", "Compute cache, figure 2b: speed over 16 lines", head, rows[1:])

    curves: dict[str, charts.Curve] = {}
    for number, design in enumerate(_DESIGNS):
        curves[f"{design}, pqvp"] = {lines: row[number].ours for lines, row in pairs.items()}
        curves[f"{design}, paper"] = {lines: row[number].published for lines, row in pairs.items()}
    panels = {"McEliece's elimination: the compute-cache paper beside pqvp": curves}
    yield Picture("cache-2a", charts.curves("lines in each partition of the cache", panels, 2))


def _key_generation(ours: _Ours) -> Iterator[Table]:
    cycles: list[list[Cell]] = []
    memory: list[list[Cell]] = []
    for name, published in paper.STEPS.items():
        label = "Successful attempt" if name == "attempt" else f"`{name}`"
        cycles.append([label, *map(Pair, published[0], (ours.step(of, name) for of in _DESIGNS))])
        used = (ours.step_bytes(design, name) for design in _DESIGNS)
        memory.append([label, *map(Pair, published[1], used)])
    head = ["Step", *compared(_DESIGNS)]
    yield Table("cache-2c", "Compute cache, figure 2c: cycles of key generation", head, cycles)
    yield Table("cache-2c-ram", "Compute cache, figure 2c: bytes of RAM used", head, memory)


def _encryption(ours: _Ours) -> Iterator[Table]:
    cycles: list[list[Cell]] = []
    memory: list[list[Cell]] = []
    for variant, (published, used, allocated) in paper.VARIANTS.items():
        cycles.append([f"`{variant}`", Pair(published, ours.encryption(variant))])
        marks = ours.region(variant, "encaps/syndrome")["memory"]
        reach = (marks["stack_bytes"], marks["heap_bytes"])
        memory.append([f"`{variant}`", Pair(used, marks["touched_bytes"]), allocated, *reach])
    transposition = ours.run("transposed-cache").cycles["transpose"]
    cycles.append(["Transposing the key", Pair(paper.TRANSPOSITION, transposition)])
    head = ["Variant", *compared(["Cycles"])]
    yield Table("cache-2d", "Compute cache, figure 2d: cycles of encryption", head, cycles)
    head = ["Variant", *compared(["Used"]), "Allocated, paper", "Stack", "Heap"]
    yield Table("cache-2d-ram", "Compute cache, figure 2d: bytes of RAM", head, memory)

    variants = paper.ENCRYPTION_VARIANTS
    cycles = [
        [lines, *map(Pair, published, (ours.encryption(variant, lines) for variant in variants))]
        for lines, published in paper.ENCRYPTION.items()
    ]
    head = ["Lines", *compared(f"`{variant}`" for variant in variants)]
    yield Table("cache-2e", "Compute cache, figure 2e: encryption by cache size", head, cycles)
