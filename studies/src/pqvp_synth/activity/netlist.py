"""A mapped netlist, from Yosys's JSON."""

import itertools
from collections import defaultdict
from collections.abc import Mapping
from dataclasses import dataclass
from pathlib import Path
from typing import Any

import msgspec

from pqvp_synth.activity.cells import STATE, Cell
from pqvp_synth.errors import SynthesisError

LOW, HIGH = 0, 1  # The constant nets. Yosys numbers the others from 2.
Bits = list[int | str]


class _Wire(msgspec.Struct):
    bits: Bits
    direction: str = ""


class _Instance(msgspec.Struct):
    type: str
    connections: dict[str, Bits]
    parameters: dict[str, Any] = {}


class _Module(msgspec.Struct):
    ports: dict[str, _Wire]
    cells: dict[str, _Instance]
    netnames: dict[str, _Wire]


class _File(msgspec.Struct):
    modules: dict[str, _Module]


@dataclass
class Memory:
    """A $mem_v2 cell."""

    name: str
    parameters: dict[str, Any]
    nets: dict[str, list[int]]

    def number(self, parameter: str) -> int:
        return int(self.parameters[parameter].replace("x", "0") or "0", 2)

    def of_port(self, pin: str, port: int) -> list[int]:
        width = len(self.nets[pin]) // self.number(f"{pin[:2]}_PORTS")
        return self.nets[pin][port * width : (port + 1) * width]


def _nets(bits: Bits) -> list[int]:
    return [bit if isinstance(bit, int) else HIGH if bit == "1" else LOW for bit in bits]


def _every_net(module: _Module) -> set[int]:
    wires = [wire.bits for wire in (*module.ports.values(), *module.netnames.values())]
    pins = [bits for cell in module.cells.values() for bits in cell.connections.values()]
    return {bit for bit in itertools.chain(*wires, *pins) if isinstance(bit, int)}


class Netlist:
    """It is flat, whatever modules the file has."""

    def __init__(self, path: Path, top: str, cells: Mapping[str, Cell]) -> None:
        self._modules = msgspec.json.decode(path.read_bytes(), type=_File).modules
        module = self._modules[top]
        self.cells = cells
        self.wires = {name: _nets(wire.bits) for name, wire in module.netnames.items()}
        self.ports = {name: _nets(port.bits) for name, port in module.ports.items()}
        self.inputs = [name for name, port in module.ports.items() if port.direction == "input"]
        self.memories: list[Memory] = []
        self.instances: dict[str, list[dict[str, int]]] = defaultdict(list)
        """For each kind of cell, the net on each pin of each instance."""

        self._spare = itertools.count(1 + max(_every_net(module)))
        for name, instance in module.cells.items():
            self._add(name, instance, {p: _nets(bits) for p, bits in instance.connections.items()})
        self.net_count = next(self._spare)

    def _add(self, name: str, instance: _Instance, nets: dict[str, list[int]]) -> None:
        if instance.type == "$mem_v2":
            self.memories.append(Memory(name, instance.parameters, nets))
        elif instance.type == "$_DFFE_PP_":
            chosen = next(self._spare)
            inputs = {"A": nets["Q"][0], "B": nets["D"][0], "S": nets["E"][0]}
            self.instances["$_MUX_"].append(inputs | {"Y": chosen})
            self._add(name, _Instance("$_DFF_P_", {}), nets | {"D": [chosen]})
        elif cell := self.cells.get(instance.type):
            # An output toggles, and costs energy, even if it drives nothing.
            pins = [STATE, *cell.tables] if cell.data else cell.tables
            added = {pin: next(self._spare) for pin in pins if not nets.get(pin)}
            wired = {pin: bits[0] for pin, bits in nets.items() if bits}
            self.instances[instance.type].append(wired | added)
        elif instance.type in self._modules:
            self._inline(self._modules[instance.type], nets)
        elif instance.type != "$scopeinfo":
            raise SynthesisError(
                f"cannot simulate a {instance.type}; energy needs a design of gates, rising-edge "
                "flip-flops, clock gates and SRAM"
            )

    def _inline(self, module: _Module, outer: dict[str, list[int]]) -> None:
        renamed = {LOW: LOW, HIGH: HIGH} | {net: next(self._spare) for net in _every_net(module)}
        outputs = []
        for name, port in module.ports.items():
            pairs = list(zip(_nets(port.bits), outer.get(name, ()), strict=False))
            if port.direction == "input":
                renamed |= pairs
            else:
                outputs += pairs
        self.instances["$_BUF_"] += [{"A": renamed[a], "Y": y} for a, y in outputs if y != LOW]
        for name, instance in module.cells.items():
            pins = instance.connections.items()
            self._add(name, instance, {p: [renamed[n] for n in _nets(bits)] for p, bits in pins})

    def states_by_output(self) -> dict[int, int]:
        """For each net that shows a flip-flop's state, the net that holds it."""
        return {
            pins[output]: pins[STATE]
            for kind, instances in self.instances.items()
            if self.cells[kind].data
            for output, table in self.cells[kind].tables.items()
            if table == 0b10
            for pins in instances
        }
