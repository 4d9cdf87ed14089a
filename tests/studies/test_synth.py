"""pqvp-synth, as far as it needs no synthesis tool."""

import random
import subprocess
import tomllib

import pytest

from conftest import BIN, CHECKOUT
from pqvp_synth import cacti, designs, liberty, macros, mapping, targets, technology, timing
from pqvp_synth.cells import Figures
from pqvp_synth.designs import Design, Memory, Recipe
from pqvp_synth.errors import SynthesisError
from pqvp_synth.expressions import evaluate, whole_number
from pqvp_synth.folders import Home
from pqvp_synth.sources import Sources

HOME = Home(CHECKOUT / "build")
BUNDLED = designs.bundled_designs(HOME)


def design_with(tmp_path, **recipe):
    return Design("mine", "mine", "mine", Sources(), tmp_path, Recipe(**recipe))


def figures_with(area):
    return Figures(area, 2.0, 3.0, 10, 5, 2, 0, 0, "a to b")


def area_line(block, *overrides):
    described = targets.describe(HOME, "pqc", overrides)
    return next(line for line in described.splitlines() if line.startswith(f"  {block}  "))


@pytest.mark.parametrize(
    ("text", "value"),
    [("2 + 3 * n", 26), ("-(n - 10) / 4", 0.5), ("log2(n) + ceil(9 / n)", 5), ("max(1, n)", 8)],
)
def test_expressions(text, value):
    assert evaluate(text, {"n": 8}) == value


@pytest.mark.parametrize(
    "text", ["m", "1 / 0", "n ** 2", "n.real", "open(n)", "min(1)", "(", "n/3"]
)
def test_bad_expressions_are_refused(text):
    with pytest.raises(SynthesisError):
        whole_number(text, {"n": 8})


def test_random_expressions_give_a_number_or_a_message():
    chooser = random.Random(1)
    pieces = [
        "n",
        "0",
        "2",
        "1e999",
        "+",
        "-",
        "*",
        "/",
        "(",
        ")",
        ",",
        "log2(",
        "ceil(",
        "'",
        "\0",
    ]
    outcomes = set()
    for _ in range(3000):
        try:
            whole_number(" ".join(chooser.choices(pieces, k=chooser.randint(1, 5))), {"n": 8})
            outcomes.add("number")
        except SynthesisError:
            outcomes.add("message")
    assert outcomes == {"number", "message"}


def test_a_file_list_is_read_as_verilator_reads_it(tmp_path, monkeypatch):
    (tmp_path / "my ip").mkdir()
    for name in ("a.sv", "my ip/b.v", "my ip/c.sv"):
        (tmp_path / name).touch()
    monkeypatch.setenv("IP", "my ip")
    (tmp_path / "my ip/inner.f").write_text("b.v +incdir+x+y /* d.sv */ +define+A=2+B\n")
    (tmp_path / "top.f").write_text(
        '// e.sv\n--top-module t --unroll-stmts 500 -Wall -GW=4 -F "my ip/inner.f"\n'
        "$(IP)/c.sv a.sv a.sv dpi.cpp\n"
    )
    assert Sources.read([tmp_path / "top.f"]) == Sources(
        files=[tmp_path / name for name in ("my ip/b.v", "my ip/c.sv", "a.sv")],
        include_folders=[tmp_path / "my ip/x", tmp_path / "my ip/y"],
        macros={"A": "2", "B": "1"},
        parameters={"W": "4"},
        top="t",
    )


@pytest.mark.parametrize(
    ("text", "message"), [("-F a.f", "includes itself"), ("b.sv", "no file"), ('"', "quotation")]
)
def test_bad_file_lists_are_refused(tmp_path, text, message):
    (tmp_path / "a.f").write_text(text)
    with pytest.raises(SynthesisError, match=message):
        Sources.read([tmp_path / "a.f"])


