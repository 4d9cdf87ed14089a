"""Lists what differs between two studies' results."""

from collections.abc import Iterator
from dataclasses import dataclass

from pqvp_study.errors import StudyError
from pqvp_study.pairing import pairs_of
from pqvp_study.results import Results, Run
from pqvp_study.study import in_label_order, label_of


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
    axes = in_label_order(dict.fromkeys([*old.axes, *new.axes]))
    both = f"{old.store.folder} and {new.store.folder}"
    if not (pairs := pairs_of(old, new, axes)):
        advice = f"give both studies a run with the same {', '.join(axes)}"
        raise StudyError(f"{both} have no run in common; {advice}")
    changes = []
    for was in old.runs:
        if now := pairs.get(was):
            label = label_of({**was.point, **now.point}, axes)
            changes += [Change(label, *found) for found in _changes(old, was, new, now, threshold)]
        else:
            changes.append(Change(label_of(was.point, axes), "is gone", False))
    paired = set(pairs.values())
    changes += [
        Change(label_of(run.point, axes), f"is new: {run.status}", run.status != "passed")
        for run in new.runs
        if run not in paired
    ]
    if not any(was.cycles for was in pairs) and not any(change.fails for change in changes):
        advice = f"finish the study in {old.store.folder} first"
        raise StudyError(f"{both} have no finished run in common; {advice}")
    return len(pairs), changes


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
