"""What worked with a release still works, and what it stored opens whole.

Each folder of tests/released has a release's study, and the results that it wrote.
"""

import csv
import json
import re
import shutil

import pytest

from conftest import RELEASES, Desk
from pqvp_study.files import Files
from pqvp_study.jobs import Job
from pqvp_study.outputs.csv_table import write_csv
from pqvp_study.results import Results
from pqvp_study.store import Store

FLAGS = {
    "run": "--out --scheduler -j --jobs --retry-failed --dry-run --pqvp --manual --quiet",
    "compare": "--threshold --allow-faster",
}
BUNDLED = "backends papers per-lut regression small-cache"


@pytest.fixture(scope="module", params=RELEASES, ids=lambda path: path.name)
def release(request):
    return request.param


@pytest.fixture(scope="module")
def rerun(release, tmp_path_factory):
    """A copy of the release's folder, with today's results of its study in `out`."""
    desk = Desk(shutil.copytree(release, tmp_path_factory.mktemp("released") / "copy"))
    ended = desk.command("run", "study.toml", "--out", "out")
    assert ended.returncode == 0, ended.stderr
    return desk


def read(path):
    return json.loads(path.read_text())


def rows_of(folder):
    with (folder / "results.csv").open(newline="") as file:
        return list(csv.DictReader(file))


def fields_of(value, path=()):
    """The path and the type of each field, at any depth."""
    if isinstance(value, dict):
        return {field for key, item in value.items() for field in fields_of(item, (*path, key))}
    return {(path, type(value))}


def pairs_of(old, new):
    """Each run's entry in both folders."""
    pairs = list(zip(*(read(folder / "study.json")["runs"] for folder in (old, new)), strict=True))
    assert [was["point"] for was, _ in pairs] == [now["point"] for _, now in pairs]
    return pairs


def test_its_study_gives_every_column_and_field(release, rerun):
    old, new = release / "results", rerun.folder / "out"
    columns = list(rows_of(old)[0])
    assert [column for column in rerun.rows()[0] if column in columns] == columns
    # The figures themselves depend on the compiler that built the firmware.
    names = [*columns[: columns.index("region") + 1], "calls", "status"]
    for was, now in zip(rows_of(old), rerun.rows(), strict=True):
        assert [was[name] for name in names] == [now[name] for name in names]
        assert all(now[column] for column in columns if was[column])

    assert fields_of(read(old / "study.json")) <= fields_of(read(new / "study.json"))
    for was, now in pairs_of(old, new):
        assert fields_of(was) <= fields_of(now)
        before, after = read(old / f"runs/{was['key']}.json"), read(new / f"runs/{now['key']}.json")
        assert fields_of(before) <= fields_of(after)
        assert before["output_sha256"] == after["output_sha256"]


def test_its_records_give_its_table(release, tmp_path):
    out = shutil.copytree(release / "results", tmp_path / "out", ignore=lambda *_: ["results.csv"])
    write_csv(Results(Store(out, Files())))
    assert (out / "results.csv").read_bytes() == (release / "results/results.csv").read_bytes()


def test_its_results_compare_with_todays(release, rerun):
    count = len(read(release / "results/study.json")["runs"])
    same = rerun.command("compare", "results", release / "results")
    assert same.stdout == f"{count} runs compared: 0 changes, of which 0 fail\n"
    today = rerun.command("compare", "results", "out", "--threshold", "inf")
    assert (same.returncode, today.returncode) == (0, 0)
    assert f"{count} runs compared" in today.stdout


def test_a_study_resumes_from_its_records(release, rerun):
    # A key and a record name the builds of pqvp and of the firmware, so these become today's.
    old = shutil.copytree(release / "results", rerun.folder / "resumed")
    for was, now in pairs_of(old, rerun.folder / "out"):
        record = read(old / f"runs/{was['key']}.json")
        record["stats"]["firmware"]["sha256"] = now["firmware_sha256"]
        record |= {"key": now["key"]} if "key" in record else {}
        (old / f"runs/{now['key']}.json").write_text(json.dumps(record))
    (old / "results.csv").unlink()
    ended = rerun.command("run", "study.toml", "--out", "resumed")
    assert (ended.returncode, " 0 to do" in ended.stderr) == (0, True)
    for was, now in zip(rows_of(release / "results"), rows_of(old), strict=True):
        assert was | {"code_bytes": now["code_bytes"]} == now
    report = (old / "report.html").read_text()
    wholes = [row for row in rows_of(old) if row["region"] == "(whole run)"]
    assert all(f"{int(row['cycles']):,}" in report for row in wholes)


def test_a_job_keeps_the_key_that_it_was_stored_under():
    job = Job({"firmware.elf": "1", "bin/pqvp": "2"}, ["../firmware.elf"], ("kat",), timeout=1)
    assert job.key == "3b271046b83e1c9abd17b16cad240c14"


@pytest.mark.parametrize("command", FLAGS)
def test_the_flags_and_bundled_studies_stay(desk, command):
    ended = desk.command(command, "--help")
    assert ended.returncode == 0
    words = set(re.findall(r"[\w-]+", re.sub(r"(?<=\w-)\n +", "", ended.stdout)))
    assert set(FLAGS[command].split()) <= words
    assert command != "run" or set(BUNDLED.split()) <= words


def test_the_statuses_stay(desk):
    """test_run.py has those of a run that fails, and of one that is interrupted."""
    shutil.copytree(RELEASES[0] / "results", desk.folder / "worse")
    record = next(desk.folder.glob("worse/runs/*"))
    record.write_text(json.dumps(read(record) | {"output_sha256": ""}))
    assert desk.command("compare", RELEASES[0] / "results", "worse").returncode == 1
    assert desk.command("run", "study.toml", "--no-such-flag").returncode == 125
