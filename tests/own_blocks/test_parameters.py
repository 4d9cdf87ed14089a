"""Our RTL, built for the settings that name its parameters."""

import os
import shutil

import pytest

from test_slots import copy_of_rtl, run_image
from workbench import BAD_INPUT, CHECKOUT, MISMATCH

IMAGE = "hqc-128-tyrca"
# 5 does not divide 24, so the last cycle of a permutation has fewer rounds.
FIVE = "--set tyrca.keccak_rounds_per_cycle=5"


@pytest.mark.parametrize(
    "rounds", [pytest.param(n, marks=() if n == 5 else pytest.mark.full) for n in range(2, 25)]
)
def test_tyrca_is_exact_with_any_rounds_in_a_cycle(bench, rounds):
    setting = f"--set tyrca.keccak_rounds_per_cycle={rounds}"
    cycles = run_image(bench, IMAGE, setting).stats["cycles"]
    assert cycles < run_image(bench, IMAGE, "").stats["cycles"]
    for options in ("--rtl tyrca", "--lockstep tyrca", "--lockstep tyrca --rtl-from decaps"):
        assert run_image(bench, IMAGE, f"{setting} {options}").stats["cycles"] == cycles


def test_it_is_still_our_rtl(bench):
    options = f"{FIVE} --set tyrca.offload_cycles=1 --rtl tyrca"
    assert "exists only in the model" in run_image(bench, IMAGE, options, status=BAD_INPUT).stderr


def test_a_parameter_may_repeat_its_setting_but_not_contradict_it(bench):
    options = f"{FIVE} --lockstep tyrca --set tyrca.parameters.KeccakRoundsPerCycle="
    run_image(bench, IMAGE, options + "5")
    refusal = run_image(bench, IMAGE, options + "6", status=BAD_INPUT).stderr
    assert "it follows tyrca.keccak_rounds_per_cycle" in refusal


def test_our_file_list_follows_the_settings_when_it_is_named(bench):
    run_image(bench, IMAGE, f"{FIVE} --lockstep tyrca=tyrca")


def test_other_rtl_is_taken_on_trust(bench):
    copy_of_rtl(bench, "tyrca")
    (bench.folder / "own").mkdir()
    shutil.copy(bench.prefix / "lib/pqvp/plugins/tyrca.so", bench.folder / "own")
    preferred = os.environ | {"PQVP_PLUGIN_PATH": "own"}
    # Each of these has one round in a cycle, which shows only when it runs.
    for rtl, env in (("=rtl/tyrca.f", None), ("=own/tyrca.so", None), ("", preferred)):
        run = run_image(bench, IMAGE, f"{FIVE} --lockstep tyrca{rtl}", status=MISMATCH, env=env)
        assert "cycles" in run.stderr


def test_a_study_ships_it_to_workers_that_have_no_sources(bench):
    (bench.folder / "study.toml").write_text(f"""firmware = "{IMAGE}"
        lockstep = "tyrca"
        "tyrca.keccak_rounds_per_cycle" = [1, 5]""")
    study = [CHECKOUT / "build/bin/pqvp-study", "run", "study.toml", "--pqvp", bench.program]
    bench.call(*study, "--out", "out")


@pytest.mark.full
def test_mckeycutter_follows_its_geometry(bench):
    geometry = "[mckeycutter]\narray_size = 128\nstages = 64\n"
    repeated = "parameters = { ArraySize = 128, Stages = 64 }\n"
    for table in (geometry, geometry + repeated, f'{geometry}{repeated}rtl = "mckeycutter"'):
        bench.platform(table)
        options = ["--platform", "platform.toml", "--lockstep", "mckeycutter"]
        image = bench.prefix / "lib/pqvp/firmware/bench/mckeycutter.elf"
        bench.pqvp("run", image, *options, "--", "tries", "0")
