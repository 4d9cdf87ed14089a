"""A user's RTL in the place of a bundled block."""

import hashlib
import re
import shutil

import pytest

from workbench import BAD_INPUT, LEAK, MISMATCH, digest_of, replace_once


def copy_of_rtl(bench, block, keeps_state=False):
    folder = bench.folder / "rtl"
    shutil.copytree(bench.prefix / "lib/pqvp/rtl", folder)
    if not keeps_state:
        text = (folder / f"{block}.f").read_text()
        (folder / f"{block}.f").write_text(re.sub(r"// state:.*\n", "", text))
    return folder


def run_image(bench, image, options, **expected):
    run = bench.run(options, firmware=image, platform="pqc", **expected)
    if not expected:
        scheme = re.match(r"hqc-128|mceliece\w+", image)[0]
        assert hashlib.sha256(run.stdout.encode()).hexdigest() == digest_of(scheme)
    return run


def test_an_edited_copy_of_the_installed_sources_runs(bench):
    folder = copy_of_rtl(bench, "tyrca", keeps_state=True)
    run_image(bench, "hqc-128-tyrca", "--lockstep tyrca=rtl/tyrca.f --rtl-from decaps")
    replace_once(folder / "tyrca_encoding_pkg.sv", "7'h0b", "7'h2b")
    wrong = run_image(bench, "hqc-128-tyrca", "--lockstep tyrca=rtl/tyrca.f", status=MISMATCH)
    assert "acceptance differs" in wrong.stderr


@pytest.mark.parametrize(
    ("block", "image", "keeps_cycles"),
    [
        ("tyrca", "hqc-128-tyrca", True),
        # Host calls are ordinary accesses to a cache without STATE.
        ("cache", "hqc-128-best", False),
        pytest.param("cache", "mceliece348864f-best", False, marks=pytest.mark.full),
        pytest.param("vector", "hqc-128-vector", True, marks=pytest.mark.full),
        pytest.param("mckeycutter", "mceliece348864-best", False, marks=pytest.mark.full),
    ],
)
def test_our_rtl_needs_no_state(bench, block, image, keeps_cycles):
    copy_of_rtl(bench, block)
    model = run_image(bench, image, "").stats
    lockstep = run_image(bench, image, f"--lockstep {block}=rtl/{block}.f").stats
    rtl = run_image(bench, image, f"--rtl {block}=rtl/{block}.f").stats
    assert lockstep["blocks"][block]["compared"] > 1000
    assert lockstep["cycles"] == rtl["cycles"] == pytest.approx(model["cycles"], rel=0.01)
    if keeps_cycles:
        assert rtl["cycles"] == model["cycles"]
    if block in ("tyrca", "cache", "mckeycutter"):
        options = f"--rtl {block}=rtl/{block}.f --rtl-from keypair"
        assert f"{block}.state" in run_image(bench, image, options, status=BAD_INPUT).stderr


def test_our_csram_needs_no_state_even_for_a_switch(bench):
    copy_of_rtl(bench, "csram")
    bench.platform('[csram]\nsize = "4 KiB"\nrtl = "rtl/csram.f"')
    bench.firmware("csram.c")
    model = bench.run().stats
    for options in ("--rtl csram", "--lockstep csram", "--lockstep csram --rtl-from squares"):
        run = bench.run(options)
        assert run.stdout == "64\n"
        assert run.stats["regions"] == model["regions"]
        # A switch empties the pipeline.
        assert run.stats["cycles"] == model["cycles"] or "--rtl-from" in options


def test_a_vector_unit_may_have_another_geometry_and_make_other_choices(bench):
    bench.platform("""[vector]
        vlen = 256
        port_width = 64
        rtl = "BLOCKS/odd_vector.sv"
        top = "odd_vector"
        ignore_cycles = true""")
    bench.firmware("odd_vector.c")
    assert bench.run().stdout == "32 02 00 00\n"
    for options in ("--rtl vector", "--lockstep vector", "--lockstep vector --rtl-from kernel"):
        assert bench.run(f"{options} --trace trace.txt").stdout == "20 f2 ff 00\n"
    # Neither of these is a choice.
    for bug in ("+long_tail", "+always_agnostic"):
        assert "written byte" in bench.run(f"--lockstep vector {bug}", status=MISMATCH).stderr
    bench.firmware("odd_vector_fault.c")
    refusal = bench.run("--rtl vector", status=123).stderr
    assert "needs the ports data_err_i and x_result_exc_o" in refusal


def test_a_vector_unit_may_stop_at_a_bus_error(bench):
    bench.platform("""[vector]
        vlen = 256
        port_width = 64
        rtl = "BLOCKS/odd_vector_traps.f"
        top = "odd_vector"
        ignore_cycles = true""")
    bench.firmware("odd_vector_fault.c")
    traps = "5 88000000 2\n7 88000000 2\n7 7fffffff 0\n"
    assert bench.run().stdout == traps + "1\n"
    for options in ("--rtl vector", "--lockstep vector", "--lockstep vector,core"):
        assert bench.run(options).stdout == traps + "0\n"
    assert "mtval" in bench.run("--lockstep vector +wrong_tval", status=MISMATCH).stderr


@pytest.mark.full
def test_mckeycutter_may_lack_the_wipe_command_as_in_the_first_release(bench):
    folder = copy_of_rtl(bench, "mckeycutter", keeps_state=True)
    replace_once(folder / "mckeycutter_encoding_pkg.sv", "Wipe = 32'h5", "Wipe = 32'h77")
    options = "--lockstep mckeycutter=rtl/mckeycutter.f"
    run_image(bench, "mceliece348864-best", options)
    left = run_image(bench, "mceliece348864-best", f"{options} --check-wiping keypair", status=LEAK)
    assert "in mckeycutter" in left.stderr
