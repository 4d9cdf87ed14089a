"""Which block a microcontroller should have: for each scheme, and for all three together."""

import dataclasses
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass

from pqvp_study import pareto
from pqvp_study.answer import SPEEDUP, Answer, answer_of
from pqvp_study.designs import Design
from pqvp_study.estimates import Estimate, estimate
from pqvp_study.manual.parts import OPERATIONS, Cell, Measured, Picture, Table, spread_text
from pqvp_study.metrics import Metric
from pqvp_study.outputs.plots import Plots
from pqvp_study.outputs.svg_plots import pareto_svg

_HQC, _MCELIECE, _FRODO = _THREE = ("hqc-128", "mceliece348864", "efrodokem-640-shake")
_TITLES = {
    _HQC: "HQC-128",
    _MCELIECE: "McEliece 348864",
    _FRODO: "FrodoKEM-640, SHAKE",
    "efrodokem-640-aes": "FrodoKEM-640, AES",
}
_TIME, _ENERGY, _AREA = Metric("seconds"), Metric("energy_j"), Metric("area_mm2")
_NO_BLOCK = "no block"
_MCU_RAM = "256 KiB"
_MILLI = 1000


@dataclass(frozen=True)
class _Chip:
    """One chip at one task. Its figures are in ms, mJ and mm²."""

    name: str
    has_mcu_ram: bool
    time: Estimate
    speedup: Estimate
    energy: Estimate
    area: float
    is_interpolated: bool
    steps: Sequence[Estimate]  # The times of the task's parts.

    @property
    def costs(self) -> pareto.Costs:
        return self.time.mean, self.energy.mean, self.area


def parts(measured: Measured) -> Iterator[Table | Picture]:
    answer = answer_of(measured.results)
    tasks = {title: _chips_for_one(answer, scheme) for scheme, title in _TITLES.items()}
    tables = [
        _ranking(scheme, title, ["Key pair", "Encaps", "Decaps"], tasks[title])
        for scheme, title in _TITLES.items()
    ]
    for name, title, has_keypair in (
        ("all", "All three", True),
        ("all-but-keypair", "All three, without McEliece's key pair", False),
    ):
        tasks[title] = _chips_for_all(answer, has_keypair)
        tables.append(_ranking(name, title, ["HQC", "McEliece", "FrodoKEM"], tasks[title]))

    head = ["Task", "Fastest", "Least energy", "Fastest with more SRAM", "Least energy then"]
    rows = [[title, *_winners(chips)] for title, chips in tasks.items()]
    yield Table("which-block", "The answer", head, rows, has_figures=False)
    yield from tables
    yield _budget(answer)
    yield _plot(answer)


def _is_candidate(design: Design) -> bool:
    """Whether it uses all the blocks that it pays for."""
    is_plain = design.firmware.endswith("-software")
    return "+" not in design.group and is_plain == design.group.startswith(_NO_BLOCK)


def _sampled(answer: Answer, design: Design, metric: Metric, scale: float = _MILLI) -> list[float]:
    if not (values := answer.values(design, metric)):
        raise KeyError(str(metric))
    return [scale * values[sample] for sample in sorted(values)]


def _chip(
    answer: Answer,
    designs: Sequence[Design],
    time: list[float],
    speedup: list[float],
    energy: list[float],
    steps: Sequence[list[float]],
) -> _Chip:
    first = designs[0]
    return _Chip(
        first.group,
        first.choice("ram.size") == _MCU_RAM,
        estimate(time),
        estimate(speedup, is_higher_better=True),
        estimate(energy),
        _sampled(answer, first, _AREA, scale=1)[0],
        any(answer.runs[design][0].interpolated for design in designs),
        [estimate(step) for step in steps],
    )


def _chips_for_one(answer: Answer, scheme: str) -> list[_Chip]:
    return [
        _chip(
            answer,
            [design],
            _sampled(answer, design, _TIME),
            _sampled(answer, design, SPEEDUP, scale=1),
            _sampled(answer, design, _ENERGY),
            [_sampled(answer, design, Metric(_TIME.name, region)) for region in OPERATIONS],
        )
        for design in answer.designs
        if design.scheme == scheme and _is_candidate(design)
    ]


