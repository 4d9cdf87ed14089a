"""Turns a netlist into the circuit that rtl-cosim/activity/ simulates."""

import graphlib
import re
from collections import defaultdict
from collections.abc import Mapping
from typing import Any

from pqvp_synth.activity.cells import STATE
from pqvp_synth.activity.netlist import HIGH, LOW, Memory, Netlist
from pqvp_synth.errors import SynthesisError

_RESET = re.compile("rst|reset", re.IGNORECASE)
_WORD_BITS = 32


class _Clocks:
    """The clock input, and the gated clocks that come from it."""

    def __init__(self, netlist: Netlist) -> None:
        clocked = {
            pins[netlist.cells[kind].clock]
            for kind, instances in netlist.instances.items()
            if netlist.cells[kind].clock
            for pins in instances
        }
        name = next((name for name in netlist.inputs if netlist.ports[name][0] in clocked), None)
        if name is None:
            raise SynthesisError("cannot measure the energy of a design without a register")
        self.name = name
        self._index = {netlist.ports[name][0]: 0}
        self.table: list[dict[str, Any]] = []
        self._add(netlist.ports[name][0], 0, HIGH)
        self._gates = {
            pins[cell.gated]: (pins[cell.clock], pins[cell.enable])
            for kind, instances in netlist.instances.items()
            if (cell := netlist.cells[kind]).gated
            for pins in instances
        }
        for net in self._gates:
            self.index_of(net)

    def _add(self, net: int, parent: int, enable: int) -> None:
        self._index[net] = len(self.table)
        self.table.append({"net": net, "parent": parent, "enable": enable, "flip_flops": []})

    def index_of(self, net: int) -> int:
        if net not in self._index:
            if net not in self._gates:
                raise SynthesisError(
                    f"a register is clocked by neither the rising edge of {self.name} nor a clock "
                    "gate on it, so its energy cannot be measured"
                )
            parent, enable = self._gates[net]
            self._add(net, self.index_of(parent), enable)
        return self._index[net]


def _ports_of(memory: Memory, index: int, clocks: _Clocks) -> list[tuple[str, dict[str, Any]]]:
    """Each port, after the name of the circuit's list that it belongs in."""
    ports = []
    writers = memory.number("WR_PORTS")
    for side in ("RD", "WR"):
        for port in range(memory.number(f"{side}_PORTS")):
            is_clocked = memory.number(f"{side}_CLK_ENABLE") >> port & 1
            sees = memory.number("RD_TRANSPARENCY_MASK") >> port * writers & (1 << writers) - 1
            enables = memory.of_port(f"{side}_EN", port)
            clock = memory.of_port(f"{side}_CLK", port)[0]
            kind = "writes" if side == "WR" else "reads" if is_clocked else "asynchronous_reads"
            described = {
                "memory": index,
                "clock": clocks.index_of(clock) if is_clocked else 0,
                "address": memory.of_port(f"{side}_ADDR", port),
                "data": memory.of_port(f"{side}_DATA", port),
                "enables": sorted(set(enables)),
                "bit_enables": enables,
            }
            if kind == "reads":
                width = memory.number("WIDTH")
                value = memory.number("RD_SRST_VALUE") >> port * width
                described |= {
                    "is_transparent": sees != 0,
                    "reset": memory.nets["RD_SRST"][port],
                    "reset_value": [value >> bit & 1 for bit in range(width)],
                    "reset_needs_enable": memory.number("RD_CE_OVER_SRST") >> port & 1 != 0,
                }
            ports.append((kind, described))
    if any(net != LOW for net in memory.nets["RD_ARST"]):
        raise SynthesisError(f"cannot simulate the asynchronous reset of the SRAM {memory.name}")
    return ports


def _sorted_gates(netlist: Netlist, asynchronous_reads: list[dict[str, Any]]) -> list[list[int]]:
    """Each is its table, its output and its inputs, and comes after those that drive it."""
    gates = [
        [table, pins[output], *(pins.get(pin, LOW) for pin in netlist.cells[kind].inputs)]
        for kind, instances in netlist.instances.items()
        for output, table in netlist.cells[kind].tables.items()
        for pins in instances
    ]
    drivers = {gate[1]: index for index, gate in enumerate(gates)}
    for index, port in enumerate(asynchronous_reads):
        drivers |= dict.fromkeys(port["data"], len(gates))
        gates.append([index, LOW, *port["address"]])
    graph = {
        i: [drivers[net] for net in gate[2:] if net in drivers] for i, gate in enumerate(gates)
    }
    try:
        return [gates[index] for index in graphlib.TopologicalSorter(graph).static_order()]
    except graphlib.CycleError:
        raise SynthesisError("cannot simulate a netlist with a combinational loop") from None


def _state(netlist: Netlist, registers: Mapping[str, int]) -> list[list[int]]:
    """For each register of the RTL's STATE, the net that holds each bit, or LOW."""
    states = netlist.states_by_output()
    result = []
    for name, element_bits in registers.items():
        nets = netlist.wires.get(name, [])
        if element_bits:
            # Yosys has an array's first element at the top, and Verilator at the bottom.
            nets = nets + [LOW] * (-len(nets) % element_bits)
            starts = range(len(nets) - element_bits, -1, -element_bits)
            padding = [LOW] * (-element_bits % _WORD_BITS)
            nets = [net for at in starts for net in nets[at : at + element_bits] + padding]
        result.append([states.get(net, LOW) for net in nets])
    return result


def circuit_of(netlist: Netlist, registers: Mapping[str, int]) -> dict[str, Any]:
    """`registers` are those of STATE, each with the width of its elements if it is an array."""
    clocks = _Clocks(netlist)
    clock = clocks.name
    resets = defaultdict(list)
    for kind, instances in netlist.instances.items():
        cell = netlist.cells[kind]
        for pins in instances if cell.data else ():
            domain = clocks.table[clocks.index_of(pins[cell.clock])]
            domain["flip_flops"].append([pins[cell.data], pins[STATE]])
            for pin, level in cell.resets.items():
                resets[pins[pin], level].append(pins[STATE])

    ports: dict[str, list[dict[str, Any]]] = {"asynchronous_reads": [], "reads": [], "writes": []}
    for index, memory in enumerate(netlist.memories):
        for kind, port in _ports_of(memory, index, clocks):
            ports[kind].append(port)

    resting = [name for name in netlist.inputs if name != clock and not _RESET.search(name)]
    return ports | {
        "nets": netlist.net_count,
        "clock": clock,
        "ports": {name: nets for name, nets in netlist.ports.items() if name != clock},
        "resting_inputs": [net for name in resting for net in netlist.ports[name]],
        "state": _state(netlist, registers),
        "clocks": clocks.table,
        "resets": [
            {"net": net, "level": level, "states": states}
            for (net, level), states in resets.items()
        ],
        "memories": [
            {"offset": m.number("OFFSET"), "words": m.number("SIZE"), "width": m.number("WIDTH")}
            for m in netlist.memories
        ],
        "gates": _sorted_gates(netlist, ports["asynchronous_reads"]),
    }
