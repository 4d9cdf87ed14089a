"""Tells how a study is getting on, on standard error."""

import sys
import time

from pqvp_study import console
from pqvp_study.outputs.text import printable

_SECONDS_BETWEEN_LINES = 10
_MOST_RUNS_TO_NAME = 300


class Progress:
    def __init__(self, total: int, is_quiet: bool) -> None:
        self._total = total
        self._is_quiet = is_quiet
        self._is_terminal = sys.stderr.isatty()
        self._done = self._failed = 0
        self._started = self._last_line = time.monotonic()
        self._has_said_idle = False

    def ended(self, label: str, status: str, message: str) -> None:
        self._done += 1
        self._failed += status != "passed"
        is_named = not self._is_quiet and self._total <= _MOST_RUNS_TO_NAME
        if is_named or (status != "passed" and self._failed <= _MOST_RUNS_TO_NAME):
            reason = f": {message}" if message else ""
            self._say(f"[{self._done}/{self._total}] {status}: {label}{reason}")

    def tick(self, threads: int) -> None:
        if threads == 0 and not self._has_said_idle:
            self._say("The scheduler has no workers; waiting for one.")
        self._has_said_idle = threads == 0
        if self._is_quiet:
            return
        seconds = time.monotonic() - self._started
        line = f"{self._done:,} of {self._total:,} done, {self._failed:,} failed, {seconds:.0f} s"
        if self._is_terminal:
            console.say_raw(f"\r\x1b[K{line}")
        elif time.monotonic() - self._last_line >= _SECONDS_BETWEEN_LINES:
            self._say(line)

    def clear(self) -> None:
        if self._is_terminal:
            console.say_raw("\r\x1b[K")

    def _say(self, line: str) -> None:
        self.clear()
        console.say(printable(line))
        self._last_line = time.monotonic()
