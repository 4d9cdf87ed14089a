"""The options of `pqvp run` as keyword arguments."""

import os
import shlex
from collections.abc import Iterator, Mapping, Sequence
from typing import Any, Literal, TypedDict

from pqvp.errors import InputError

File = str | os.PathLike[str]
Setting = File | int | float | bool | Sequence[File]


class Options(TypedDict, total=False):
    """Each is the option of that name in docs/reference/command-line.md, but for the last three."""

    platform: File | None
    set: Mapping[str, Setting] | None
    load: File | Sequence[File] | None
    engine: Literal["translate", "interpret"] | None
    max_cycles: int | None
    host_dir: File | None
    uart: str | Sequence[str] | Mapping[str, str] | None
    uart_input: bytes | File | None
    rtl: str | Sequence[str] | Mapping[str, File] | None
    lockstep: str | Sequence[str] | Mapping[str, File] | None
    rtl_from: str | None
    stalls: int | None
    ignore_cycles: bool
    waves: File | None
    waves_region: str | None
    waves_cycles: str | None
    tasks: str | None
    trace: File | None
    trace_format: Literal["text", "spike"] | None
    trace_region: str | None
    trace_cycles: str | None
    timeline: File | None
    profile: File | None
    flame_graph: File | None
    coverage: File | None
    signature: File | None
    check_leaks: bool
    check_uninitialised: bool
    check_wiping: str | Sequence[str] | None
    suppressions: File | Sequence[File] | None

    args: str | Sequence[File | int] | None
    """The firmware's arguments. A string is split as a shell would."""
    extra: str | Sequence[File | int] | None
    """Further words for pqvp, such as plusargs. A string is split likewise."""
    program: File | None
    """The simulator, if it is not the one that would be found."""


def command_words(firmware: File, options: Options, ours: Sequence[str]) -> list[str]:
    """What follows the program's name. `ours` are words that the caller adds for itself."""
    given: dict[str, Any] = dict(options)
    for name in given.keys() - Options.__annotations__.keys():
        raise TypeError(f"there is no option {name!r}; {_advice(name)}")
    given.pop("program", None)
    extra, args = split_words(given.pop("extra", None)), split_words(given.pop("args", None))
    image = _text(firmware)
    words = ["run", f"./{image}" if image.startswith(("-", "+")) else image]
    for name, value in given.items():
        option = "--" + name.replace("_", "-")
        if value is True:
            words.append(option)
        elif value is not None and value is not False:
            words += [word for text in _values(value) for word in (option, text)]
    return [*words, *extra, *ours, "--", *args]


def _advice(name: str) -> str:
    import difflib

    near = difflib.get_close_matches(name, Options.__annotations__, n=1, cutoff=0.8)
    return f"did you mean {near[0]!r}?" if near else "pqvp.Options lists them"


def split_words(words: str | Sequence[object] | None) -> list[str]:
    if not isinstance(words, str):
        return [_text(word) for word in words or ()]
    try:
        return shlex.split(words)
    except ValueError as error:
        raise InputError(f"cannot split {words!r}: {error}; give a list of words") from None


def _values(value: object) -> Iterator[str]:
    """A list or a mapping repeats its option."""
    if isinstance(value, Mapping):
        return (f"{key}={_text(entry)}" for key, entry in value.items())
    return map(_text, value if isinstance(value, list | tuple) else [value])


def _text(value: object) -> str:
    if isinstance(value, bool):
        return str(value).lower()
    if isinstance(value, list | tuple):
        return ",".join(map(_text, value))
    if isinstance(value, float) and value.is_integer():
        return str(int(value))
    return os.fsdecode(value) if isinstance(value, bytes | os.PathLike) else str(value)
