"""Finds a netlist's least clock period with OpenSTA."""

import re
from collections.abc import Mapping
from dataclasses import dataclass
from pathlib import Path

from pqvp_synth import liberty, tools
from pqvp_synth.errors import SynthesisError
from pqvp_synth.mapping import is_clock_pin
from pqvp_synth.netlist import CONSTANTS, Cell, Netlist, split_bit

_PERIOD_NS = 10
# Inputs arrive at the clock's edge from this cell, and outputs drive this load until the next one.
_DRIVER = "BUF_X2"
_LOAD_FF = 5
_MACRO_PIN_FF = 2
_MACRO_SETUP_NS = 0.2  # An assumption, since CACTI gives none.
_MACRO_SLEW_NS = 0.05


@dataclass(frozen=True)
class CriticalPath:
    period_ns: float
    start: str
    end: str


def program() -> str:
    return tools.system_program("sta", "opensta")


def _macro_pins(cell: Cell) -> dict[str, str]:
    """The nets at a macro's pins, without constants and repeated write enables."""
    pins, enables = {}, set()
    for pin, net in cell.inputs.items():
        if net not in CONSTANTS and not is_clock_pin(pin):
            if pin.startswith("WR_EN") and net in enables:
                continue
            pins[pin] = net
            if pin.startswith("WR_EN"):
                enables.add(net)
    return pins


def _plain(pin: str) -> str:
    return "{}_{}".format(*split_bit(pin))


def _addresses(cell: Cell, output: str, pins: Mapping[str, str]) -> list[str]:
    """The pins that an output follows within the cycle, which are those of an unclocked read."""
    parameters = cell.parameters or {}
    if "RD_CLK_ENABLE" not in parameters:
        return []
    port = split_bit(output)[1] // int(parameters["WIDTH"], 2)
    if int(parameters["RD_CLK_ENABLE"], 2) >> port & 1:
        return []
    bits = int(parameters["ABITS"], 2)
    return [pin for bit in range(bits) if (pin := f"RD_ADDR[{port * bits + bit}]") in pins]


def _arc(related: str, kind: str, tables: Mapping[str, float]) -> str:
    values = " ".join(f'{name}(scalar) {{ values("{ns}"); }}' for name, ns in tables.items())
    return f'timing() {{ related_pin : "{related}"; timing_type : {kind}; {values} }}'


def _macro_model(kind: str, cell: Cell, access_ns: float) -> str:
    setup = dict.fromkeys(("rise_constraint", "fall_constraint"), _MACRO_SETUP_NS)
    delay = dict.fromkeys(("cell_rise", "cell_fall"), access_ns)
    delay |= dict.fromkeys(("rise_transition", "fall_transition"), _MACRO_SLEW_NS)
    pins = _macro_pins(cell)
    lines = [f"cell({kind}) {{", "pin(CK) { direction : input; clock : true; }"]
    # An unclocked read has no arc from the clock, or OpenSTA would take the macro for a latch.
    followed = {pin: _addresses(cell, pin, pins) for pin in cell.outputs}
    unclocked = set().union(*followed.values())
    for pin in pins:
        check = "" if pin in unclocked else _arc("CK", "setup_rising", setup)
        lines.append(
            f"pin({_plain(pin)}) {{ direction : input; capacitance : {_MACRO_PIN_FF}; {check} }}"
        )
    for pin, addresses in followed.items():
        arcs = [_arc(_plain(address), "combinational", delay) for address in addresses]
        arcs = arcs or [_arc("CK", "rising_edge", delay)]
        lines.append(f"pin({_plain(pin)}) {{ direction : output; {' '.join(arcs)} }}")
    return "\n".join([*lines, "}\n"])


def _write_macros(netlist: Netlist, access_ns: Mapping[str, float], path: Path) -> None:
    header = 'delay_model : table_lookup; time_unit : "1ns"; capacitive_load_unit(1, ff);\n'
    for edge in ("rise", "fall"):
        for name, percent in (
            ("input", 50),
            ("output", 50),
            ("slew_lower", 30),
            ("slew_upper", 70),
        ):
            header += f"{name}_threshold_pct_{edge} : {percent};\n"
    models = [
        _macro_model(f"macro{index}", cell, access_ns[cell.name])
        for index, cell in enumerate(netlist.cells)
        if cell.is_macro
    ]
    path.write_text(f"library(macros) {{\n{header}{''.join(models)}}}\n")


