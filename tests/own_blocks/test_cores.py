"""The CV32E40P, Ibex and PicoRV32, from the packages that the scripts install."""

import hashlib
import os
import shutil
from pathlib import Path

import pytest

from workbench import FAULT, MISMATCH, digest_of, replace_once

HQC = "hqc-128-software"


def run_hqc(bench, platform, options="", **expected):
    return bench.run(options, firmware=HQC, platform=platform, **expected)


def is_known_answer(run):
    return hashlib.sha256(run.stdout.encode()).hexdigest() == digest_of("hqc-128")


def test_the_cv32e40p_gives_the_known_answer_in_the_models_cycles(bench):
    real = run_hqc(bench, "cv32e40p")
    assert is_known_answer(real)
    assert "no RVFI, so instructions and regions are left out" in real.stderr
    # Its host calls take a trap, which the model's do not.
    assert real.stats["cycles"] - run_hqc(bench, "bare").stats["cycles"] in range(300)


@pytest.mark.parametrize("core", ["ibex", "picorv32"])
def test_a_core_with_rvfi_gives_the_known_answer_in_lockstep(bench, core):
    run = run_hqc(bench, core, "--lockstep core")
    assert is_known_answer(run)
    assert run.stats["blocks"]["core"]["compared"] >= run.stats["instructions"] > 10_000_000
    assert run.stats["regions"]["keypair"]["calls"] == 1


def test_ibex_takes_timer_interrupts_and_traps_in_lockstep(bench):
    bench.firmware("interrupts.c", platform="ibex")
    expected = bench.run("--set core.implementation=model", platform="ibex").stdout
    assert expected.endswith(" many\n")
    for options in ("", "--stalls 1", "--stalls 2 --set ram.wait_states=1 --set ram.ports=1"):
        assert bench.run(f"--lockstep core {options}", platform="ibex").stdout == expected
    for options in ("", "--lockstep core"):
        assert "in main" in bench.run(f"{options} -- fault", platform="ibex", status=FAULT).stderr


@pytest.mark.parametrize(
    ("core", "setting", "message"),
    [
        ("ibex", "boot_offset=0", "the program counter differs"),
        ("ibex", "mtvec_mode=any", "the program counter differs"),
        ("ibex", "rvfi_dialect=no-trap-pc", "rvfi_mem_rmask differs"),
        ("ibex", "rvfi_dialect=loose-read-mask", "the next program counter differs"),
        ("ibex", "csrs_from_rtl.marchid=0", "the value written to"),
        ("ibex", "isa=rv32ic", "trapping differs"),
        ("picorv32", "rvfi_dialect=loose-read-mask", "rvfi_mem_"),
    ],
)
def test_each_quirk_is_needed(bench, core, setting, message):
    firmware = HQC
    if core == "ibex":
        bench.firmware("interrupts.c", platform=core)
        firmware = "test.elf"
    options = f"--lockstep core --set core.{setting}"
    assert message in bench.run(options, firmware, core, status=MISMATCH).stderr


def test_firmware_with_csrs_faults_on_picorv32_and_that_with_traps_does_not_link(bench):
    image = bench.prefix / f"lib/pqvp/firmware/{HQC}.elf"
    for options in ("", "--lockstep core"):
        assert "start.S" in bench.run(options, image, "picorv32", status=FAULT).stderr
    with pytest.raises(AssertionError, match="undefined reference to `pqvp_set_trap_handler"):
        bench.firmware("interrupts.c", platform="picorv32")


# Each spoils an exclusive or, for one operand in 256.
BUGS = {
    "cv32e40p": (
        "system_verilog/rtl/cv32e40p_alu.sv",
        "operand_a_i ^ operand_b_i;",
        "operand_a_i ^ operand_b_i ^ 32'(operand_a_i[15:8] == 8'h5a);",
    ),
    "ibex": (
        "system_verilog/rtl/ibex_alu.sv",
        "= operand_a_i ^ bwlogic_operand_b;",
        "= operand_a_i ^ bwlogic_operand_b ^ 32'(operand_a_i[15:8] == 8'h5a);",
    ),
    "picorv32": (
        "verilog/picorv32.v",
        "alu_out = reg_op1 ^ reg_op2;",
        "alu_out = reg_op1 ^ reg_op2 ^ (reg_op1[15:8] == 8'h5a);",
    ),
}


@pytest.mark.parametrize("core", BUGS)
def test_a_planted_bug_is_caught(bench, monkeypatch, core):
    package = f"pythondata_cpu_{core}"
    file, right, wrong = BUGS[core]
    shutil.copytree(Path(os.environ["PQVP_CORES"], package), bench.folder / package)
    replace_once(bench.folder / package / file, right, wrong)
    monkeypatch.setenv("PQVP_CORES", str(bench.folder))
    if core != "cv32e40p":
        assert (
            "the value written to"
            in run_hqc(bench, core, "--lockstep core", status=MISMATCH).stderr
        )
        return
    # Without RVFI there is no lockstep, so only the firmware's own check can tell.
    assert not is_known_answer(run_hqc(bench, core, status=1))
