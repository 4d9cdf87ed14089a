"""Decides which arrays of the RTL are SRAM macros."""

import fnmatch
from collections.abc import Mapping
from dataclasses import dataclass
from typing import Any

from pqvp_synth import cacti
from pqvp_synth.designs import Design, Memory
from pqvp_synth.errors import SynthesisError

# An array that no recipe names is a macro if it has this many bits, and an SRAM's ports.
MIN_BITS = 4096


@dataclass(frozen=True)
class Array:
    name: str
    words: int
    width: int
    read_ports: int
    write_ports: int
    reads_are_clocked: bool
    has_one_address: bool = False  # Then one port can both read and write.

    @staticmethod
    def of(name: str, cell: Mapping[str, Any]) -> "Array":
        """From the JSON of Yosys's cell $mem_v2."""
        parameters, pins = cell["parameters"], cell["connections"]
        shape = (int(parameters[key], 2) for key in ("SIZE", "WIDTH", "RD_PORTS", "WR_PORTS"))
        words, width, reads, writes = shape
        are_clocked = "0" not in parameters["RD_CLK_ENABLE"]
        is_shared = pins["RD_ADDR"] == pins["WR_ADDR"]
        return Array(name, words, width, reads, writes, are_clocked, is_shared)

    @property
    def bits(self) -> int:
        return self.words * self.width

    @property
    def could_be_sram(self) -> bool:
        has_its_ports = self.reads_are_clocked and self.read_ports <= 2 and self.write_ports == 1
        return has_its_ports and self.bits >= MIN_BITS


@dataclass(frozen=True)
class Choice:
    array: Array
    macro: cacti.Macro
    is_in_recipe: bool  # pqvp prices those itself. Any other adds to the design's own figures.


def _check(design: Design, memory: Memory, arrays: list[Array]) -> None:
    sizes = {"count": memory.count, "bytes": memory.bytes, "width": memory.width}
    count, size, width = design.numbers(sizes).values()
    shapes = {(array.bits, array.width) for array in arrays}
    if len(arrays) != count or not shapes <= {(8 * size, width)}:
        found = " and ".join(f"{bits / 8:g} bytes, {wide} bits wide" for bits, wide in shapes)
        raise SynthesisError(
            f"{design.name}: the recipe's memory {memory.name} is {count} of {size} bytes, {width} "
            f"bits wide, but the RTL has {len(arrays)}{found and ' of '}{found}"
        )


def choose(design: Design, arrays: list[Array]) -> dict[str, Choice]:
    """The macros by name. It fails if the recipe's memories are not those of the RTL."""
    chosen = {}
    for memory in design.recipe.memory:
        matches = [array for array in arrays if fnmatch.fnmatchcase(array.name, memory.arrays)]
        _check(design, memory, matches)
        for array in matches:
            macro = cacti.macro(array.width, array.words, memory.read_ports)
            chosen[array.name] = Choice(array, macro, is_in_recipe=True)
    for array in arrays:
        if array.name not in chosen and array.could_be_sram:
            if design.recipe.memory:
                raise SynthesisError(
                    f"{design.name}: no memory of the recipe has the array {array.name}, "
                    f"of {array.words} words of {array.width} bits"
                )
            read_ports = 0 if array.has_one_address else array.read_ports
            macro = cacti.macro(array.width, array.words, read_ports)
            chosen[array.name] = Choice(array, macro, is_in_recipe=False)
    return chosen
