"""A flat netlist, and the formats in which the tools exchange it."""

import json
import re
from collections import defaultdict
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any

# A net is known by its name. Yosys's BLIF has these for constants.
ZERO, ONE, UNDEFINED = "$false", "$true", "$undef"
CONSTANTS = (ZERO, ONE)
_BIT = re.compile(r"(.*)\[(-?\d+)\]")


@dataclass(slots=True)
class Cell:
    type: str
    inputs: dict[str, str]  # The net at each pin. A bit of a wide pin is PIN[BIT].
    outputs: dict[str, str]
    name: str = ""
    parameters: dict[str, str] | None = None  # Only macros have this, as Yosys writes it.

    @property
    def is_macro(self) -> bool:
        return self.parameters is not None


@dataclass
class Netlist:
    top: str
    inputs: list[str] = field(default_factory=list)
    outputs: dict[str, str] = field(default_factory=dict)  # The net at each bit of a port.
    cells: list[Cell] = field(default_factory=list)

    def sweep(self) -> None:
        """Drops the cells on which no output depends."""
        drivers = {net: cell for cell in self.cells for net in cell.outputs.values()}
        live, wanted = set(), list(self.outputs.values())
        while wanted:
            cell = drivers.pop(wanted.pop(), None)
            if cell is not None and id(cell) not in live:
                live.add(id(cell))
                wanted += cell.inputs.values()
        self.cells = [cell for cell in self.cells if id(cell) in live]


def statements(blif: Path) -> Iterator[list[str]]:
    with blif.open(errors="replace") as lines:
        words: list[str] = []
        for line in lines:
            words += line.split()
            if words and words[-1] == "\\":
                words.pop()
            elif words:
                yield words
                words = []


def split_bit(name: str) -> tuple[str, int]:
    match = _BIT.fullmatch(name) if name.endswith("]") else None
    return (match[1], int(match[2])) if match else (name, 0)


def buses(bits: Iterable[tuple[str, Any]]) -> dict[str, list[Any]]:
    """Gathers the values of NAME[0], NAME[1] and so on under NAME."""
    gathered: dict[str, dict[int, Any]] = defaultdict(dict)
    for name, value in bits:
        bus, index = split_bit(name)
        gathered[bus][index] = value
    return {bus: [values[i] for i in sorted(values)] for bus, values in gathered.items()}


def write_json(netlist: Netlist, path: Path) -> None:
    """Writes Yosys's format. Only the ports and the outputs of flip-flops have named nets."""
    numbers: dict[str, int | str] = {ZERO: "0", ONE: "1"}

    def numbered(pins: dict[str, str]) -> dict[str, list[Any]]:
        return buses((pin, numbers.setdefault(net, len(numbers))) for pin, net in pins.items())

    def entry(cell: Cell) -> str:
        inputs, outputs = numbered(cell.inputs), numbered(cell.outputs)
        directions = dict.fromkeys(inputs, "input") | dict.fromkeys(outputs, "output")
        fields = {"type": cell.type, "parameters": cell.parameters or {}}
        return json.dumps(fields | {"port_directions": directions, "connections": inputs | outputs})

    sides = {"input": {net: net for net in netlist.inputs}, "output": netlist.outputs}
    ports = {
        name: {"direction": direction, "bits": bits}
        for direction, pins in sides.items()
        for name, bits in numbered(pins).items()
    }
    registers = {net: net for cell in netlist.cells if (net := cell.outputs.get("Q"))}
    # A bit that synthesis has removed is x.
    names: dict[str, Any] = defaultdict(lambda: {"bits": []})
    for net in registers:
        bus, index = split_bit(net)
        bits = names[bus]["bits"]
        bits += ["x"] * (abs(index) + 1 - len(bits))
        bits[abs(index)] = numbers.setdefault(net, len(numbers))
    names |= {name: {"bits": port["bits"]} for name, port in ports.items()}
    with path.open("w") as file:
        file.write(f'{{"modules": {{{json.dumps(netlist.top)}: {{"attributes": {{"top": 1}},\n')
        file.write(f'"ports": {json.dumps(ports)},\n"netnames": {json.dumps(names)},\n"cells": {{')
        for index, cell in enumerate(netlist.cells):
            name = json.dumps(cell.name if cell.is_macro else f"g{index}")
            file.write(f"{',' if index else ''}\n{name}: {entry(cell)}")
        file.write("\n}}}}\n")
