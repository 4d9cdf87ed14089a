"""The host, start-up, and what single blocks cost."""

import os
import re
from collections.abc import Callable, Iterator
from pathlib import Path

from benchmark.bench import QEMU, Bench, Section, cycles_in, on_qemu
from benchmark.tables import Ratio, Table
from benchmark.timing import Command, output_of, start_up

Rows = Iterator[tuple[str | Ratio, ...]]


def _found(pattern: str, text: str) -> str:
    match = re.search(pattern, text)
    return match[1] if match else "Unknown"


def _host(_: Bench) -> Rows:
    model = _found(r"model name\s*: (.*)", Path("/proc/cpuinfo").read_text())
    yield "Host", f"{model}, {len(os.sched_getaffinity(0))} cores"
    yield "QEMU", _found(r"version (\d+\.\d+)", output_of([QEMU, "--version"]))


def _start_up(bench: Bench) -> Rows:
    run = bench.run(bench.build.image("mceliece348864-reference"))
    yield "Start-up of pqvp", start_up(run), "50 ms"


def _vector(bench: Bench) -> Rows:
    name = "mceliece348864-vector-paper"
    elf = bench.build.image(name)
    commands = {
        "QEMU": on_qemu(elf, "-cpu", "rv32,v=true,vlen=128,elen=32,vext_spec=v1.0"),
        "pqvp": bench.on_pqvp(elf, "--platform", "compute-cache"),
    }
    best = bench.race_alike(name, commands)
    text = f"`{name}`, speed relative to QEMU's vector CPU"
    yield text, Ratio.of_times(best["QEMU"], best["pqvp"])


def _csram(bench: Bench) -> Rows:
    for scheme in ("efrodokem-640-aes", "efrodokem-640-shake"):
        paper, reference = names = f"{scheme}-csram-paper", f"{scheme}-reference"
        commands = {
            name: bench.on_pqvp(elf, "--platform", "csram")
            for name, elf in bench.build.images(names).items()
        }
        best = bench.race_alike(paper, commands)
        text = f"`{paper}`, time relative to its `reference`"
        yield text, Ratio.of_times(best[paper], best[reference])


def _rtl_core(bench: Bench) -> Rows:
    bench.build.plugins("core")
    stats = bench.scratch / "stats"
    elf = bench.build.image("hqc-128-tyrca-paper")
    commands = {
        option: Command(bench.run(elf, "--platform", "tyrca", option, "core", "--stats", stats))
        for option in ("--rtl", "--lockstep")
    }
    best = bench.race_alike("the RTL core", commands)
    rate = cycles_in(stats) / best["--rtl"].seconds
    yield "Speed of the RTL core", f"{rate / 1e6:.1f} M cycles/s"
    text = "Time of the core in lockstep, relative to its RTL alone"
    yield text, Ratio.of_times(best["--lockstep"], best["--rtl"])


PARTS: dict[str, Callable[[Bench], Rows]] = {
    "host": _host,
    "start-up": _start_up,
    "vector": _vector,
    "csram": _csram,
    "rtl-core": _rtl_core,
}


def _measure(bench: Bench, names: list[str]) -> Table:
    table = Table("Measurement", "Result", "Target")
    for name in names:
        for row in PARTS[name](bench):
            table.add(*row)
    return table


SECTION = Section("details", list(PARTS), _measure)
