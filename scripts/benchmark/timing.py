"""Runs a command, and measures its CPU time and memory."""

import resource
import shlex
import signal
import subprocess
import time
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import IO

Words = Sequence[str | Path]

CYCLE_LIMIT_STATUS = 124


class BenchError(Exception):
    """Its text is for the user."""


@dataclass(frozen=True)
class Command:
    words: Words
    status: int = 0
    # After this many seconds of CPU time it is stopped, and its time is only a lower bound.
    patience: int = 120
    # Called while it runs, with its standard error.
    attend: Callable[[IO[bytes]], None] | None = None


@dataclass(frozen=True)
class Sample:
    seconds: float
    megabytes: float
    output: bytes
    was_stopped: bool


def failure(words: Words, status: int, messages: str) -> BenchError:
    return BenchError(f"{shlex.join(map(str, words))} ended with status {status}:\n{messages}")


def output_of(words: Words, status: int = 0) -> str:
    done = subprocess.run(words, stdin=subprocess.DEVNULL, capture_output=True, text=True)
    if done.returncode != status:
        raise failure(words, done.returncode, done.stdout + done.stderr)
    return done.stdout


def _seconds_of_children() -> float:
    usage = resource.getrusage(resource.RUSAGE_CHILDREN)
    return usage.ru_utime + usage.ru_stime


def measure(command: Command, scratch: Path) -> Sample:
    output = scratch / "output"
    memory = scratch / "kilobytes"
    before = _seconds_of_children()
    # A child of Python's would inherit Python's peak memory, so GNU time stands in between.
    with (
        output.open("wb") as file,
        subprocess.Popen(
            ["time", "--quiet", "--format=%M", "--output", memory, *command.words],
            stdin=subprocess.DEVNULL,
            stdout=file,
            stderr=subprocess.PIPE,
            preexec_fn=lambda: resource.setrlimit(resource.RLIMIT_CPU, (command.patience,) * 2),
        ) as process,
    ):
        assert process.stderr
        if command.attend:
            command.attend(process.stderr)
        errors = process.stderr.read()
    seconds = _seconds_of_children() - before
    was_stopped = process.returncode == 128 + signal.SIGKILL and seconds > 0.9 * command.patience
    if process.returncode != command.status and not was_stopped:
        raise failure(command.words, process.returncode, errors.decode(errors="replace"))
    return Sample(seconds, int(memory.read_text()) * 1024 / 1e6, output.read_bytes(), was_stopped)


def start_up(words: Words) -> str:
    """The mean time on the wall clock that a `pqvp run` takes for one cycle."""
    starts = 20
    begin = time.perf_counter()
    for _ in range(starts):
        output_of([*words, "--max-cycles", "1"], CYCLE_LIMIT_STATUS)
    return f"{(time.perf_counter() - begin) / starts * 1000:.0f} ms"
