"""Stored results that are damaged, or that lack figures which were not measured."""

import json
import random
import shutil

import pytest

from conftest import RELEASES
from pqvp_study.files import Files
from pqvp_study.outputs.csv_table import write_csv
from pqvp_study.outputs.junit import write_junit
from pqvp_study.outputs.report import write_report
from pqvp_study.results import Results
from pqvp_study.store import DamagedError, Store

RETIRED = """loads stores jumps branches taken_branches compressed load_use_hazards jalr_hazards
    fetch_wait_cycles stall_cycles core_cycles hazard_cycles"""


@pytest.fixture
def stored(tmp_path):
    """The first release's results."""
    return shutil.copytree(RELEASES[0] / "results", tmp_path / "out")


def records_of(folder):
    runs = json.loads((folder / "study.json").read_text())["runs"]
    return [folder / f"runs/{run['key']}.json" for run in runs]


def write_outputs(folder):
    results = Results(Store(folder, Files()))
    for write in (write_csv, write_junit, write_report):
        write(results)
    return [(folder / name).read_bytes() for name in ("results.csv", "junit.xml", "report.html")]


def keep_first(count, folder):
    index = json.loads((folder / "study.json").read_text())
    (folder / "study.json").write_text(json.dumps(index | {"runs": index["runs"][:count]}))


def test_each_kind_of_damage_is_run_again(desk):
    damages = [
        lambda text, other: b"",
        lambda text, other: text[: len(text) // 2],
        lambda text, other: b"[" * 100_000,
        lambda text, other: text.replace(b"=1+1", b"=1\xff1"),
        lambda text, other: text.replace(b'"cycles"', b'"cyclds"'),
        lambda text, other: text.replace(b'"loads"', b'"loadz"', 1),
        lambda text, other: text.replace(b'"calls": 1', b'"calls": "1"'),
        lambda text, other: text.replace(b'"format": 1', b'"format": null', 1),
        lambda text, other: other,
    ]
    args = [f"names {number + 1}" for number in range(len(damages) + 1)]
    study = f'firmware = "guest.elf"\nsweep.args = {args}'
    desk.run(study, status=1)  # Failed runs are kept too, and need no plots.
    out = desk.folder / "out"
    rows = desk.rows()
    *victims, spared = records_of(out)
    for path, damage in zip(victims, damages, strict=True):
        path.write_bytes(damage(path.read_bytes(), spared.read_bytes()))
    (out / "study.json").write_bytes(b"\0" * 100)

    messages = desk.run(study, status=1).stderr
    assert f"to run again: {len(damages)}\n" in messages
    assert f"{len(damages)} to do" in messages
    assert desk.rows() == rows


@pytest.mark.parametrize(
    ("is_index", "old", "new", "reason"),
    [
        (False, "}}}", "", "it is not JSON"),
        (False, '"last_cycles"', '"x"', "last_cycles"),
        (False, "partition=16", "partition=256", "the record of another run"),
        (False, '"--count"', '"--seed"', "the record of another run"),
        (True, '"key"', '"x"', "key"),
        (True, '"firmware"', '"x"', "a run names no firmware"),
        (True, "{", "", "it is not JSON"),
    ],
)
def test_compare_names_what_is_damaged(desk, stored, is_index, old, new, reason):
    path = stored / "study.json" if is_index else records_of(stored)[0]
    path.write_text(path.read_text().replace(old, new))
    ended = desk.command("compare", RELEASES[0] / "results", "out")
    assert (ended.returncode, ended.stdout) == (125, "")
    (message,) = ended.stderr.splitlines()
    assert f"{path.relative_to(desk.folder)} is damaged" in message
    assert reason in message


def test_a_record_without_its_key_is_known_by_its_firmware(stored):
    store = Store(stored, Files())
    entry = store.load_index()["runs"][0]
    digest = store.load(entry).stats["firmware"]["sha256"]
    assert store.load(entry | {"firmware_sha256": digest}).exit_code == 0
    with pytest.raises(DamagedError, match="another run"):
        store.load(entry | {"firmware_sha256": "0" * 64})


def fields_of(table):
    """Each field at any depth, as its container and its name or place."""
    for key in table if isinstance(table, dict) else range(len(table)):
        yield table, key
        if isinstance(table[key], dict | list):
            yield from fields_of(table[key])


def test_a_mutated_file_is_refused_or_changes_no_output(stored):
    keep_first(1, stored)
    (record,) = records_of(stored)
    fields = json.loads(record.read_text())
    regions = fields["stats"]["regions"]
    fields["stats"]["regions"] = {path: regions[path] for path in ("keypair", "encaps")}
    record.write_text(json.dumps(fields))
    whole = write_outputs(stored)

    dice = random.Random(1)
    outcomes = []
    for path, count in ((record, 500), (stored / "study.json", 60)):
        text = path.read_text()
        for _ in range(count):
            top = json.loads(text)
            table, key = dice.choice(list(fields_of(top)))
            # A file with a region fewer, or with other axes, is as good as any.
            is_axis = isinstance(table, dict) and "args" in table
            if (
                dice.random() < 0.4
                and isinstance(table, dict)
                and key not in regions
                and not is_axis
            ):
                del table[key]
            else:
                wrong = [[[]], {"x": []}, *([] if is_axis or table[key] is None else ["x", True])]
                table[key] = dice.choice([it for it in wrong if type(it) is not type(table[key])])
            path.write_text(json.dumps(top))
            try:
                assert write_outputs(stored) == whole, key
                outcomes.append("harmless")
            except DamagedError:
                outcomes.append("refused")
        path.write_text(text)
    assert min(outcomes.count("harmless"), outcomes.count("refused")) > 50


def test_figures_that_were_not_measured_stay_absent(desk, stored):
    before = [row for row in desk.rows() if row["region"] == "(whole run)"]
    # One run looks like that of a core without RVFI.
    path = records_of(stored)[0]
    record = json.loads(path.read_text())
    stats = record["stats"]
    stats["regions"] = {}
    del stats["instructions"]
    for name in RETIRED.split():
        del stats["blocks"]["core"]["counters"][name]
    path.write_text(json.dumps(record))
    assert b"None" not in b"".join(write_outputs(stored))
    absent = dict.fromkeys(["instructions", *(f"counters.core.{it}" for it in RETIRED.split())], "")
    after = [row for row in desk.rows() if row["region"] == "(whole run)"]
    changed = [(new, old) for new, old in zip(after, before, strict=True) if new != old]
    assert [new == old | absent for new, old in changed] == [True]
    assert desk.command("compare", RELEASES[0] / "results", "out").returncode == 0
