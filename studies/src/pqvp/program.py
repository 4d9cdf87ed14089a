"""Finds the pqvp program."""

import os
import shutil
import sys
from pathlib import Path

from pqvp.errors import InputError


def find_program(given: str | os.PathLike[str] | None = None, option: str = "program=") -> Path:
    """`option` is how the caller's user can give one."""
    named = given or os.environ.get("PQVP")
    found = shutil.which(named) if named else _beside_script() or shutil.which("pqvp") or _built()
    if found is None:
        advice = f"put it on PATH, or name it with {option} or $PQVP"
        raise InputError(f"cannot find the program {named or 'pqvp'}; {advice}")
    return Path(found).resolve()


def _beside_script() -> str | None:
    script = Path(sys.argv[0]).absolute()  # With `python -c`, or at a prompt, there is none.
    return shutil.which(str(script.parent / "pqvp")) if script.is_file() else None


def _built() -> str | None:
    """The program of the checkout that this package runs from, if it does."""
    sources = Path(__file__).parents[1]
    if sources.parts[-2:] != ("studies", "src"):
        return None
    return shutil.which(str(sources.parents[1] / "build/bin/pqvp"))
