"""The estimate of energy, against figures from the gate level, and how those are measured."""

import json
import re
import subprocess
import tomllib

import numpy as np
import pytest

from conftest import BIN, CHECKOUT
from pqvp_synth import cells, designs, liberty, targets
from pqvp_synth.activity import validation
from pqvp_synth.activity.calibration import fit
from pqvp_synth.activity.cells import cells_of
from pqvp_synth.activity.gate_level import GateLevel, Measurement
from pqvp_synth.activity.liberty import mean_of_edges, truth_table
from pqvp_synth.activity.netlist import Netlist
from pqvp_synth.activity.toggle_energy import toggle_energy
from pqvp_synth.activity.workloads import Target, Workload, plan_of
from pqvp_synth.errors import SynthesisError
from pqvp_synth.expressions import evaluate
from pqvp_synth.folders import Home
from pqvp_synth.liberty import read_library

HOME = Home(CHECKOUT / "build")
BUNDLED = designs.bundled_designs(HOME)
RECORDS = validation.read_records(CHECKOUT)


@pytest.mark.parametrize("name", ["core", "core+bitmanip", "tyrca"])
def test_the_estimate_is_within_a_fifth_of_the_gate_level(name):
    comparisons = list(validation.compare(Target.bundled(HOME, BUNDLED[name]), RECORDS[name]))
    assert len(comparisons) >= 3
    for one in comparisons:
        assert abs(one.error) < 0.2, one


def test_no_program_is_both_fitted_and_validated():
    for design in BUNDLED.values():
        plan = plan_of(design)
        assert not {w.program for w in plan.calibration} & {w.program for w in plan.validation}


@pytest.mark.parametrize("name", [name for name in RECORDS if name.startswith("mckeycutter")])
def test_mckeycutters_accesses_to_sram_are_those_of_its_netlist(name):
    target, plan = Target.bundled(HOME, BUNDLED[name]), plan_of(BUNDLED[name])
    for workload in target.runs_among(plan.calibration):
        run = target.prepare(workload)
        names = run.names(run.stats())
        for memory, counted in RECORDS[name][workload.name].accesses.items():
            expressions = plan.memory[memory].reads, plan.memory[memory].writes
            estimate = sum(evaluate(expression, names) for expression in expressions)
            assert estimate == pytest.approx(sum(counted), rel=0.25, abs=100), memory


# Each follows from the kernel's source and the block's page.
@pytest.mark.parametrize(
    ("block", "kernel", "expected"),
    [
        ("tyrca", "absorb", {"keccak_writes": 32 * 50, "ring_operand_ones": 0}),
        ("tyrca", "dot_product", {"ring_operand_ones": pytest.approx(32 * 16 * 32, rel=0.03)}),
        # A product of 4 planes modulo z^4 + z + 1 has 16 + 3 steps that write and 4 that do not.
        (
            "cache",
            "field_products",
            {"sensed_lines": 64 * (23 + 4), "computed_lines": 64 * (19 + 4)},
        ),
        ("vector", "copies", {"read_cycles": 8 * 64, "write_cycles": 8 * 32}),
        ("vector", "long_logic", {"computation_cycles": 8 * 16 * 8}),
    ],
)
def test_the_counters_that_energy_follows(block, kernel, expected):
    workload = Workload(sources=[f"{block}.c"], args=kernel, region="kernel")
    run = Target.bundled(HOME, BUNDLED[block]).prepare(workload)
    counters = run.counters(run.stats({"lockstep": block}), block)
    assert {name: counters[name] for name in expected} == expected


@pytest.mark.parametrize(
    ("function", "table"),
    [
        ("!(A & B)", 0b0111_0111),
        ("(A ^ B) ^ C", 0b1001_0110),
        ("A | B & C", 0b1110_1010),
        ("((C & B) | (A & !C))", 0b1100_1010),
        ("1", 0b1111_1111),
    ],
)
def test_liberty_functions(function, table):
    assert truth_table(function, ["A", "B", "C"]) == table


