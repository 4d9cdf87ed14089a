"""Starts pqvp in such a way that it never outlives Python."""

import contextlib
import os
import queue
import shutil
import signal
import subprocess
import threading
import weakref
from collections.abc import Callable, Sequence
from typing import Any

Process = subprocess.Popen[bytes]

_started: weakref.WeakSet[Process] = weakref.WeakSet()
_lock = threading.RLock()  # A signal's handler may call kill_all() while its thread holds this.


def start(command: Sequence[str], **options: Any) -> Process:
    """Takes Popen's options. The output goes to pipes unless they say otherwise."""
    if setpriv := shutil.which("setpriv"):  # It ends pqvp even if Python is killed.
        command = [setpriv, "--pdeathsig", "KILL", *command]
    options = {"stdout": subprocess.PIPE, "stderr": subprocess.PIPE} | options

    def spawn() -> Process:
        # In a group of its own, pqvp does not get the terminal's Ctrl-C. That is for Python.
        return subprocess.Popen(command, stdin=subprocess.DEVNULL, process_group=0, **options)

    with _lock:
        is_main_thread = threading.get_native_id() == os.getpid()
        process = spawn() if is_main_thread else _from_lasting_thread(spawn)
        _started.add(process)
    return process


def kill(process: Process) -> None:
    """Also ends the compilers that it may have started."""
    if process.poll() is None:
        with contextlib.suppress(ProcessLookupError):
            os.killpg(process.pid, signal.SIGKILL)
        process.wait()


def kill_all() -> None:
    """For use just before the exit. It keeps the lock, so that no other thread starts a run."""
    _lock.acquire()
    alive = [process for process in _started if process.returncode is None]
    for process in alive:
        with contextlib.suppress(ProcessLookupError):
            os.killpg(process.pid, signal.SIGKILL)
    for process in alive:
        _await_end(process)


def _from_lasting_thread(spawn: Callable[[], Process]) -> Process:
    """Linux kills the child when the thread that started it ends, so this thread waits for it."""
    outcome: queue.SimpleQueue[Process | Exception] = queue.SimpleQueue()

    def be_parent() -> None:
        try:
            process = spawn()
        except Exception as error:
            outcome.put(error)
        else:
            outcome.put(process)
            _await_end(process, os.WNOWAIT)

    threading.Thread(target=be_parent, name="pqvp's parent", daemon=True).start()
    if isinstance(started := outcome.get(), Exception):
        raise started
    return started


def _await_end(process: Process, flags: int = 0) -> None:
    """Unlike Popen.wait(), it takes no lock that an interrupted caller may hold."""
    with contextlib.suppress(ChildProcessError):
        os.waitid(os.P_PID, process.pid, os.WEXITED | flags)


def _forget_all() -> None:
    global _lock
    _lock = threading.RLock()  # The thread that held it may not exist in a forked child.
    _started.clear()


os.register_at_fork(after_in_child=_forget_all)
