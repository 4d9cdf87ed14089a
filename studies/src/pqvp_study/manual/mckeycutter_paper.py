"""Zhu et al., "Mckeycutter: A High-throughput Key Generator of Classic McEliece on Hardware"."""

from collections.abc import Iterator
from typing import NamedTuple

from pqvp_study.manual.parts import Cell, Measured, Pair, Table, compared


class _Row(NamedTuple):
    name: str
    field_size: int
    failed_elimination: int  # Table 4.
    elimination: int
    successful_try: int  # Table 6.
    average: int


_SETS = (
    _Row("348864", 4096, 12_600, 79_000, 117_700, 173_400),
    _Row("460896", 8192, 46_400, 258_100, 339_400, 425_400),
    _Row("6688128", 8192, 111_900, 682_300, 805_900, 1_077_100),
    _Row("6960119", 8192, 87_000, 615_900, 714_900, 958_500),
    _Row("8192128", 8192, 111_900, 865_800, 991_400, 1_236_000),
)
_TABLE_4_WITH_128_LINES = {128: (17_100, 119_800), 64: (17_000, 119_700)}  # By stages.
_TABLE_5 = 24_598
_TABLE_7 = {None: 183_000, 128: 255_000}

# Fixed overheads from docs/reference/blocks/mckeycutter.md: a handover's cycles beyond its
# look-ups, and a sort job's cycles beyond moving its words.
_HANDOVER_CYCLES = 13
_SORT_JOB_CYCLES = 8


def parts(measured: Measured) -> Iterator[Table]:
    def counters(args: str, region: str, stages: int | None = None) -> dict[str, int]:
        run = measured.run("bench/mckeycutter", args=args, stages=stages)
        return dict(measured.regions(run)[region]["counters"]["mckeycutter"])

    def cycles(number: int, seeds: str, stages: int | None = None) -> int:
        return counters(f"tries {number}", f"measured/{seeds}", stages)["busy_cycles"]

    def eliminations(number: int, stages: int | None = None) -> list[int]:
        """A batch's second attempt adds only its handover and its elimination."""
        before = cycles(number, "good", stages) + _SETS[number].field_size + _HANDOVER_CYCLES
        return [cycles(number, seeds, stages) - before for seeds in ("good_bad", "good_good")]

    def average(published: int, args: str, stages: int | None = None) -> list[Cell]:
        job = counters(args, "keys", stages)
        return [Pair(published, job["busy_cycles"] // job["keys"]), job["attempts"] / job["keys"]]

    rows: list[list[Cell]] = [
        [row.name, *map(Pair, (row.failed_elimination, row.elimination), eliminations(number))]
        for number, row in enumerate(_SETS)
    ]
    for stages, published in _TABLE_4_WITH_128_LINES.items():
        label = f"348864, *s* = 128, *Q* = {stages}"
        rows.append([label, *map(Pair, published, eliminations(0, stages))])
    head = ["Set", *compared(["Failed", "Successful"])]
    yield Table("mckeycutter-4", "Mckeycutter, Table 4: cycles of the systemizer", head, rows)

    sort = counters("sort", "measured")
    ours = sort["busy_cycles"] - sort["dma_reads"] - sort["dma_writes"] - _SORT_JOB_CYCLES
    rows = [["8,192", Pair(_TABLE_5, ours)]]
    head = ["Keys", *compared(["Cycles"])]
    yield Table("mckeycutter-5", "Mckeycutter, Table 5: the sorter", head, rows)

    rows = []
    for number, row in enumerate(_SETS):
        batch = average(row.average, f"batch {number} {512 if number else 1024}")
        rows.append([row.name, Pair(row.successful_try, cycles(number, "good")), *batch])
    head = ["Set", *compared(["Successful try", "Average"]), "Attempts a key"]
    yield Table("mckeycutter-6", "Mckeycutter, Table 6: cycles in batch mode", head, rows)

    rows = [
        [f"*s* = {size or 160}, *Q* = {size or 80}", *average(published, "single 0 1024", size)]
        for size, published in _TABLE_7.items()
    ]
    head = ["348864", *compared(["Average"]), "Attempts a key"]
    yield Table("mckeycutter-7", "Mckeycutter, Table 7: cycles in single mode", head, rows)
