import csv
import json
import shutil
import subprocess
import sysconfig
import time
from pathlib import Path

import pytest

CHECKOUT = Path(__file__).parents[2]
BIN = CHECKOUT / "build/bin"
RELEASES = sorted(path for path in (CHECKOUT / "tests/released").iterdir() if path.is_dir())


def wait_for(condition, seconds=120):
    deadline = time.monotonic() + seconds
    while not (value := condition()):
        assert time.monotonic() < deadline
        time.sleep(0.02)
    return value


def simulators_under(folder):
    """The process ids of the pqvp programs whose file is in this folder."""
    found = []
    for process in Path("/proc").glob("[0-9]*"):
        try:
            if (process / "exe").readlink().is_relative_to(folder):
                found.append(int(process.name))
        except OSError:
            continue
    return found


class Desk:
    """A user's folder, with guest.elf in it."""

    def __init__(self, folder):
        self.folder = folder

    def start(self, *arguments, through=(), **options):
        streams = {"stdout": subprocess.PIPE, "stderr": subprocess.PIPE}
        command = [*through, BIN / "pqvp-study", *arguments]
        return subprocess.Popen(command, cwd=self.folder, text=True, **streams | options)

    def command(self, *arguments, **options):
        process = self.start(*arguments, **options)
        output, messages = process.communicate(timeout=3000)
        for noise in ("Traceback", "Warning", "Exception ignored"):
            assert noise not in messages
        return subprocess.CompletedProcess(arguments, process.returncode, output, messages)

    def shell(self, line, before=":", **options):
        """`line` has the arguments and redirections."""
        return self.command(through=["sh", "-c", f'{before}; exec "$0" {line}'], **options)

    def write(self, text):
        (self.folder / "study.toml").write_text(text)

    def run(self, text, *options, out="out", status=0):
        self.write(text)
        ended = self.command("run", "study.toml", "--out", out, *options)
        assert ended.returncode == status, ended.stderr
        return ended

    def rows(self, region=None):
        with (self.folder / "out/results.csv").open(newline="") as file:
            return [row for row in csv.DictReader(file) if region in (None, row["region"])]

    def statuses(self):
        return {row["args"]: row["status"] for row in self.rows("(whole run)")}

    def records(self):
        """Tells a record that was written again from one that was kept."""
        paths = (self.folder / "out/runs").glob("*.json")
        return {(path.name, path.stat().st_mtime_ns) for path in paths}

    def stats(self, *arguments):
        """Of pqvp itself."""
        command = [BIN / "pqvp", "run", "--stats", "stats.json", *arguments]
        subprocess.run(command, cwd=self.folder, capture_output=True, check=True)
        return json.loads((self.folder / "stats.json").read_text())


@pytest.fixture(scope="session", autouse=True)
def builds(tmp_path_factory):
    """Keeps builds out of the user's cache, and finds the cores that pip has installed."""
    with pytest.MonkeyPatch.context() as patch:
        patch.setenv("PQVP_CACHE_DIR", str(tmp_path_factory.mktemp("builds")))
        patch.setenv("PQVP_CORES", sysconfig.get_path("purelib"))
        yield


@pytest.fixture(scope="session")
def guest(tmp_path_factory):
    elf = tmp_path_factory.mktemp("guest") / "guest.elf"
    places = "flash=0x80000000", "flash_size=0x100000", "ram=0x80100000", "ram_size=0x100000"
    command = ["riscv64-unknown-elf-gcc", "-march=rv32imac", "-mabi=ilp32", "-O1", "-o", elf]
    command += ["--specs=picolibc.specs", "--oslib=semihost", "--crt0=semihost"]
    command += [f"-Wl,--defsym=__{place}" for place in places]
    subprocess.run([*command, Path(__file__).with_name("guest.c")], check=True)
    return elf


@pytest.fixture
def desk(tmp_path, guest):
    shutil.copy(guest, tmp_path)
    return Desk(tmp_path)
