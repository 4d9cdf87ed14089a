import hashlib
import json
import os
import re
import shlex
import shutil
import signal
import subprocess
import sys

import pytest

from conftest import BIN, CHECKOUT, simulators_under, wait_for

GUEST = 'firmware = "guest.elf"\n'


def test_each_row_is_what_its_printed_command_gives(desk):
    study = """firmware = ["hqc-128-software", "hqc-128-tyrca"]
        args = ["kat", "--count", "1"]
        [sweep]
        "cache.lines_per_partition" = [16, 1024]
        "tyrca.implementation" = ["model", "lockstep"]"""
    commands = desk.run(study, "--dry-run").stdout.splitlines()
    assert not (desk.folder / "out").exists()
    desk.run(study)
    assert len(commands) == 8
    seen = 0
    for command in commands:
        stats = desk.stats(*shlex.split(command)[2:])
        point = {
            "firmware": shlex.split(command)[2],
            "cache.lines_per_partition": "16" if "=16" in command else "1024",
            "tyrca.implementation": stats["blocks"]["tyrca"]["implementation"],
        }
        rows = {row["region"]: row for row in desk.rows() if point.items() <= row.items()}
        seen += len(rows)
        assert int(rows.pop("(whole run)")["cycles"]) == stats["cycles"]
        assert rows.keys() == stats["regions"].keys()
        for path, region in stats["regions"].items():
            assert int(rows[path]["cycles"]) == region["cycles"]
            refills = int(rows[path]["counters.cache.refills"])
            assert refills == region["counters"]["cache"]["refills"]
    assert seen == len(desk.rows())


def test_only_what_changed_runs_again(desk):
    (desk.folder / "mine.toml").write_text('base = "bare"')
    (desk.folder / "digit").write_text("0")
    groups = """[[group]]
        sweep.args = ["count 1", "count 2"]
        [[group]]
        platform = "mine.toml"
        [[group]]
        args = "read digit"
        inputs = ["digit"]
        [[group]]
        firmware = "hqc-128-best"
        """

    def runs_made(study, *options, status=0):
        before = desk.records()
        desk.run(GUEST + study, *options, status=status)
        return len(desk.records() - before)

    assert runs_made(groups) == 5
    assert runs_made("timeout = 99\n" + groups) == 0
    assert runs_made(groups.replace("count 2", "count 3")) == 1
    assert "count 2" not in desk.statuses()
    (desk.folder / "mine.toml").write_text('base = "tyrca"')
    assert runs_made(groups) == 1
    (desk.folder / "digit").write_text("4")
    assert runs_made(groups, status=1) == 1
    with (desk.folder / "guest.elf").open("ab") as file:
        file.write(b"\0")
    (desk.folder / "digit").write_text("0")
    assert runs_made(groups) == 4

    index = (desk.folder / "out/study.json").read_text()
    damaged = next(path for path in (desk.folder / "out/runs").iterdir() if path.stem in index)
    damaged.write_text('{"format": 1, "outc')
    assert runs_made(groups) == 1

    other = desk.folder / "other"
    (other / "bin").mkdir(parents=True)
    shutil.copy(BIN / "pqvp", other / "bin")
    for folder in ("firmware", "platforms", "technology"):
        (other / folder).symlink_to(BIN.parent / folder)
    assert runs_made(groups, "--pqvp", "other/bin/pqvp") == 0
    with (other / "bin/pqvp").open("ab") as file:
        file.write(b"\0")
    assert runs_made(groups, "--pqvp", "other/bin/pqvp") == 5


def test_failed_and_hung_runs_are_recorded_and_the_rest_go_on(desk):
    study = GUEST + 'sweep.args = ["hang", "exit 3", "exit 125", "count 1"]\ntimeout = '
    statuses = {"hang": "timeout", "exit 3": "failed", "exit 125": "failed", "count 1": "passed"}
    assert "exit status 3" in desk.run(study + "2", status=1).stderr
    assert desk.statuses() == statuses
    assert int(desk.rows("forever")[0]["calls"]) > 0
    assert "0 to do" in desk.run(study + "2", status=1).stderr
    assert "1 to do" in desk.run(study + "2.1", status=1).stderr
    assert "3 to do" in desk.run(study + "2", "--retry-failed", status=1).stderr


def test_the_output_can_be_expected(desk):
    # The digest of "abc\n".
    digest = "edeaaff3f1774ad2888673770c6d64097e391bc362d7d6fb34982ddf0efd18cb"
    desk.run(GUEST + f'sweep.args = ["say abc", "say abd"]\nexpect."*" = "{digest}"', status=1)
    assert desk.statuses() == {"say abc": "passed", "say abd": "failed"}


def as_a_background_job():
    signal.signal(signal.SIGINT, signal.SIG_IGN)


