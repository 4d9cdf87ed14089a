"""Has pqvp check every firmware and every combination of options, before any run starts."""

import os
import tempfile
from collections.abc import Sequence
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

from pqvp import processes
from pqvp.result import BAD_INPUT, parse_stats, split_messages
from pqvp_study import console
from pqvp_study.errors import StudyError, suggest
from pqvp_study.figures import WHOLE_RUN, Figures
from pqvp_study.jobs import Plan
from pqvp_study.metrics import Metric
from pqvp_study.record import Record
from pqvp_study.simulator import Simulator
from pqvp_study.study import SAMPLE, axes_of, is_sampled, label_of

_UNCHECKED = ("args", "seed", "steps", SAMPLE)
# The check stops after one cycle, which makes these warnings spurious.
_OF_STOPPING_EARLY = (
    "so no RTL ran",
    "marked nothing as secret",
    "but compared nothing",
    "so its wiping was not checked",
)


def check(simulator: Simulator, plans: Sequence[Plan]) -> None:
    axes = [axis for axis in axes_of([plan.point for plan in plans]) if axis not in _UNCHECKED]
    runs = [plan for plan in plans if plan.firmware]
    options = {tuple(plan.options[1:]): plan for plan in runs}
    firmware = {(plan.firmware, plan.point.get("platform")): plan for plan in runs}
    verified = [plan for plan in plans if not plan.firmware]
    samples = {_trial(plan): plan for plan in (*options.values(), *firmware.values(), *verified)}

    def try_first_cycle(plan: Plan) -> list[str]:
        command = [str(simulator.program), *_trial(plan), "--quiet"]
        with processes.start(command) as process:
            warnings, rest = split_messages(process.communicate()[1].decode(errors="replace"))
        if process.returncode == BAD_INPUT:
            raise StudyError(f"{label_of(plan.point, axes)}: {rest.removeprefix('pqvp: ')}")
        return [text for text in warnings if not any(part in text for part in _OF_STOPPING_EARLY)]

    pool = ThreadPoolExecutor(os.cpu_count())
    try:
        warnings = [text for texts in pool.map(try_first_cycle, samples.values()) for text in texts]
    finally:
        pool.shutdown(cancel_futures=True)
    for warning in dict.fromkeys(warnings):
        console.say(f"pqvp-study: warning: {warning}")


def check_samples(plans: Sequence[Plan]) -> None:
    repeated = [plan.point for plan in plans if plan.point.get(SAMPLE)]
    if repeated and not any(map(is_sampled, repeated)):
        console.say(
            "pqvp-study: warning: nothing has {sample}, so all samples are the same run; "
            'use it as in args = ["kat", "--count", "{sample}"] or "trng.seed" = "{sample}"'
        )


def check_metrics(simulator: Simulator, plans: Sequence[Plan], metrics: Sequence[Metric]) -> None:
    """Refuses a counter or a block's figure that no platform has. One cycle shows them all."""
    wanted = [metric.name for metric in metrics if metric.name.startswith(("counters.", "blocks."))]
    known: set[str] = set()
    for plan in {tuple(plan.options[1:]): plan for plan in plans if plan.firmware}.values():
        if known.issuperset(wanted):
            return
        with tempfile.TemporaryDirectory() as folder:
            stats = Path(folder, "stats.json")
            command = [str(simulator.program), *_trial(plan), "--quiet", "--stats", str(stats)]
            with processes.start(command) as process:
                process.communicate()
            if not stats.exists():
                return  # The remarks on the results will tell.
            record = Record("ended", stats=parse_stats(stats.read_bytes()))
        known.update(Figures(record, None, ()).of(WHOLE_RUN))
    for name in wanted:
        if name not in known:
            kind, block, _ = name.split(".")
            kin = [other for other in known if other.startswith(f"{kind}.")]
            own = [other.split(".")[2] for other in kin if other.split(".")[1] == block]
            blocks = ", ".join(sorted({other.split(".")[1] for other in kin})) or "none"
            listed = f"{block} has {', '.join(sorted(own))}" if own else f"the blocks are {blocks}"
            raise StudyError(f"no run has the metric {name!r}; {suggest(name, kin, listed)}")


def _trial(plan: Plan) -> tuple[str, ...]:
    """The arguments that make pqvp stop at once. They are the same for every seed."""
    options = list(plan.options)
    for option in ("--max-cycles", "--seed", "--steps"):
        if option in options:
            place = options.index(option)
            del options[place : place + 2]
    limit = ("--max-cycles", "1") if plan.firmware else ("--steps", "1", "--shrink", "0")
    return (plan.job.subcommand, *options, *limit)
