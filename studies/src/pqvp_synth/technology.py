"""Writes technology files. A file is also the store of what has been measured so far."""

import contextlib
import dataclasses
import tomllib
from collections.abc import Iterator, Mapping, Sequence
from pathlib import Path
from typing import Any

import msgspec
import tomli_w

from pqvp_study.files import Files
from pqvp_synth import cacti, folders
from pqvp_synth.cells import Figures
from pqvp_synth.designs import Design, Memory, Recipe
from pqvp_synth.errors import SynthesisError
from pqvp_synth.folders import Home

Table = dict[str, Any]

BUNDLED = "nangate45"
DESCRIPTION = "Nangate45 at 1.1 V and 25 °C; low-standby-power SRAM from CACTI at 45 nm"
_HEADER = "# Written by pqvp-synth, which does not keep comments.\n"
_FIGURES = ("area_um2", "period_ns", "leakage_uw")
_EVENTS = ("busy", "reads", "writes", "fetches")


def bundled_file(home: Home) -> Path:
    return (home.checkout or home.rtl.parent) / "technology" / f"{BUNDLED}.toml"


def read(path: Path) -> Table:
    """A file that does not exist yet builds on the bundled one."""
    try:
        technology = tomllib.loads(path.read_text()) if path.exists() else {}
    except OSError as error:
        raise SynthesisError(f"cannot read {path}: {error.strerror}") from None
    except ValueError as error:
        raise SynthesisError(f"{path} is not a technology file: {error}") from None
    if not technology:
        return {"format": 1, "base": BUNDLED}
    try:
        msgspec.convert(technology, _Outline)
    except msgspec.ValidationError as error:
        raise SynthesisError(f"{path} is not a technology file: {error}") from None
    return technology


class _DesignOutline(msgspec.Struct):
    settings: dict[str, float | bool] = {}


class _BlockOutline(msgspec.Struct):
    design: list[_DesignOutline] = []


class _Outline(msgspec.Struct, forbid_unknown_fields=True):
    """As much of the format as rewriting a file relies on. pqvp checks the rest."""

    format: int
    base: str = ""
    description: str = ""
    sram: list[Table] = []
    block: dict[str, _BlockOutline] = {}


@contextlib.contextmanager
def updating(path: Path) -> Iterator[Table]:
    """Yields the file's contents and then writes them back, while other processes wait."""
    with folders.locked(path.absolute().parent):
        technology = read(path)
        yield technology
        with Files().replacing(path) as file:
            file.write(_HEADER + tomli_w.dumps(technology))


def designs_in(technology: Table, block: str) -> list[Table]:
    return list(technology.get("block", {}).get(block, {}).get("design", []))


def entry_of(technology: Table, design: Design) -> Table | None:
    entries = designs_in(technology, design.block)
    return next((e for e in entries if e.get("settings", {}) == design.recipe.settings), None)


def check_settings(technology: Table, design: Design, path: Path) -> None:
    """pqvp can only compare designs that have the same settings."""
    ours = sorted(design.recipe.settings)
    for entry in designs_in(technology, design.block):
        if (theirs := sorted(entry.get("settings", {}))) != ours:
            raise SynthesisError(
                f"{path} has {design.block} with the parameters [{', '.join(theirs)}], but this "
                f"design has [{', '.join(ours)}]; give the same ones each time, or use another file"
            )


def _memory(memory: Memory, events: Mapping[str, str]) -> Table:
    factors = [f"({memory.area_factor})"] if memory.area_factor != 1 else []
    if memory.read_ports:
        factors.insert(0, str(cacti.port_factor(memory.read_ports)))
    table = {key: getattr(memory, key) for key in ("name", "count", "bytes", "width")}
    return table | ({"area_factor": " * ".join(factors)} if factors else {}) | dict(events)


def apply_recipe(block: Table, recipe: Recipe) -> None:
    """Copies into a block's table all that holds for each of its designs."""
    if recipe.scales_with:
        block["scales_with"] = recipe.scales_with
    block |= {key: recipe.energy[key] for key in _EVENTS if key in recipe.energy}
    if recipe.memory:
        events = recipe.energy.get("memory", {})
        block["memory"] = [_memory(each, events.get(each.name, {})) for each in recipe.memory]
    block["design"] = block.pop("design", [])


def record(technology: Table, design: Design, figures: Figures) -> Table:
    """Adds or replaces one design's figures. Its energies stay. Returns its table."""
    block = technology.setdefault("block", {}).setdefault(design.block, {})
    apply_recipe(block, design.recipe)
    if (entry := entry_of(technology, design)) is None:
        entry = {"name": design.name, "settings": design.recipe.settings}
        block["design"].append(entry)
    notes = msgspec.structs.asdict(figures)
    entry |= {key: notes.pop(key) for key in _FIGURES}
    entry["notes"] = entry.get("notes", {}) | notes
    return entry


def refresh_bundled(technology: Table, designs: Sequence[Design]) -> None:
    """Makes the bundled file follow the recipes: their expressions, their designs, their order."""
    blocks: dict[str, Table] = {}
    for design in designs:
        if design.takes("cells") and (entry := entry_of(technology, design)):
            if design.block not in blocks:
                apply_recipe(blocks.setdefault(design.block, {}), design.recipe)
            blocks[design.block]["design"].append(entry | {"name": design.name})
    sram = [dataclasses.asdict(macro) for macro in cacti.table()]
    technology.clear()
    technology |= {"format": 1, "description": DESCRIPTION, "sram": sram, "block": blocks}
