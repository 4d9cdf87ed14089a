"""Has pqvp check every firmware and every combination of options, before any run starts."""

import os
import subprocess
from collections.abc import Sequence
from concurrent.futures import ThreadPoolExecutor

from pqvp_study.errors import StudyError
from pqvp_study.jobs import Plan
from pqvp_study.simulator import Simulator
from pqvp_study.study import axes_of, label_of

_BAD_INPUT = 125


def check(simulator: Simulator, plans: Sequence[Plan]) -> None:
    axes = [axis for axis in axes_of([plan.point for plan in plans]) if axis != "args"]
    options = {tuple(plan.options[1:]): plan for plan in plans}
    firmware = {(plan.firmware, plan.point.get("platform")): plan for plan in plans}
    samples = {tuple(plan.options): plan for plan in (*options.values(), *firmware.values())}

    def try_first_cycle(plan: Plan) -> None:
        command = [str(simulator.program), "run", *plan.options, "--quiet"]
        if "--max-cycles" in command:
            command[command.index("--max-cycles") + 1] = "1"
        else:
            command += ["--max-cycles", "1"]
        ended = subprocess.run(
            command, stdin=subprocess.DEVNULL, capture_output=True, text=True, errors="replace"
        )
        if ended.returncode == _BAD_INPUT:
            reason = ended.stderr.strip().removeprefix("pqvp: ")
            raise StudyError(f"{label_of(plan.point, axes)}: {reason}")

    pool = ThreadPoolExecutor(os.cpu_count())
    try:
        list(pool.map(try_first_cycle, samples.values()))
    finally:
        pool.shutdown(cancel_futures=True)
