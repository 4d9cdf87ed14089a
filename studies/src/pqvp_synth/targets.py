"""Turns what the command line names into designs, with the help of a platform file."""

import dataclasses
import re
import subprocess
import tomllib
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from msgspec.structs import replace

from pqvp_study.errors import suggest
from pqvp_synth import folders, tools
from pqvp_synth.designs import Design, Recipe, read_recipes
from pqvp_synth.errors import SynthesisError
from pqvp_synth.folders import Home
from pqvp_synth.sources import LIST_SUFFIXES, SUFFIXES, Sources

_UNITS = {"B": 1, "KiB": 1 << 10, "MiB": 1 << 20}
_LETTERS = ("m", "a", "c")
# Other names in an ISA string, and the extensions whose logic they need.
_IMPLIED = {"b": "zba zbb zbs", "zmmul": "m", "zaamo": "a", "zalrsc": "a", "zca": "c"}


@dataclass(frozen=True)
class Request:
    platform: str | None = None
    overrides: Sequence[str] = ()
    top: str | None = None
    recipe: Path | None = None


def describe(home: Home, platform: str, overrides: Sequence[str], *options: str) -> str:
    command = [str(home.program), "describe", "--platform", platform, *options]
    command += [word for override in overrides for word in ("--set", override)]
    ended = subprocess.run(command, capture_output=True, text=True, check=False)
    if ended.returncode != 0:
        raise SynthesisError(ended.stderr.strip().removeprefix("pqvp: "))
    return ended.stdout


def _number(value: object) -> int | None:
    text = {"true": "1", "false": "0"}.get(str(value).lower(), str(value))
    if size := re.fullmatch(r"(\d+) (\w+)", text):
        return int(size[1]) * _UNITS[size[2]] if size[2] in _UNITS else None
    try:
        return int(text, 0)
    except ValueError:
        return None


def extensions_of(isa: str) -> set[str]:
    first, *rest = re.sub(r"\d+p\d+", "", isa.lower().removeprefix("rv32")).split("_")
    letters, z, name = first.partition("z")
    named = [*letters, z + name, *rest]
    return {each for name in named for each in _IMPLIED.get(name, name).split()}


def _is_extension(setting: str) -> bool:
    return setting in _LETTERS or setting.startswith("zb")


def _settings_from(table: Mapping[str, Any], defaults: Mapping[str, int]) -> dict[str, int]:
    settings = dict(defaults)
    for key in settings:
        if "isa" in table and _is_extension(key):
            settings[key] = int(key in extensions_of(table["isa"]))
        elif (number := _number(table.get(key))) is not None:
            settings[key] = number
    return settings


def overrides_for(design: Design) -> list[str]:
    """The values of --set that give the platform pqc a bundled design's settings."""
    settings = design.recipe.settings
    values = {key: str(value) for key, value in settings.items() if not _is_extension(key)}
    values |= {key: str(bool(settings[key])).lower() for key in design.recipe.flags}
    if any(map(_is_extension, settings)):
        named = [key for key, value in settings.items() if value and _is_extension(key)]
        values["isa"] = "rv32i" + "".join(key if key in _LETTERS else f"_{key}" for key in named)
    return [f"{design.block}.{key}={value}" for key, value in values.items()]


def _with_shared_sources(home: Home, sources: Sources) -> Sources:
    """Adds the installed packages and modules that the sources use and do not list."""
    unused = {path.stem: path.resolve() for path in sorted(home.rtl.glob("*.sv"))}
    texts = [file.read_text(errors="replace") for file in sources.files]
    for name in re.findall(r"(?m)^\s*(?:module|package)\s+(\w+)", "\n".join(texts)):
        unused.pop(name, None)
    shared: list[Path] = []
    for text in texts:  # It grows as it is read.
        for name in sorted(unused.keys() & set(re.findall(r"\w+", text))):
            shared.append(unused.pop(name))
            texts.append(shared[-1].read_text())
    shared.sort(key=lambda path: not path.stem.endswith("_pkg"))
    return dataclasses.replace(sources, files=[*shared, *sources.files])


