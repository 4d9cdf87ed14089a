"""Maps a design to standard cells and SRAM macros, and measures it.

Its folder then has the netlist twice: netlist.json in Yosys's format, with the RTL's names and the
macros as cells $mem_v2, and netlist.v for OpenSTA.
"""

import dataclasses
import json
from collections import Counter
from pathlib import Path
from typing import Any

import msgspec

from pqvp_synth import folders, liberty, macros, mapping, timing, tools, yosys
from pqvp_synth.designs import Design
from pqvp_synth.errors import SynthesisError
from pqvp_synth.netlist import CONSTANTS, Netlist, write_json

# Registers that share an enable get a clock gate, in place of their multiplexers, from this many.
MIN_GATED_FLIP_FLOPS = 4
MAX_BITS_IN_FLIP_FLOPS = 1 << 18
_ARRAY = "$mem_v2"


class Figures(msgspec.Struct, frozen=True):
    """Area and leakage leave out the memories of the recipe, and include any other macro."""

    area_um2: float
    period_ns: float
    leakage_uw: float
    gate_equivalents: int  # Of the standard cells alone.
    cells: int
    flip_flops: int
    clock_gates: int
    sram_bytes: int  # Of all macros.
    critical_path: str


def _elaborate(design: Design) -> tuple[str, dict[str, Any]]:
    """Leaves the design as word-level cells, and returns its arrays and black boxes."""
    recipe = design.recipe
    boxes = "".join(f" t:{module}" for module in recipe.in_memory)
    commands = [
        *yosys.elaboration(design, recipe.in_memory),
        *yosys.preparation(design),
        "opt -nodffe -nosdff -fast; opt; wreduce; peepopt; opt_clean",
        "alumacc; share" if recipe.share else "alumacc",
        "opt; memory -nomap; opt_clean",
        f"json -o /out/arrays.json t:{_ARRAY}{boxes}",
        "write_rtlil /out/words.il",
    ]
    stamp = yosys.run(design, "words", commands)
    modules = json.loads((design.folder / "arrays.json").read_text())["modules"]
    return stamp, modules.get(design.top, {}).get("cells", {})


def _make_gates(design: Design, after: str, kept: list[str]) -> str:
    plain = "-cell $_DFF_P_ 01 -cell $_DFF_PN?_ 01 -cell $_DFFSR_PNN_ 01"
    enabled = f"{plain} -cell $_DFFE_PP_ 01 -cell $_DFFE_PN?P_ 01"
    # To Yosys's selections, brackets are wildcards.
    names = [name.replace("[", "?").replace("]", "?") for name in kept]
    commands = [
        "read_rtlil /out/words.il",
        *(f"setattr -set macro 1 c:{name}" for name in names),
        "opt -fast -full; memory_map -attr !macro; opt -full",
        "techmap; opt -fast",
        # A synchronous reset first becomes part of the enable, so that the register can be gated.
        f"dfflegalize {enabled} -cell $_SDFF_PP?_ 01 -cell $_SDFFCE_PP?P_ 01",
        f"dfflegalize {enabled}; opt_merge",
        f"clockgate -pos {mapping.CLOCK_GATE_CELL} E:CK:GCK -min_net_size {MIN_GATED_FLIP_FLOPS}",
        f"dfflegalize {plain}; opt_clean",
        "rename -enumerate -pattern _%_",
        "write_blif -icells -conn -noalias -impltf -cname -param /out/gates.blif",
    ]
    return yosys.run(design, "gates", commands, after)


def _clock(design: Design, netlist: Netlist) -> str | None:
    """The input that clocks every register, directly or through gates."""
    pins = (pin for cell in netlist.cells for pin in cell.inputs.items())
    clocks = {net for pin, net in pins if mapping.is_clock_pin(pin)} - set(CONSTANTS)
    clocks -= {cell.outputs["GCK"] for cell in netlist.cells if "GCK" in cell.outputs}
    if not clocks <= set(netlist.inputs):
        reason = "has registers on a falling edge, or on a clock that logic makes"
    elif len(clocks) > 1:
        reason = f"has the clocks {' and '.join(sorted(clocks))}"
    else:
        return min(clocks, default=None)
    raise SynthesisError(f"{design.name} {reason}; only one input's rising edge can be timed")


