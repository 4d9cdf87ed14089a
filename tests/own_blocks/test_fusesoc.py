"""The installed core files, with FuseSoC itself."""

import os
import sys
from pathlib import Path

import pytest

_TWO_BLOCKS = """CAPI=2:
name: user:test:pair:1
filesets:
  rtl:
    files: [pair.sv]
    file_type: systemVerilogSource
    depend: [pqvp:rtl:tyrca, pqvp:rtl:cache, pqvp:rtl:mckeycutter]
targets:
  lint:
    filesets: [rtl]
    toplevel: pair
    flow: lint
    flow_options: {tool: verilator, verilator_options: [-Wno-PINMISSING]}
"""


def lint(bench, core, *parameters, **expected):
    roots = ["--cores-root", bench.prefix / "lib/pqvp/rtl", "--cores-root", "."]
    # It must not find the user's own libraries, or write to their cache.
    homes = {f"XDG_{kind}_HOME": str(bench.folder) for kind in ("CACHE", "CONFIG", "DATA")}
    program = Path(sys.executable).with_name("fusesoc")
    command = [program, *roots, "run", "--target", "lint", core, *parameters]
    ended = bench.call(*command, env=os.environ | homes, **expected)
    return ended.stdout + ended.stderr


@pytest.mark.parametrize(
    "design", ["cache", "core", "csram", "mckeycutter", "soc", "tyrca", "vector"]
)
def test_each_design_passes_its_lint_target(bench, design):
    assert "WARNING" not in lint(bench, f"pqvp:rtl:{design}")


def test_a_parameter_reaches_the_module(bench):
    lint(bench, "pqvp:rtl:soc", "--KeccakRoundsPerCycle=2", "--RamBytes=49152")
    refusal = lint(bench, "pqvp:rtl:tyrca", "--KeccakRoundsPerCycle=25", status=1)
    assert "must be from 1 to 24" in refusal


def test_blocks_that_share_sources_go_in_one_design(bench):
    (bench.folder / "pair.core").write_text(_TWO_BLOCKS)
    (bench.folder / "pair.sv").write_text("""module pair;
        tyrca u_tyrca ();
        cache u_cache ();
        mckeycutter #(.ArraySize(32), .Stages(16)) u_mckeycutter ();
        endmodule
        """)
    lint(bench, "user:test:pair")
