"""Finds which run of one study stands for which run of another."""

from collections.abc import Callable, Hashable, Iterator, Mapping, Sequence
from typing import Any

from pqvp_study import technology
from pqvp_study.jobs import DEFAULT_TIMEOUT_SECONDS
from pqvp_study.results import Results, Run
from pqvp_study.study import PLACEHOLDER, SAMPLE, Point, filled_in, text_of

_Identify = Callable[[Results, Run], Hashable]
_DEFAULTS: Point = {"seed": 1, "timeout": DEFAULT_TIMEOUT_SECONDS, "all.implementation": "model"}
_OFF = ("", "none", "false")


def pairs_of(old: Results, new: Results, axes: Sequence[str]) -> dict[Run, Run]:
    """The new run for each old one that has any."""
    pairs: dict[Run, Run] = {}
    for identify in _ways(old, new, axes):
        taken = set(pairs.values())
        if len(pairs) == min(len(old.runs), len(new.runs)):
            break
        # Where several match, the first is taken.
        free = {identify(new, run): run for run in reversed(new.runs) if run not in taken}
        for run in old.runs:
            if run not in pairs and (partner := free.pop(identify(old, run), None)):
                pairs[run] = partner
    return pairs


def _ways(old: Results, new: Results, axes: Sequence[str]) -> Iterator[_Identify]:
    """From the strictest to the loosest."""
    yield lambda _, run: tuple(map(run.point.get, axes))
    if SAMPLE not in axes or all(
        any(SAMPLE in run.point for run in one.runs) for one in (old, new)
    ):
        yield lambda results, run: _real_values(results, run, axes)
        return
    # Only one side has samples, so what counts is where their numbers went.
    points = [run.point for run in (*old.runs, *new.runs)]
    filled = {key for point in points for key in point if PLACEHOLDER in text_of(point[key])}
    others = [axis for axis in axes if axis != SAMPLE and axis not in filled]
    yield lambda results, run: _real_values(results, run, [*others, *sorted(filled)])
    # No arguments may mean the same as sample 0's, which the same output shows.
    yield lambda results, run: (
        _real_values(results, run, [*others, SAMPLE]),
        results.record(run).output_sha256,
    )


def _real_values(results: Results, run: Run, keys: Sequence[str]) -> Hashable:
    point, stats = {SAMPLE: run.sample, **filled_in(run.point)}, results.record(run).stats
    return tuple(_real_value(point, stats, key) for key in keys)


def _real_value(point: Point, stats: Mapping[str, Any], key: str) -> str | None:
    """The value that a run had, whether its study gave it or not, and however it was spelt."""
    block, _, name = key.partition(".")
    settings = stats.get("settings", {}).get(block)
    value = settings.get(name) if isinstance(settings, dict) else None
    if name == "implementation":
        value = stats.get("blocks", {}).get(block, {}).get(name)
    elif key == technology.SETTING and key not in point:
        value = stats.get("cost", {}).get("technology")
    elif isinstance(value, list):  # Words, which for files are the paths of a job's own copies.
        value = None if key in point else ",".join(map(str, value))
    elif not name and key not in point:
        value = stats.get(key) if key in ("platform", "engine") else None
    if value is None:
        value = point.get(key, _DEFAULTS.get(key))
    if value is None or (not name and text_of(value) in _OFF):
        return None
    return text_of(value)
