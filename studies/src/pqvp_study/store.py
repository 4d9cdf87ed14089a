"""A study's folder: `study.json` lists its runs, and `runs/` has a record for each job's key."""

import contextlib
import dataclasses
import fcntl
import json
import os
from collections.abc import Iterator
from pathlib import Path
from typing import IO, Any

from pqvp_study.errors import StudyError
from pqvp_study.record import Record

FORMAT = 1


@contextlib.contextmanager
def replacing(path: Path) -> Iterator[IO[str]]:
    """Opens a text file that takes the place of an older one only once it is complete."""
    draft = path.with_name(f".{path.name}.draft")
    try:
        path.parent.mkdir(parents=True, exist_ok=True)
        with draft.open("w", encoding="utf-8", errors="replace", newline="") as file:
            yield file
        draft.replace(path)
    except OSError as error:
        raise StudyError(f"cannot write {path}: {error.strerror}") from None
    finally:
        with contextlib.suppress(OSError):
            draft.unlink()


class Store:
    def __init__(self, folder: Path) -> None:
        self.folder = folder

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

    def save(self, key: str, record: Record) -> None:
        self._write(self.folder / "runs" / f"{key}.json", vars(record))

    def load(self, key: str) -> Record | None:
        """None unless it is there and whole."""
        try:
            fields = self._read(self.folder / "runs" / f"{key}.json")
            return Record(
                **{field.name: fields[field.name] for field in dataclasses.fields(Record)}
            )
        except (OSError, ValueError, KeyError):
            return None

    def has_index(self) -> bool:
        return (self.folder / "study.json").exists()

    def save_index(self, index: dict[str, Any]) -> None:
        self._write(self.folder / "study.json", index)

    def load_index(self) -> dict[str, Any]:
        try:
            index = self._read(self.folder / "study.json")
        except (OSError, ValueError):
            index = {}
        if "runs" not in index:
            raise StudyError(f"{self.folder} is not a study's folder: it has no valid study.json")
        return index

    def _write(self, path: Path, fields: dict[str, Any]) -> None:
        with replacing(path) as file:
            file.write(json.dumps({"format": FORMAT} | fields))

    def _read(self, path: Path) -> dict[str, Any]:
        fields = json.loads(path.read_bytes())
        if not isinstance(fields, dict) or "format" not in fields:
            raise ValueError(path)
        if fields["format"] != FORMAT:
            raise StudyError(f"{path} has format {fields['format']}; it needs a newer pqvp-study")
        return fields
