"""The energy that one toggle of each net takes, by the library's tables and its model of wires."""

from dataclasses import dataclass

import numpy as np

from pqvp_synth.activity.liberty import mean_of_edges
from pqvp_synth.activity.netlist import LOW, Netlist
from pqvp_synth.liberty import WIRE_LOAD, Floats, Group

_NOMINAL_SLEW_NS = 0.02  # Of inputs, clocks and SRAM outputs, about that of a gate with four loads.


@dataclass(frozen=True)
class ToggleEnergy:
    """In fJ, for each net."""

    switching: Floats  # To charge its wire and the pins that it drives.
    internal: Floats  # Inside the cell that drives it, and inside flip-flops that it drives.


def _wire_capacitance(library: Group, fanouts: Floats) -> Floats:
    model = next(group for group in library.each("wire_load") if group.name == WIRE_LOAD)
    listed, lengths = model.numbers("fanout_length").reshape(-1, 2).T
    beyond = np.maximum(fanouts - listed[-1], 0) * model.numbers("slope")[0]
    length = np.interp(fanouts, listed, lengths, left=0) + beyond
    return np.asarray(length * model.numbers("capacitance"))


def toggle_energy(netlist: Netlist, library: Group) -> ToggleEnergy:
    kinds = [
        (cell, {pin: np.array([pins.get(pin, LOW) for pins in instances]) for pin in cell.pins})
        for kind, instances in netlist.instances.items()
        if (cell := netlist.cells[kind]).pins
    ]
    loads, fanouts = np.zeros(netlist.net_count), np.zeros(netlist.net_count)
    for cell, nets in kinds:
        for name, pin in cell.pins.items():
            np.add.at(loads, nets[name], pin.numbers("capacitance")[0])
            np.add.at(fanouts, nets[name], pin.attributes["direction"] == "input")
    loads += _wire_capacitance(library, fanouts)

    # A net's slew depends mostly on its driver and its load, so the driver's inputs count as
    # nominal. A clock is ideal.
    slews = np.full(netlist.net_count, _NOMINAL_SLEW_NS)
    for cell, nets in kinds:
        for output in cell.tables:
            arcs = list(cell.pins[output].each("timing"))
            nominal = np.full(len(nets[output]), _NOMINAL_SLEW_NS)
            slews[nets[output]] = mean_of_edges(arcs, "transition", nominal, loads[nets[output]])

    internal = np.zeros(netlist.net_count)
    for cell, nets in kinds:
        causes = [cell.clock] if cell.clock else cell.inputs
        for name in cell.pins if causes else ():
            is_output = name in cell.tables or name == cell.gated
            slew = np.mean([slews[nets[pin]] for pin in (causes if is_output else [name])], axis=0)
            energy = mean_of_edges(cell.power_arcs(name), "power", slew, loads[nets[name]])
            np.add.at(internal, nets[name], energy)
    return ToggleEnergy(loads * library.numbers("nom_voltage") ** 2 / 2, internal)