def test_a_toggle_takes_the_mean_of_a_rise_and_a_fall(tmp_path):
    (tmp_path / "cells.lib").write_text("""library (l) { /* a ; comment { */
      internal_power () {
        rise_power (t) { index_1 ("1, 3"); index_2 ("10, 20"); values ("2, 4", \\
                                                                       "6, 8"); }
        fall_power (t) { index_1 ("1, 3"); index_2 ("10, 20"); values ("1, 1", "1, 1"); } }
      internal_power () { rise_power (scalar) { values ("0.0"); } } }""")
    arcs = list(read_library(tmp_path / "cells.lib").each("internal_power"))
    energies = mean_of_edges(arcs, "power", np.array([1.0, 2, 9]), np.array([10.0, 15, 99]))
    assert list(energies) == [(2 + 1) / 2, (5 + 1) / 2, (8 + 1) / 2]


@pytest.mark.full
def test_the_fit_finds_planted_energies():
    def measurement(adds, products):
        names = {"adds": adds, "products": products, "cycles": 1000}
        return Measurement({}, names, 500 + 3 * adds + 40 * products, 0.5, 100, {}, {})

    runs = [measurement(100, 1), measurement(5, 20), measurement(50, 50)]
    assert fit(["adds", "products"], runs) == {"cycles": 0.5, "adds": 3, "products": 40}


# A timer that always runs, a register with an enable, and an SRAM.
RTL = """
module tally (input logic clk_i, rst_ni, psel_i, penable_i, pwrite_i, input logic [11:0] paddr_i,
              input logic [31:0] pwdata_i, output logic [31:0] prdata_o, output logic pready_o);
  logic [7:0] timer_q, last_q;
  logic [15:0] words_q[512], word_q;
  wire starts = psel_i && !penable_i;
  always_ff @(posedge clk_i or negedge rst_ni) if (!rst_ni) timer_q <= 0;
                                             else timer_q <= timer_q + 1;
  always_ff @(posedge clk_i) if (starts && pwrite_i) last_q <= pwdata_i[7:0];
  always_ff @(posedge clk_i) if (starts && pwrite_i) words_q[paddr_i[10:2]] <= pwdata_i[15:0];
  always_ff @(posedge clk_i) if (starts && !pwrite_i) word_q <= words_q[paddr_i[10:2]];
  assign prdata_o = {timer_q, last_q, word_q};
  assign pready_o = 1;
endmodule
"""
PLATFORM = """
base = "bare"
[tally]
type = "peripheral"
bus = "apb"
address = 0x50000000
size = "4 KiB"
rtl = ["tally.sv"]
"""
FIRMWARE = """
int main(int argc, char** argv) {
  volatile unsigned* words = (unsigned*)0x50000000;
  for (unsigned i = 1; i <= 256; ++i) words[i] = i;
  for (unsigned i = 1; i <= 100; ++i) if ((words[i] & 0xffff) != i) return 1;
  return 0;
}
"""
MAKEFILE = """include pqvp.mk
tally.elf: $(PQVP_OBJECTS)
\t$(PQVP_CC) $(PQVP_CFLAGS) -O2 -c tally.c
\t$(PQVP_CC) tally.o $^ $(PQVP_LDFLAGS) -o $@
"""


@pytest.fixture(scope="module")
def tally(tmp_path_factory):
    """The block's folder, its design, and its firmware's run."""
    folder = tmp_path_factory.mktemp("tally")
    files = {"tally.sv": RTL, "chip.toml": PLATFORM, "tally.c": FIRMWARE, "Makefile": MAKEFILE}
    for name, text in files.items():
        (folder / name).write_text(text)
    for command in ([BIN / "pqvp", "sdk", "--platform", "chip.toml", "--out", "."], ["make"]):
        subprocess.run(command, cwd=folder, check=True, capture_output=True)
    platform = str(folder / "chip.toml")
    (design,) = targets.resolve(HOME, ["tally"], BUNDLED, targets.Request(platform))
    target = Target(HOME, design, [], platform)
    return folder, design, target.prepare(Workload(firmware=str(folder / "tally.elf")))


def netlist_of(design):
    library = read_library(liberty.path())
    return Netlist(cells.netlist(design), design.top, cells_of(library)), library


