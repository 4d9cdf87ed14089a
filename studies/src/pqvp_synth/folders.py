"""Where the bundled RTL is, and where the tools' files go."""

import contextlib
import fcntl
import os
from collections.abc import Iterator
from dataclasses import dataclass
from pathlib import Path

import platformdirs

from pqvp import InputError
from pqvp.program import find_program
from pqvp_synth.errors import SynthesisError


def cache() -> Path:
    """It lies beside pqvp's cache of builds."""
    base = os.environ.get("PQVP_CACHE_DIR") or platformdirs.user_cache_dir("pqvp")
    return Path(base).absolute() / "synth"


@dataclass(frozen=True)
class Home:
    """A build folder or an installation."""

    top: Path

    @staticmethod
    def find(program: str | None = None) -> "Home":
        try:
            return Home(find_program(program, "--pqvp").parent.parent)
        except InputError as error:
            raise SynthesisError(str(error)) from None

    @property
    def program(self) -> Path:
        return self.top / "bin/pqvp"

    @property
    def rtl(self) -> Path:
        installed = self.top / "lib/pqvp/rtl"
        return installed if installed.is_dir() else self.top / "rtl"

    @property
    def checkout(self) -> Path | None:
        is_built_here = (self.top.parent / "studies/pyproject.toml").is_file()
        return self.top.parent if is_built_here and self.rtl.parent == self.top else None

    @property
    def work(self) -> Path:
        """It has a folder for each bundled design."""
        return self.top / "synth" if self.checkout else cache() / "bundled"


@contextlib.contextmanager
def locked(folder: Path) -> Iterator[None]:
    """Makes the folder, and keeps other processes that ask for it waiting."""
    folder.mkdir(parents=True, exist_ok=True)
    descriptor = os.open(folder, os.O_RDONLY)
    try:
        fcntl.flock(descriptor, fcntl.LOCK_EX)
        yield
    finally:
        os.close(descriptor)
