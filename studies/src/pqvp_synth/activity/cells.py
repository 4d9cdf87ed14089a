"""The kinds of cell in a netlist: those of the library, and Yosys's own, which cost nothing."""

from dataclasses import dataclass, field

from pqvp_synth.activity.liberty import holds, truth_table
from pqvp_synth.liberty import Group

STATE = "IQ"  # The pin that stands for what a flip-flop holds.

_FREE_GATES = {
    "$_BUF_": ("A", "A"),
    "$_NOT_": ("A", "!A"),
    "$_AND_": ("AB", "A & B"),
    "$_OR_": ("AB", "A | B"),
    "$_XOR_": ("AB", "A ^ B"),
    "$_XNOR_": ("AB", "!(A ^ B)"),
    "$_MUX_": ("ABS", "A & !S | B & S"),
}


@dataclass
class Cell:
    inputs: list[str]  # Those that `tables` depend on.
    tables: dict[str, int]  # For each output.
    pins: dict[str, Group] = field(default_factory=dict)
    # A flip-flop has a clock and data, and a clock gate has a clock, an enable and a gated clock.
    clock: str = ""
    data: str = ""
    enable: str = ""
    gated: str = ""
    resets: dict[str, bool] = field(default_factory=dict)  # What each forces while it is low.

    def power_arcs(self, pin: str) -> list[Group]:
        """Leaves out a flip-flop's tables for reset, and those that would count a change twice."""
        arcs = list(self.pins[pin].each("internal_power"))
        if not self.data:
            return arcs
        if pin in self.tables:
            return [arc for arc in arcs if arc.attributes["related_pin"] == self.clock]
        at_rest = [
            {self.clock: 0, self.data: level}
            | dict.fromkeys(self.resets, 1)
            | {output: table >> level & 1 for output, table in self.tables.items()}
            for level in (0, 1)
        ]
        return [
            arc
            for arc in arcs
            if any(holds(arc.attributes.get("when", "1"), levels) for levels in at_rest)
        ]


def _from_library(group: Group) -> Cell | None:
    """None for a kind that cannot be simulated, such as a latch."""
    pins = {p.name: p for p in group.each("pin") if p.attributes["direction"] != "internal"}
    inputs = [name for name, pin in pins.items() if pin.attributes["direction"] == "input"]
    functions = {n: p.attributes["function"] for n, p in pins.items() if "function" in p.attributes}

    if group.attributes.get("clock_gating_integrated_cell") == "latch_posedge":
        clock, enable, gated = (
            next(name for name, pin in pins.items() if f"clock_gate_{role}_pin" in pin.attributes)
            for role in ("clock", "enable", "out")
        )
        return Cell([], {}, pins, clock=clock, enable=enable, gated=gated)
    for flip_flop in group.each("ff"):
        clock, data = flip_flop.attributes["clocked_on"], flip_flop.attributes["next_state"]
        if clock not in pins or data not in pins:
            return None
        state = flip_flop.name.split(",")[0].strip()
        tables = {pin: 0b10 if function == state else 0b01 for pin, function in functions.items()}
        resets = {
            flip_flop.attributes[key].removeprefix("!"): key == "preset"
            for key in ("clear", "preset")
            if key in flip_flop.attributes
        }
        return Cell([STATE], tables, pins, clock=clock, data=data, resets=resets)
    if any(group.each("latch", "statetable")) or any(
        "three_state" in pin.attributes for pin in pins.values()
    ):
        return None
    return Cell(inputs, {pin: truth_table(text, inputs) for pin, text in functions.items()}, pins)


def cells_of(library: Group) -> dict[str, Cell]:
    cells = {group.name: cell for group in library.each("cell") if (cell := _from_library(group))}
    for name, (inputs, function) in _FREE_GATES.items():
        cells[name] = Cell(list(inputs), {"Y": truth_table(function, list(inputs))})
    cells["$_DFF_P_"] = Cell([STATE], {"Q": 0b10}, clock="C", data="D")
    return cells
