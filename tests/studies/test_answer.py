"""Samples, baselines, limits and the Pareto front."""

import csv
import json
import random
import re
import statistics
import tomllib

import pytest

from pqvp_study import StudyError, load_designs, load_results
from pqvp_study.answer import SPEEDUP, Answer
from pqvp_study.estimates import estimate, students_t
from pqvp_study.files import Files
from pqvp_study.metrics import Metric, metric_of
from pqvp_study.question import question_of
from pqvp_study.remarks import remarks_on, standing_text
from pqvp_study.results import Results, expected_digest
from pqvp_study.store import Store
from pqvp_study.study import filled_in
from pqvp_study.study_file import read_study

SAMPLED = 'args = ["kat", "--count", "{sample}"]\n'


def study_of(folder, text):
    (folder / "study.toml").write_text(text)
    return read_study(folder / "study.toml", [])


def answer_to(folder, text, measure):
    """Stores made-up results. `measure` gives a point's facts, or None if it has not run."""
    study = study_of(folder, text)
    (folder / "runs").mkdir()
    entries, keys = [], {}
    for point, group in zip(study.points, study.groups, strict=True):
        key = keys.setdefault(frozenset(filled_in(point).items()), f"run{len(keys)}")
        entry = {"key": key, "command": "", "expected_sha256": None, "code_bytes": 1}
        entries.append(entry | {"point": point, "group": group})
        if (facts := measure(point)) is not None:
            (folder / f"runs/{key}.json").write_text(json.dumps(record_of(**facts)))
    index = {"format": 1, "title": "", "regions": study.regions, "question": study.question}
    (folder / "study.json").write_text(json.dumps(index | {"runs": entries}))
    return Answer(Results(Store(folder, Files())))


def record_of(work=100, regions=None, clock=1000, exit_code=0, **figures):
    rest = {"calls": 1, "last_cycles": 1, "instructions": 1, "counters": {}}
    cycles = {"work": work} if regions is None else regions
    stats = {"message": "", "cycles": 10**6, "blocks": {}, "settings": {"core": {"clock": clock}}}
    stats["regions"] = {
        path: rest | {"cycles": count, "energy_j": count / 8} for path, count in cycles.items()
    }
    record = {"format": 1, "outcome": "ended", "exit_code": exit_code, "seconds": 1, "timeout": 1}
    record |= {"output_sha256": "", "output_start": "", "files": {}, "messages": ""}
    return record | {"stats": stats | figures}


def front_of(answer):
    return [design.label for contest in answer.contests for design in contest.front]


def speedups_of(answer):
    found = {design.label: answer.estimate(design, SPEEDUP) for design in answer.designs}
    return {label: one and one.mean for label, one in found.items()}


@pytest.mark.parametrize(
    ("degrees", "value"),
    # The 0.975 column of any table of Student's t.
    [(1, 12.706), (2, 4.303), (3, 3.182), (4, 2.776), (15, 2.131), (30, 2.042), (100, 1.984)],
)
def test_students_t_is_the_tables(degrees, value):
    assert students_t(degrees) == pytest.approx(value, abs=5e-4)


def test_an_estimate_has_the_mean_its_interval_and_the_extremes():
    found = estimate([2, 4, 4, 10], is_higher_better=True)
    margin = 3.182 * statistics.stdev([2, 4, 4, 10]) / 2
    assert (found.mean, found.best, found.worst) == (5, 10, 2)
    assert (found.low, found.high) == pytest.approx((5 - margin, 5 + margin), abs=2e-3)
    assert estimate([7]).low is None
    assert estimate([0.1] * 3).mean == 0.1


@pytest.mark.parametrize("seed", range(4))
def test_the_front_is_what_brute_force_finds(tmp_path, seed):
    dice = random.Random(seed)
    # Few values, so that there are many ties.
    figures = {n: [dice.randint(1, 5) for _ in range(3)] for n in range(60)}
    goals = 'minimize = ["seconds", "area_mm2"]\nmaximize = ["max_clock_hz"]\ncompete = ["x.y"]'
    text = f'firmware = "a"\nx.n = {list(range(30))}\nx.y = [0, 30]\n{goals}\n'

    def measure(point):
        work, area, clock = figures[point["x.n"] + point["x.y"]]
        return {"work": work, "area_mm2": area, "max_clock_hz": 10_000 - clock}

    answer = answer_to(tmp_path, text + "[limits]\narea_mm2 = { min = 2 }", measure)
    allowed = [n for n in figures if figures[n][1] >= 2]
    expected = {
        n
        for n in allowed
        if not any(
            figures[m] != figures[n] and all(figures[m][i] <= figures[n][i] for i in range(3))
            for m in allowed
            if m // 30 == n // 30
        )
    }
    front = [design.point for contest in answer.contests for design in contest.front]
    assert {point["x.n"] + point["x.y"] for point in front} == expected


