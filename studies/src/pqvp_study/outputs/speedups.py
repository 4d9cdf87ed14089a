"""Chooses what each run is compared with."""

import re

from pqvp_study.results import Results, Run

_BACK_END = re.compile(r"-\w+(-paper)?$")


def speedups(results: Results) -> dict[str, dict[int, float]]:
    """For each kind of baseline, the speed-ups by `id` of the run.

    A bundled image is set against its scheme's `reference` and `software`, with all else equal.
    Failing those, a run is set against the first firmware, or with only one, against the first run.
    """
    has_several = len({run.firmware for run in results.runs if run.firmware}) > 1
    by_point = {frozenset(run.point.items()): run for run in results.timed}

    def twin(run: Run, firmware: str) -> Run | None:
        return by_point.get(frozenset({**run.point, "firmware": firmware}.items()))

    baselines = {
        name: [twin(run, _BACK_END.sub(f"-{name}", run.firmware)) for run in results.timed]
        for name in ("reference", "software")
        if has_several and any(run.firmware.endswith(f"-{name}") for run in results.timed)
    }
    if not baselines and len(results.timed) > 1:
        first = results.timed[0]
        if has_several:
            baselines[first.firmware] = [twin(run, first.firmware) for run in results.timed]
        else:
            baselines[results.label(first)] = [first] * len(results.timed)
    return {
        name: {
            id(run): baseline.work / run.work
            for run, baseline in zip(results.timed, runs, strict=True)
            if baseline is not None and run.work > 0
        }
        for name, runs in baselines.items()
    }
