"""Our back ends against the two baselines, against their hardware's cost, and on the RTL."""

import json
from collections.abc import Iterator
from pathlib import Path

from pqvp_study.answer import answer_of
from pqvp_study.manual.parts import OPERATIONS, Cell, Measured, Picture, Table
from pqvp_study.outputs import charts
from pqvp_study.outputs.text import ratio_text
from pqvp_study.results import WHOLE_RUN, Run

_AREA = Path(__file__).parent.parent / "bundled/area.json"
_PUBLISHED_HQC_1 = {
    "Cortex-M4 (ePrint 2026/739)": (2.93, 5.19, 8.75),
    "HORCRUX, a RISC-V coprocessor (arXiv 2607.13939)": (2.32, 4.36, 7.12),
}
_GAIN_HEADS = ("Over `reference`", "Over `software`", "Code", "RAM")


def _speedup(measured: Measured, run: Run, name: str) -> float:
    answer = answer_of(measured.results)
    (baseline,) = (baseline for baseline in answer.baselines if baseline.name == name)
    ratio = answer.speedup(run, over=baseline)
    assert ratio is not None
    return ratio


def _gains(measured: Measured) -> dict[str, list[Cell]]:
    return {
        run.firmware: [
            *(ratio_text(_speedup(measured, run, name)) for name in ("reference", "software")),
            *(
                "" if size is None else round(size / 1024)
                for size in (run.code_bytes, run.ram_bytes)
            ),
        ]
        for run in measured.results.runs
    }


def _slowest_first(measured: Measured) -> list[Run]:
    runs = measured.results.runs
    schemes = [run.firmware.removesuffix("reference") for run in runs if "-ref" in run.firmware]
    slowest_first = sorted(runs, key=lambda run: -sum(map(run.net, run.children())))
    return [run for scheme in schemes for run in slowest_first if run.firmware.startswith(scheme)]


def speeds(measured: Measured) -> Iterator[Table]:
    gains = _gains(measured)
    rows: list[list[Cell]] = [
        [f"`{run.firmware}`", *(run.net(name) / 1e6 for name in OPERATIONS), *gains[run.firmware]]
        for run in _slowest_first(measured)
        if not run.firmware.startswith("hqc-1-")
    ]
    head = ["Image", "Key pair", "Encaps", "Decaps", *_GAIN_HEADS]
    yield Table("backends", "Millions of cycles, and KiB", head, rows)


def published_hqc(measured: Measured) -> Iterator[Table]:
    rows: list[list[Cell]] = [[name, *millions] for name, millions in _PUBLISHED_HQC_1.items()]
    for backend in ("software", "bitmanip", "tyrca", "best"):
        run = measured.run(f"hqc-1-{backend}")
        rows.append([f"`{run.firmware}`", *(run.net(name) / 1e6 for name in OPERATIONS)])
    head = ["HQC-1", "Key pair", "Encaps", "Decaps"]
    yield Table("published-hqc", "Millions of cycles, beside published figures", head, rows)


def small_forms(measured: Measured) -> Iterator[Table]:
    rows: list[list[Cell]] = []
    for run in sorted(measured.results.runs, key=lambda run: run.firmware):
        if run.point["platform"] == "mcu":
            fast = measured.run(f"{run.firmware.rpartition('-')[0]}-software", platform="pqc")
            worst = max(run.net(name) / fast.net(name) for name in OPERATIONS)
            cycles = (run.net(name) / 1e6 for name in OPERATIONS)
            code = "" if run.code_bytes is None else round(run.code_bytes / 1024)
            rows.append([f"`{run.firmware}`", *cycles, ratio_text(worst), code])
    head = ["On `mcu`", "Key pair", "Encaps", "Decaps", "Worst ratio", "Code"]
    yield Table("small-forms", "Millions of cycles, and KiB", head, rows)


def costs(measured: Measured) -> Iterator[Table | Picture]:
    area = json.loads(_AREA.read_bytes())["blocks"]
    core = area["core"]["luts"]
    luts = {block: figures["luts"] for block, figures in area.items()}
    luts |= {name: luts[f"core+{name}"] - core for name in ("zbc", "bitmanip")}
    gains = _gains(measured)

    rows: list[list[Cell]] = []
    speed: dict[str, float] = {}
    density: dict[str, float] = {}
    for run in _slowest_first(measured):
        if (block := run.firmware.rpartition("-")[2]) not in luts:
            continue
        speed[run.firmware] = _speedup(measured, run, "software")
        density[run.firmware] = speed[run.firmware] * core / (core + luts[block])
        cost = (luts[block], round(area.get(block, {}).get("bram36", 0)))
        rows.append([f"`{run.firmware}`", *gains[run.firmware], *cost, density[run.firmware]])
    head = ["Image", *_GAIN_HEADS, "Added LUTs", "Block RAMs", "Speed per LUT"]
    yield Table("per-lut", "Speed-up and cost", head, rows)
    series = {"speed": speed, "speed per LUT": density}
    yield Picture("per-lut", charts.bars("over the core alone, with the best software", series))

    regions = ("keypair/ring_product", *OPERATIONS)
    rows = [
        [f"`{name}`", *map(measured.run(f"hqc-128-{name}").net, regions)]
        for name in ("reference", "software", "zbc", "bitmanip", "tyrca")
    ]
    head = ["HQC-128", "One ring product", "Key pair", "Encaps", "Decaps"]
    yield Table("zbc", "Cycles with standard extensions and with TYRCA", head, rows)


def models_against_rtl(measured: Measured) -> Iterator[Table]:
    rows: list[list[Cell]] = []
    for run in measured.results.runs:
        if run.point.get("lockstep") == "all" and "rtl_from" not in run.point:
            model = measured.run(run.firmware, lockstep=None, check_leaks=None).cycles[WHOLE_RUN]
            rows.append([f"`{run.firmware}`", model, f"{run.cycles[WHOLE_RUN] - model:+,}"])
    head = ["Image", "Cycles on the models", "On the RTL"]
    yield Table("models-against-rtl", "Models against RTL", head, rows)
