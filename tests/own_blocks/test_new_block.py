"""What `pqvp new-block` writes, with every tool."""

import csv
import shutil

import pytest

from workbench import BAD_INPUT, CHECKOUT, FAULT, replace_once

KINDS = ("coprocessor", "obi", "apb", "axi4-lite")


@pytest.fixture(scope="module", params=KINDS)
def block(request, shared_bench):
    name = "mul_" + request.param.replace("-", "_")
    block = shared_bench.new_block(name, request.param)
    block.name, block.is_mapped = name, request.param != "coprocessor"
    return block


def test_a_scaffold_passes_in_lockstep_at_once(block):
    ended = block.call("make", "test")
    assert "0 of 1000 products are wrong" in ended.stdout
    assert f"{block.name} in lockstep: " in ended.stderr


def test_a_scaffold_passes_verification_with_every_point_hit(block):
    ended = block.call("make", "verify")
    assert f"{block.name} passed" in ended.stderr and "never:" not in ended.stderr


def test_all_its_implementations_take_the_same_cycles(block):
    model = block.run().stats
    assert model["blocks"][block.name]["implementation"] == "model"
    own = "jobs" if block.is_mapped else "products"
    assert model["regions"]["products"]["counters"][block.name][own] == 1000
    for option in ("--rtl", "--lockstep"):
        for switch in ("", "--rtl-from products"):
            stats = block.run(f"{option} {block.name} {switch}").stats
            assert stats["cycles"] == model["cycles"]
            counters = dict(model["blocks"][block.name]["counters"])
            if option == "--rtl":  # Only the model counts this, so it is absent.
                del counters[own]
            assert stats["blocks"][block.name]["counters"] == counters
    assert block.run("--lockstep all --stalls 5").stats["cycles"] > model["cycles"]


def test_waves_traces_and_profiles_show_it(block):
    block.run(f"--lockstep {block.name} --waves w.fst --trace trace.txt --profile profile.out")
    assert (block.folder / "w.fst").stat().st_size > 1000
    assert " main\n" in (block.folder / "profile.out").read_text()
    if not block.is_mapped:
        assert f"{block.name}.multiply a" in (block.folder / "trace.txt").read_text()


def test_rtl_alone_runs_without_a_flag_and_a_model_alone_refuses_one(block):
    stats = block.run(f"--set {block.name}.model=[] --lockstep all").stats
    assert stats["blocks"][block.name]["implementation"] == "rtl"
    for lacking, options in (("model", "--lockstep"), ("rtl", "--rtl")):
        options = f"--set {block.name}.{lacking}=[] {options} {block.name}"
        assert f"set {block.name}.{lacking}" in block.run(options, status=BAD_INPUT).stderr


def test_a_study_ships_built_plugins_and_sweeps_a_parameter(shared_bench):
    block = shared_bench.new_block("swept", "coprocessor")
    (block.folder / "study.toml").write_text("""firmware = "test.elf"
        platform = "platform.toml"
        "swept.implementation" = ["model", "rtl", "lockstep"]
        "swept.modulus" = [3329, 17]
        stalls = 1""")
    study = [CHECKOUT / "build/bin/pqvp-study", "run", "study.toml", "--pqvp", block.program]

    def outcomes():
        # A worker's copy of pqvp has no installation around it, so it could build nothing.
        block.call(*study, "--out", "out", status=1)
        with (block.folder / "out/results.csv").open(newline="") as file:
            rows = [row for row in csv.DictReader(file) if row["region"] == "(whole run)"]
        return {(row["swept.implementation"], row["swept.modulus"]): row["status"] for row in rows}

    # The firmware expects 3329. With 17 it fails, but model and RTL still agree.
    expected = {(way, "3329"): "passed" for way in ("model", "rtl", "lockstep")}
    expected |= {(way, "17"): "failed" for way in ("model", "rtl", "lockstep")}
    assert outcomes() == expected
    replace_once(block.folder / "swept.sv", "% Modulus;", "% Modulus ^ 32'(a_q == 0);")
    expected |= {("rtl", "3329"): "failed", ("lockstep", "3329"): "failed"}
    assert outcomes() == expected


def test_several_blocks_share_a_platform_and_survive_a_reset(shared_bench):
    first = shared_bench.new_block("first", "apb")
    table = (first.folder / "platform.toml").read_text().partition("[first]")[2]
    second = table.replace("0x50000000", "0x50001000").replace("= 13", "= 14")
    with (first.folder / "platform.toml").open("a") as platform:
        platform.write(f'[second]{second}top = "first"\n')
    (first.folder / "test.c").write_text("""#include <pqvp/finisher.h>
        #include <pqvp/memory.h>
        #include "first.h"
        static volatile int was_reset PQVP_UNINITIALIZED;
        int main(void) {
          volatile uint32_t* second = pqvp_register32(PQVP_SECOND_BASE);
          if (was_reset) return second[0] | second[2] | *first_register(FIRST_RESULT);
          second[0] = 9;
          first_start(2, 3);
          if (first_finish() != 6 || second[0] != 9 || second[3] != 0) return 1;
          second[1] = 9;
          was_reset = 1;
          pqvp_reset();
        }""")
    first.call("make")
    for options in ("", "--rtl all", "--lockstep all"):
        first.run(options)
    replace_once(first.folder / "test.c", "second[0] = 9;", "second[8] = 9;")
    first.call("make")
    for options in ("", "--lockstep second"):
        assert "second refused the access" in first.run(options, status=FAULT).stderr


@pytest.mark.parametrize(
    ("name", "message"),
    [
        ("my-block", "cannot be a name"),
        ("uart", "has the type uart"),
        ("../up", "cannot be a name"),
    ],
)
def test_a_bad_name_writes_nothing(bench, name, message):
    assert message in bench.pqvp("new-block", name, "--kind", "apb", status=BAD_INPUT).stderr
    assert not list(bench.folder.iterdir())


def test_an_existing_folder_is_left_alone(bench):
    shutil.copytree(CHECKOUT / "examples/firmware", bench.folder / "mine")
    assert "it exists" in bench.pqvp("new-block", "mine", "--kind", "obi", status=BAD_INPUT).stderr
    assert not (bench.folder / "mine/platform.toml").exists()
