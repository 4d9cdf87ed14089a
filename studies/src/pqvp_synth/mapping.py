"""Turns Yosys's generic gates into cells of the library.

ABC maps the logic. It is the system's own program, which is several times as quick as the one in
Yosys's sandbox, and it sees only what lies between registers, macros and ports.
"""

import re
from collections import Counter, defaultdict
from collections.abc import Mapping
from pathlib import Path
from typing import Any

from pqvp_synth import liberty, tools
from pqvp_synth.errors import SynthesisError
from pqvp_synth.netlist import CONSTANTS, ONE, UNDEFINED, ZERO, Cell, Netlist, split_bit, statements
from pqvp_synth.yosys import CLOCK_GATE

CLOCK_GATE_CELL = "CLKGATE_X1"
MAX_FAN_OUT = 10
_BUFFER = "BUF_X2"
# What drives the logic's inputs, and the load on its outputs in fF: about a flip-flop at each end.
_ENDS = "set_driving_cell BUF_X1\nset_load 2\n"
_SCRIPT = (
    "read_lib cells.lib; read_constr ends; read_blif logic.blif; strash; "
    " &get -n; &syn2; &nf; &put; "
    f"buffer -p -c -N {MAX_FAN_OUT}; topo; upsize -c; dnsize -c; write_blif mapped.blif"
)

# When each gate's output is 1, for its inputs A, B and S.
_COVERS = {
    "$_NOT_": "0 1",
    "$_AND_": "11 1",
    "$_NAND_": "11 0",
    "$_ANDNOT_": "10 1",
    "$_OR_": "1- 1\n-1 1",
    "$_NOR_": "00 1",
    "$_ORNOT_": "01 0",
    "$_XOR_": "01 1\n10 1",
    "$_XNOR_": "00 1\n11 1",
    "$_MUX_": "1-0 1\n-11 1",
}
_SEQUENTIAL = {
    "$_DFF_P_": ("DFF_X1", {"C": "CK"}),
    "$_DFF_PN0_": ("DFFR_X1", {"C": "CK", "R": "RN"}),
    "$_DFF_PN1_": ("DFFS_X1", {"C": "CK", "R": "SN"}),
    "$_DFFSR_PNN_": ("DFFRS_X1", {"C": "CK", "R": "RN", "S": "SN"}),
    CLOCK_GATE: (CLOCK_GATE_CELL, {"clk_i": "CK", "enable_i": "E", "clk_o": "GCK"}),
    CLOCK_GATE_CELL: (CLOCK_GATE_CELL, {}),
}


def program() -> str:
    return tools.system_program("berkeley-abc", "berkeley-abc")


def _pins(words: list[str]) -> dict[str, str]:
    return dict(word.split("=", 1) for word in words)


def _cell(kind: str, pins: dict[str, str], outputs: frozenset[str]) -> Cell:
    driven = {pin: pins.pop(pin) for pin in list(pins) if pin.partition("[")[0] in outputs}
    return Cell(kind, pins, driven)


def read_gates(blif: Path, macros: Mapping[str, Any]) -> Netlist:
    """Flip-flops become the library's. `macros` has Yosys's JSON of the cells that stay whole."""
    netlist, aliases = Netlist(""), {UNDEFINED: ZERO}
    output_pins = {kind: frozenset({"Y"}) for kind in _COVERS}
    for macro in macros.values():
        directions = macro["port_directions"].items()
        output_pins[macro["type"]] = frozenset(pin for pin, way in directions if way == "output")
    for keyword, *words in statements(blif):
        if keyword == ".subckt" and words[0] in _SEQUENTIAL:
            kind, names = _SEQUENTIAL[words[0]]
            pins = {names.get(pin, pin): net for pin, net in _pins(words[1:]).items()}
            netlist.cells.append(_cell(kind, pins, frozenset({"Q", "GCK"})))
        elif keyword == ".subckt" and words[0] in output_pins:
            netlist.cells.append(_cell(words[0], _pins(words[1:]), output_pins[words[0]]))
        elif keyword == ".subckt":
            raise SynthesisError(f"the library has no cell for {words[0]}")
        elif keyword == ".cname" and words[0] in macros:
            netlist.cells[-1].name, netlist.cells[-1].parameters = words[0], {}
        elif keyword == ".param" and (parameters := netlist.cells[-1].parameters) is not None:
            # What a RAM holds at first is unknown, and as long as the RAM.
            is_blank = words[0] == "INIT" and not words[1].strip("x")
            parameters[words[0]] = "x" if is_blank else words[1].strip('"')
        elif keyword == ".conn":
            aliases[words[1]] = words[0]
        elif keyword == ".inputs":
            netlist.inputs += words
        elif keyword == ".outputs":
            netlist.outputs |= {port: port for port in words}
        elif keyword == ".model":
            netlist.top = words[0]
    _rename(netlist, aliases)
    drivers = Counter([*netlist.inputs, *(n for c in netlist.cells for n in c.outputs.values())])
    if contested := [net for net, count in drivers.items() if count > 1]:
        raise SynthesisError(f"{netlist.top} has several drivers for {', '.join(contested[:8])}")
    netlist.sweep()
    return netlist


