"""The installed SoC under Verilator, beside the models of the platform soc."""

import hashlib
from pathlib import Path

import pytest

from workbench import digest_of

# The models' line takes no time. At this rate, a real one keeps up with HQC's printing.
CYCLES_PER_BIT = 3
CLOCK_HZ = 12_000_000


def build_soc(bench, cycles_per_bit):
    # Verilator's Makefile cannot take the space in the installation's path.
    (bench.folder / "rtl").symlink_to(bench.prefix / "lib/pqvp/rtl")
    bench.call(
        *("verilator", "--cc", "--exe", "--build", "-j", "2", "--assert"),
        *(f"-GBaud={CLOCK_HZ // cycles_per_bit}", "-F", "rtl/soc.f"),
        *("-MAKEFLAGS", "OPT_FAST=-Og OPT_GLOBAL=-O0", Path(__file__).with_name("soc_bench.cpp")),
    )


@pytest.fixture(scope="module")
def soc(shared_bench):
    build_soc(shared_bench, CYCLES_PER_BIT)
    return shared_bench


def run_soc(bench, image, cycles_per_bit=CYCLES_PER_BIT, **options):
    conversion = ["-O", "verilog", "--verilog-data-width=4", "--change-addresses=-0x20000000"]
    bench.call("riscv64-unknown-elf-objcopy", *conversion, image, "flash.hex")
    return bench.call("obj_dir/Vsoc", str(cycles_per_bit), "10000000", **options)


def test_it_runs_the_bundled_hqc_in_the_cycles_of_the_models(soc):
    image = soc.pqvp("list", "hqc-128-tyrca", "--platform", "soc").stdout.strip()
    run = run_soc(soc, image, input="")
    assert hashlib.sha256(run.stdout.encode()).hexdigest() == digest_of("hqc-128")
    models = soc.run(firmware="hqc-128-tyrca", platform="soc")
    assert int(run.stderr) == pytest.approx(models.stats["cycles"], rel=0.01)


def check_devices(bench, cycles_per_bit):
    bench.firmware("soc_devices.c", platform="soc")
    # The first letter chooses the ending: main returns 0 or 1, or the finisher gets 42.
    for ending, status in (("s", 0), ("e", 1), ("f", 42)):
        line = f"{ending}Hello, world\n"
        (bench.folder / "input.txt").write_text(line)
        models = bench.run("--uart-input input.txt", platform="soc", status=status)
        assert models.stdout.count("0 arguments, 42") == 2
        assert models.stdout.count("exception") == 5
        run = run_soc(bench, "test.elf", cycles_per_bit, input=line, status=status)
        assert run.stdout == models.stdout


def test_its_devices_act_as_their_models_do(soc):
    check_devices(soc, CYCLES_PER_BIT)


@pytest.mark.full
def test_its_uart_works_at_115200_baud(bench):
    build_soc(bench, 104)
    check_devices(bench, 104)
