"""Studies that verify blocks, and the coverage that any study in lockstep merges."""

import json
import re
import shlex
import shutil
import subprocess
from xml.etree import ElementTree

from conftest import BIN, RELEASES
from pqvp_study.files import Files
from pqvp_study.manual.coverage import paragraphs
from pqvp_study.outputs.csv_table import write_csv
from pqvp_study.outputs.junit import write_junit
from pqvp_study.outputs.report import write_report
from pqvp_study.outputs.summary import summarise
from pqvp_study.results import Results
from pqvp_study.store import Store
from test_outputs import MARKUP, Page

PLANTED = BIN.parent / "plugins/planted/tyrca-ring.so"


def coverage_of(desk, seed):
    command = [BIN / "pqvp", "verify", "tyrca", "--steps", "8", "--seed", str(seed)]
    subprocess.run([*command, "--stats", "s.json"], cwd=desk.folder, check=True)
    return json.loads((desk.folder / "s.json").read_text())["blocks"]["tyrca"]["coverage"]


def write_outputs(folder):
    results = Results(Store(folder, Files()))
    for write in (write_csv, write_junit, write_report, summarise):
        write(results)
    return results


def test_seeds_merge_their_coverage_and_resume(desk):
    study = 'verify = "tyrca"\nsteps = 8\nseed = "1..{}"'
    desk.run(study.format(2))
    kept = desk.records()
    messages = desk.run(study.format(3)).stderr
    assert "3 runs, 1 to do" in messages and kept < desk.records()

    alone = [coverage_of(desk, seed) for seed in (1, 2, 3)]
    missed = set.intersection(*(set(each["missed"]) for each in alone))
    assert 0 < len(missed) < min(len(each["missed"]) for each in alone)
    total = alone[0]["total"]
    out = desk.folder / "out"
    junit = ElementTree.parse(out / "junit.xml").findtext("testsuite/system-out")
    for text in (messages, junit):
        assert f"exercised {total - len(missed)} of {total} coverage points in 3 runs" in text
        assert set(re.search("never exercised: (.*)", text)[1].split("; ")) == missed
    assert missed in [set(text.split("; ")) for text in Page(out / "report.html").texts]
    columns = ("verify", "seed", "coverage.tyrca.hit", "coverage.tyrca.total")
    assert [[row[name] for name in columns] for row in desk.rows()] == [
        ["tyrca", str(seed), str(each["hit"]), str(total)] for seed, each in enumerate(alone, 1)
    ]
    assert "warning" not in messages and not list(out.glob("plots/*"))
    assert "3 runs compared: 0 changes" in desk.command("compare", "out", "out").stdout


def test_a_failure_replays_on_the_users_machine(desk):
    shutil.copy(PLANTED, desk.folder / "my ring.so")
    (desk.folder / "chip.toml").write_text('base = "bare"\n[tyrca]\nenabled = true')
    study = 'verify = "tyrca=my ring.so"\nplatform = "chip.toml"\nseed = 7\nsteps = 500'
    messages = desk.run(study, status=1).stderr
    mismatch = re.search("mismatch: tyrca: result differs.*", messages)[0]
    junit = ElementTree.parse(desk.folder / "out/junit.xml").findtext(".//failure")
    page = "".join(Page(desk.folder / "out/report.html").texts)
    for text in (messages, junit, page):
        assert mismatch in text and "../" not in text
        _, *words = shlex.split(re.search("To replay it, run\n(.*)", text)[1])
        ended = subprocess.run([BIN / "pqvp", *words], capture_output=True, text=True, check=False)
        assert ended.returncode == 122
        assert mismatch in ended.stderr


def test_a_bad_block_stops_the_study_before_any_run(desk):
    ended = desk.run(
        'verify = ["cache", "tyrca"]\nseed = [1, 2]\ntyrca.enabled = false', status=125
    )
    assert "tyrca.enabled" in ended.stderr
    assert "did you mean 'tyrca'" in desk.run('verify = "tyrc"', status=125).stderr
    assert not desk.records()


def test_blocks_that_no_run_compared_share_one_warning(desk):
    study = """[[group]]
        firmware = "guest.elf"
        args = "count 10"
        lockstep = "all"
        [[group]]
        verify = "tyrca"
        steps = 8"""
    messages = desk.run(study, "--quiet").stderr
    (warning,) = re.findall("warning: (.*)", messages)
    idle = set(warning.partition(" were ")[0].split(", "))
    assert {"csram", "mckeycutter", "vector"} <= idle and not {"core", "tyrca"} & idle
    assert re.search("(?m)^core: exercised .* in 1 run$", messages)
    assert re.search("(?m)^tyrca: exercised .* in 2 runs$", messages)
    assert "csram: " not in messages

    junit = ElementTree.parse(desk.folder / "out/junit.xml").getroot()
    assert [case.get("message") for case in junit.iter("skipped")] == [warning]
    assert (junit.get("tests"), junit.find("testsuite").get("tests")) == ("3", "2")
    assert f"Warning: {warning}." in Page(desk.folder / "out/report.html").texts
    firmware, verified = desk.rows("(whole run)")
    assert int(firmware["coverage.core.hit"]) > 0
    assert verified["coverage.core.hit"] == verified["instructions"] == ""


def test_released_results_have_no_coverage(tmp_path, capsys):
    out = shutil.copytree(RELEASES[0] / "results", tmp_path / "out")
    assert not list(paragraphs(write_outputs(out).coverage))
    texts = [(out / name).read_text() for name in ("results.csv", "junit.xml", "report.html")]
    for text in (*texts, capsys.readouterr().err.replace(str(out), "")):
        assert "coverage" not in text.lower()


def test_points_merge_by_name_and_stay_text(tmp_path, capsys):
    out = shutil.copytree(RELEASES[0] / "results", tmp_path / "out")
    runs = [(["a"], ["b", MARKUP]), (["b"], ["a", "[c](d)\x1b[2J"])]
    for path, (exercised, missed) in zip(out.glob("runs/*"), runs, strict=False):
        record = json.loads(path.read_text())
        coverage = {"hit": 1, "total": 3, "exercised": exercised, "missed": missed}
        record["stats"]["blocks"]["tyrca"]["coverage"] = coverage
        path.write_text(json.dumps(record))
    markdown = "".join(paragraphs(write_outputs(out).coverage))

    page = Page(out / "report.html")
    junit = ElementTree.parse(out / "junit.xml").findtext("testsuite/system-out")
    for text in (capsys.readouterr().err, junit, "".join(page.texts)):
        assert "exercised 2 of 4 coverage points in 2 runs" in text
        assert MARKUP in text and "[c](d)\\x1b[2J" in text
    assert not page.pictures()
    assert r"\<img" in markdown and r"\[c\](d)" in markdown