def test_speed_ups_are_paired_by_sample_and_limits_take_the_worst(tmp_path):
    work = {"slow": [100, 400, 900], "fast": [50, 100, 100], "wild": [10, 10, 200]}
    text = f'firmware = {list(work)}\n{SAMPLED}samples = 3\nbaseline = "slow"\n'
    text += 'minimize = "cycles"\n[limits]\nwork.seconds = { max = "100 ms" }'
    answer = answer_to(tmp_path, text, lambda at: {"work": work[at["firmware"]][at["sample"]]})
    _, fast, wild = answer.designs
    found = answer.estimate(fast, SPEEDUP)
    assert (found.count, found.mean, found.best, found.worst) == (3, 5, 9, 2)
    assert front_of(answer) == ["fast"]
    assert standing_text(answer, wild) == "outside the limits: time of work at most 100 ms"


@pytest.mark.parametrize(
    ("chosen", "cycles"),
    [([], 720), (["a", "a/b"], 70), (["a/b", "c"], 670), (["(whole run)"], 10**6 - 35)],
)
def test_a_total_leaves_out_the_harness(tmp_path, chosen, cycles):
    regions = {"a": 100, "a/randombytes": 10, "a/b": 40, "a/b/randombytes": 20, "c": 650}
    facts = {"regions": regions | {"randombytes": 5}, "energy_j": 10**6 / 8}
    answer = answer_to(tmp_path, f'firmware = "a"\nregions = {chosen}', lambda _: facts)
    figures = answer.figures(answer.results.runs[0]).of()
    found = [figures[name] for name in ("net_cycles", "seconds", "energy_j")]
    assert found == [cycles, cycles / 1000, cycles / 8]


def test_each_group_finds_its_baseline_within_its_scheme(tmp_path):
    text = """baseline = { firmware = "*-software" }
        [[group]]
        firmware = ["hqc-128-software", "hqc-256-software"]
        ram.size = [1, 2]
        [[group]]
        name = "TYRCA"
        firmware = ["hqc-128-tyrca", "hqc-256-tyrca"]
        tyrca.enabled = true
        ram.size = 2
        [[group]]
        name = "alone"
        firmware = "hqc-192-tyrca"
        """

    def measure(point):
        _, size, back_end = point["firmware"].split("-")
        return {"work": int(size) * point["ram.size"] if back_end == "software" else 8}

    answer = answer_to(tmp_path, text, measure)
    found = speedups_of(answer)
    assert [found[f"TYRCA, hqc-{size}-tyrca"] for size in (128, 256)] == [32, 64]
    assert found["alone"] is None
    assert any(remark.startswith("alone: no speed-up") for remark in remarks_on(answer))
    assert [contest.name for contest in answer.contests] == ["hqc-128", "hqc-256", "hqc-192"]


def test_the_usual_baseline_is_found_across_groups(tmp_path):
    text = '[[group]]\nfirmware = "hqc-1-tyrca"\ntyrca.enabled = true\n'
    text += '[[group]]\nfirmware = "hqc-1-software"'
    answer = answer_to(tmp_path, text, lambda at: {"work": 10 if "tyrca.enabled" in at else 70})
    assert list(speedups_of(answer).values()) == [7, 1]


def test_a_speed_up_is_in_time(tmp_path):
    text = 'firmware = "a"\ncore.clock = [100, 300]\nbaseline = { core.clock = 100 }'
    answer = answer_to(tmp_path, text, lambda point: {"clock": point["core.clock"]})
    assert list(speedups_of(answer).values()) == [1, 3]


