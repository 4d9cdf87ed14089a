"""Building from sources, the cache, and mistakes in a block's table."""

import os
import shutil
import subprocess

import pytest

from workbench import BAD_INPUT, BLOCKS, replace_once

TIMER = """[timer]
type = "peripheral"
bus = "apb"
address = 0x50000000
rtl = "BLOCKS/timer.sv"
"""
BUILDING = "pqvp: building the RTL of timer"


def start(bench, options="", **expected):
    """Runs a bundled image for a moment."""
    return bench.run(options + " -- --help", firmware="hqc-128-software", **expected).stderr


def test_only_a_change_of_contents_or_tools_builds_again(bench, monkeypatch):
    (bench.folder / "top.sv").write_text('`include "width.svh"\n`include "timer.sv"\n')
    (bench.folder / "width.svh").write_text("// One.\n")
    (bench.folder / "list.f").write_text("// A comment with $UNSET.\n-I$INCLUDED top.sv\n")
    bench.platform(TIMER.replace("BLOCKS/timer.sv", "list.f"))
    assert "variable INCLUDED, which is not set" in start(bench, status=BAD_INPUT)
    monkeypatch.setenv("INCLUDED", str(BLOCKS))
    assert BUILDING in start(bench)
    os.utime(bench.folder / "top.sv")
    assert BUILDING not in start(bench)
    replace_once(bench.folder / "width.svh", "One", "Two")
    assert BUILDING in start(bench)
    replace_once(bench.folder / "width.svh", "Two", "One")
    assert BUILDING not in start(bench)

    monkeypatch.setenv("INCLUDED", str(bench.folder / "nowhere"))
    assert "Cannot find include file: timer.sv" in start(bench, status=BAD_INPUT)
    monkeypatch.setenv("INCLUDED", str(BLOCKS))
    newer = bench.folder / "newer"
    newer.write_text(
        '#!/bin/sh\ncase $1 in --version) echo 9;; --getenv) verilator "$@";; *) exit 1; esac'
    )
    newer.chmod(0o755)
    monkeypatch.setenv("PQVP_VERILATOR", str(newer))
    assert BUILDING in start(bench, status=BAD_INPUT)


def test_a_file_list_with_a_byte_order_mark_is_named(bench):
    (bench.folder / "list.f").write_text(f"{BLOCKS}/timer.sv\n", encoding="utf-8-sig")
    bench.platform(TIMER.replace("BLOCKS/timer.sv", "list.f"))
    assert "list.f; save it without a byte-order mark" in start(bench, status=BAD_INPUT)


def test_runs_at_once_build_once_and_no_path_meets_a_shell(bench):
    folder = bench.folder / "é $(touch hit) `touch hit`; 'a' & #b"
    folder.mkdir()
    shutil.copy(BLOCKS / "timer.sv", folder / "my timer;.sv")
    shutil.copy(BLOCKS / "timer.cpp", folder)
    platform = folder / "platform.toml"
    platform.write_text(TIMER.replace("BLOCKS/timer.sv", "my timer;.sv") + 'model = "timer.cpp"')
    command = [bench.program, "build", "--platform", platform, "--lockstep", "timer"]
    pipes = {"stdout": subprocess.PIPE, "stderr": subprocess.PIPE}
    runs = [subprocess.Popen(command, cwd=bench.folder, text=True, **pipes) for _ in range(4)]
    outputs, messages = zip(*(run.communicate() for run in runs), strict=True)
    assert [run.returncode for run in runs] == [0] * 4, messages
    assert len(set(outputs)) == 1
    assert "".join(messages).count(BUILDING) == "".join(messages).count("the model") == 1
    assert not list(bench.folder.rglob("hit"))
    for source in ("my timer;.sv", "timer.cpp"):
        with (folder / source).open("a") as file:
            file.write("// Changed.\n")
    assert bench.call(*command).stderr.count("building") == 2

    # What it prints runs without the sources or the tools.
    settings = [word for line in outputs[0].splitlines() for word in ("--set", line)]
    bench.platform(TIMER)
    run = ["run", "hqc-128-software", "--platform", "platform.toml", "--lockstep", "timer"]
    bench.pqvp(*run, *settings, "--", "--help", env={})