def _chips_for_all(answer: Answer, has_keypair: bool) -> list[_Chip]:
    """The task is one exchange of each scheme, on each chip that the study gives all three."""
    found = {(design.group, design.scheme): design for design in answer.designs}

    def shares(chip: str, metric: Metric) -> list[list[float]]:
        return [
            _added(
                [
                    _sampled(answer, found[chip, scheme], Metric(metric.name, region))
                    for region in OPERATIONS
                    if has_keypair or (scheme, region) != (_MCELIECE, "keypair")
                ]
            )
            for scheme in _THREE
        ]

    baseline = _added(shares(_NO_BLOCK, _TIME))
    chips = []
    for name in dict.fromkeys(design.group for design in answer.designs):
        if all((name, scheme) in found for scheme in _THREE):
            steps = shares(name, _TIME)
            time = _added(steps)
            speedup = [theirs / ours for theirs, ours in zip(baseline, time, strict=True)]
            designs = [found[name, scheme] for scheme in _THREE]
            chips.append(
                _chip(answer, designs, time, speedup, _added(shares(name, _ENERGY)), steps)
            )
    return chips


def _added(terms: Sequence[list[float]]) -> list[float]:
    """Sample by sample. A term that has one sample is the same in all."""
    count = max(map(len, terms))
    return [sum(term[sample % len(term)] for term in terms) for sample in range(count)]


def _winners(chips: Sequence[_Chip]) -> Iterator[Cell]:
    """The best in time and in energy, on mcu and then with any SRAM, against mcu without a block."""
    (plain,) = (chip for chip in chips if chip.name == _NO_BLOCK)
    small = [chip for chip in chips if chip.has_mcu_ram]
    goals: list[Callable[[_Chip], float]] = [lambda c: c.time.mean, lambda c: c.energy.mean]
    for rivals in (small, chips):
        for goal in goals:
            best = min(rivals, key=goal)
            if rivals is chips and best.has_mcu_ram:
                yield "The same"
            else:
                yield f"{best.name}: {goal(plain) / goal(best):.1f}×, {best.area / plain.area - 1:+.0%}"


def _ranking(name: str, title: str, steps: Sequence[str], chips: Sequence[_Chip]) -> Table:
    front = pareto.front_of({chip.costs: chip for chip in chips})
    rows = [
        [
            f"**{chip.name}**" if chip.costs in front else chip.name,
            *(spread_text(step, has_interval=False) for step in chip.steps),
            spread_text(chip.time),
            spread_text(chip.speedup, "×"),
            spread_text(chip.energy),
            f"{chip.area:.2f}{'†' * chip.is_interpolated}",
        ]
        for chip in sorted(chips, key=lambda chip: chip.area)
    ]
    head = ["Chip", *steps, "Sum, ms", "Speed-up", "Energy, mJ", "Area, mm²"]
    return Table(f"which-block-{name}", title, head, rows)


def _budget(answer: Answer) -> Table:
    """Where the area and the energy of each chip with one block go, for its first scheme."""
    firsts: dict[str, Design] = {}
    for design in filter(_is_candidate, answer.designs):
        firsts.setdefault(design.group.partition(",")[0], design)
    rows: list[list[Cell]] = []
    for name, design in firsts.items():
        stats = answer.results.record(answer.runs[design][0]).stats
        cost = stats["cost"]["parts"]
        memories = sum(part["area_mm2"] for key, part in cost.items() if key not in stats["blocks"])
        sram = sum(part.get("sram_mm2", 0) for key, part in cost.items() if key in stats["blocks"])
        leakage = sum(part["leakage_j"] for part in cost.values()) / stats["energy_j"]
        logic = stats["area_mm2"] - memories - sram
        clock = round(stats["max_clock_hz"] / 1e6)
        rows.append([design.group, logic, sram, memories, clock, f"{leakage:.0%}"])
    head = ["Chip", "Logic", "Block's SRAM", "RAM and flash", "Highest MHz", "Leakage"]
    return Table(
        "which-block-budget", "Areas in mm², and leakage's share of the energy", head, rows
    )


def _plot(answer: Answer) -> Picture:
    contests = {contest.name: contest for contest in answer.contests}
    panels = [
        dataclasses.replace(
            contests[scheme],
            name=_TITLES[scheme],
            designs=list(filter(_is_candidate, contests[scheme].designs)),
        )
        for scheme in _THREE
    ]
    svg = pareto_svg(Plots(answer), _AREA, _TIME, panels, label=lambda design: design.group)
    return Picture("which-block", svg)
