import json

import pytest


def store(folder, runs, version=1):
    """Writes results in format 1, which every later version must open."""
    (folder / "runs").mkdir(parents=True)
    entries = []
    for size, changes in runs.items():
        facts = {"loop": 1000, "exit_code": 0, "output": "a", "file": "b"} | changes
        stats = {"message": "", "cycles": 10**6, "instructions": 1, "blocks": {}}
        loop = {"calls": 1, "last_cycles": 1, "instructions": 1, "counters": {}}
        record = {
            "format": 1,
            "outcome": "ended",
            "exit_code": facts["exit_code"],
            "seconds": 0.5,
            "timeout": 60,
            "output_sha256": facts["output"],
            "output_start": "",
            "files": {"key.bin": facts["file"]},
            "messages": "",
            "stats": stats | {"regions": {"loop": loop | {"cycles": facts["loop"]}}},
        }
        (folder / f"runs/{size}.json").write_text(json.dumps(record))
        entry = {"key": str(size), "command": "", "expected_sha256": None, "code_bytes": 1}
        entries.append(entry | {"point": {"firmware": "x", "args": ["kat"], "cache.size": size}})
    index = {"format": version, "title": "", "regions": [], "runs": entries}
    (folder / "study.json").write_text(json.dumps(index))


@pytest.mark.parametrize(
    ("change", "options", "status", "text"),
    [
        ({}, [], 0, "2 runs compared: 0 changes"),
        ({"loop": 1020}, [], 1, "FAIL cache.size=2: loop: 1,000 -> 1,020 cycles (+2%)"),
        ({"loop": 1020}, ["--threshold", "2%"], 0, "1,020"),
        ({"loop": 1021}, ["--threshold", "2"], 1, "1,021"),
        ({"loop": 900}, ["--threshold", "2"], 1, "(-10%)"),
        ({"loop": 900}, ["--allow-faster"], 0, "(-10%)"),
        ({"output": "c"}, ["--threshold", "50"], 1, "the output differs"),
        ({"file": "c"}, [], 1, "the file key.bin differs"),
        ({"exit_code": 1}, [], 1, "passed -> failed"),
    ],
)
def test_changes_are_listed_and_fail_past_the_threshold(desk, change, options, status, text):
    store(desk.folder / "old", {1: {}, 2: {}})
    store(desk.folder / "new", {2: change, 1: {}})
    ended = desk.command("compare", "old", "new", *options)
    assert ended.returncode == status
    assert text in ended.stdout
    assert "cache.size=1" not in ended.stdout


def test_runs_without_a_partner_are_listed(desk):
    store(desk.folder / "old", {1: {}, 2: {}})
    store(desk.folder / "new", {2: {}, 3: {}})
    store(desk.folder / "apart", {4: {}})
    store(desk.folder / "later", {1: {}}, version=2)
    ended = desk.command("compare", "old", "new")
    assert ended.returncode == 0
    assert "cache.size=1: is gone" in ended.stdout
    assert "cache.size=3: is new" in ended.stdout
    for folder, message in {"apart": "no run in common", "later": "newer", "x": "not a"}.items():
        ended = desk.command("compare", "old", folder)
        assert (ended.returncode, message in ended.stderr) == (125, True)


def test_real_results_compare(desk):
    desk.run('firmware = "guest.elf"\nargs = "write a"', out="old")
    desk.run('firmware = "guest.elf"\nargs = "write b"', out="new")
    assert desk.command("compare", "old", "old").returncode == 0
    assert "the file written differs" in desk.command("compare", "old", "new").stdout


def test_an_added_axis_pairs_with_the_value_that_the_other_side_had(desk):
    study = 'firmware = "guest.elf"\nplatform = "bare"\n'
    desk.run(study + 'args = "count 1"', out="old")
    axes = 'args = "count {sample}"\nsamples = 2\ncore.clock = ["50 MHz", "100 MHz"]\n'
    desk.run(study + axes, out="new")
    for folders, word in (("old", "new"), "new: passed"), (("new", "old"), "gone"):
        ended = desk.command("compare", *folders)
        assert (ended.returncode, ended.stdout.splitlines()) == (
            0,
            [
                f"     core.clock=50 MHz, sample=0: is {word}",
                f"     core.clock=50 MHz, sample=1: is {word}",
                f"     core.clock=100 MHz, sample=0: is {word}",
                "1 runs compared: 3 changes, of which 0 fail",
            ],
        )


def test_a_label_ends_with_the_sample_when_an_axis_is_added_later(desk):
    study = 'firmware = "guest.elf"\nplatform = "bare"\nargs = "count {sample}"\nsamples = 2\n'
    desk.run(study, out="old")
    desk.run(study + 'core.clock = ["50 MHz", "100 MHz"]', out="new")
    assert "core.clock=50 MHz, sample=1: is new" in desk.command("compare", "old", "new").stdout


def test_comparing_nothing_is_no_success(desk):
    store(desk.folder / "old", {1: {}})
    store(desk.folder / "new", {1: {}})
    (desk.folder / "old/runs/1.json").unlink()
    ended = desk.command("compare", "old", "new")
    assert (ended.returncode, "no finished run in common" in ended.stderr) == (125, True)
