"""A study's folder: `study.json` lists its runs, and `runs/` has a record for each job's key."""

import contextlib
import fcntl
import json
import os
import re
import stat
from collections.abc import Iterable, Iterator, Mapping
from pathlib import Path
from typing import Any

from pqvp_study.errors import StudyError
from pqvp_study.files import Files
from pqvp_study.record import Record
from pqvp_study.schema import Entry, Index, index_from, record_from

FORMAT = 1


class DamagedError(StudyError):
    def __init__(self, path: Path, cause: Exception) -> None:
        reason = cause.strerror if isinstance(cause, OSError) else cause
        super().__init__(f"{path} is damaged ({reason}); run its study again to mend it")


class Store:
    def __init__(self, folder: Path, files: Files) -> None:
        self.folder = folder
        self.files = files
        self.index_path = folder / "study.json"

    def paths(self, keys: Iterable[str]) -> list[Path]:
        """The paths of the files that hold a study with these runs."""
        return [self.index_path, self.folder / ".lock", *map(self.record_path, keys)]

    @contextlib.contextmanager
    def locked(self) -> Iterator[None]:
        try:
            self.folder.mkdir(parents=True, exist_ok=True)
            descriptor = os.open(self.folder / ".lock", os.O_WRONLY | os.O_CREAT, 0o666)
        except OSError as error:
            raise StudyError(f"cannot write to {self.folder}: {error.strerror}") from None
        try:
            try:
                fcntl.flock(descriptor, fcntl.LOCK_EX | fcntl.LOCK_NB)
            except BlockingIOError:
                raise StudyError(f"another study is running in {self.folder}") from None
            yield
        finally:
            os.close(descriptor)

    def record_path(self, key: str) -> Path:
        return self.folder / "runs" / f"{key}.json"

    def save(self, key: str, record: Record) -> None:
        self._write(self.record_path(key), {"key": key} | vars(record))

    def load(self, entry: Entry) -> Record | None:
        """Returns None if the entry has not run."""
        path = self.record_path(entry["key"])
        try:
            return record_from(_read(path), entry)
        except (FileNotFoundError, NotADirectoryError):
            return None
        except (OSError, ValueError) as error:
            raise DamagedError(path, error) from None

    def save_index(self, index: Index) -> None:
        self._write(self.index_path, index)

    def load_index(self) -> Index:
        try:
            return index_from(_read(self.index_path))
        except (OSError, ValueError) as error:
            if os.path.lexists(self.index_path) and self._is_ours():
                raise DamagedError(self.index_path, error) from None
        raise StudyError(f"{self.folder} is not a study's folder: it has no valid study.json")

    def refuse_foreign_index(self) -> None:
        """Allows replacing a damaged `study.json`, but not an unrelated file of that name."""
        if os.path.lexists(self.index_path):
            with contextlib.suppress(DamagedError):
                self.load_index()

    def _is_ours(self) -> bool:
        if any(re.fullmatch("[0-9a-f]{32}", path.stem) for path in self.folder.glob("runs/*.json")):
            return True
        start = f'{{"format": {FORMAT}, "title"'.encode()
        return self.index_path.is_file() and start.startswith(
            self.index_path.read_bytes()[: len(start)]
        )

    def _write(self, path: Path, fields: Mapping[str, Any]) -> None:
        with self.files.replacing(path) as file:
            file.write(json.dumps({"format": FORMAT, **fields}))


def _read(path: Path) -> dict[str, Any]:
    if not stat.S_ISREG(path.stat().st_mode):
        raise ValueError("it is not a plain file")
    try:
        fields = json.loads(path.read_bytes())
    except (ValueError, RecursionError) as error:
        raise ValueError(f"it is not JSON: {error}") from None
    version = fields.get("format") if isinstance(fields, dict) else None
    if type(version) is not int or version < FORMAT:
        raise ValueError("it has no valid `format`")
    if version > FORMAT:
        raise StudyError(f"{path} has format {version}; it needs a newer pqvp-study")
    return dict(fields)
