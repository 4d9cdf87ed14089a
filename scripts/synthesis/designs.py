"""What is synthesized: each block by its recipe, rtl-cosim/BLOCK/synthesis.toml.

A recipe's keys are the fields of `Design` from `top` on, and all are optional. Each of its tables
[variants.NAME] is a further design, which replaces some of those keys.

A value in `macros`, `parameters`, `straps` or `banks` is a number or a Python expression. That may
use `log2`, the block's settings in platforms/pqc.toml, and the constants of its encoding package.
"""

import os
import re
import tomllib
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any


@dataclass(frozen=True)
class Design:
    name: str
    block: str | None  # The block whose sources it has. With None, it is one file in this folder.
    top: str
    macros: dict[str, int] = field(default_factory=dict)
    parameters: dict[str, int] = field(default_factory=dict)
    strings: dict[str, str] = field(default_factory=dict)  # Parameters whose values are text.
    straps: dict[str, int] = field(default_factory=dict)  # Inputs that are tied to constants.
    unused_outputs: Sequence[str] = ()
    banks: dict[str, int] = field(default_factory=dict)  # Memories, and the bits that pick a bank.
    # Arrays of registers that hold what a RAM reads. Taken for memories themselves, they would hide
    # that the read is synchronous, and the RAM would become LUTs.
    read_registers: Sequence[str] = ()
    share: bool = False  # Whether to run the pass `share`, which is too slow for a large design.
    published: Sequence[float] = ()  # A paper's LUTs, flip-flops and BRAMs.

    def sources(self) -> list[str]:
        if self.block is None:
            return [f"scripts/synthesis/{self.top}.sv"]
        listed = Path(f"build/synth/{self.block}.sources").read_text().splitlines()
        # Yosys runs in a sandbox with a /tmp of its own, so paths are relative.
        return [os.path.relpath(os.path.realpath(source)) for source in listed]


PLANTED_LATCH = Design("planted-latch", None, "planted_latch")
# It has no row among the blocks. Until route.py gives it an image, its flash is empty.
SOC = Design("soc", "soc", "soc", strings={"FlashFile": ""})


def _names_for_expressions(block: str) -> dict[str, Any]:
    names: dict[str, Any] = {"log2": lambda value: value.bit_length() - 1}
    for key, value in tomllib.loads(Path("platforms/pqc.toml").read_text()).get(block, {}).items():
        size = re.fullmatch(r"(\d+) (KiB|MiB)", str(value))
        names[key] = int(size[1]) << {"KiB": 10, "MiB": 20}[size[2]] if size else value
    if (package := Path(f"build/generated/{block}_encoding_pkg.sv")).exists():
        for name, digits in re.findall(r"(\w+) = \d+'h(\w+);", package.read_text()):
            names[name] = int(digits, 16)
    return names


def _designs_of(block: str) -> Iterator[Design]:
    recipe = tomllib.loads(Path(f"rtl-cosim/{block}/synthesis.toml").read_text())
    names = _names_for_expressions(block)
    for name, changes in ({block: {}} | recipe.pop("variants", {})).items():
        keys: dict[str, Any] = {"top": block} | recipe | changes
        for table in keys.keys() & {"macros", "parameters", "straps", "banks"}:
            keys[table] = {key: int(eval(str(text), names)) for key, text in keys[table].items()}
        yield Design(name, block, **keys)


def all_designs() -> list[Design]:
    recipes = sorted(Path("rtl-cosim").glob("*/synthesis.toml"))
    return [design for recipe in recipes for design in _designs_of(recipe.parent.name)]
