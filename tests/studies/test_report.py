"""The report and the plots of made-up results. test_browser.py looks at the page itself."""

import base64
import hashlib
import re
import shutil

import pytest

from conftest import RELEASES
from pqvp_study.answer import answer_of
from pqvp_study.files import Files
from pqvp_study.metrics import Metric
from pqvp_study.outputs import sheet
from pqvp_study.outputs.plots import Plots
from pqvp_study.outputs.report import write_report
from pqvp_study.outputs.svg_plots import draw_plots, pareto_svg
from pqvp_study.results import Results
from pqvp_study.store import Store
from test_answer import SAMPLED, answer_to
from test_outputs import Page, texts_in

# Each block is a group. The clock is 1 kHz, so a cycle is a millisecond.
BLOCKS = f"""{SAMPLED}samples = 3
minimize = ["seconds", "area_mm2"]
limits.area_mm2.max = 20
[[group]]
firmware = "hqc-128-software"
platform = "bare"
cache.banks = [1, 2, 4]
[[group]]
firmware = "hqc-128-vector"
cache.banks = [1, 2, 4]
"""


def blocks(point):
    """The samples of the vector unit take 90%, 100% and 110% of their mean."""
    banks, is_software = point["cache.banks"], point["firmware"].endswith("software")
    work = 1200 if is_software else 400 // banks * (9 + point["sample"]) // 10
    parts = {"core": 1.0, "cache": float(banks)} | ({} if is_software else {"vector": 5.0 * banks})
    cost = {
        "technology": "chips/mine.toml",
        "interpolated": ["vector"] * (not is_software and banks == 2),
        "parts": {name: {"area_mm2": area} for name, area in parts.items()},
    }
    regions = {"work": work + 50, "work/randombytes": 50, "work/hash": work // 2}
    return {"regions": regions, "version": "7.7.7", "area_mm2": sum(parts.values()), "cost": cost}


def report_of(results):
    plots = Plots(answer_of(results))
    write_report(results, plots)
    return plots, Page(results.store.folder / "report.html")


@pytest.fixture(scope="module")
def reported(tmp_path_factory):
    return report_of(answer_to(tmp_path_factory.mktemp("blocks"), BLOCKS, blocks).results)


@pytest.fixture(scope="module")
def svgs(reported):
    return draw_plots(reported[0])


def test_the_page_opens_with_the_versions_and_the_answer(reported):
    assert reported[1].text.startswith(
        "18 passed pqvp 7.7.7 technology mine.toml 1 remark commands "
        "Of 6 designs, 3 are on the Pareto front. "
        "hqc-128-vector, cache.banks=2 is best in time (200 ms), and "
        "hqc-128-software, platform=bare, cache.banks=1 in area (2.00 mm²). "
        "Also on it: hqc-128-vector, cache.banks=1. This leaves out 1 outside the limits."
    )


def test_a_row_has_the_mean_the_interval_and_the_worst_sample(reported):
    text = reported[1].text
    # The deviation is 20 ms, and Student's t is 4.303. The speed-ups are 6.67, 6 and 5.45.
    assert "on the front 200 ms ± 49.7 ms worst 220 ms ≈ 13.0 mm² 6.04× ± 1.51× worst 5.45×" in text
    assert "cache.banks=4 outside the limits: area at most 20.0 mm² 100 ms" in text


def text_of_report(folder, study, measure):
    return report_of(answer_to(folder, study, measure).results)[1].text


def test_a_tiny_interval_is_not_spelt_out(tmp_path):
    study = f'firmware = "a"\n{SAMPLED}samples = 3'
    text = text_of_report(tmp_path, study, lambda point: {"work": 10**6 + point["sample"]})
    assert "1,000,001 ± <0.01% worst 1,000,002" in text


def test_the_page_claims_no_samples_for_a_group_that_has_one(tmp_path):
    groups = '[[group]]\nfirmware = "a"\n[[group]]\nfirmware = "b"\nsamples = 3'
    assert "means of up to 3 samples" in text_of_report(tmp_path, SAMPLED + groups, lambda _: {})


def test_the_answer_says_if_its_front_needs_too_fast_a_clock(tmp_path):
    study = 'firmware = "a"\nminimize = ["seconds"]\ncore.clock = [100_000_000, 500_000_000]'
    text = text_of_report(
        tmp_path, study, lambda point: {"clock": point["core.clock"], "max_clock_hz": 367.6e6}
    )
    assert "(200 ns). The clock is too fast for the parts of 1 on the front." in text
    assert "above the highest clock of its parts, 367 MHz" in text


def test_labels_leave_out_what_the_firmware_or_the_contest_implies(tmp_path):
    study = """
        [[group]]
        firmware = ["hqc-128-software", "hqc-192-software"]
        tyrca.enabled = false
        [[group]]
        firmware = "hqc-128-vector"
        vector.enabled = true
        csram.enabled = [false, true]
        [[group]]
        name = "TYRCA"
        firmware = ["hqc-128-tyrca", "hqc-192-tyrca"]
    """
    text = text_of_report(tmp_path, study, lambda point: {"work": len(point["firmware"])})
    assert "hqc-128-software hqc-128 beaten by TYRCA 16.0 ms" in text
    assert "hqc-128-vector, csram.enabled=true hqc-128 beaten by TYRCA 14.0 ms" in text


def test_breakdowns_leave_out_the_test_harness(reported):
    data = reported[1].data
    total, within, area = (
        {part["label"]: part["values"][0] for part in breakdown["parts"]}
        for breakdown in data["breakdowns"]
    )
    assert data["designs"][0]["label"] == "hqc-128-vector, cache.banks=2"
    assert (total, within) == ({"work": 200}, {"hash": 100, "(the rest)": 100})
    assert area == {"core": 1, "cache": 2, "vector": 10}


def test_flat_curves_are_folded_away_and_that_is_said(reported, svgs):
    (sweep,) = reported[1].data["sweeps"]
    flat = {curve["label"]: curve["isFlat"] for curve in sweep["curves"]}
    assert flat == {"hqc-128-software, platform=bare": True, "hqc-128-vector": False}
    texts = texts_in(svgs["sweep-cache.banks"])
    assert "Curves that vary by under 1% are left out: 1." in texts
    assert "hqc-128-vector" in texts and "software" not in "".join(texts)


def test_one_thing_has_one_colour(reported, svgs):
    data = reported[1].data
    things = [(design["family"], design["colour"]) for design in data["designs"]]
    things += [
        (part["label"], part["colour"]) for one in data["breakdowns"] for part in one["parts"]
    ]
    things += zip(
        ("software", "vector"), (one["colour"] for one in data["sweeps"][0]["curves"]), strict=True
    )
    colours = dict(things)
    assert len(set(things)) == len(colours) == len(set(colours.values()))
    for name in ("pareto", "speed-ups", "sweep-cache.banks", "area"):
        assert colours["vector"] in svgs[name]


def test_the_static_front_has_labels_that_keep_apart(reported):
    plots = reported[0]
    names = {design: f"design {number}" for number, design in enumerate(plots.answer.designs)}
    svg = pareto_svg(plots, Metric("area_mm2"), Metric("seconds"), label=names.get)
    assert {*names.values(), "outside the limits", "interpolated cost"} <= set(texts_in(svg))
    places = re.findall(r'<text [^>]* x="([\d.]+)" y="([\d.]+)"[^>]*>design', svg)
    assert len(places) == len(names)
    for number, (x, y) in enumerate(places):
        for other_x, other_y in places[:number]:
            assert abs(float(x) - float(other_x)) > 38 or abs(float(y) - float(other_y)) > 9


def test_only_the_pages_own_scripts_may_run(reported):
    page = reported[1]
    (policy,) = (meta["content"] for _, meta in page.tags if "http-equiv" in meta)
    digests = (base64.b64encode(hashlib.sha256(one.encode()).digest()) for one in page.scripts)
    assert policy.startswith("default-src 'none';")
    assert policy.split("script-src ")[1].split() == [f"'sha256-{one.decode()}'" for one in digests]
    assert not [attributes for _, attributes in page.tags if "src" in attributes]


def test_what_is_left_out_is_said(tmp_path, monkeypatch):
    monkeypatch.setattr(sheet, "MOST_DESIGNS", 50)

    def measure(point):
        number = point["cache.banks"]
        return None if number == 0 else {"work": 1000 - number, "exit_code": int(number <= 60)}

    study = f'firmware = "a.elf"\ncache.banks = {list(range(120))}'
    plots, page = report_of(answer_to(tmp_path, study, measure).results)
    assert page.text.startswith("1 pending 60 failed 59 passed")
    assert "These are the first 50" in page.text and "have 50 of the 120 designs" in page.text
    assert page.data["designs"][0]["label"] == "cache.banks=119"
    assert "This leaves out 61 with figures missing." in page.text
    assert sum(tag == "code" for tag, _ in page.tags) == 120
    assert not plots.speedups and "no speed-up over cache.banks=0, since" in page.text


def test_one_run_has_its_figures_and_no_front(tmp_path):
    _, page = report_of(answer_to(tmp_path, 'firmware = "a.elf"', lambda _: {}).results)
    assert "a.elf: time (100 ms) and energy (12.5 J)." in page.text
    assert not page.data["fronts"] and "Filter" not in page.text


def test_a_page_with_nothing_to_plot_has_no_library(tmp_path):
    _, page = report_of(answer_to(tmp_path, 'firmware = "a.elf"', lambda _: None).results)
    assert "1 pending" in page.text and not page.scripts and not page.data


def test_released_results_are_ranked_by_time(tmp_path):
    out = shutil.copytree(RELEASES[0] / "results", tmp_path / "out")
    _, page = report_of(Results(Store(out, Files())))
    assert "pqvp 0.1.0" in page.text and "technology" not in page.text
    assert "The front leaves out energy and area" in page.text
    assert [page.data["columns"][goal]["title"] for goal in page.data["goals"]] == ["time"]
