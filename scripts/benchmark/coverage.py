"""What --coverage costs, relative to the same run without it."""

from pathlib import Path

from benchmark import cliffs, speed
from benchmark.bench import Bench, Section
from benchmark.building import LARGE_MCU
from benchmark.tables import Ratio, Table

PROGRAMS = [*speed.KERNELS.rows, *cliffs.SECTION.rows]


def _cost(bench: Bench, elf: Path, platform: str) -> Ratio:
    commands = {
        "without": bench.on_pqvp(elf, "--platform", platform),
        "with": bench.on_pqvp(elf, "--platform", platform, "--coverage", "/dev/null"),
    }
    best = bench.race_alike(elf.stem, commands)
    return Ratio.of_times(best["with"], best["without"])


def _measure(bench: Bench, names: list[str]) -> Table:
    for_mcu = bench.build.programs("mcu", names)
    table = Table(
        "Time with `--coverage`, relative to without", "`bare`", "`pqc`", "`mcu`", "Target"
    )
    for name in names:
        plain = (
            bench.build.programs("plain", [name])
            if name in PROGRAMS
            else bench.build.images([name])
        )
        runs = [(plain[name], "bare"), (plain[name], "pqc"), (for_mcu[name], str(LARGE_MCU))]
        ratios = [_cost(bench, elf, platform) for elf, platform in runs]
        table.add(f"`{name}`", *ratios, "2×")
    return table


SECTION = Section("coverage", [*speed.ONE_OF_EACH_FAMILY, *PROGRAMS], _measure)