def test_the_tools_reports_are_parsed(tmp_path):
    cell = "cell (A_X1) {\n area : 1.5;\n cell_leakage_power : 250.0;\n"
    pins = "pin (A) {\n direction : input;\n }\n pin (ZN) {\n direction : output;\n }\n}\n"
    (tmp_path / "cells.lib").write_text(f"library (one) {{\n{cell}{pins}}}\n")
    cells = liberty.cells_of(liberty.read_library(tmp_path / "cells.lib"))
    assert cells == {"A_X1": liberty.LibraryCell(1.5, 0.25, frozenset({"ZN"}))}

    path = "Startpoint: {} (x)\nEndpoint: {} (y)\n  1.0 data arrival time\n  {}   slack (MET)\n"
    report = path.format("i1", "g2", "9.900") + path.format("g3", "o4", "-2.500")
    assert timing.parse(report) == timing.CriticalPath(12.5, "g3", "o4")
    assert timing.parse("No paths found.") is None

    report = """Access time (ns): 1.5
        Cycle time (ns):  2.5
        Total dynamic read energy per access (nJ): 0.003
        Total dynamic write energy per access (nJ): 0.004
        Total leakage power of a bank (mW): 1e-03
        Total gate leakage power of a bank (mW): 0.002
        Cache height x width (mm): 0.1 x 0.2"""
    assert cacti.parse(report, 32, 4096) == cacti.Macro(32, 4096, 20000, 3, 4, 3, 2.5)
    assert cacti.parse("ERROR: no valid data array organizations found", 32, 4096) is None


def test_gates_that_no_output_needs_are_dropped(tmp_path):
    (tmp_path / "gates.blif").write_text(
        ".model m\n.inputs clk a\n.outputs y z\n.subckt $_DFF_P_ C=clk D=a Q=q\n"
        ".subckt $_NOT_ A=q Y=unused\n.conn q y\n.conn $undef z\n.end\n"
    )
    netlist = mapping.read_gates(tmp_path / "gates.blif", {})
    assert [(cell.type, cell.inputs) for cell in netlist.cells] == [
        ("DFF_X1", {"CK": "clk", "D": "a"})
    ]
    assert netlist.outputs == {"y": "q", "z": "$false"}


def test_a_recipes_memories_must_be_those_of_the_rtl(tmp_path):
    memory = Memory(name="m", arrays="*.m_q", bytes="4 * n", width=32, count=0)
    design = design_with(tmp_path, settings={"n": 256}, memory=[memory])
    with pytest.raises(SynthesisError, match="is 0 of 1024 bytes, 32 bits wide, but the RTL has 1"):
        macros.choose(design, [macros.Array("u.m_q", 256, 32, 1, 1, True)])
    with pytest.raises(SynthesisError, match="no memory of the recipe has the array other_q"):
        macros.choose(design, [macros.Array("other_q", 256, 32, 1, 1, True)])
    assert macros.choose(design, [macros.Array("small_q", 64, 32, 1, 1, True)]) == {}


def test_a_new_measurement_keeps_other_designs_and_the_energies(tmp_path):
    path = tmp_path / "mine.toml"
    narrow, wide = (design_with(tmp_path, settings={"Width": width}) for width in (8, 16))
    with technology.updating(path) as contents:
        technology.record(contents, narrow, figures_with(100))["energy_pj"] = {"cycles": 1.5}
        technology.record(contents, wide, figures_with(200))
    with technology.updating(path) as contents:
        technology.record(contents, narrow, figures_with(110))
    written = tomllib.loads(path.read_text())
    first, second = written["block"]["mine"]["design"]
    assert (written["format"], written["base"]) == (1, "nangate45")
    assert (first["area_um2"], first["energy_pj"], second["area_um2"]) == (
        110,
        {"cycles": 1.5},
        200,
    )
    with pytest.raises(SynthesisError, match="give the same ones"):
        technology.check_settings(written, design_with(tmp_path), path)


