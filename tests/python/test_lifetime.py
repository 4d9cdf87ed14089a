"""No pqvp outlives its Machine, and none ends before it."""

import gc
import os
import signal
import subprocess
import sys
import threading
import time
from pathlib import Path

import pytest

import pqvp

FOR_EVER = 10**15
PRELUDE = """import multiprocessing, os, signal, sys, threading, time, pqvp
signal.signal(signal.SIGINT, signal.default_int_handler)  # A shell may ignore it.
def start(): return pqvp.Machine(sys.argv[1], platform=sys.argv[2], args="spin")
def tell(text): print(text, flush=True)
"""


def is_running(pid):
    try:
        return Path(f"/proc/{pid}/stat").read_text().rpartition(") ")[2][0] != "Z"
    except (FileNotFoundError, ProcessLookupError):
        return False


def eventually(condition):
    for _ in range(6000):
        if value := condition():
            return value
        time.sleep(0.01)
    raise AssertionError("it never came true")


@pytest.fixture
def python(guest, tmp_path):
    """Starts a script. In the end, it must have left no temporary file and no warning."""
    scripts = []

    def start(code):
        command = [sys.executable, "-Wdefault", "-c", PRELUDE + code, *guest.values()]
        pipes = dict.fromkeys(("stdin", "stdout", "stderr"), subprocess.PIPE)
        environment = os.environ | {"TMPDIR": str(tmp_path)}
        scripts.append(subprocess.Popen(command, env=environment, text=True, **pipes))
        return scripts[-1]

    yield start
    for script in scripts:
        script.kill()
        assert "Exception ignored" not in script.communicate()[1]
    assert not list(tmp_path.iterdir())


def test_closing_and_dropping_leave_no_process_and_no_descriptor(guest):
    gc.collect()
    descriptors = len(list(Path("/proc/self/fd").iterdir()))
    closed, dropped = (pqvp.Machine(**guest, args="spin") for _ in range(2))
    pids = closed.pid, dropped.pid
    assert all(map(is_running, pids))
    closed.close()
    del dropped
    with pytest.raises(pqvp.InputError):
        pqvp.Machine("absent.elf")
    assert not any(Path(f"/proc/{pid}").exists() for pid in pids)
    assert len(list(Path("/proc/self/fd").iterdir())) == descriptors


def test_the_interpreters_exit(python):
    script = python("board = start(); tell(board.pid)")
    pid = int(script.stdout.readline())
    assert script.wait(60) == 0
    assert not is_running(pid)


@pytest.mark.parametrize("stop", [signal.SIGINT, signal.SIGTERM, signal.SIGKILL])
def test_a_signal_to_python_in_mid_run(python, stop):
    script = python(f"board = start(); tell(board.pid); board.run(cycles={FOR_EVER})")
    pid = int(script.stdout.readline())
    eventually(lambda: ") R " in Path(f"/proc/{pid}/stat").read_text())
    script.send_signal(stop)
    assert script.wait(60) == -stop
    eventually(lambda: not is_running(pid))


@pytest.mark.parametrize("stop", [signal.SIGINT, signal.SIGKILL])
def test_a_signal_to_python_in_a_whole_run(python, stop):
    script = python('pqvp.run(sys.argv[1], platform=sys.argv[2], args="spin")')
    pid = int(eventually(Path(f"/proc/{script.pid}/task/{script.pid}/children").read_text))
    eventually(lambda: Path(f"/proc/{pid}/exe").resolve().name == "pqvp")
    script.send_signal(stop)
    assert script.wait(60) == -stop
    eventually(lambda: not is_running(pid))


def test_ctrl_c_stops_the_firmware_and_keeps_the_machine(start):
    board = start(args="spin")
    ctrl_c = threading.Timer(0.2, signal.pthread_kill, (threading.get_ident(), signal.SIGINT))
    handler = signal.signal(signal.SIGINT, signal.default_int_handler)  # A shell may ignore it.
    try:
        with pytest.raises(KeyboardInterrupt):
            ctrl_c.start()
            board.run(cycles=FOR_EVER)
    finally:
        signal.signal(signal.SIGINT, handler)
    assert board.cycles == board.stats["cycles"]
    instructions = board.instructions
    board.step()
    assert board.instructions == instructions + 1


def test_a_machine_outlasts_the_thread_that_made_it_but_not_python(python):
    script = python("""
boards = []
thread = threading.Thread(target=lambda: boards.append(start()))
thread.start()
thread.join()
while os.path.exists(f"/proc/self/task/{thread.native_id}"): time.sleep(0.01)
boards[0].run(cycles=1_000_000)
tell(boards[0].pid)
input()""")
    pid = int(script.stdout.readline())
    assert is_running(pid)
    script.kill()
    eventually(lambda: not is_running(pid))


def test_a_forked_child_neither_uses_nor_ends_nor_keeps_its_parents_machine(python):
    script = python("""
board, kept = start(), start()
if os.fork() == 0:
    try: board.step()
    except pqvp.Error as error: tell(error)
    sys.exit()
os.wait()
board.step()
if os.fork() == 0:
    sys.stdin.read()
    os._exit(0)
tell(board.close().stats["instructions"])
tell(kept.pid)
time.sleep(1000)""")
    assert "belongs to the process that made it" in script.stdout.readline()
    assert script.stdout.readline() == "1\n"
    pid = int(script.stdout.readline())
    script.kill()
    eventually(lambda: not is_running(pid))


def test_the_machines_of_a_pools_workers_end_with_them(python):
    script = python("""
def work(_):
    boards.append(start())
    return boards[-1].pid
boards = []
with multiprocessing.get_context("fork").Pool(2) as pool:
    tell(" ".join(map(str, pool.map(work, range(4)))))
input()""")
    pids = script.stdout.readline().split()
    assert len(set(pids)) == 4
    eventually(lambda: not any(map(is_running, pids)))


@pytest.mark.parametrize(("stop", "message"), [("SIGKILL", "killed"), ("SIGTERM", "interrupted")])
def test_the_end_of_pqvp_itself_is_an_error(start, stop, message):
    board = start(args="spin")
    threading.Timer(0.05, os.kill, (board.pid, signal.Signals[stop])).start()
    with pytest.raises(pqvp.Error, match=message):
        board.run(cycles=FOR_EVER)
    assert board.closed