@pytest.mark.parametrize("stop", [signal.SIGINT, signal.SIGTERM, signal.SIGKILL])
def test_a_stopped_study_resumes_and_leaves_nothing_running(desk, stop):
    desk.write(GUEST + 'sweep.args = ["count 1", "hang"]')
    (scratch := desk.folder / "scratch").mkdir()
    environment = os.environ | {"TMPDIR": str(scratch)}
    command = ("run", "study.toml", "--out", "out", "-j", "2")
    process = desk.start(*command, env=environment, preexec_fn=as_a_background_job)
    done = wait_for(desk.records)
    wait_for(lambda: simulators_under(scratch))
    assert "another study is running" in desk.command("run", "study.toml", "--out", "out").stderr
    process.send_signal(stop)
    _, messages = process.communicate(timeout=60)
    wait_for(lambda: not simulators_under(scratch))
    if stop != signal.SIGKILL:
        assert (process.returncode, "Traceback" in messages) == (130, False)
        assert desk.statuses() == {"count 1": "passed", "hang": "pending"}
        assert not list(scratch.iterdir())
    assert desk.records() == done
    assert "1 to do" in desk.run(GUEST + 'sweep.args = ["count 1", "count 2"]').stderr


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ('firmware = ["guest.elf", "hqc-128-bets"]', "did you mean 'hqc-128-best'"),
        ('firmware = ["guest.elf", "study.toml"]', "ELF"),
        (GUEST + 'platform = ["bare", "pcq"]', "did you mean 'pqc'"),
        (GUEST + "cache.lines_per_partition = [16, 17]", "lines_per_partition=17"),
        (GUEST + "cache.lines_per_partitions = 16", "did you mean 'lines_per_partition'"),
        (GUEST + "rtl = ['', 'cache']\ncache.associativity = [1, 2]", "associativity"),
        (GUEST + "inputs = 'absent'", "cannot read"),
        (GUEST + "rtl = 'tyrca=absent.so'", "cannot read"),
        ("platform = 'bare'", "names no firmware"),
        ("", "study.toml: it is empty"),
    ],
)
def test_the_whole_file_is_checked_before_anything_runs(desk, text, message):
    assert message in desk.run(text, status=125).stderr
    assert not (desk.folder / "out").exists()


def test_each_warning_is_shown_once(desk):
    study = """firmware = "hqc-128-tyrca"
        rtl = "tyrca"
        rtl_from = "decaps"
        cache.lines_per_partition = [16, 64]
        [[group]]
        [[group]]
        rtl = ""
        check_wiping = "encaps,decaps"
        check_leaks = true"""
    planned = desk.run(study, "--dry-run")
    assert planned.stderr == ""  # Stopping after one cycle is no mistake.
    assert "--check-wiping=encaps --check-wiping=decaps" in planned.stdout

    # Its attributes now claim the F extension in place of A.
    elf = desk.folder / "guest.elf"
    elf.write_bytes(re.sub(rb"_a2p(?=\d)", b"_f2p", elf.read_bytes()))
    study = GUEST + 'regions = "lopp"\n[[group]]\nargs = "exit 3"\n'
    study += '[[group]]\nargs = "count 1"\nengine = "interpret"'
    messages = desk.run(study, "--quiet", status=1).stderr
    assert messages.count("built for a core with an FPU") == 1
    assert "no region 'lopp' to plot; did you mean 'loop'?" in messages


def test_a_bad_command_line_is_explained(desk):
    assert "did you mean 'papers'" in desk.command("run", "paper").stderr
    assert desk.command().returncode == 125
    assert "cannot write" in desk.run(GUEST, out="guest.elf/out", status=125).stderr
    (desk.folder / "study.json").write_text("mine")
    desk.run(GUEST, out=".", status=125)
    assert (desk.folder / "study.json").read_text() == "mine"


def test_a_plug_in_travels_with_its_runs(desk):
    shutil.copy(BIN.parent / "plugins/tyrca.so", desk.folder / "mine.so")
    planted = next(BIN.parent.glob("plugins/planted/tyrca-*.so"))
    lockstep = f'["tyrca=mine.so", "tyrca={planted}"]'
    desk.run(f'firmware = "hqc-128-tyrca-paper"\nlockstep = {lockstep}', status=1)
    assert [row["status"] for row in desk.rows("(whole run)")] == ["passed", "failed"]


def test_it_installs_with_pip(desk):
    site = desk.folder / "site"
    pip = [sys.executable, "-m", "pip", "install", "--quiet", "--no-deps", "--target", site]
    subprocess.run([*pip, CHECKOUT / "studies"], check=True)
    assert (site / "pqvp_study/py.typed").exists()
    assert (site / "pqvp/py.typed").exists()
    assert (site / "pqvp_study/bundled/papers.toml").exists()
    desk.write(GUEST)
    environment = os.environ | {"PYTHONPATH": str(site), "PATH": f"{BIN}:{os.defpath}"}
    command = [site / "bin/pqvp-study", "run", "study.toml"]
    subprocess.run(command, cwd=desk.folder, env=environment, check=True)
    assert (desk.folder / "study-results/report.html").exists()


def test_a_change_to_the_base_of_a_platform_file_repeats_the_run(desk):
    (desk.folder / "chips").mkdir()
    (desk.folder / "chip.toml").write_text('base = "chips/base.toml"\n[ram]\nsize = "64 KiB"\n')
    cycles = []
    for wait_states in (0, 2):
        base = f'base = "mcu"\n[flash]\nwait_states = {wait_states}\n'
        (desk.folder / "chips/base.toml").write_text(base)
        desk.run('firmware = "hqc-128-tyrca"\nplatform = "chip.toml"')
        cycles += [int(row["cycles"]) for row in desk.rows("(whole run)")]
    assert cycles[0] < cycles[1]


def test_a_study_runs_and_fingerprints_the_build_that_is_linked_for_its_platform(desk):
    (desk.folder / "chip.toml").write_text('base = "mcu"\n')
    desk.run('firmware = "hqc-128-software"\nplatform = ["bare", "mcu", "chip.toml"]')
    builds = [
        BIN.parent / f"firmware/{place}hqc-128-software.elf" for place in ("", "mcu/", "mcu/")
    ]
    runs = json.loads((desk.folder / "out/study.json").read_text())["runs"]
    assert [run["firmware_sha256"] for run in runs] == [
        hashlib.sha256(build.read_bytes()).hexdigest() for build in builds
    ]
    assert all(int(row["memory.ram_bytes"]) > 0 for row in desk.rows("(whole run)"))
    refused = desk.run('firmware = "hqc-128-best"\nplatform = "mcu"', status=125)
    assert "has no build for the platform mcu" in refused.stderr
