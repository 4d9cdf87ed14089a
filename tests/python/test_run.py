"""pqvp.run, and what it shares with a Machine."""

import hashlib
import json
import pickle
import re
import subprocess
import sys

import pytest

import pqvp
from conftest import PROGRAM
from pqvp.program import find_program

# Of the first answer in HQC-128's published file.
KNOWN_ANSWER = "74290ad7a789c01aa92cd7f72f1b5ba5fa30a58294cdf2df52b9c76c3aafba3b"


def test_a_run_is_the_one_that_the_command_line_gives(tmp_path):
    result = pqvp.run("hqc-128-tyrca", platform="mcu", set={"flash.wait_states": 5})
    options = ["--platform", "mcu", "--set", "flash.wait_states=5", "--stats", tmp_path / "s.json"]
    subprocess.run([PROGRAM, "run", "hqc-128-tyrca", *options], capture_output=True, check=True)
    direct = json.loads((tmp_path / "s.json").read_text())
    for field in direct.keys() - {"host_seconds", "command"}:
        assert result.stats[field] == direct[field]
    assert hashlib.sha256(result.stdout).hexdigest() == KNOWN_ANSWER
    assert (result.exit_code, result.warnings) == (0, [])


@pytest.mark.parametrize("status", [7, 121, 123, 125, 130])
def test_the_firmwares_own_status_is_no_error(guest, status):
    assert pqvp.run(**guest, args=["add", status - 7]).exit_code == status


def test_arguments_input_output_and_warnings(guest):
    assert pqvp.run(**guest, args=["say", "--two words"]).stdout == b"--two words\n"
    assert pqvp.run(**guest, args="say 'a b'").stdout == b"a b\n"
    assert pqvp.run(**guest, args="shout", uart_input=b"a\0\xff").stdout == b"> A\0\xff"
    result = pqvp.run(**guest, args="host")
    assert result.stdout == b"to the host\n"
    assert result.stderr.startswith("a complaint\n")
    (warning,) = result.warnings
    assert "command" in warning


def test_settings_of_each_type(guest):
    settings = {"core.user_mode": True, "core.clock": 5e7, "ram.size": "512 KiB"}
    used = pqvp.run(**guest, set=settings, check_leaks=False, engine=None).stats["settings"]
    assert (used["core"]["user_mode"], used["core"]["clock"]) == (True, 50_000_000)
    assert used["ram"]["size"] == 512 << 10


def test_every_option_of_the_command_has_a_keyword():
    listed = re.findall(r"--([a-z-]+)", subprocess.check_output([PROGRAM, "run", "-h"], text=True))
    keywords = {name.replace("_", "-") for name in pqvp.Options.__annotations__}
    assert set(listed) - keywords == {"gdb", "gdb-no-wait", "help", "quiet", "stats"}
    assert keywords - set(listed) == {"args", "extra", "program"}


@pytest.mark.parametrize(
    ("options", "kind", "status", "message"),
    [
        ({"args": "load 4"}, pqvp.Fault, 123, "load access fault at address 0x00000004"),
        ({"args": "spin", "max_cycles": 5000}, pqvp.Timeout, 124, "the cycle limit"),
        (
            {"args": "leak", "check_leaks": True},
            pqvp.Findings,
            121,
            r"(?s)guest\.c.*\nsecrets leak",
        ),
        (
            {"args": "unwritten", "check_uninitialised": True},
            pqvp.Findings,
            121,
            r"(?s)guest\.c.*\nuninitialised memory is used",
        ),
        ({"check_wiping": "absent"}, pqvp.InputError, 125, "no region 'absent' began"),
    ],
)
def test_each_ending_has_its_exception(guest, options, kind, status, message):
    with pytest.raises(kind, match=message) as raised:
        pqvp.run(**guest, **options)
    copy = pickle.loads(pickle.dumps(raised.value))  # As a pool of processes would return it.
    assert (type(copy), str(copy), copy.result.exit_code) == (kind, str(raised.value), status)
    assert pqvp.run(**guest, **options, check=False).stats["exit_code"] == status


def test_a_mismatch_is_raised():
    lockstep = {"tyrca": PROGRAM.parents[1] / "plugins/planted/tyrca-ring.so"}
    with pytest.raises(pqvp.Mismatch, match=r"^mismatch: .*tyrca"):
        pqvp.run("hqc-128-tyrca-paper", lockstep=lockstep)
    with (
        pqvp.Machine("hqc-128-tyrca-paper", lockstep=lockstep) as board,
        pytest.raises(pqvp.Mismatch, match=r"^mismatch: .*tyrca"),
    ):
        board.run()


def test_a_timeout_in_seconds_stops_the_run(guest):
    with pytest.raises(pqvp.Timeout, match=r"after 0\.1 s"):
        pqvp.run(**guest, args="spin", timeout=0.1)


@pytest.mark.parametrize("begin", [pqvp.run, pqvp.Machine])
def test_bad_input_is_named(begin):
    with pytest.raises(pqvp.InputError, match=r"^--set flsh\.size=1: unknown block"):
        begin("hqc-128-tyrca", set={"flsh.size": 1})
    with pytest.raises(pqvp.InputError, match=r"-absent\.elf"):
        begin("-absent.elf")
    with pytest.raises(pqvp.InputError, match="cannot find the program absent; put it on PATH"):
        begin("hqc-128-tyrca", program="absent")
    with pytest.raises(pqvp.Error, match="ended with status 1"):
        begin("hqc-128-tyrca", program="false")
    with pytest.raises(TypeError, match="did you mean 'platform'"):
        begin("hqc-128-tyrca", platfrom="mcu")


def test_the_order_in_which_the_program_is_sought(tmp_path, monkeypatch):
    places = {name: tmp_path / name / "pqvp" for name in ("given", "named", "beside", "path")}
    for place in places.values():
        place.parent.mkdir()
        place.touch(0o755)
    (script := tmp_path / "beside/script.py").touch()
    monkeypatch.setattr(sys, "argv", [str(script)])
    monkeypatch.setenv("PQVP", str(places["named"]))
    monkeypatch.setenv("PATH", str(tmp_path / "path"))
    assert find_program(places["given"]) == places["given"]
    assert find_program() == places["named"]
    monkeypatch.delenv("PQVP")
    assert find_program() == places["beside"]
    monkeypatch.chdir(tmp_path / "beside")
    monkeypatch.setattr(sys, "argv", ["-c"])
    assert find_program() == places["path"]
    places["path"].unlink()
    assert find_program() == PROGRAM.resolve()


def test_the_import_loads_only_the_standard_library():
    code = "import sys; old = set(sys.modules); import pqvp; print(*set(sys.modules) - old)"
    loaded = subprocess.check_output([sys.executable, "-c", code], text=True).split()
    assert {name.partition(".")[0] for name in loaded} - sys.stdlib_module_names == {"pqvp"}
