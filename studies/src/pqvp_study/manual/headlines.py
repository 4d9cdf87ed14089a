"""The README's table: what each `best` image gains on each operation, and what it needs."""

from collections.abc import Iterator

from pqvp_study.answer import SPEEDUP, Answer, answer_of
from pqvp_study.designs import Design
from pqvp_study.estimates import Estimate
from pqvp_study.manual.parts import OPERATIONS, Cell, Measured, Table, spread_text
from pqvp_study.metrics import Metric

_NAMES = {"tyrca": "TYRCA", "vector": "vector", "mckeycutter": "Mckeycutter", "csram": "C-SRAM"}
# The blocks that each image computes with, as firmware/Images.cmake declares them.
_BLOCKS = {
    "mceliece348864-best": ("tyrca", "vector", "mckeycutter", "cache"),
    "hqc-128-best": ("tyrca", "vector"),
    "efrodokem-640-shake-best": ("tyrca", "vector", "csram"),
}
_RAM = Metric("memory.ram_bytes")
_CACHE_ROW_BYTES = 8 * 64  # A line in each of pqc's partitions.


def parts(measured: Measured) -> Iterator[Table]:
    answer = answer_of(measured.results)
    rows = [_row(answer, design) for design in answer.designs if design.firmware in _BLOCKS]
    head = ["Scheme, and the blocks it uses", "Key pair", "Encaps", "Decaps", "RAM", "Blocks' area"]
    yield Table("headlines", "Cycles, and the speed-up over our best software", head, rows)


def _row(answer: Answer, design: Design) -> list[Cell]:
    def found(metric: Metric) -> Estimate:
        if (result := answer.estimate(design, metric)) is None:
            raise KeyError(str(metric))
        return result

    def operation(region: str) -> str:
        cycles = found(Metric("net_cycles", region)).mean
        speedup = spread_text(found(Metric(SPEEDUP.name, region)), "×")
        return f"{cycles / 1e6:.{2 if cycles < 1e7 else 1}f} M<br>{speedup}"

    blocks = _BLOCKS[design.firmware]
    cache_bytes = int(design.choice("cache.lines_per_partition") or 0) * _CACHE_ROW_BYTES
    names = ", ".join(_NAMES.get(block, f"{cache_bytes >> 10} KiB cache") for block in blocks)
    core, *areas = (found(Metric(f"blocks.{block}.area_mm2")).mean for block in ("core", *blocks))
    return [
        f"`{design.scheme}`<br>{names}",
        *map(operation, OPERATIONS),
        _RAM.text(found(_RAM).worst),
        f"{sum(areas):.2f} mm²<br>{sum(areas) / core:.1f}× the core",
    ]
