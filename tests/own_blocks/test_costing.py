"""pqvp-synth with the real tools, on designs whose figures follow from the cell library."""

import os
import sysconfig
import tomllib
from pathlib import Path

import pytest

from workbench import replace_once

pytestmark = pytest.mark.full

SYNTH = Path(sysconfig.get_path("scripts"), "pqvp-synth")
# From Nangate45's stdcells.lib.
FLIP_FLOP_UM2, FLIP_FLOP_UW, CLOCK_GATE_UM2, NAND_UM2 = 4.522, 0.079112, 3.458, 0.798

REGISTER = """module register #(parameter int Width = 8) (
  input logic ck, enable, input logic [Width-1:0] d, output logic [Width-1:0] q);
  always_ff @(posedge ck) if (enable) q <= d;
endmodule"""


def synth(bench, *arguments, **options):
    return bench.call(SYNTH, "--pqvp", bench.program, *arguments, **options)


def designs_of(bench, block):
    return tomllib.loads((bench.folder / "mine.toml").read_text())["block"][block]["design"]


def macro_of(bench, width, size):
    bundled = tomllib.loads((bench.prefix / "lib/pqvp/technology/nangate45.toml").read_text())
    return next(each for each in bundled["sram"] if (each["width"], each["bytes"]) == (width, size))


def cost(bench, text, *options):
    name = text.split()[1]
    (bench.folder / "my rtl.sv").write_text(text)
    synth(bench, "my rtl.sv", "--top", name, "--only", "cells", "--out", "mine.toml", *options)
    return designs_of(bench, name)[-1]


def test_one_flip_flop(bench):
    design = cost(
        bench,
        "module one (input logic c, d, output logic q); always @(posedge c) q <= d; endmodule",
    )
    assert design["area_um2"] == FLIP_FLOP_UM2
    assert design["leakage_uw"] == pytest.approx(FLIP_FLOP_UW, abs=0.0005)
    # The output's 5 fF and 1.746 units of wire, in the table for a rising Q and a sharp clock.
    load = 5 + 1.746 * 0.1774
    delay = 0.0900538 + (0.0980799 - 0.0900538) * (load - 3.79562) / (7.59125 - 3.79562)
    assert design["period_ns"] == pytest.approx(delay, abs=0.002)


def test_registers_with_one_enable_share_a_clock_gate(bench):
    for width in (4, 8):
        design = cost(bench, REGISTER, "--set", f"register.parameters.Width={width}")
        area = width * FLIP_FLOP_UM2 + CLOCK_GATE_UM2
        assert design["area_um2"] == pytest.approx(area)
        assert design["notes"]["gate_equivalents"] == round(area / NAND_UM2)
    assert [each["settings"] for each in designs_of(bench, "register")] == [
        {"Width": 4},
        {"Width": 8},
    ]


def test_a_large_array_is_a_macro_whose_access_time_counts(bench):
    design = cost(
        bench,
        """module ram (input c, we, input [9:0] a, input [31:0] d, output y);
          logic [31:0] words[1024], word;
          always_ff @(posedge c) if (we) words[a] <= d; else word <= words[a];
          assign y = ^word;
        endmodule""",
    )
    macro = macro_of(bench, 32, 4096)
    logic = design["notes"]["gate_equivalents"] * NAND_UM2
    assert (design["notes"]["sram_bytes"], design["notes"]["flip_flops"]) == (4096, 0)
    assert design["area_um2"] == pytest.approx(macro["area_um2"] + logic, abs=1)
    # Five levels of XOR follow the read.
    assert 0.15 < design["period_ns"] - macro["period_ns"] < 0.6


def test_unclocked_reads_of_a_recipes_memory_add_up(bench):
    memory = 'name = "m"\narrays = "words"\nbytes = 1024\nwidth = 8\n'
    (bench.folder / "recipe.toml").write_text(f"[[memory]]\n{memory}")
    design = cost(
        bench,
        """module chase (input c, we, input [9:0] a, b, input [7:0] d, output [7:0] y);
          logic [7:0] words[1024];
          always_ff @(posedge c) if (we) words[b] <= d;
          assign y = words[{a[1:0], words[a]}];
        endmodule""",
        "--recipe=recipe.toml",
    )
    assert design["area_um2"] < 100  # pqvp adds the macro.
    assert design["period_ns"] == pytest.approx(2 * macro_of(bench, 8, 1024)["period_ns"], abs=0.1)


@pytest.mark.parametrize("kind", ["apb", "coprocessor"])
def test_a_new_block_gets_its_figures_in_pqvp(bench, kind):
    bench.pqvp("new-block", "mine", "--kind", kind)
    platform = ["--platform", "mine/platform.toml"]
    row = synth(bench, *platform, "mine", "--out", "mine.toml").stdout.splitlines()[-1].split("|")
    [design] = designs_of(bench, "mine")
    assert int(row[7].replace(",", "")) == pytest.approx(design["notes"]["flip_flops"], abs=4)
    described = bench.pqvp("describe", *platform, "--set", "technology.file=mine.toml").stdout
    assert f" {design['area_um2'] / 1e6:.4f} mm2" in described.split("\n  mine  ")[1].split("\n")[0]


def test_a_changed_header_is_synthesized_again(bench):
    (bench.folder / "width.svh").write_text("`define WIDTH 4\n")
    text = REGISTER.replace("#(parameter int Width = 8)", '\n`include "width.svh"\n')
    text = text.replace("Width", "`WIDTH")
    assert cost(bench, text)["notes"]["flip_flops"] == 4
    replace_once(bench.folder / "width.svh", "4", "6")
    assert cost(bench, text)["notes"]["flip_flops"] == 6


@pytest.mark.parametrize(
    ("body", "message"),
    [
        ("always @* if (a) y = b;", "has a latch: bad/y"),
        ("assign y = a &;", "bad.sv:1: ERROR: expected expression"),
        ("logic p; assign p = a ^ y; assign y = b & p;", "has a combinational loop"),
        ("always_ff @(negedge a) y <= b;", "falling edge"),
        ("logic p; always @(posedge a) p <= b; always @(posedge b) y <= p;", "the clocks a and b"),
        ("other u (.a, .y);", "other"),
    ],
)
def test_rtl_that_cannot_be_costed_is_refused(bench, body, message):
    text = f"module bad (input logic a, b, output logic y); {body} endmodule"
    (bench.folder / "bad.sv").write_text(text)
    ended = synth(bench, "bad.sv", "--out", "mine.toml", status=1)
    assert message in ended.stderr and not (bench.folder / "mine.toml").exists()


def test_a_missing_tool_is_named(bench):
    ended = synth(bench, "tyrca", env=os.environ | {"PATH": str(bench.folder)}, status=1)
    assert "apt install berkeley-abc" in ended.stderr