def _write_verilog(netlist: Netlist, clock: str | None, path: Path) -> None:
    """Names are numbered, since the tools disagree on how to escape them.

    Cell N is gN, input N is iN and output N is oN. The clock is `clock`.
    """
    clock = clock or "$no clock"
    names = {net: f"i{index}" for index, net in enumerate(netlist.inputs)} | {clock: "clock"}
    outputs = [f"o{index}" for index in range(len(netlist.outputs))]
    inputs = list(names.values())
    names |= dict(zip(CONSTANTS, ("1'b0", "1'b1"), strict=True))
    fixed = len(names)

    def name(net: str) -> str:
        return names.setdefault(net, f"n{len(names)}")

    body = []
    for index, cell in enumerate(netlist.cells):
        kind, pins = cell.type, cell.inputs | cell.outputs
        if cell.is_macro:
            pins = {_plain(pin): net for pin, net in (_macro_pins(cell) | cell.outputs).items()}
            kind, pins["CK"] = f"macro{index}", clock
        connections = ", ".join(f".{pin}({name(net)})" for pin, net in pins.items())
        body.append(f"{kind} g{index} ({connections});\n")
    for port, net in zip(outputs, netlist.outputs.values(), strict=True):
        if net not in CONSTANTS:
            body.append(f"assign {port} = {name(net)};\n")
    with path.open("w") as file:
        file.write(f"module top ({', '.join([*inputs, *outputs])});\n")
        for keyword, nets in (("input", inputs), ("output", outputs)):
            file.writelines(f"{keyword} {net};\n" for net in nets)
        file.writelines(f"wire {net};\n" for net in list(names.values())[fixed:])
        file.writelines([*body, "endmodule\n"])


_SCRIPT = f"""\
read_liberty cells.lib
read_liberty macros.lib
read_verilog netlist.v
link_design top
set_wire_load_model -name {liberty.WIRE_LOAD}
create_clock -name clock -period {_PERIOD_NS} [get_ports clock]
set_input_delay -clock clock 0 [get_ports -quiet i*]
set_driving_cell -lib_cell {_DRIVER} [get_ports -quiet i*]
set_output_delay -clock clock 0 [all_outputs]
set_load {_LOAD_FF} [all_outputs]
report_checks -path_delay max -digits 3 -fields {{fanout}}
"""


def parse(report: str) -> CriticalPath | None:
    """The worst of the paths in a report."""
    paths = re.findall(r"(?s)Startpoint: (\w+).*?Endpoint: (\w+).*?(-?[\d.]+) +slack", report)
    found = [CriticalPath(round(_PERIOD_NS - float(slack), 3), *ends) for *ends, slack in paths]
    return max(found, key=lambda path: path.period_ns, default=None)


def _label(netlist: Netlist, name: str) -> str:
    """What the RTL calls a cell or a port of the Verilog."""
    if name == "clock":
        return name
    index = int(name[1:])
    if name[0] != "g":
        return netlist.inputs[index] if name[0] == "i" else list(netlist.outputs)[index]
    cell = netlist.cells[index]
    if gated := cell.outputs.get("GCK"):
        first = next((c for c in netlist.cells if gated in c.inputs.values()), cell)
        return f"the clock gate of {first.name or next(iter(first.outputs.values()))}"
    return cell.name or next(iter(cell.outputs.values()))


def critical_path(
    netlist: Netlist, clock: str | None, access_ns: Mapping[str, float], folder: Path
) -> CriticalPath:
    """`access_ns` has the access time of each macro."""
    _write_verilog(netlist, clock, folder / "netlist.v")
    _write_macros(netlist, access_ns, folder / "macros.lib")
    (folder / "timing.tcl").write_text(_SCRIPT)
    worked, output = tools.run([program(), "-no_init", "-no_splash", "-exit", "timing.tcl"], folder)
    (folder / "timing.log").write_text(output)
    path = parse(output)
    if not worked or path is None or re.search(r"(?m)^Error", output):
        reason = tools.last_lines(output)
        raise SynthesisError(f"OpenSTA found no clock period; see {folder}/timing.log\n{reason}")
    return CriticalPath(path.period_ns, _label(netlist, path.start), _label(netlist, path.end))