@pytest.mark.full
def test_toggles_and_accesses_are_those_that_the_firmware_must_cause(tally):
    _, design, run = tally
    netlist, _ = netlist_of(design)
    gates = GateLevel(HOME, design, cells.netlist(design), liberty.path())
    activity = gates.activity(run, {})["run"]

    assert (activity.reads, activity.writes) == ([100], [256])
    # The first eight cycles are the reset.
    for bit, net in enumerate(netlist.wires["timer_q"]):
        assert activity.toggles[net] == pytest.approx((activity.cycles - 8) >> bit, abs=1)
    assert [activity.toggles[net] for net in netlist.wires["last_q"]] == [
        256 >> n for n in range(8)
    ]
    assert activity.toggles[netlist.ports["clk_i"][0]] == 2 * activity.cycles
    assert [activity.toggles[gate["GCK"]] for gate in netlist.instances["CLKGATE_X1"]] == [2 * 256]


@pytest.mark.full
def test_a_netlist_that_differs_from_its_rtl_is_refused(tally, tmp_path):
    _, design, run = tally
    contents = json.loads(cells.netlist(design).read_text())
    contents["modules"]["tally"]["ports"]["prdata_o"]["bits"][17] = "0"
    (tmp_path / "wrong.json").write_text(json.dumps(contents))
    with pytest.raises(SynthesisError, match="the netlist differs in bit 17 of prdata_o"):
        GateLevel(HOME, design, tmp_path / "wrong.json", liberty.path()).measure(run)


@pytest.mark.full
def test_a_toggles_energy_is_that_which_opensta_finds():
    design = BUNDLED["tyrca"]
    netlist, library = netlist_of(design)
    script = (design.folder / "timing.tcl").read_text() + (
        "set_power_activity -global -activity 1\n"
        "foreach cell [get_cells g*] { puts "
        '"POWER [get_property $cell ref_name] [sta::instance_power $cell [sta::cmd_corner]]" }\n'
    )
    command = ["sta", "-no_init", "-no_splash", "-exit", "/dev/stdin"]
    report = subprocess.check_output(command, cwd=design.folder, input=script, text=True)
    energy = toggle_energy(netlist, library)

    def both(kind, output):
        watts = np.array(re.findall(rf"POWER {kind} (\S+) (\S+)", report), dtype=float).sum(axis=0)
        nets = [pins[output] for pins in netlist.instances[kind]]
        # There is one toggle in 10 ns.
        return watts * 1e7, (energy.internal[nets].sum(), energy.switching[nets].sum())

    for kind, output in (("XOR2_X1", "Z"), ("NAND2_X1", "ZN"), ("BUF_X1", "Z")):
        theirs, ours = both(kind, output)
        assert ours[1] == pytest.approx(theirs[1], rel=0.02)
    # Versions of OpenSTA differ in how they weigh the arcs of a cell, so take one with only one.
    # That of Debian 12 charges a rise and a fall for each toggle.
    theirs, ours = both("BUF_X1", "Z")
    assert 2 * ours[0] == pytest.approx(theirs[0], rel=0.05)


@pytest.mark.full
def test_a_users_block_gets_its_energy_from_its_firmware(tally):
    folder, design, run = tally

    def synth(*words):
        command = [BIN / "pqvp-synth", "--platform", "chip.toml", "tally", *words]
        return subprocess.run(command, cwd=folder, capture_output=True, text=True, check=False)

    assert "give that with --firmware" in synth("--energy").stderr
    ended = synth("--firmware", "tally.elf", "--out", "mine.toml")
    assert ended.returncode == 0, ended.stderr
    assert "fewer programs than counters" in ended.stderr

    (entry,) = tomllib.loads((folder / "mine.toml").read_text())["block"]["tally"]["design"]
    # Eight flip-flops that are always clocked take about 9 fJ each, and two of them toggle.
    assert 0.07 < entry["energy_pj"]["cycles"] < 0.2
    part = run.stats({"set": {"technology.file": folder / "mine.toml"}})["cost"]["parts"]["tally"]
    gates = GateLevel(HOME, design, cells.netlist(design), liberty.path())
    reported_pj = 1e12 * (part["energy_j"] - part["leakage_j"])
    assert reported_pj == pytest.approx(gates.measure(run).dynamic_pj, rel=0.01)