def _figures(netlist: Netlist, chosen: list[macros.Choice], path: timing.CriticalPath) -> Figures:
    library = liberty.cells()
    counts = Counter(cell.type for cell in netlist.cells if not cell.is_macro)
    area = sum(library[kind].area_um2 * count for kind, count in counts.items())
    leakage = sum(library[kind].leakage_uw * count for kind, count in counts.items())
    own = [choice.macro for choice in chosen if not choice.is_in_recipe]
    return Figures(
        area_um2=round(area + sum(macro.area_um2 for macro in own), 3),
        period_ns=max([path.period_ns, *(choice.macro.period_ns for choice in chosen)]),
        leakage_uw=round(leakage + sum(macro.leakage_uw for macro in own), 3),
        gate_equivalents=round(area / library[liberty.GATE_EQUIVALENT].area_um2),
        cells=counts.total(),
        flip_flops=sum(count for kind, count in counts.items() if kind.startswith("DFF")),
        clock_gates=counts[mapping.CLOCK_GATE_CELL],
        sram_bytes=sum(choice.array.bits for choice in chosen) // 8,
        critical_path=f"{path.start} to {path.end}",
    )


def _measure(design: Design) -> Figures:
    folder = design.folder
    words, whole = _elaborate(design)
    arrays = [macros.Array.of(n, c) for n, c in whole.items() if c["type"] == _ARRAY]
    chosen = macros.choose(design, arrays)
    for array in arrays:
        if array.name not in chosen and array.bits > MAX_BITS_IN_FLIP_FLOPS:
            raise SynthesisError(
                f"{design.name}: the array {array.name} is too large for gates, and an SRAM needs "
                "one write port and one or two clocked read ports"
            )
    gates = _make_gates(design, words, list(chosen))

    # The rest depends on this package's code, too.
    code = [Path(module.__file__ or "").read_bytes() for module in (mapping, timing)]
    stamp = tools.Stamp(folder / "figures.stamp", gates, repr(chosen), *code)
    if not stamp.is_fresh:
        boxes = {name: cell for name, cell in whole.items() if cell["type"] != _ARRAY}
        netlist = mapping.read_gates(folder / "gates.blif", {n: whole[n] for n in chosen} | boxes)
        if not netlist.cells:
            raise SynthesisError(f"{design.name} has no logic on which an output depends")
        clock = _clock(design, netlist)
        mapping.map_logic(netlist, folder)
        write_json(netlist, folder / "netlist.json")
        access_ns = {name: choice.macro.period_ns for name, choice in chosen.items()}
        # Circuits inside a macro answer when its array does.
        access_ns |= dict.fromkeys(boxes, max(access_ns.values(), default=0))
        path = timing.critical_path(netlist, clock, access_ns, folder)
        figures = _figures(netlist, list(chosen.values()), path)
        (folder / "figures.json").write_bytes(msgspec.json.encode(figures))
        stamp.renew()
    return msgspec.json.decode((folder / "figures.json").read_bytes(), type=Figures)


def measure(design: Design) -> Figures:
    """It repeats only the steps whose inputs have changed."""
    mapping.program(), timing.program()  # A missing tool is reported before the long steps.
    with folders.locked(design.folder):
        link = design.folder / "cells.lib"
        link.unlink(missing_ok=True)
        link.symlink_to(liberty.path())
        return _measure(design)


def _as_gates(design: Design, module: str) -> Any:
    part = dataclasses.replace(design, top=module, folder=design.folder / module)
    gates = "memory; opt -fast; techmap; opt -fast; dfflegalize -cell $_DFF_P_ x -cell $_DFFE_PP_ x"
    yosys.run(part, "gates", [*yosys.elaboration(part), gates, "write_json /out/gates.json"])
    return json.loads((part.folder / "gates.json").read_text())["modules"][module] | {
        "attributes": {}
    }


def netlist(design: Design) -> Path:
    """Yosys's JSON of the mapped design, to simulate. What is `in_memory` is generic gates."""
    measure(design)
    mapped, whole = design.folder / "netlist.json", design.folder / "whole.json"
    if not design.recipe.in_memory:
        return mapped
    with folders.locked(design.folder):
        contents = json.loads(mapped.read_text())
        contents["modules"] |= {name: _as_gates(design, name) for name in design.recipe.in_memory}
        whole.write_text(json.dumps(contents))
    return whole
