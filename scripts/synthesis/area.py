"""Turns counts of UltraScale+ cells into the figures of a utilization report."""

from yosys import SynthesisError

Area = dict[str, float]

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
