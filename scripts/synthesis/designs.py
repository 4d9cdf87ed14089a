"""What is synthesized: each block as the `pqc` platform sets it up, and some variants and parts."""

import os
import re
import tomllib
from dataclasses import dataclass, field
from pathlib import Path


@dataclass(frozen=True)
class Design:
    name: str
    block: str | None  # Whose sources it has. Otherwise it is one file in this folder.
    top: str
    options: tuple[str, ...] = ()  # For the front end.
    straps: dict[str, int] = field(default_factory=dict)
    unused_outputs: tuple[str, ...] = ()
    banks: dict[str, int] = field(default_factory=dict)  # Memories, and the bits that pick a bank.
    published: tuple[int, int, float] | None = None  # LUTs, flip-flops and BRAMs.

    def sources(self) -> list[str]:
        if self.block is None:
            return [f"scripts/synthesis/{self.top}.sv"]
        listed = Path(f"build/synth/{self.block}.sources").read_text().splitlines()
        # Yosys runs in a sandbox with a /tmp of its own, so paths are relative.
        return [os.path.relpath(os.path.realpath(source)) for source in listed]


PLANTED_LATCH = Design("planted-latch", None, "planted_latch")


def _log2(value: int) -> int:
    return value.bit_length() - 1


def _bytes(size: str) -> int:
    number, unit = size.split()
    return int(number) << {"KiB": 10, "MiB": 20}[unit]


def _encoding(block: str, name: str) -> int:
    package = Path(f"build/generated/{block}_encoding_pkg.sv").read_text()
    (digits,) = re.findall(rf"\b{name} = \d+'h(\w+);", package)
    return int(digits, 16)


def _core(name: str, isa: int) -> Design:
    return Design(name, "core", "core", (), {"isa_i": isa, "vector_i": 1}, ("rvfi_*",))


def all_designs() -> list[Design]:
    platform = tomllib.loads(Path("platforms/pqc.toml").read_text())
    cache, mckeycutter = platform["cache"], platform["mckeycutter"]
    lanes = cache["banks"] * cache["partitions"]
    csram_lines = _bytes(platform["csram"]["size"]) // _encoding("csram", "LineBytes")
    array = (f"-G ArraySize={mckeycutter['array_size']}", f"-G Stages={mckeycutter['stages']}")
    return [
        _core("core", 0),
        _core("core+zbc", _encoding("core", "IsaZbc")),
        Design(
            "cache",
            "cache",
            "cache",
            options=(
                f"-D CACHE_MAX_LINE_BYTES={cache['line_size']}",
                f"-D CACHE_MAX_LANES={lanes}",
                f"-D CACHE_MAX_ROWS={cache['lines_per_partition']}",
            ),
            straps={
                "offset_bits_i": _log2(cache["line_size"]),
                "lane_bits_i": _log2(lanes),
                "row_bits_i": _log2(cache["lines_per_partition"]),
                "overlap_i": int(cache["overlap_write_back"]),
            },
            banks={"u_tags.entries_q": _log2(lanes), "u_data.lines_q": _log2(lanes)},
        ),
        Design(
            "csram",
            "csram",
            "csram",
            options=(f"-G Lines={csram_lines}",),
            straps={"index_bits_i": _log2(csram_lines)},
        ),
        Design("vector", "vector", "vector"),
        Design("tyrca", "tyrca", "tyrca"),
        # The paper's Tables 6, 5 and 4, for mceliece8192128.
        Design("mckeycutter", "mckeycutter", "mckeycutter", array, published=(74110, 72409, 158.5)),
        Design(
            "mckeycutter-sorter", "mckeycutter", "mckeycutter_sorter", published=(2510, 3887, 20)
        ),
        Design(
            "mckeycutter-systemizer",
            "mckeycutter",
            "mckeycutter_systemizer",
            array,
            published=(32892, 41443, 103.5),
        ),
    ]
