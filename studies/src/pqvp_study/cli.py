"""The program's start and its exit statuses."""

import resource
import sys
from collections.abc import Sequence

from pqvp_study import interrupts

_BAD_INPUT = 125


def main(arguments: Sequence[str] | None = None) -> int:
    interrupts.install()  # Before the imports, which take long enough to be interrupted.
    if resource.getrlimit(resource.RLIMIT_FSIZE)[0] != resource.RLIM_INFINITY:
        # Python 3.11 keeps a .pyc file that the limit has cut short, and fails on it ever after.
        sys.dont_write_bytecode = True

    from pqvp import processes
    from pqvp_study import console
    from pqvp_study.errors import OutputLostError, StudyError

    interrupts.stop_first(processes.kill_all)
    console.occupy_closed_streams()
    try:
        from pqvp_study.commands import perform

        return perform(arguments)
    except (StudyError, OSError, UnicodeError) as error:
        console.say(f"pqvp-study: {error}")
        return interrupts.STATUS if isinstance(error, OutputLostError) else _BAD_INPUT
    finally:
        console.say_raw("")  # Flushes or drops whatever a library left on standard error.
