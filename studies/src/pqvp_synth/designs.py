"""What is synthesized. A bundled block has a recipe, BLOCK/synthesis.toml beside its RTL.

docs/guide/costing-rtl.md describes a recipe's keys.
"""

import re
import tomllib
from collections.abc import Mapping
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any, Literal

import msgspec

from pqvp_synth.errors import SynthesisError
from pqvp_synth.expressions import Expression, whole_number
from pqvp_synth.folders import Home
from pqvp_synth.sources import Sources

Flow = Literal["cells", "fpga"]


class Memory(msgspec.Struct, forbid_unknown_fields=True, frozen=True):
    """Arrays of the RTL that are SRAM macros of one shape."""

    name: str
    arrays: str  # A pattern for their names.
    bytes: Expression
    width: Expression
    count: Expression = 1
    read_ports: int = 0  # Beside a port that only writes. With 0, one port does both.
    area_factor: Expression = 1


class Recipe(msgspec.Struct, forbid_unknown_fields=True, frozen=True):
    top: str | None = None
    only: Flow | None = None
    settings: dict[str, int] = {}
    flags: list[str] = []  # The settings that are true or false.
    scales_with: list[str] = []
    macros: dict[str, Expression] = {}
    parameters: dict[str, Expression] = {}
    straps: dict[str, Expression] = {}
    unused_outputs: list[str] = []
    banks: dict[str, Expression] = {}
    # Arrays of registers that hold what a RAM reads. Taken for memories themselves, they would hide
    # that the read is synchronous, and the RAM would become LUTs.
    read_registers: list[str] = []
    share: bool = False  # Whether to run the pass `share`, which is too slow for a large design.
    memory: list[Memory] = []
    in_memory: list[str] = []  # Modules that stand for circuits inside an SRAM macro.
    published: list[float] = []  # A paper's LUTs, flip-flops and BRAMs.
    energy: dict[str, Any] = {}  # For pqvp_synth.activity.


@dataclass(frozen=True)
class Design:
    name: str
    block: str  # Its table in a technology file.
    top: str
    sources: Sources
    folder: Path  # For the tools' files.
    recipe: Recipe = field(default_factory=Recipe)
    constants: Mapping[str, int] = field(default_factory=dict)

    def numbers(self, table: Mapping[str, Expression]) -> dict[str, int]:
        """Works out one of the recipe's tables for this design's settings."""
        names = {**self.constants, **self.recipe.settings}
        return {key: whole_number(expression, names) for key, expression in table.items()}

    def takes(self, flow: Flow) -> bool:
        return self.recipe.only in (None, flow)


def read_recipes(path: Path, name: str) -> dict[str, Recipe]:
    """The recipe under `name`, then its variants. Their settings add to its, other keys replace."""
    try:
        base = tomllib.loads(path.read_text())
        recipes = {}
        for variant, changes in ({name: {}} | base.pop("variants", {})).items():
            settings = base.get("settings", {}) | changes.get("settings", {})
            recipes[variant] = msgspec.convert(base | changes | {"settings": settings}, Recipe)
    except OSError as error:
        raise SynthesisError(f"cannot read {path}: {error.strerror}") from None
    except (ValueError, TypeError, AttributeError, msgspec.ValidationError) as error:
        raise SynthesisError(f"{path}: {error}") from None
    return recipes


def _constants(home: Home, block: str) -> dict[str, int]:
    package = home.rtl / f"{block}_encoding_pkg.sv"
    found = re.findall(r"(\w+) = \d+'h(\w+);", package.read_text()) if package.exists() else []
    return {name: int(digits, 16) for name, digits in found}


def bundled_designs(home: Home) -> dict[str, Design]:
    designs = {}
    for path in sorted(home.rtl.glob("*/synthesis.toml")):
        block = path.parent.name
        sources = Sources.read([home.rtl / f"{block}.f"])
        for name, recipe in read_recipes(path, block).items():
            top, folder = recipe.top or block, home.work / name
            designs[name] = Design(
                name, block, top, sources, folder, recipe, _constants(home, block)
            )
    return designs


def soc(home: Home, flash_file: str = "") -> Design:
    sources = Sources.read([home.rtl / "soc.f"])
    sources.parameters["FlashFile"] = f'"{flash_file}"'
    return Design("soc", "soc", "soc", sources, home.work / "soc")


def planted_latch(home: Home) -> Design:
    name, top = "planted-latch", "planted_latch"
    sources = Sources.read([Path(__file__).with_name(f"{top}.sv")])
    return Design(name, name, top, sources, home.work / name)