def _design(
    home: Home, name: str, table: Mapping[str, Any], like: Design | None, request: Request
) -> Design:
    """`table` is the platform's, and `like` the bundled design whose recipe applies, if any."""
    files = [table["rtl"]] if isinstance(table.get("rtl"), str) else table.get("rtl", [])
    # A C++ file among them only supplies DPI imports.
    paths = [Path(file) for file in files if not file.endswith((".cpp", ".cc", ".c"))]
    if paths:
        sources = _with_shared_sources(home, Sources.read(paths))
    elif like:
        sources = like.sources
    else:
        raise SynthesisError(f"{name} has no RTL; name its sources, as in {name}={name}.sv")
    parameters = {key: str(value) for key, value in table.get("parameters", {}).items()}
    numbers = {key: n for key, text in parameters.items() if (n := _number(text)) is not None}
    sources = dataclasses.replace(
        sources,
        parameters=sources.parameters | parameters | {k: str(n) for k, n in numbers.items()},
    )
    top = request.top or table.get("top") or sources.top or (like.top if like else name)
    recipe = Recipe()
    if request.recipe:
        recipe = read_recipes(request.recipe, name)[name]
    elif like and top == like.top:
        recipe = replace(like.recipe, published=[])
    settings = _settings_from(table, recipe.settings) | numbers
    changed = {key: value for key, value in settings.items() if recipe.settings.get(key) != value}
    label = " ".join([name, *(f"{key}={value}" for key, value in changed.items())])
    key = tools.fingerprint(repr((sources, top, settings)))[:12]
    folder = folders.cache() / "own" / f"{re.sub(r'[^A-Za-z0-9_]', '-', name)}-{key}"
    block = like.block if like and not paths else name
    constants = like.constants if like else {}
    return Design(label, block, top, sources, folder, replace(recipe, settings=settings), constants)


def _is_file(word: str) -> bool:
    return "=" not in word and word.endswith((*SUFFIXES, *LIST_SUFFIXES))


def resolve(
    home: Home, words: Sequence[str], bundled: Mapping[str, Design], request: Request
) -> list[Design]:
    """The designs that these words name. A bundled one is returned as the same object."""
    if files := [word for word in words if _is_file(word)]:
        if len(files) < len(words):
            raise SynthesisError("give either files or names; NAME=A.sv,B.sv gives a name to files")
        name = request.top or Sources.read(map(Path, files)).top or Path(files[-1]).stem
        if request.platform:
            raise SynthesisError(f"with --platform, name the table too, as in {name}={files[0]}")
        return [_design(home, name, {"rtl": files} | _parameters(name, request), None, request)]
    if request == Request() and all(word in bundled for word in words):
        return [bundled[word] for word in words] or list(bundled.values())
    if not words:
        raise SynthesisError("name the block to synthesize, which is a table of the platform")

    platform = tomllib.loads(describe(home, request.platform or "pqc", request.overrides, "--toml"))
    designs = []
    for word in words:
        name, has_files, listed = word.partition("=")
        table = platform.get(name, {})
        if not isinstance(table, dict) or not (table or has_files):
            tables = [key for key, value in platform.items() if "rtl" in str(value)]
            known = [*bundled, *tables]
            if name in bundled:
                raise SynthesisError(f"the platform has no table [{name}]")
            advice = suggest(name, known, f"there are {', '.join(known)}")
            raise SynthesisError(f"unknown block {name!r}; {advice}")
        if has_files:
            table = table | {"rtl": listed.split(",")}
        like = bundled.get(table.get("type", name))
        designs.append(_design(home, name, table, like, request))
    return designs


def _parameters(name: str, request: Request) -> dict[str, Any]:
    """For files that are in no platform."""
    parameters = {}
    for override in request.overrides:
        if not (found := re.fullmatch(rf"{re.escape(name)}\.parameters\.(\w+)=(.+)", override)):
            raise SynthesisError(f"with files, --set takes only {name}.parameters.NAME=VALUE")
        parameters[found[1]] = found[2]
    return {"parameters": parameters}
