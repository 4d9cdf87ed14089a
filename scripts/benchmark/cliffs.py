"""Loops around one thing that translated code might be slow at, relative to QEMU."""

from dataclasses import replace

from benchmark.bench import Bench, Section, on_qemu
from benchmark.building import LARGE_MCU, SOURCES
from benchmark.tables import Ratio, Table

# These make pqvp simulate what QEMU ignores, so they may take twice as long.
IGNORED_BY_QEMU = {"interrupts", "misses", "regions"}
PATIENCE = 3


def _measure(bench: Bench, names: list[str]) -> Table:
    plain = bench.build.programs("plain", names)
    for_mcu = bench.build.programs("mcu", names)
    table = Table("Speed relative to QEMU", "`bare`", "`pqc`", "`mcu`", "Target", "QEMU's time")
    for name in names:
        runs = {
            "bare": bench.on_pqvp(plain[name], "--platform", "bare"),
            "pqc": bench.on_pqvp(plain[name], "--platform", "pqc"),
            "mcu": bench.on_pqvp(for_mcu[name], "--platform", LARGE_MCU),
        }
        commands = {platform: replace(run, patience=PATIENCE) for platform, run in runs.items()}
        best = bench.race_alike(name, {"QEMU": on_qemu(plain[name]), **commands})
        ratios = (Ratio.of_times(best["QEMU"], best[platform]) for platform in runs)
        target = "0.5×" if name in IGNORED_BY_QEMU else "1×"
        table.add(f"`{name}`", *ratios, target, f"{best['QEMU'].seconds:.2f} s")
    return table


SECTION = Section("cliffs", sorted(file.stem for file in SOURCES.glob("cliffs/*.S")), _measure)
