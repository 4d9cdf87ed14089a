"""Which block a microcontroller should have: for each scheme, and for all three together."""

import dataclasses
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from operator import attrgetter
from statistics import fmean

from pqvp_study import pareto
from pqvp_study.answer import SPEEDUP, Answer, answer_of
from pqvp_study.designs import Design
from pqvp_study.estimates import estimate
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
_NO_KEYPAIR = "All three, without McEliece's key pair"
_MCU_RAM = "256 KiB"
_MEMORIES = ("icache", "ram")
_MILLI = 1000


_Samples = list[float]


@dataclass(frozen=True)
class _Chip:
    """One chip at one task, for which it runs these designs. Figures are in ms, mJ and mm²."""

    designs: Sequence[Design]
    steps: Sequence[_Samples]  # The times of the task's parts.
    speedup: _Samples
    energy: _Samples
    area: float

    @property
    def name(self) -> str:
        return self.designs[0].group

    @property
    def time(self) -> _Samples:
        return _added(self.steps)

    @property
    def costs(self) -> pareto.Costs:
        return fmean(self.time), fmean(self.energy), self.area


def parts(measured: Measured) -> Iterator[Table | Picture]:
    answer = answer_of(measured.results)
    operations, schemes = ["Key pair", "Encaps", "Decaps"], ["HQC", "McEliece", "FrodoKEM"]
    tasks = [
        *((name, _TITLES[name], operations, _chips_for_one(answer, name)) for name in _TITLES),
        ("all", "All three", schemes, _chips_for_all(answer, has_keypair=True)),
        ("all-but-keypair", _NO_KEYPAIR, schemes, _chips_for_all(answer, has_keypair=False)),
    ]
    head = ["Task", "Fastest on `mcu`", "Least energy", "Fastest with more SRAM", "Least energy"]
    rows = [[title, *_winners(chips)] for _, title, _, chips in tasks]
    yield Table("which-block", "The answer", head, rows, has_figures=False)
    for name, title, steps, chips in tasks:
        head = ["Chip", *steps, "Sum, ms", "Speed-up", "Energy, mJ", "Area, mm²"]
        yield Table(f"which-block-{name}", title, head, list(_ranking(answer, chips)))
    yield _budget(answer)
    yield _plot(answer)


def _is_candidate(design: Design) -> bool:
    """Whether it uses all the blocks that it pays for."""
    is_plain = design.firmware.endswith("-software")
    return "+" not in design.group and is_plain == design.group.startswith(_NO_BLOCK)


def _sampled(answer: Answer, design: Design, metric: Metric, scale: float = _MILLI) -> _Samples:
    if not (values := answer.values(design, metric)):
        raise KeyError(str(metric))
    return [scale * values[sample] for sample in sorted(values)]


def _added(terms: Sequence[_Samples]) -> _Samples:
    """Sample by sample. A term that has one sample is the same in all."""
    count = max(map(len, terms))
    return [sum(term[sample % len(term)] for term in terms) for sample in range(count)]


def _ratios(theirs: _Samples, ours: _Samples) -> _Samples:
    return [one / other for one, other in zip(theirs, ours, strict=True)]


def _gain_text(ratios: _Samples) -> str:
    return spread_text(estimate(ratios, is_higher_better=True), "×")


def _chips_for_one(answer: Answer, scheme: str) -> list[_Chip]:
    return [
        _Chip(
            [design],
            [_sampled(answer, design, Metric(_TIME.name, region)) for region in OPERATIONS],
            _sampled(answer, design, SPEEDUP, scale=1),
            _sampled(answer, design, _ENERGY),
            _sampled(answer, design, _AREA, scale=1)[0],
        )
        for design in answer.designs
        if design.scheme == scheme and _is_candidate(design)
    ]


def _chips_for_all(answer: Answer, has_keypair: bool) -> list[_Chip]:
    """The task is one exchange of each scheme, on each chip that the study gives all three."""
    found = {(design.group, design.scheme): design for design in answer.designs}

    def shares(chip: str, metric: Metric) -> list[_Samples]:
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
            designs, steps = [found[name, scheme] for scheme in _THREE], shares(name, _TIME)
            speedup, energy = _ratios(baseline, _added(steps)), _added(shares(name, _ENERGY))
            area = _sampled(answer, designs[0], _AREA, scale=1)[0]
            chips.append(_Chip(designs, steps, speedup, energy, area))
    return chips


def _winners(chips: Sequence[_Chip]) -> Iterator[Cell]:
    """The best in time and in energy, on mcu and then with more SRAM, against mcu with no block."""
    (plain,) = (chip for chip in chips if chip.name == _NO_BLOCK)
    small = [chip for chip in chips if chip.designs[0].choice("ram.size") == _MCU_RAM]
    for rivals in (small, chips):
        for goal in map(attrgetter, ("time", "energy")):
            means = [fmean(goal(chip)) for chip in rivals]
            best = rivals[means.index(min(means))]
            if rivals is chips and best in small:
                yield "The same"
            elif best is plain:
                yield f"**{plain.name}**"
            else:
                gain = _gain_text(_ratios(goal(plain), goal(best)))
                yield f"**{best.name}**<br>{gain}<br>area {best.area / plain.area - 1:+.0%}"


def _ranking(answer: Answer, chips: Sequence[_Chip]) -> Iterator[list[Cell]]:
    front = pareto.front_of(chip.costs for chip in chips)
    for chip in sorted(chips, key=attrgetter("area")):
        is_interpolated = any(answer.runs[design][0].interpolated for design in chip.designs)
        yield [
            f"**{chip.name}**" if chip.costs in front else chip.name,
            *(spread_text(estimate([fmean(step)])) for step in chip.steps),
            spread_text(estimate(chip.time)),
            _gain_text(chip.speedup),
            spread_text(estimate(chip.energy)),
            f"{chip.area:.3f}{'†' * is_interpolated}",
        ]


def _budget(answer: Answer) -> Table:
    """Where the area and the energy of each chip with one block go, for its first scheme."""
    firsts: dict[str, Design] = {}
    for design in filter(_is_candidate, answer.designs):
        firsts.setdefault(design.group.partition(",")[0], design)
    rows: list[list[Cell]] = []
    for design in firsts.values():
        stats = answer.results.record(answer.runs[design][0]).stats
        cost = stats["cost"]["parts"]
        memories = sum(cost[name]["area_mm2"] for name in _MEMORIES)
        sram = sum(cost[name]["sram_mm2"] for name in cost if name not in _MEMORIES)
        leakage = sum(part["leakage_j"] for part in cost.values()) / stats["energy_j"]
        areas = (f"{area:.3f}" for area in (stats["area_mm2"] - memories - sram, sram, memories))
        clock = int(stats["max_clock_hz"] // 1e6)
        rows.append([design.group, *areas, clock, f"{leakage:.0%}"])
    head = ["Chip", "Logic", "Block's SRAM", "RAM and I-cache", "Highest MHz", "Leakage"]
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
