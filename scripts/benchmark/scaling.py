"""How time and memory grow when one thing about a job is ten times as large, under each tool."""

import re
import socket
from dataclasses import replace
from typing import IO

from benchmark.bench import Bench, Section
from benchmark.tables import Ratio, Table
from benchmark.timing import BenchError, Command, Words
from benchmark.workload import Size, write_platform, write_program

USUAL = Size(functions=400, symbols=2000, regions=1000, instances=6)
LARGER = {
    "Code": replace(USUAL, functions=10 * USUAL.functions),
    "Symbols": replace(USUAL, symbols=10 * USUAL.symbols),
    "Regions": replace(USUAL, regions=10 * USUAL.regions),
    "Instances": replace(USUAL, instances=10 * USUAL.instances),
}
TOOLS = {
    "summary": [],
    "stats": ["--stats", "/dev/null"],
    "profile": ["--profile", "/dev/null"],
    "flame-graph": ["--flame-graph", "/dev/null"],
    "trace": ["--trace", "/dev/null"],
    "spike-trace": ["--trace", "/dev/null", "--trace-format", "spike"],
    "timeline": ["--timeline", "/dev/null"],
    "gdb": ["--gdb", "0"],
    "check-leaks": ["--check-leaks"],
    "lockstep": ["--lockstep", "core"],
}
PATIENCE = 10


def _play_gdb(errors: IO[bytes]) -> None:
    """Sets a breakpoint that is never reached, and continues to the end."""
    line = errors.readline().decode()
    port = re.search(r"target remote 127\.0\.0\.1:(\d+)", line)
    if not port:
        raise BenchError(f"pqvp does not wait for gdb: {line}")
    with socket.create_connection(("127.0.0.1", int(port[1]))) as connection:
        for request, expected in ((b"Z0,87000000,4", b"$OK"), (b"c", b"$W00")):
            connection.sendall(b"$%s#%02x" % (request, sum(request) % 256))
            reply = b""
            while b"#" not in reply[:-2] and (more := connection.recv(256)):
                reply += more
            if expected not in reply:
                raise BenchError(f"pqvp answers gdb's {request!r} with {reply!r}")
            connection.sendall(b"+")


def _prepare(bench: Bench, name: str, size: Size) -> Words:
    folder = bench.scratch / name
    folder.mkdir()
    elf = write_program(size, folder)
    return [bench.program, "run", elf, "--platform", write_platform(size, folder)]


def _measure(bench: Bench, tools: list[str]) -> Table:
    if "lockstep" in tools:
        bench.build.plugins("core")
    runs = {name: _prepare(bench, name, size) for name, size in {"usual": USUAL, **LARGER}.items()}
    table = Table("Time, memory", "Usual job", *(f"10× {name.lower()}" for name in LARGER))
    for tool in tools:
        attend = _play_gdb if tool == "gdb" else None
        commands = {
            name: Command([*run, *TOOLS[tool]], patience=PATIENCE, attend=attend)
            for name, run in runs.items()
        }
        best = bench.race(tool, commands)
        usual = best.pop("usual")
        growth = (
            f"{Ratio.of_times(sample, usual)}, {sample.megabytes / usual.megabytes:.1f}×"
            for sample in best.values()
        )
        table.add(f"`{tool}`", f"{usual.seconds * 1000:.0f} ms, {usual.megabytes:.0f} MB", *growth)
    table.add("Target", "", *["10×, 10×"] * len(LARGER))
    return table


SECTION = Section("scaling", list(TOOLS), _measure)
