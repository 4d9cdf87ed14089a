"""Ctrl-C in each phase. Most phases are made endless here, so that only the signal can end them."""

import os
import signal
import socket
from pathlib import Path

import pytest

from conftest import wait_for

GUEST = 'firmware = "guest.elf"\n'
RUN = ("run", "study.toml", "--out", "out", "--quiet")

# Stands in for a library that is slow to load and, like some, swallows every exception.
ENDLESS_IMPORT = """import pathlib, time
while True:
    try:
        pathlib.Path("reached").touch()
        time.sleep(1000)
    except BaseException:
        pass
"""


def start(desk, *arguments, **variables):
    (desk.folder / "scratch").mkdir()
    environment = os.environ | {"TMPDIR": str(desk.folder / "scratch")} | variables
    return desk.start(*arguments, env=environment)


def interrupt(desk, process):
    try:
        process.send_signal(signal.SIGINT)
        process.send_signal(signal.SIGINT)
        _, messages = process.communicate(timeout=10)
    finally:
        process.kill()
    assert process.returncode == 130
    (message,) = messages.splitlines()
    assert message.startswith("pqvp-study: interrupted")
    assert not [*desk.folder.glob("scratch/*"), *desk.folder.rglob("*.draft")]
    return message


@pytest.mark.parametrize(
    ("library", "statuses"),
    [("jinja2", None), ("distributed", ["pending"]), ("matplotlib", ["passed"])],
)
def test_while_a_library_loads(desk, library, statuses):
    desk.write(GUEST + 'args = "count 1"')
    (desk.folder / "slow").mkdir()
    (desk.folder / f"slow/{library}.py").write_text(ENDLESS_IMPORT)
    process = start(desk, *RUN, PYTHONPATH="slow")
    wait_for((desk.folder / "reached").exists)
    interrupt(desk, process)
    if statuses:
        assert [row["status"] for row in desk.rows("(whole run)")] == statuses
        assert "was interrupted" in (desk.folder / "out/report.html").read_text()
    else:
        assert not (desk.folder / "out").exists()


def test_while_pqvp_checks_the_study(desk):
    desk.write(GUEST)
    stuck = desk.folder / "stuck"
    stuck.write_text("#!/bin/sh\ntrap '' INT TERM\necho $$ >pid\nmv pid reached\nexec sleep 1000\n")
    stuck.chmod(0o755)
    process = start(desk, *RUN, "--pqvp", "./stuck")
    wait_for((desk.folder / "reached").exists)
    interrupt(desk, process)
    assert not Path("/proc", (desk.folder / "reached").read_text().strip()).exists()


def test_while_the_local_workers_start(desk):
    desk.write(GUEST + 'args = "hang"')
    process = start(desk, *RUN)
    wait_for(lambda: list(desk.folder.glob("scratch/*/*")))
    interrupt(desk, process)


def test_while_the_scheduler_does_not_answer(desk):
    desk.write(GUEST)
    with socket.create_server(("127.0.0.1", 0)) as silent:
        silent.settimeout(120)
        process = start(desk, *RUN, "--scheduler", f"tcp://127.0.0.1:{silent.getsockname()[1]}")
        with silent.accept()[0]:
            interrupt(desk, process)


def test_while_an_output_is_written(desk):
    desk.write(GUEST)
    (desk.folder / "out").mkdir()
    os.mkfifo(desk.folder / "out/junit.xml")  # Nobody reads it.
    process = start(desk, *RUN)
    wait_for((desk.folder / "out/results.csv").exists)
    assert "before the table and reports were up to date" in interrupt(desk, process)
