"""Has pqvp check every firmware and every combination of options, before any run starts."""

import os
from collections.abc import Sequence
from concurrent.futures import ThreadPoolExecutor

from pqvp_study import console, processes
from pqvp_study.errors import StudyError
from pqvp_study.jobs import Plan
from pqvp_study.simulator import Simulator, split_messages
from pqvp_study.study import axes_of, label_of

_BAD_INPUT = 125
# The check stops after one cycle, which makes these warnings spurious.
_OF_STOPPING_EARLY = ("so no RTL ran", "marked nothing as secret")


def check(simulator: Simulator, plans: Sequence[Plan]) -> None:
    axes = [axis for axis in axes_of([plan.point for plan in plans]) if axis != "args"]
    options = {tuple(plan.options[1:]): plan for plan in plans}
    firmware = {(plan.firmware, plan.point.get("platform")): plan for plan in plans}
    samples = {tuple(plan.options): plan for plan in (*options.values(), *firmware.values())}

    def try_first_cycle(plan: Plan) -> list[str]:
        command = [str(simulator.program), "run", *plan.options, "--quiet"]
        if "--max-cycles" in command:
            command[command.index("--max-cycles") + 1] = "1"
        else:
            command += ["--max-cycles", "1"]
        with processes.started(command) as process:
            warnings, rest = split_messages(process.communicate()[1].decode(errors="replace"))
        if process.returncode == _BAD_INPUT:
            raise StudyError(f"{label_of(plan.point, axes)}: {rest.removeprefix('pqvp: ')}")
        return [text for text in warnings if not any(part in text for part in _OF_STOPPING_EARLY)]

    pool = ThreadPoolExecutor(os.cpu_count())
    try:
        warnings = [text for texts in pool.map(try_first_cycle, samples.values()) for text in texts]
    finally:
        pool.shutdown(cancel_futures=True)
    for warning in dict.fromkeys(warnings):
        console.say(f"pqvp-study: warning: {warning}")