@pytest.mark.parametrize("text", ['base = "bare"\n[ram]\nsize = 4\n', "module m;", "\udcff"])
def test_another_kind_of_file_is_not_overwritten(tmp_path, text):
    path, contents = tmp_path / "mine.toml", text.encode(errors="surrogateescape")
    path.write_bytes(contents)
    with pytest.raises(SynthesisError, match="not a technology file"), technology.updating(path):
        pass
    assert path.read_bytes() == contents


def test_a_platforms_settings_reach_the_recipe():
    overrides = ("core.isa=rv32ic_zmmul_zbkb", "csram.size=64KiB", "mckeycutter.sorter_only=true")
    names = ["core", "csram", "mckeycutter"]
    core, csram, sorter = targets.resolve(HOME, names, BUNDLED, targets.Request(None, overrides))
    assert {key for key, value in core.recipe.settings.items() if value} == {"m", "c", "zbkb"}
    assert csram.numbers(csram.recipe.parameters) == {"Lines": 4096}
    assert sorter.numbers(sorter.recipe.parameters)["SorterOnly"] == 1


def test_each_blocks_first_design_is_the_one_of_pqc():
    blocks = sorted({design.block for design in BUNDLED.values()})
    for design in targets.resolve(HOME, blocks, BUNDLED, targets.Request("pqc")):
        assert design.recipe.settings == BUNDLED[design.block].recipe.settings


def test_the_bundled_file_has_every_design_and_each_block_reaches_100_mhz():
    measured = technology.read(technology.bundled_file(HOME))
    for design in BUNDLED.values():
        if design.takes("cells"):
            entry = technology.entry_of(measured, design)
            assert entry is not None, f"run scripts/synth {design.name}"
            assert entry["period_ns"] <= 10 or design.name != design.block


@pytest.mark.parametrize(
    ("block", "least", "most"),
    [
        ("core", "isa=rv32i", "isa=rv32imac_zba_zbb_zbc_zbs_zbkb pmp_regions=16 user_mode=true"),
        ("tyrca", "keccak_rounds_per_cycle=1", "keccak_rounds_per_cycle=23"),
        ("csram", "size=1KiB", "size=1MiB"),
        (
            "cache",
            "line_size=16 partitions=1 lines_per_partition=16",
            "line_size=256 banks=8 partitions=16 overlap_write_back=true associativity=4",
        ),
        ("mckeycutter", "array_size=32 stages=2", "array_size=256 stages=256"),
        ("vector", "vlen=32 lanes=1", "vlen=4096 lanes=128 port_width=512"),
    ],
)
def test_area_follows_the_settings_to_their_limits(block, least, most):
    small, usual, large = (
        float(area_line(block, *(f"{block}.{each}" for each in text.split())).split()[1])
        for text in (least, "", most)
    )
    assert 0 < small <= usual < large


def test_fewer_stages_save_registers_and_cost_time():
    few, usual = (area_line("mckeycutter", f"mckeycutter.stages={n}").split() for n in (4, 80))
    assert 0.9 < float(few[1]) / float(usual[1]) < 1
    assert float(few[3]) < float(usual[3]) / 2


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        (["tirca"], "did you mean 'tyrca'"),
        (["absent.sv"], "there is no file absent.sv"),
        (["--platform", "mcu"], "name the block"),
        (["--platform", "mcu", "ram"], "ram has no RTL"),
        (["tyrca", "--set", "tyrca.keccak_rounds_per_cycle=25"], "keccak_rounds_per_cycle"),
        (["tyrca", "--only", "fpga", "--out", "a.toml"], "leave out --out"),
    ],
)
def test_a_mistake_gets_one_message(tmp_path, arguments, message):
    command = [BIN.parent / "venv/bin/pqvp-synth", *arguments]
    ended = subprocess.run(command, cwd=tmp_path, capture_output=True, text=True)
    assert ended.returncode != 0 and message in ended.stderr and "Traceback" not in ended.stderr