def _rename(netlist: Netlist, aliases: Mapping[str, str]) -> None:
    for pins in (netlist.outputs, *(cell.inputs for cell in netlist.cells)):
        for pin, net in pins.items():
            while net in aliases:
                pins[pin] = net = aliases[net]


def _write_logic(gates: list[Cell], wanted: list[str], path: Path) -> None:
    driven = {gate.outputs["Y"] for gate in gates}.union(CONSTANTS)
    inputs = dict.fromkeys(n for gate in gates for n in gate.inputs.values() if n not in driven)
    with path.open("w") as file:
        file.write(f".model logic\n.inputs {' '.join(inputs)}\n.outputs {' '.join(wanted)}\n")
        file.write(f".names {ZERO}\n.names {ONE}\n1\n")
        for gate in gates:
            nets = " ".join(gate.inputs[pin] for pin in sorted(gate.inputs))
            file.write(f".names {nets} {gate.outputs['Y']}\n{_COVERS[gate.type]}\n")
        file.write(".end\n")


def _run_abc(top: str, folder: Path) -> None:
    mapped = folder / "mapped.blif"
    stamp = tools.Stamp(folder / "abc.stamp", _SCRIPT, _ENDS, (folder / "logic.blif").read_bytes())
    if stamp.is_fresh:
        return
    mapped.unlink(missing_ok=True)
    (folder / "ends").write_text(_ENDS)
    worked, output = tools.run([program(), "-s", "-c", _SCRIPT], folder)
    (folder / "abc.log").write_text(output)
    if "combinational loop" in output:
        nodes = re.findall(r'"([^"]+)"', output[output.index("combinational loop") :])
        names = [name for name in nodes if not re.fullmatch(r"[$_].*|n\d+", name)]
        through = ", ".join(list(dict.fromkeys(names))[:8]) or "unnamed nets"
        raise SynthesisError(f"{top} has a combinational loop, through {through}")
    if not worked or not mapped.exists():
        raise SynthesisError(f"ABC failed; see {folder}/abc.log\n{tools.last_lines(output)}")
    stamp.renew()


def map_logic(netlist: Netlist, folder: Path) -> None:
    """Replaces the generic gates."""
    gates = [cell for cell in netlist.cells if cell.type in _COVERS]
    netlist.cells = [cell for cell in netlist.cells if cell.type not in _COVERS]
    driven = {gate.outputs["Y"] for gate in gates}
    readers = (netlist.outputs, *(cell.inputs for cell in netlist.cells))
    wanted = dict.fromkeys(net for pins in readers for net in pins.values() if net in driven)
    if wanted:
        _write_logic(gates, list(wanted), folder / "logic.blif")
        _run_abc(netlist.top, folder)
        _add_mapped(netlist, folder / "mapped.blif")
    netlist.sweep()
    _buffer_registers(netlist)


def _add_mapped(netlist: Netlist, blif: Path) -> None:
    library, aliases = liberty.cells(), {}
    constants = {"_const0_": ZERO, "_const1_": ONE, "LOGIC0_X1": ZERO, "LOGIC1_X1": ONE}
    for keyword, *words in statements(blif):
        if keyword == ".gate" and words[0] in constants:
            aliases[words[1].partition("=")[2]] = constants[words[0]]
        elif keyword == ".gate":
            netlist.cells.append(_cell(words[0], _pins(words[1:]), library[words[0]].outputs))
        elif keyword == ".barbuf":
            aliases[words[1]] = words[0]
    _rename(netlist, aliases)


def is_clock_pin(pin: str) -> bool:
    return split_bit(pin)[0] in ("CK", "RD_CLK", "WR_CLK", "clk_i")


def _buffer_registers(netlist: Netlist) -> None:
    """ABC takes all the registers on a net for one load, so a reset, say, still needs its tree."""
    loads: dict[str, list[tuple[Cell, str]]] = defaultdict(list)
    for cell in netlist.cells:
        for pin, net in cell.inputs.items():
            is_register = "CK" in cell.inputs and pin != "CK"
            if (is_register or (cell.is_macro and _is_data_pin(pin))) and net not in CONSTANTS:
                loads[net].append((cell, pin))
    for net, pins in loads.items():
        while len(pins) > MAX_FAN_OUT:
            groups = [pins[at : at + MAX_FAN_OUT] for at in range(0, len(pins), MAX_FAN_OUT)]
            pins = []
            for group in groups:
                branch = f"$branch{len(netlist.cells)}"
                netlist.cells.append(Cell(_BUFFER, {"A": net}, {"Z": branch}))
                pins.append((netlist.cells[-1], "A"))
                for cell, pin in group:
                    cell.inputs[pin] = branch


def _is_data_pin(pin: str) -> bool:
    """Yosys gives an array a write enable for each bit, where a macro has one for many."""
    return not is_clock_pin(pin) and not pin.startswith("WR_EN")
