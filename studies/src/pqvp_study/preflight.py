"""Has pqvp check every firmware and every combination of options, before any run starts."""

import os
from collections.abc import Sequence
from concurrent.futures import ThreadPoolExecutor

from pqvp import processes
from pqvp.result import BAD_INPUT, split_messages
from pqvp_study import console
from pqvp_study.errors import StudyError
from pqvp_study.jobs import Plan
from pqvp_study.simulator import Simulator
from pqvp_study.study import axes_of, label_of

_UNCHECKED = ("args", "seed", "steps", "sample")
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


def _trial(plan: Plan) -> tuple[str, ...]:
    """The arguments that make pqvp stop at once. They are the same for every seed."""
    options = list(plan.options)
    for option in ("--max-cycles", "--seed", "--steps"):
        if option in options:
            place = options.index(option)
            del options[place : place + 2]
    limit = ("--max-cycles", "1") if plan.firmware else ("--steps", "1", "--shrink", "0")
    return (plan.job.subcommand, *options, *limit)
