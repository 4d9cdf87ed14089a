"""How the speed-ups move with the latencies that we assumed."""

from collections.abc import Iterator, Mapping, Sequence

from pqvp_study.answer import Answer, answer_of
from pqvp_study.manual.parts import OPERATIONS, TOLERANCE, Cell, Measured, Table
from pqvp_study.outputs.text import ratio_text
from pqvp_study.results import Run
from pqvp_study.study import text_of

_Columns = Mapping[str, tuple[str, str]]  # An image and an operation, by heading.

_UNMOVED = 0.01


def _operations(name: str, image: str) -> dict[str, tuple[str, str]]:
    return {f"{name} {region}": (image, region) for region in OPERATIONS}


_BEST = {
    **_operations("McEliece", "mceliece348864-best"),
    **_operations("HQC", "hqc-128-best"),
    **_operations("FrodoKEM", "efrodokem-640-shake-best"),
}
_ONE_BLOCK = {
    "McEliece keypair": ("mceliece348864-mckeycutter", "keypair"),
    **_operations("HQC", "hqc-128-tyrca"),
    **_operations("FrodoKEM", "efrodokem-640-shake-tyrca"),
}


def parts(measured: Measured) -> Iterator[Table]:
    answer = answer_of(measured.results)
    chips = _chips(measured)
    rows = _rows(answer, chips, _BEST)
    yield Table("assumptions-best", "Speed-ups with every block", ["Change", *_BEST], rows)
    rows = [row for row in _rows(answer, chips, _ONE_BLOCK) if any(row[1:])]
    yield Table("assumptions-blocks", "Speed-ups with one block", ["Change", *_ONE_BLOCK], rows)


def _chips(measured: Measured) -> list[tuple[str, dict[str, Run]]]:
    """Each variation of `pqc`, with its runs by image. The first is `pqc` itself."""
    runs = [run for run in measured.results.runs if run.point["platform"] == "pqc"]
    assumed = measured.results.record(runs[0]).stats["settings"]
    chips: dict[str, dict[str, Run]] = {}
    for run in runs:
        changes = []
        for key, value in run.point.items():
            block, _, setting = key.partition(".")
            if setting:
                changes.append(f"`{key}` {text_of(assumed[block][setting])} → {text_of(value)}")
        label = run.group or ", ".join(changes) or "As assumed"
        chips.setdefault(label, {})[run.firmware] = run
    return list(chips.items())


def _rows(
    answer: Answer, chips: Sequence[tuple[str, Mapping[str, Run]]], columns: _Columns
) -> list[list[Cell]]:
    def speedups(runs: Mapping[str, Run]) -> list[float]:
        found = (answer.speedup(runs[image], region) for image, region in columns.values())
        return [speedup for speedup in found if speedup is not None]

    (name, runs), *others = chips
    assumed = speedups(runs)
    rows: list[list[Cell]] = [[name, *map(ratio_text, assumed)]]
    for name, runs in others:
        pairs = zip(assumed, speedups(runs), strict=True)
        rows.append([name, *(_moved(before, after) for before, after in pairs)])
    return rows


def _moved(before: float, after: float) -> str:
    """Nothing for a speed-up that stays, and bold for one that moves far."""
    change = abs(after / before - 1)
    if change < _UNMOVED:
        return ""
    return f"**{ratio_text(after)}**" if change > TOLERANCE else ratio_text(after)
