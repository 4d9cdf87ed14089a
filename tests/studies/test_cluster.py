"""A real scheduler and real workers, on loopback."""

import json
import shutil
import socket
import subprocess

import pytest

from conftest import BIN, simulators_under, wait_for
from pqvp_study import cluster
from pqvp_study.errors import StudyError

STEPS = [100_000_000 + number for number in range(6)]
STUDY = f'firmware = "guest.elf"\nargs = {[["count", steps] for steps in STEPS]}'


class Cluster:
    def __init__(self, folder):
        self.folder = folder
        self.processes = []
        folder.mkdir()
        file = folder / "scheduler.json"
        self.scheduler = self._start("scheduler", "--port", "0", "--scheduler-file", file)
        wait_for(lambda: file.exists() and file.read_text().rstrip().endswith("}"))
        self.address = json.loads(file.read_text())["address"]

    def add_worker(self, name):
        options = ["--no-nanny", "--nthreads", "1", "--local-directory", self.folder / name]
        return self._start("worker", self.address, *options)

    def _start(self, *arguments):
        loopback = ["--host", "127.0.0.1", "--no-dashboard", "--dashboard-address", "127.0.0.1:0"]
        command = [BIN.parent / "venv/bin/dask", *arguments, *loopback]
        self.processes.append(subprocess.Popen(command, cwd=self.folder))
        return self.processes[-1]


@pytest.fixture
def machines(tmp_path):
    machines = Cluster(tmp_path / "cluster")
    yield machines
    for process in machines.processes:
        process.kill()
        process.wait()


def start_study(desk, machines):
    return desk.start("run", "study.toml", "--out", "out", "--scheduler", machines.address)


def test_no_run_is_lost_when_a_worker_is_killed(desk, machines):
    desk.write(STUDY)
    victim = machines.add_worker("victim")
    study = start_study(desk, machines)
    wait_for(lambda: simulators_under(machines.folder / "victim"))
    # From here on, a worker can get the firmware only through the scheduler.
    (desk.folder / "guest.elf").rename(desk.folder / "moved.elf")
    machines.add_worker("survivor")
    wait_for(lambda: simulators_under(machines.folder / "victim"))
    victim.kill()

    _, messages = study.communicate(timeout=300)
    assert study.returncode == 0, messages
    assert messages.count("] passed") == len(desk.records()) == len(STEPS)
    assert not simulators_under(machines.folder)
    cycles = [int(row["cycles"]) for row in desk.rows("loop")]
    direct = desk.stats("moved.elf", "--", "count", str(STEPS[0]))["regions"]["loop"]["cycles"]
    assert cycles[0] == direct
    assert cycles == sorted(set(cycles))


def test_seeds_and_a_users_rtl_reach_a_worker(desk, machines):
    shutil.copy(BIN.parent / "plugins/planted/tyrca-ring.so", desk.folder / "mine.so")
    desk.write('verify = ["tyrca", "tyrca=mine.so"]\nseed = "1..2"\nsteps = 500')
    machines.add_worker("one")
    study = start_study(desk, machines)
    _, messages = study.communicate(timeout=120)
    assert study.returncode == 1, messages
    assert [row["status"] for row in desk.rows()] == ["passed", "passed", "failed", "failed"]
    assert "coverage points in 4 runs" in messages
    assert f"pqvp verify tyrca={desk.folder}/mine.so --seed 1 --replay " in messages


def test_an_interrupted_study_frees_the_workers(desk, machines):
    desk.write('firmware = "guest.elf"\nargs = "hang"')
    study = start_study(desk, machines)
    while "no workers" not in (line := study.stderr.readline()):
        assert line
    machines.add_worker("late")
    wait_for(lambda: simulators_under(machines.folder))
    study.terminate()
    assert study.wait(timeout=60) == 130
    wait_for(lambda: not simulators_under(machines.folder))


def test_a_lost_scheduler_ends_the_study(desk, machines):
    desk.write('firmware = "guest.elf"\nsweep.args = ["count 1", "hang"]')
    machines.add_worker("one")
    machines.add_worker("two")
    study = start_study(desk, machines)
    wait_for(desk.records)
    machines.scheduler.kill()
    _, messages = study.communicate(timeout=120)
    assert study.returncode == 125
    assert "run the study again" in messages
    assert desk.statuses() == {"count 1": "passed", "hang": "pending"}


def test_an_absent_scheduler_is_named(monkeypatch):
    monkeypatch.setattr(cluster, "_SECONDS_TO_CONNECT", 1)
    with socket.socket() as closed:
        closed.bind(("127.0.0.1", 0))
        address = f"tcp://127.0.0.1:{closed.getsockname()[1]}"
        with pytest.raises(StudyError, match=address), cluster.connect(address, 1):
            pass