@pytest.mark.parametrize(
    ("file", "text", "key", "quoted"),
    [
        ("a.sv", "module timer; assign = 1; endmodule", "rtl", "a.sv:1:22: syntax error"),
        ("a.sv", "module other; endmodule", "rtl", "'timer' was not found"),
        ("a.cpp", "int a = b;", "model", "a.cpp:1:9: error: "),
        ("a.cpp", '#include "models/plugin/plugin.hpp"', "model", "pqvp_block_type"),
        ("a.cpp", "int a;", "model", 'does not include "models/plugin/plugin.hpp"'),
        ("a.so", "text", "model", "it does not load"),
    ],
)
def test_a_build_error_has_the_tools_own_message(bench, file, text, key, quoted):
    (bench.folder / file).write_text(text)
    bench.platform(TIMER)
    message = start(bench, f"--set timer.{key}={file}", status=BAD_INPUT)
    assert quoted in message and "CMake" not in message


@pytest.mark.parametrize(
    ("options", "message"),
    [
        ("bus=obi", "lacks the port req_i, an input of width 1"),
        ("prefix=s", "lacks the port s_psel_i"),
        ("interrupt=4", "lacks the port irq_o, an output of width 1"),
        ("dma=axi4", "lacks the port wdata_o, an output of width 32"),
        (
            "ports.pwdata=PADDR",
            "port PADDR is an input of width 3 and must be an input of width 32",
        ),
        ("ports.psel_i=TIMINT", "port TIMINT is an output of width 1 and must be an input"),
        ("ports.irq_o=timint", "lacks the port timint, which ports.irq_o names"),
        ("ports.irk_o=TIMINT", "ports.irk_o is not a signal"),
        ("rtl=timer.sv", "there is no source file"),
        ("rtl=[]", "timer has no RTL and no model"),
        ("adress=0", "did you mean 'address'?"),
        ("address=0x80000000", "overlaps ram"),
        ("parameters=1", "expected a table"),
        ("parameters.Depth=1", "Depth"),
        ("model=BLOCKS/gatherer.cpp", "its model is not that of a peripheral"),
        ("model=BLOCKS/copier.cpp --set timer.beets=2", "did you mean 'beats'?"),
        ("model=BLOCKS/copier.cpp --set timer.beats=0", "is not in the range 1 to 256"),
    ],
)
def test_a_mistake_in_the_table_is_named(bench, options, message):
    bench.platform(TIMER)
    options = "--set timer." + options.replace("BLOCKS", str(BLOCKS))
    assert message in start(bench, options, status=BAD_INPUT)


@pytest.mark.parametrize(
    ("tables", "message"),
    [
        ("opcodes = [0x0b]\n[tyrca]", "tyrca and a both use the opcode 0x0b"),
        ("opcodes = [0x27]\n[vector]", "vector and a both use the opcode 0x27"),
        ("opcodes = [0x2a]", "platform.toml:4: a.opcodes: 0x2a is not the opcode"),
        ("opcodes = [0x2b]\nfunct3 = [8]", "platform.toml:5: a.funct3: '8' is not in the range"),
        ("opcodes = []", "a has no opcodes"),
        ("opcodes = [0x2b]\ntop = ['a', 'b']", "expected a single"),
    ],
)
def test_opcodes_are_checked_before_anything_is_built(bench, tables, message):
    bench.platform(f'[a]\ntype = "coprocessor"\nrtl = "missing.sv"\n{tables}')
    assert message in start(bench, status=BAD_INPUT)


def test_a_missing_tool_or_an_unwritable_cache_is_named(bench):
    bench.platform(TIMER)
    cache = {"PQVP_CACHE_DIR": os.environ["PQVP_CACHE_DIR"]}
    assert "needs Verilator" in start(bench, status=BAD_INPUT, env=cache | {"PATH": "/nowhere"})
    blocked = os.environ | {"PQVP_CACHE_DIR": str(bench.folder / "platform.toml/cache")}
    assert "set PQVP_CACHE_DIR" in start(bench, status=BAD_INPUT, env=blocked)


def test_a_merged_file_keeps_every_key_and_builds_nothing(bench):
    bench.platform(TIMER + 'model = "BLOCKS/copier.cpp"\nbeats = 2\nports = { irq_o = "a\\"b" }')
    merged = bench.pqvp("describe", "--platform", "platform.toml", "--toml", env={}).stdout
    described = bench.pqvp("describe", "--platform", "platform.toml").stdout
    assert "timer.beats = 2" in described and "0x50000000-0x50000fff  timer" in described
    bench.platform(merged)
    assert bench.pqvp("describe", "--platform", "platform.toml").stdout == described


def test_a_source_cannot_be_overwritten_by_an_output(bench):
    shutil.copy(BLOCKS / "timer.sv", bench.folder)
    bench.platform(TIMER.replace("BLOCKS/", ""))
    assert "the RTL" in start(bench, "--trace timer.sv", status=BAD_INPUT)
    assert (bench.folder / "timer.sv").read_bytes() == (BLOCKS / "timer.sv").read_bytes()
