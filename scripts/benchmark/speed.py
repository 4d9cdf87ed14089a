"""Whole programs on pqvp and as native code, relative to QEMU."""

from collections.abc import Mapping
from pathlib import Path

from benchmark.bench import Bench, Section, on_qemu
from benchmark.building import LARGE_MCU, SOURCES
from benchmark.tables import Ratio, Table
from benchmark.timing import Command

REFERENCE_IMAGES = [
    f"{scheme}-reference"
    for scheme in (
        *("mceliece348864", "mceliece348864f", "mceliece460896f"),
        *("hqc-128", "hqc-256", "hqc-1", "hqc-5"),
        *("efrodokem-640-aes", "efrodokem-640-shake", "frodokem-1344-shake"),
    )
]
ONE_OF_EACH_FAMILY = [
    f"{scheme}-reference" for scheme in ("mceliece348864f", "hqc-128", "efrodokem-640-shake")
]
TARGETS = {"bare": "2.8×", "pqc": "2.5×", "mcu": "1.5×"}


def _compare(bench: Bench, plain: Mapping[str, Path], mcu: str | Path) -> Table:
    for_mcu = bench.build.programs("mcu", plain)
    native = bench.build.programs("native", plain)
    headings = [f"`{platform}`" for platform in TARGETS]
    table = Table("Speed relative to QEMU", *headings, "Native", "QEMU's time", "pqvp's memory")
    columns: dict[str, list[Ratio]] = {name: [] for name in [*TARGETS, "native"]}
    peaks = []
    for name, elf in plain.items():
        commands = {
            "QEMU": on_qemu(elf),
            "bare": bench.on_pqvp(elf, "--platform", "bare"),
            "pqc": bench.on_pqvp(elf, "--platform", "pqc"),
            "mcu": bench.on_pqvp(for_mcu[name], "--platform", mcu),
            "native": Command([native[name], "kat"]),
        }
        best = bench.race_alike(name, commands)
        for runner, column in columns.items():
            column.append(Ratio.of_times(best["QEMU"], best[runner]))
        peaks.append(max(best[platform].megabytes for platform in TARGETS))
        ratios = (column[-1] for column in columns.values())
        table.add(f"`{name}`", *ratios, f"{best['QEMU'].seconds:.2f} s", f"{peaks[-1]:.0f} MB")

    table.add("Geometric mean", *map(Ratio.mean, columns.values()))
    table.add("Its target", *TARGETS.values())
    slowest = (min(columns[platform], key=lambda ratio: ratio.value) for platform in TARGETS)
    table.add("Worst", *slowest, "", "", f"{max(peaks):.0f} MB")
    table.add("Its target", *["1×"] * len(TARGETS), "", "", "200 MB")
    return table


def _images(bench: Bench, names: list[str]) -> Table:
    return _compare(bench, bench.build.images(names), LARGE_MCU)


def _kernels(bench: Bench, names: list[str]) -> Table:
    return _compare(bench, bench.build.programs("plain", names), "mcu")


def _modes(bench: Bench, names: list[str]) -> Table:
    modes = {
        "Interpreter, `bare`": ["--platform", "bare", "--engine", "interpret"],
        "8 KiB cache, `pqc`": ["--platform", "pqc", "--set", "cache.lines_per_partition=16"],
        "`--profile`, `pqc`": ["--platform", "pqc", "--profile", "/dev/null"],
    }
    table = Table("Speed relative to QEMU", *modes)
    for name, elf in bench.build.images(names).items():
        commands = {mode: bench.on_pqvp(elf, *options) for mode, options in modes.items()}
        best = bench.race_alike(name, {"QEMU": on_qemu(elf), **commands})
        table.add(f"`{name}`", *(Ratio.of_times(best["QEMU"], best[mode]) for mode in modes))
    return table


IMAGES = Section("images", REFERENCE_IMAGES, _images)
KERNELS = Section("kernels", sorted(file.stem for file in SOURCES.glob("kernels/*.c")), _kernels)
MODES = Section("modes", ONE_OF_EACH_FAMILY, _modes)