def test_what_is_unfinished_or_unmeasured_is_off_the_front_with_a_remark(tmp_path):
    text = f'firmware = ["base", "failed", "pending", "free", "near"]\n{SAMPLED}samples = 2\n'

    def measure(point):
        name, sample = point["firmware"], point["sample"]
        work = {"base": [50, 60], "near": [60, 52]}.get(name, [1, 1])[sample]
        facts = {"work": work, "exit_code": int(name == "failed" and sample == 1)}
        return None if name == "pending" else facts | ({} if name == "free" else {"area_mm2": 1})

    answer = answer_to(tmp_path, text + 'minimize = ["seconds", "area_mm2"]', measure)
    assert [standing_text(answer, design) for design in answer.designs] == [
        "on the front",
        "of 2 samples, 1 failed",
        "of 2 samples, 2 pending",
        "has no area",
        "beaten by base, but within the 95% interval",
    ]
    assert [remark.partition(":")[0] for remark in remarks_on(answer)] == [
        "failed",
        "pending",
        "free",
        "near",
    ]
    assert list(load_designs(tmp_path)["passed"]) == [2, 1, 0, 2, 2]


def test_without_goals_the_front_takes_what_every_design_has(tmp_path):
    facts = {"a": {"work": 1}, "b": {"work": 2, "area_mm2": 1}}
    answer = answer_to(tmp_path, 'firmware = ["a", "b"]', lambda at: facts[at["firmware"]])
    assert (answer.goals, front_of(answer)) == ([Metric("seconds"), Metric("energy_j")], ["a"])
    assert remarks_on(answer) == ["The front leaves out area, which not every design has."]


def test_samples_that_are_one_run_give_no_interval(tmp_path):
    text = 'firmware = "a"\nsamples = 5\nplot = "wark.seconds"'
    answer = answer_to(tmp_path, text, lambda _: {})
    assert answer.estimate(answer.designs[0], Metric("seconds")).low is None
    region, samples = remarks_on(answer)
    assert "did you mean 'work'?" in region
    assert "all samples are one run" in samples


def test_each_sample_has_its_own_expected_output(tmp_path):
    a, b = "a" * 64, "b" * 64
    text = f'firmware = ["x", "y"]\n{SAMPLED}samples = 3\n[expect]\nx = "{a}"\ny = ["{a}", "{b}"]'
    study = study_of(tmp_path, text)
    assert [expected_digest(study, at) for at in study.points] == [a, None, None, a, b, None]


@pytest.mark.parametrize(
    ("metric", "written", "value", "shown"),
    [
        ("memory.ram_bytes", "200 KiB", 204800, "200 KiB"),
        ("a.b/c.seconds", "9 ms", 0.009, "9.00 ms"),
        ("blocks.ram.energy_j", "1.5uJ", 1.5e-6, "1.50 µJ"),
        ("max_clock_hz", "100 MHz", 1e8, "100 MHz"),
        ("decaps.counters.cache.refills", "2 M", 2e6, "2,000,000"),
        ("area_mm2", 0.25, 0.25, "0.250 mm²"),
    ],
)
def test_a_limit_may_have_a_unit(metric, written, value, shown):
    (limit,) = question_of({"limits": {metric: {"max": written}}}).limits
    assert (str(limit.metric), limit.max, limit.metric.text(value)) == (metric, value, shown)


@pytest.mark.parametrize(
    ("lines", "message"),
    [
        ("samples = 0", "from 1 to 100,000"),
        ("samples = [1, 2]", "one number"),
        ("samples = 50001", "100,002 runs, and the limit is 100,000"),
        ('minimize = ["energy"]', "did you mean 'energy_j'?"),
        ('plot = ["decaps.secnds"]', "did you mean 'decaps.seconds'?"),
        ('minimize = ["ram_bytes"]', "did you mean 'memory.ram_bytes'?"),
        ('minimise = ["seconds"]', "did you mean 'minimize'?"),
        ('minimize = "speedup"', "move it from minimize to maximize"),
        ('minimize = "seconds"\nmaximize = "seconds"', "in both"),
        ('baseline = "c"', "matches no run; the runs have a, b"),
        ('baseline = { firmwre = "a" }', "did you mean 'firmware'?"),
        ('baseline = "a"\n[[group]]\nx.y = [1, 2]\n[[group]]\nfirmware = "c"', "adding x.y"),
        ('compete = "platform"', "which no run sets"),
        ('[sweep]\nbaseline = { firmware = "a" }', "baseline is misplaced"),
        ("[limits]\nsamples = 3", "samples is under [limits]"),
        ("[limits]\narea_mm2 = 4", "area_mm2 = { max = 4 }"),
        ("[limits]\narea_mm2 = { maxi = 4 }", "did you mean 'max'?"),
        ("[limits]\narea_mm2 = { min = 5, max = 4 }", "min above its max"),
        ('[limits]\nseconds = { max = "4 KiB" }', "one of ps, ns"),
        ("[limits]\nseconds = { max = nan }", "must be a number"),
    ],
)
def test_a_bad_question_is_refused(tmp_path, lines, message):
    with pytest.raises(StudyError, match=re.escape(message)):
        study_of(tmp_path, f'firmware = ["a", "b"]\n{lines}')


