"""What the sections share: the commands for each simulator, and races between commands."""

import json
import sys
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass
from pathlib import Path

from benchmark.building import Builder
from benchmark.tables import Table
from benchmark.timing import BenchError, Command, Sample, Words, measure

QEMU = "qemu-system-riscv32"


def on_qemu(elf: Path, *options: str) -> Command:
    board = ["-M", "virt", "-bios", "none", "-display", "none", "-monitor", "none", "-nic", "none"]
    console = ["-serial", "stdio", "-semihosting-config", "enable=on,arg=kat"]
    return Command([QEMU, *board, *console, *options, "-kernel", elf])


def cycles_in(stats: Path) -> int:
    return int(json.loads(stats.read_text())["cycles"])


@dataclass(frozen=True)
class Bench:
    program: Path
    against: Path | None
    rounds: int
    build: Builder
    scratch: Path

    def run(self, elf: Path, *options: str | Path) -> Words:
        return [self.program, "run", elf, "--quiet", *options]

    def on_pqvp(self, elf: Path, *options: str | Path) -> Command:
        """The same job as on_qemu's. Only the KEM images look at their argument."""
        return Command(self.run(elf, *options, "--", "kat"))

    def race(self, label: str, commands: Mapping[str, Command]) -> dict[str, Sample]:
        """Each one's quickest run. They take turns, so that a slow spell hits them all alike."""
        print(f"Timing {label}", file=sys.stderr, flush=True)
        best: dict[str, Sample] = {}
        for _ in range(self.rounds):
            for name, command in commands.items():
                if name in best and best[name].was_stopped:
                    continue
                sample = measure(command, self.scratch)
                if name not in best or sample.seconds < best[name].seconds:
                    best[name] = sample
        return best

    def race_alike(self, label: str, commands: Mapping[str, Command]) -> dict[str, Sample]:
        """A race in which all must print what the first does."""
        best = self.race(label, commands)
        first = next(iter(commands))
        if not best[first].output:
            raise BenchError(f"{label}: {first} prints nothing")
        for name, sample in best.items():
            if not sample.was_stopped and sample.output != best[first].output:
                raise BenchError(f"{label}: {name} and {first} print different output")
        return best


@dataclass(frozen=True)
class Section:
    """One table. `measure` gets the rows that the user has chosen."""

    name: str
    rows: Sequence[str]
    measure: Callable[[Bench, list[str]], Table]
