"""Maps a design to a Xilinx UltraScale+ FPGA, and counts as a utilization report does."""

import json
import re

from pqvp_synth import folders, yosys
from pqvp_synth.designs import Design
from pqvp_synth.errors import SynthesisError

Area = dict[str, float]

FLOW = "synth_xilinx -family xcup"
# Register files and transposers need flip-flops. Anything larger is a mistake.
MAX_BITS_IN_FLIP_FLOPS = 16384

# The LUTs that each cell occupies, from the libraries guide (UG974).
_LOGIC = {"INV": 1} | {f"LUT{inputs}": 1 for inputs in range(1, 7)}
_LUT_RAM = {
    "SRL16E": 1,
    "SRLC32E": 1,
    "RAM32X1S": 1,
    "RAM64X1S": 1,
    "RAM128X1S": 2,
    "RAM256X1S": 4,
    "RAM512X1S": 8,
    "RAM32X1D": 2,
    "RAM64X1D": 2,
    "RAM128X1D": 4,
    "RAM256X1D": 8,
    "RAM32M": 4,
    "RAM64M": 4,
    "RAM32M16": 8,
    "RAM64M8": 8,
    "RAM32X16DR8": 8,
    "RAM64X8SW": 8,
}
_WEIGHTS: dict[str, dict[str, int] | dict[str, float]] = {
    "luts": _LOGIC | _LUT_RAM,
    "luts_as_ram": _LUT_RAM,
    "flip_flops": {"FDRE": 1, "FDSE": 1, "FDCE": 1, "FDPE": 1},
    "bram36": {"RAMB36E2": 1.0, "RAMB18E2": 0.5},
    "dsps": {"DSP48E2": 1},
    "clock_gates": {"BUFGCE": 1},
}
# These come with a slice's LUTs.
_FREE = {"CARRY4", "CARRY8", "MUXF7", "MUXF8", "MUXF9"}


def area_of(name: str, cells: dict[str, int]) -> Area:
    if unknown := set(cells).difference(_FREE, *_WEIGHTS.values()):
        raise SynthesisError(f"{name} has cells of unknown cost: {', '.join(sorted(unknown))}")
    return {
        figure: sum(weight * cells.get(cell, 0) for cell, weight in weights.items())
        for figure, weights in _WEIGHTS.items()
    }


def _commands(design: Design) -> list[str]:
    flow = f"{FLOW} -top {design.top} -flatten -noiopad -noclkbuf"
    return [
        *yosys.elaboration(design),
        "techmap -map /package/clock_gate.v",
        *yosys.preparation(design),
        f"{flow} -run :coarse",
        # The step `coarse`, spelled out because it has no option to leave out `share`.
        "techmap -map +/cmp2lut.v -map +/cmp2lcu.v -D LUT_WIDTH=6",
        "alumacc; share" if design.recipe.share else "alumacc",
        "opt; memory -nomap; opt_clean",
        f"{flow} -run map_memory:map_ffram",
        "tee -q -o /out/fpga.memories dump t:$mem_v2",
        f"{flow} -run map_ffram:check",
        "check -assert",
        "tee -q -o /out/fpga.json stat -json",
    ]


def measure(design: Design) -> Area:
    with folders.locked(design.folder):
        yosys.run(design, "fpga", _commands(design))
        left = (design.folder / "fpga.memories").read_text()
        statistics = json.loads((design.folder / "fpga.json").read_text())
    for name, words, bits in re.findall(
        r"(?s)cell \S+ \\(\S+).*?\\SIZE (\d+).*?\\WIDTH (\d+)", left
    ):
        if int(words) * int(bits) > MAX_BITS_IN_FLIP_FLOPS:
            raise SynthesisError(f"{design.name}: the memory {name} does not map to an FPGA's RAM")
    return area_of(design.name, statistics["design"]["num_cells_by_type"])
