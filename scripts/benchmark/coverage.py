"""What --coverage costs, relative to the same run without it."""

from benchmark import cliffs, speed
from benchmark.bench import Bench, Section
from benchmark.building import LARGE_MCU
from benchmark.tables import Ratio, Table

PROGRAMS = [*speed.KERNELS.rows, *cliffs.SECTION.rows]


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
        ratios = []
        for platform, elf in ("bare", plain), ("pqc", plain), (LARGE_MCU, for_mcu):
            run = [elf[name], "--platform", platform]
            commands = {
                "without": bench.on_pqvp(*run),
                "with": bench.on_pqvp(*run, "--coverage", "/dev/null"),
            }
            best = bench.race_alike(name, commands)
            ratios.append(Ratio.of_times(best["with"], best["without"]))
        table.add(f"`{name}`", *ratios, "2×")
    return table


SECTION = Section("coverage", [*speed.ONE_OF_EACH_FAMILY, *PROGRAMS], _measure)
