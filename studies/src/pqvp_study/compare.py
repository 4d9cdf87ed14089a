"""Lists what differs between two studies' results."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass

from pqvp_study.errors import StudyError
from pqvp_study.results import Results, Run
from pqvp_study.study import Value, label_of


@dataclass(frozen=True)
class Change:
    run: str
    what: str
    fails: bool


@dataclass(frozen=True)
class Threshold:
    percent: float
    allows_faster: bool

    def is_passed_by(self, old: int, new: int) -> bool:
        growth = new - old if self.allows_faster else abs(new - old)
        return 100 * growth > self.percent * old


def compare(old: Results, new: Results, threshold: Threshold) -> tuple[int, list[Change]]:
    """Runs are paired by their axes. Returns the number of pairs too."""
    axes = list(dict.fromkeys([*old.axes, *new.axes]))
    olds, news = _by_axes(old, axes), _by_axes(new, axes)
    shared = olds.keys() & news.keys()
    if not shared:
        raise StudyError(f"{old.store.folder} and {new.store.folder} have no run in common")
    changes = []
    for identity, run in (olds | news).items():
        label = label_of(run.point, axes)
        if identity in shared:
            found = _changes(old, olds[identity], new, run, threshold)
            changes += [Change(label, what, fails) for what, fails in found]
        elif identity in news:
            changes.append(Change(label, f"is new: {run.status}", run.status != "passed"))
        else:
            changes.append(Change(label, "is gone", False))
    return len(shared), changes


def _by_axes(results: Results, axes: Sequence[str]) -> dict[tuple[Value | None, ...], Run]:
    return {tuple(map(run.point.get, axes)): run for run in results.runs}


def _changes(
    old: Results, was: Run, new: Results, now: Run, threshold: Threshold
) -> Iterator[tuple[str, bool]]:
    if was.status != now.status:
        yield f"{was.status} -> {now.status}", now.status != "passed"
        return
    before, after = old.record(was), new.record(now)
    if "ended" not in (before.outcome, after.outcome):
        yield f"cannot be compared: {now.status}", True
        return
    if before.exit_code != after.exit_code:
        yield f"exit status {before.exit_code} -> {after.exit_code}", True
    if before.output_sha256 != after.output_sha256:
        yield "the output differs", True
    for name in before.files | after.files:
        if before.files.get(name) != after.files.get(name):
            yield f"the file {name} differs", True
    for region in was.cycles | now.cycles:
        if region not in was.cycles or region not in now.cycles:
            yield f"{region} is {'new' if region in now.cycles else 'gone'}", False
        elif (first := was.cycles[region]) != (second := now.cycles[region]):
            share = f" ({100 * (second - first) / first:+.3g}%)" if first else ""
            what = f"{region}: {first:,} -> {second:,} cycles{share}"
            yield what, threshold.is_passed_by(first, second)
