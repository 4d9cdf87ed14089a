"""Ends the program promptly on Ctrl-C, SIGTERM or SIGHUP.

The handler tidies up and exits by itself. A KeyboardInterrupt would not do: libraries swallow it
or turn it into other errors, and Dask takes seconds to close.
"""

import contextlib
import os
import signal
from collections.abc import Callable, Iterator

STATUS = 130

_STOPS = (signal.SIGINT, signal.SIGTERM, signal.SIGHUP)
_SECONDS_TO_SAVE = 0.5
_SECONDS_TO_SAY = 0.1

Step = Callable[[], object]

_stops: list[Step] = []
_saves: list[Step] = []
_removals: list[Step] = []


def install() -> None:
    # Handle SIGINT even if a shell ignored it for a background job, but respect nohup.
    for stop in _STOPS:
        if stop != signal.SIGHUP or signal.getsignal(stop) != signal.SIG_IGN:
            signal.signal(stop, _handle)


def stop_first(step: Step) -> None:
    """Registers a step that runs first on an interrupt."""
    _stops.append(step)


def saving(step: Step) -> contextlib.AbstractContextManager[None]:
    """An interrupt in this block runs `step` after the stops, and abandons it if it is slow."""
    return _listed(step, _saves)


def removing(step: Step) -> contextlib.AbstractContextManager[None]:
    """An interrupt in this block runs `step` last, to remove temporary files."""
    return _listed(step, _removals)


@contextlib.contextmanager
def _listed(step: Step, steps: list[Step]) -> Iterator[None]:
    steps.append(step)
    try:
        yield
    finally:
        steps.remove(step)


def _handle(*_: object) -> None:
    for stop in _STOPS:
        signal.signal(stop, lambda *_: None)
    _take(_stops)
    _after(_SECONDS_TO_SAVE, lambda: _leave(is_saved=False))
    _leave(is_saved=_take(_saves))


def _leave(is_saved: bool) -> None:
    signal.setitimer(signal.ITIMER_REAL, 0)
    _take(_removals)
    _after(_SECONDS_TO_SAY, lambda: os._exit(STATUS))  # The write below may block.
    start = "\r\x1b[K" if os.isatty(2) else ""  # Clears the progress line.
    state = "" if is_saved else " before the table and reports were up to date"
    with contextlib.suppress(OSError):
        os.write(
            2, f"{start}pqvp-study: interrupted{state}; the same command resumes it\n".encode()
        )
    os._exit(STATUS)


def _take(steps: list[Step]) -> bool:
    """Takes the steps, last first, and returns whether they all succeeded."""
    is_well = True
    for step in steps[::-1]:
        try:
            step()
        except Exception:  # The program was stopped at any point, so anything may fail.
            is_well = False
    return is_well


def _after(seconds: float, step: Step) -> None:
    signal.signal(signal.SIGALRM, lambda *_: step())
    signal.setitimer(signal.ITIMER_REAL, seconds)
