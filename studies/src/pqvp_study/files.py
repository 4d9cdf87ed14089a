"""The one way to write a file: whole or not at all, and never over an input or another output."""

import contextlib
import os
import secrets
import stat
from collections.abc import Iterable, Iterator
from pathlib import Path
from typing import IO

from pqvp_study import interrupts
from pqvp_study.errors import StudyError

STANDARD_OUTPUT = Path("/dev/stdout")
STANDARD_ERROR = Path("/dev/stderr")

_Identity = str | tuple[int, int]


class Files:
    """The files that one command reads and writes."""

    def __init__(self) -> None:
        self._known: dict[_Identity, tuple[str, Path]] = {}

    def protect(self, paths: Iterable[Path], role: str = "input") -> None:
        for path in paths:
            self._known |= dict.fromkeys(_identities(path), (role, path))

    def claim(self, path: Path) -> None:
        """Makes `path` an output, or raises if it is also another file of the command."""
        identities = _identities(path)
        for identity in identities:
            role, other = self._known.get(identity, ("output", path))
            # A file that has been replaced since may have left its inode number to this one.
            if (role, other) != ("output", path) and identity in _identities(other):
                advice = "give one of them another place"
                raise StudyError(f"the output {path} is also the {role} {other}; {advice}")
        self._known |= dict.fromkeys(identities, ("output", path))

    @contextlib.contextmanager
    def replacing(self, path: Path) -> Iterator[IO[str]]:
        """Opens a text file that takes the place of an older one only once it is complete."""
        self.claim(path)
        try:
            path.parent.mkdir(parents=True, exist_ok=True)
            with (
                _descriptor_for(path) as descriptor,
                os.fdopen(descriptor, "w", encoding="utf-8", errors="replace", newline="") as file,
            ):
                yield file
        except OSError as error:
            raise StudyError(f"cannot write {path}: {error.strerror}") from None
        self.protect([path], "output")  # It is a new file now, with an inode of its own.


def _identities(path: Path) -> list[_Identity]:
    """Keys that any two names of one file share. Devices and pipes have none."""
    try:
        status = path.stat()
    except OSError:
        return [os.path.realpath(path)]
    if not stat.S_ISREG(status.st_mode):
        return []
    return [os.path.realpath(path), (status.st_dev, status.st_ino)]


@contextlib.contextmanager
def _descriptor_for(path: Path) -> Iterator[int]:
    """Yields a descriptor that writes the file. The caller must close it."""
    try:
        old = path.stat()
    except FileNotFoundError:
        old = None
    if old and not stat.S_ISREG(old.st_mode):  # A device or a pipe must stay what it is.
        yield os.open(path, os.O_WRONLY)
        return

    target = Path(os.path.realpath(path))  # A link stays, and the file behind it is replaced.
    draft = target.with_name(f".{secrets.token_hex(8)}.draft")
    with interrupts.removing(draft.unlink):
        try:
            descriptor = os.open(
                draft, os.O_WRONLY | os.O_CREAT | os.O_EXCL, 0o600 if old else 0o666
            )
            if old:
                # Only root may give a file away, and some file systems have no permissions.
                for owner, group in ((-1, old.st_gid), (old.st_uid, -1)):
                    with contextlib.suppress(OSError):
                        os.fchown(descriptor, owner, group)
                with contextlib.suppress(PermissionError):
                    os.fchmod(descriptor, stat.S_IMODE(old.st_mode))
            yield descriptor
            draft.replace(target)
        finally:
            with contextlib.suppress(OSError):
                draft.unlink()
