"""What --check-leaks costs, relative to the interpreter."""

from benchmark.bench import Bench, Section
from benchmark.tables import Ratio, Table
from benchmark.timing import CYCLE_LIMIT_STATUS, Command

IMAGES = ["mceliece348864f-software", "hqc-256-reference", "efrodokem-640-shake-software"]
CYCLES = 100_000_000


def _measure(bench: Bench, names: list[str]) -> Table:
    table = Table("Time relative to the interpreter", "`--check-leaks`", "Target")
    for name, elf in bench.build.images(names).items():
        run = bench.run(elf, "--max-cycles", str(CYCLES))
        commands = {
            "checked": Command([*run, "--check-leaks"], CYCLE_LIMIT_STATUS),
            "interpreted": Command([*run, "--engine", "interpret"], CYCLE_LIMIT_STATUS),
        }
        best = bench.race(name, commands)
        table.add(f"`{name}`", Ratio.of_times(best["checked"], best["interpreted"]), "10×")
    return table


SECTION = Section("leaks", IMAGES, _measure)
