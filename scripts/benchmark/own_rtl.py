"""A user's RTL, beside a program that never uses it. The peer is a loop that only clocks it."""

import os
from pathlib import Path

from benchmark.bench import Bench, Section, cycles_in
from benchmark.tables import Ratio, Table
from benchmark.timing import Command, Words, output_of, start_up

TIMER = Path("tests/own_blocks/blocks/timer.sv").absolute()
CLOCK_ALONE = Path("tests/own_blocks/clock_alone.cpp").absolute()

TIMER_PLATFORM = """base = "bare"
[timer]
type = "peripheral"
bus = "apb"
address = 0x50000000
ports = { irq_o = "TIMINT" }
"""
LARGE_PLATFORM = """base = "bare"
[large]
type = "coprocessor"
opcodes = [0x2b]
rtl = "tyrca"
"""


def _written(path: Path, text: str) -> Path:
    path.write_text(text)
    return path


def _build_alone(folder: Path, clock: str, reset: str, sources: Words) -> Path:
    verilator = ["verilator", "--cc", "--exe", "--build", "-O3", "--assert", "--x-assign", "fast"]
    flags = ["-CFLAGS", f"-DCLOCK={clock} -DRESET={reset}"]
    flags += ["-MAKEFLAGS", "OPT_FAST=-O2 OPT_GLOBAL=-O2"]
    output_of([*verilator, "--prefix", "Vrtl", "--Mdir", folder, *flags, *sources, CLOCK_ALONE])
    return folder / "Vrtl"


def _cost(bench: Bench, table: Table, runs: dict[str, Words], alone: Path, cycles: int) -> None:
    commands = {text: Command(words) for text, words in runs.items()}
    best = bench.race(alone.parent.name, {**commands, "alone": Command([alone, str(cycles)])})
    each = f"{best['alone'].seconds / cycles * 1e9:.0f} ns a cycle"
    for text in runs:
        ratio = Ratio.of_times(best[text], best["alone"])
        table.add(f"{text}, relative to its RTL alone", f"{ratio} of {each}")


def _large(bench: Bench, table: Table, run: Words, cycles: int) -> None:
    large = [*run, "--platform", _written(bench.scratch / "large.toml", LARGE_PLATFORM)]
    output_of(large)  # This builds the plug-in.
    alone = _build_alone(bench.scratch / "large", "clk_i", "rst_ni", ["-F", "build/rtl/tyrca.f"])
    _cost(bench, table, {"A run with TYRCA's RTL as a free-running block": large}, alone, cycles)


def _timer(bench: Bench, table: Table, run: Words, cycles: int) -> None:
    platform = [*run, "--platform", _written(bench.scratch / "timer.toml", TIMER_PLATFORM)]
    with_busy = _written(bench.scratch / "idle.f", f"-DHAS_BUSY {TIMER}\n")
    free = [*platform, "--set", f"timer.rtl={TIMER}"]
    connected = [*free, "--set", "timer.interrupt=3"]
    idle = [*platform, "--set", f"timer.rtl={with_busy}", "--set", "timer.interrupt=3"]
    for words in (free, connected, idle):
        output_of(words)  # This builds the plug-in.
    alone = _build_alone(bench.scratch / "timer", "PCLK", "PRESETn", [TIMER])
    runs: dict[str, Words] = {
        "A run with a free-running timer": free,
        "The same with its interrupt connected": connected,
    }
    _cost(bench, table, runs, alone, cycles)

    without = Command([*run, "--platform", "bare"])
    best = bench.race("an idle timer", {"idle": Command(idle), "none": without})
    text = "A run with that timer and `busy_o`, relative to one without a timer"
    table.add(text, Ratio.of_times(best["idle"], best["none"]))
    table.add("Start-up with a block whose sources are unchanged", start_up(free))


BLOCKS = {"large-block": _large, "timer-block": _timer}


def _measure(bench: Bench, names: list[str]) -> Table:
    os.environ["PQVP_CACHE_DIR"] = str(bench.scratch / "builds")
    run = bench.run(bench.build.image("hqc-128-software"))
    stats = bench.scratch / "stats"
    output_of([*run, "--platform", "bare", "--stats", stats])
    table = Table("Your own RTL", "Time")
    for name in names:
        BLOCKS[name](bench, table, run, cycles_in(stats))
    return table


SECTION = Section("own-rtl", list(BLOCKS), _measure)
