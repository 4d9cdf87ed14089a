"""A design's source files, from SystemVerilog files and Verilator's file lists."""

import os
import re
import shlex
from collections.abc import Iterable
from dataclasses import dataclass, field
from pathlib import Path

from pqvp_synth.errors import SynthesisError

SUFFIXES = (".sv", ".v", ".svh", ".vh")
LIST_SUFFIXES = (".f", ".vc")
_COMMENT = re.compile(r"(?s:/\*.*?\*/)|(?:^|(?<=\s))//.*|^\s*#.*", re.MULTILINE)
_VARIABLE = re.compile(r"\$\((\w+)\)")


@dataclass
class Sources:
    files: list[Path] = field(default_factory=list)
    include_folders: list[Path] = field(default_factory=list)
    library_folders: list[Path] = field(default_factory=list)
    macros: dict[str, str] = field(default_factory=dict)
    parameters: dict[str, str] = field(default_factory=dict)
    top: str | None = None

    @staticmethod
    def read(paths: Iterable[Path]) -> "Sources":
        sources = Sources()
        for path in paths:
            if path.suffix in LIST_SUFFIXES:
                sources._add_list(path, ())
            elif path.suffix in SUFFIXES:
                sources._add_file(path)
            else:
                raise SynthesisError(f"{path} is not RTL; give .sv or .v files, or a .f file list")
        return sources

    def _add_file(self, path: Path) -> None:
        if not path.is_file():
            raise SynthesisError(f"there is no file {path}")
        if path.resolve() not in self.files:
            self.files.append(path.resolve())

    def _add_list(self, path: Path, outer: tuple[Path, ...]) -> None:
        """Paths are relative to the list. Options that only steer Verilator are skipped."""
        if path.resolve() in outer:
            raise SynthesisError(f"the file list {path} includes itself")
        try:
            text = _COMMENT.sub(" ", path.read_text(errors="replace"))
            words = iter(shlex.split(text))
        except OSError as error:
            raise SynthesisError(f"cannot read {path}: {error.strerror}") from None
        except ValueError as error:
            raise SynthesisError(f"cannot read the file list {path}: {error}") from None

        def place(word: str) -> Path:
            return path.parent / os.path.expandvars(_VARIABLE.sub(r"${\1}", word))

        for word in words:
            if word in ("-f", "-F"):
                self._add_list(place(next(words, "")), (*outer, path.resolve()))
            elif word in ("--top", "--top-module", "-top-module"):
                self.top = next(words, None)
            elif word == "-y":
                self.library_folders.append(place(next(words, "")).resolve())
            elif folders := _values(word, "-I", "+incdir+"):
                self.include_folders += [place(folder).resolve() for folder in folders]
            elif macros := _values(word, "-D", "+define+"):
                self.macros |= dict(map(_assignment, macros))
            elif parameters := _values(word, "-G", "-pvalue+"):
                self.parameters |= dict(map(_assignment, parameters))
            elif word.endswith(SUFFIXES) and not word.startswith(("-", "+")):
                self._add_file(place(word))


def _values(word: str, short: str, long: str) -> list[str]:
    if word.startswith(long):
        return [value for value in word.removeprefix(long).split("+") if value]
    return [word.removeprefix(short)] if word.startswith(short) and word != short else []


def _assignment(text: str) -> tuple[str, str]:
    name, _, value = text.partition("=")
    return name, value or "1"
