"""`pqvp verify` on users' blocks and cores. The scaffolds' own are in test_new_block.py."""

import json
import shlex

import pytest

from test_buses import copier, gatherer, timer
from workbench import MISMATCH, replace_once


def verify(bench, block, options="", platform="platform.toml", **expected):
    words = ["verify", block, "--platform", platform, "--stats", "stats.json", *options.split()]
    ended = bench.pqvp(*words, **expected)
    ended.stats = json.loads((bench.folder / "stats.json").read_text())
    return ended


def test_a_coprocessor_that_accepts_while_busy_passes_firmware_but_not_verify(bench):
    block = bench.new_block("hasty", "coprocessor")
    replace_once(block.folder / "hasty.sv", "has_operands && is_free", "has_operands")
    block.run("--lockstep hasty --stalls 1")
    verify(block, "hasty", "--drive calm,stalls --steps 5000")
    failed = verify(block, "hasty", status=MISMATCH)
    assert "driven back-to-back" in failed.stderr
    assert failed.stderr.count("hasty.multiply") <= 2
    waves = shlex.split(failed.stats["message"].splitlines()[-1])
    assert block.call(*waves, status=MISMATCH).stderr.startswith(failed.stderr.splitlines()[0])
    assert (block.folder / "mismatch.fst").stat().st_size > 500


def test_a_model_declares_its_own_stimulus_and_coverage_points(bench):
    copier(bench, "axi4", beats=8)
    stats = verify(bench, "copier").stats
    assert stats["verify"]["steps"] == 2000
    coverage = stats["blocks"]["copier"]["coverage"]
    assert "a job that fails" in coverage["missed"]
    assert "the interrupt" in coverage["exercised"]
    assert (
        "copier: written byte at" in verify(bench, "copier", "+lost_byte", status=MISMATCH).stderr
    )
    ran = bench.run("--lockstep copier -- fail").stats
    assert "a job that fails" in ran["blocks"]["copier"]["coverage"]["exercised"]


def test_random_operands_find_a_coprocessor_that_trusts_its_address(bench):
    gatherer(bench)
    failed = verify(bench, "gatherer", "--steps 5000", status=MISMATCH)
    assert 'OBI rule "address"' in failed.stderr


def test_the_default_stimulus_reaches_the_interrupt_of_a_block_with_a_free_clock(bench):
    timer(bench, "BLOCKS/timer.sv")
    coverage = verify(bench, "timer", "--steps 5000").stats["blocks"]["timer"]["coverage"]
    assert "the interrupt" in coverage["exercised"]


@pytest.mark.parametrize(("core", "point"), [("ibex", "a timer interrupt"), ("picorv32", "div")])
def test_other_cores_run_random_programs(bench, core, point):
    stats = verify(bench, "core", "--steps 20000", platform=core).stats
    assert point in stats["blocks"]["core"]["coverage"]["exercised"]