@pytest.mark.parametrize("line", ["samples = 2", 'minimize = "seconds"'])
def test_runs_that_verify_take_no_question(tmp_path, line):
    with pytest.raises(StudyError, match="does not apply"):
        study_of(tmp_path, f'verify = "tyrca"\n{line}')


def test_a_mutated_question_is_read_or_refused():
    text = 'baseline = { a.b = [1, "x"] }\nplot = ["d.cycles"]\n'
    text += 'limits = { memory.ram_bytes = { max = "2 KiB", min = 1e3 } }'
    dice, outcomes = random.Random(1), set()
    for _ in range(2000):
        place = dice.randrange(len(text))
        piece = dice.choice(["", "{}", "[]", "true", "1", '""', ".", "x", "-", "999"])
        try:
            question_of(tomllib.loads(text[:place] + piece + text[place + dice.randrange(9) :]))
            outcomes.add("read")
        except (tomllib.TOMLDecodeError, StudyError) as error:
            outcomes.add(type(error))
    assert outcomes == {"read", tomllib.TOMLDecodeError, StudyError}
    assert metric_of("cycles") == Metric("net_cycles")


def test_a_misspelt_counter_is_refused_before_any_run(desk):
    ended = desk.run('firmware = "guest.elf"\nplot = "counters.cache.refils"', status=125)
    assert "did you mean 'counters.cache.refills'?" in ended.stderr
    assert not desk.records()


def test_the_tables_agree_with_pqvps_own_stats(desk):
    images = ["hqc-128-software", "hqc-128-tyrca"]
    text = f'firmware = {images}\nplatform = "mcu"\n{SAMPLED}samples = 2\n'
    asked = f'baseline = {{ firmware = "{images[0]}" }}\n'
    asked += 'minimize = ["seconds", "energy_j", "area_mm2"]\n'
    ended = desk.run(text + asked)
    assert "  * hqc-128-tyrca: " in ended.stderr
    records = [json.loads(path.read_text()) for path in (desk.folder / "out/runs").iterdir()]
    assert len({record["output_sha256"] for record in records}) == 2  # A key for each sample.

    def total(stats, name):
        regions = stats["regions"]
        generator = sum(regions[f"{top}/randombytes"][name] for top in ("keypair", "encaps"))
        return sum(regions[top][name] for top in ("keypair", "encaps", "decaps")) - generator

    options = ("--platform", "mcu", "--", "kat", "--count", "1")
    slow, fast = (desk.stats(image, *options) for image in images)
    rows = {row["region"]: row for row in desk.rows()}  # The last run's remain.
    row = rows["(whole run)"]
    assert (row["sample"], row["pareto"], int(row["cycles"])) == ("1", "true", fast["cycles"])
    assert int(row["net_cycles"]) == total(fast, "cycles")
    for name in ("seconds", "energy_j"):
        assert float(row[name]) == pytest.approx(total(fast, name))
        assert float(rows["decaps"][name]) == pytest.approx(fast["regions"]["decaps"][name])
    assert float(row["speedup"]) == pytest.approx(total(slow, "cycles") / total(fast, "cycles"))
    assert {float(row["area_mm2"]) for row in rows.values()} == {fast["area_mm2"]}
    frame = load_results(desk.folder / "out")
    assert (frame["pareto"].dtype, frame["net_cycles"].dtype) == ("boolean", "Int64")

    # Another question, or more samples, repeats no run.
    kept = desk.records()
    limit = (
        f"[limits]\nseconds = {{ min = {2 * total(fast, 'seconds')} }}"  # Only software is so slow.
    )
    assert "6 runs, 2 to do" in desk.run(text.replace("= 2", "= 3") + asked + limit).stderr
    assert kept < desk.records()
    with (desk.folder / "out/designs.csv").open(newline="") as file:
        designs = list(csv.DictReader(file))
    assert [(row["pareto"], row["within_limits"]) for row in designs] == [
        ("true", "true"),
        ("false", "false"),
    ]
    ratios = [float(row["speedup"]) for row in desk.rows("(whole run)")[3:]]
    assert float(designs[1]["speedup.mean"]) == pytest.approx(statistics.mean(ratios))
    assert float(designs[1]["speedup.worst"]) == min(ratios)
