"""Starts pqvp in such a way that it never outlives the study."""

import contextlib
import os
import shutil
import signal
import subprocess
import threading
from collections.abc import Iterator, Sequence
from typing import Any

from pqvp_study import interrupts

_running: set[subprocess.Popen[bytes]] = set()
_lock = threading.Lock()


@contextlib.contextmanager
def started(command: Sequence[str], **options: Any) -> Iterator[subprocess.Popen[bytes]]:
    """The main thread must not call this, since an interrupt could find it holding the lock."""
    if setpriv := shutil.which("setpriv"):  # It ends pqvp even if the study is killed.
        command = [setpriv, "--pdeathsig", "KILL", *command]
    with _lock:
        process = subprocess.Popen(
            command,
            stdin=subprocess.DEVNULL,
            stdout=subprocess.PIPE,
            stderr=subprocess.PIPE,
            process_group=0,  # Ctrl-C is for the study, which then stops its runs.
            **options,
        )
        _running.add(process)
    try:
        with process:
            yield process
    finally:
        with _lock:
            _running.remove(process)


def _kill_all() -> None:
    """Kills every run just before the exit. It keeps the lock, so that no other run starts."""
    _lock.acquire()
    alive = [process for process in _running if process.returncode is None]
    for process in alive:
        with contextlib.suppress(ProcessLookupError):
            os.killpg(process.pid, signal.SIGKILL)
    for process in alive:
        process.wait()


interrupts.stop_first(_kill_all)
