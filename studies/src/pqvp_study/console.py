"""The standard streams, any of which may be closed or full."""

import contextlib
import os
import sys
from pathlib import Path

from pqvp_study.errors import OutputLostError
from pqvp_study.outputs.text import printable


def occupy_closed_streams() -> None:
    """Opens /dev/null on closed standard streams, so that no later file gets their numbers."""
    # Read-only, so that writing still fails, as on a closed stream.
    while (descriptor := os.open(os.devnull, os.O_RDONLY)) <= 2:
        os.set_inheritable(descriptor, True)
    os.close(descriptor)
    sys.stdout = sys.stdout or os.fdopen(1, "w", closefd=False)
    sys.stderr = sys.stderr or os.fdopen(2, "w", closefd=False)


def show(text: str) -> None:
    """Writes what the user asked for, on standard output."""
    try:
        print(text, flush=True)
    except (OSError, UnicodeError) as error:
        _discard(1)
        reason = error.strerror if isinstance(error, OSError) else error
        raise OutputLostError(f"cannot write to standard output: {reason}") from None


def say(text: str) -> None:
    """Writes a message, which may quote firmware, on standard error."""
    say_raw(printable(text, keep="\n") + "\n")


def say_raw(text: str) -> None:
    """A message that cannot be written is dropped: it is not worth stopping a study for."""
    try:
        print(text, end="", file=sys.stderr, flush=True)
    except OSError:
        _discard(2)


def _discard(descriptor: int) -> None:
    """Drops unwritten text, or Python would retry it at exit and change the exit status."""
    with contextlib.suppress(OSError), Path(os.devnull).open("wb") as null:
        os.dup2(null.fileno(), descriptor)
