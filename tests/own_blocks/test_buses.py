"""Each bus against RTL from PeakRDL, and DMA, interrupts and own time against blocks of our own."""

import sys

import pytest

from workbench import BLOCKS, FAULT, LEAK, MISMATCH

PEAKRDL = {
    "apb3-flat": ("apb", "s_apb"),
    "apb4-flat": ("apb", "s_apb"),
    "axi4-lite-flat": ("axi4-lite", "s_axil_"),
    "obi-flat": ("obi", "s_obi"),
}


@pytest.mark.parametrize("interface", PEAKRDL)
def test_registers_from_peakrdl_behave_as_their_description_says(bench, interface):
    bus, prefix = PEAKRDL[interface]
    # Retiming adds wait states to the reads.
    generate = ["regblock", BLOCKS / "registers.rdl", "-o", ".", "--cpuif", interface]
    bench.call(
        sys.executable, "-m", "peakrdl", *generate, "--err-if-bad-addr", "--rt-read-response"
    )
    bench.platform(f"""[registers]
        type = "peripheral"
        bus = "{bus}"
        prefix = "{prefix}"
        address = 0x50000040
        size = 32
        rtl = ["registers_pkg.sv", "registers.sv"]
        model = "BLOCKS/registers.cpp"
        ignore_cycles = true""")
    bench.firmware("registers.c")
    words = " -- words" if interface == "apb3-flat" else ""
    model = bench.run(words)
    runs = [
        bench.run(options + words)
        for options in ("--rtl registers", "--lockstep registers", "--lockstep all --stalls 1")
    ]
    assert {run.stdout for run in runs} == {model.stdout}
    assert model.stats["cycles"] < runs[0].stats["cycles"] < runs[2].stats["cycles"]
    assert runs[1].stats["blocks"]["registers"]["compared"] > 1000

    strict = "--lockstep registers --set registers.ignore_cycles=false"
    assert "wait of the access" in bench.run(strict + words, status=MISMATCH).stderr
    if words:
        assert "a narrow store writes a whole word" in bench.run("--rtl registers").stderr


def copier(bench, dma, width=32, beats=1, base="bare"):
    top = "copier_obi" if dma == "obi" else "copier_axi"
    bench.platform(f"""base = "{base}"
        [copier]
        type = "peripheral"
        dma = "{dma}"
        dma_prefix = "{"" if dma == "obi" else "m_axi"}"
        address = 0x50000000
        interrupt = 20
        rtl = ["BLOCKS/{top}.sv", "BLOCKS/copier_registers.sv"]
        top = "{top}"
        model = ["BLOCKS/copier.cpp"]
        width = {width}
        beats = {beats}""")
    bench.firmware("copier.c")


@pytest.mark.parametrize(
    ("dma", "width", "beats"),
    [("obi", 32, 1), ("obi", 128, 1), ("axi4-lite", 32, 1), ("axi4", 32, 8), ("axi4", 64, 4)],
)
def test_dma_copies_on_every_bus_and_gets_bus_errors(bench, dma, width, beats):
    copier(bench, dma, width, beats)
    bench.run("-- fail")
    counters = bench.run("--rtl copier").stats["blocks"]["copier"]["counters"]
    assert counters["dma_read_bytes"] == counters["dma_written_bytes"] == 2 * 256 * 4
    slow = "--set ram.wait_states=2 --set ram.ports=1"
    for options in ("", slow, "--set cache.enabled=true", "--stalls 1", f"--stalls 2 {slow}"):
        bench.run(f"--lockstep copier {options}")
    bench.run("--lockstep all")
    bench.run("--rtl copier --stalls 3 -- fail")


def test_a_burst_is_quicker_than_single_beats_and_slower_behind_wait_states(bench):
    copier(bench, "axi4", beats=8)
    bursts = bench.run("--rtl copier").stats["cycles"]
    # Two jobs of 256 words: a piece takes a cycle for each beat each way, and 2 more.
    singles = bench.run("--rtl copier --set copier.dma=axi4-lite --set copier.beats=1")
    assert singles.stats["cycles"] - bursts == pytest.approx(512 * 4 - 64 * 18, abs=8)


@pytest.mark.parametrize(
    ("dma", "beats", "options", "message"),
    [
        ("axi4", 8, "--lockstep copier +lost_byte", "copier: written byte at"),
        ("axi4", 8, "--lockstep copier +no_interrupt", "copier: the interrupt"),
        ("axi4", 8, "--lockstep copier +slow", "see job_tolerance or --ignore-cycles"),
        ("axi4", 8, "--rtl copier +no_last", 'm_axi port broke the AXI rule "last"'),
        ("axi4", 8, "--rtl copier --stalls 1 +impatient", 'AXI rule "held-valid"'),
        ("obi", 1, "--rtl copier +bad_enables", 'DMA port broke the OBI rule "byte-enables"'),
    ],
)
def test_a_planted_bug_in_dma_is_caught(bench, dma, beats, options, message):
    copier(bench, dma, beats=beats)
    assert message in bench.run(options, status=MISMATCH).stderr


def test_a_long_job_is_not_called_hung(bench):
    copier(bench, "axi4", beats=8)
    assert bench.run("--lockstep copier --ignore-cycles +slow").stats["cycles"] > 400_000


@pytest.mark.parametrize("options", ["", "--rtl copier"])
def test_without_leak_rules_dma_passes_a_secret_on(bench, options):
    copier(bench, "obi")
    findings = bench.run(f"--check-leaks {options}", status=LEAK).stats["leaks"]["findings"]
    assert {finding["kind"] for finding in findings} == {"branch"}
    assert {origin["kind"] for finding in findings for origin in finding["origins"]} == {"mark"}
    assert bench.run(f"--check-uninitialised {options}").stats["uninitialised"]["findings"] == []
    [held] = bench.run(f"--check-wiping copy {options}", status=LEAK).stats["wiping"]["findings"]
    assert (held["block"], held["state"], held["bits"]) == ("copier", "all it was given", 32)
    assert held["location"].startswith("start at")


def timer(bench, rtl):
    bench.platform(f"""[timer]
        type = "peripheral"
        bus = "apb"
        address = 0x50000000
        interrupt = 3
        rtl = "{rtl}"
        model = "BLOCKS/timer.cpp"
        ports = {{ irq_o = "TIMINT" }}""")
    bench.firmware("timer.c")


def test_a_free_clock_keeps_exact_time_whatever_runs_the_core(bench):
    timer(bench, "BLOCKS/timer.sv")
    model = bench.run()
    # The model's interrupts are events of the kernel, and so a reference for the RTL's.
    for options in ("", "--engine interpret", "--set simulation.quantum=7"):
        rtl = bench.run(f"--rtl timer {options}")
        assert (rtl.stdout, rtl.stats["cycles"]) == (model.stdout, model.stats["cycles"])
    assert bench.run("--lockstep timer").stdout == model.stdout
    assert bench.run("--rtl all").stdout == bench.run("--rtl core").stdout
    bench.run("--lockstep timer --stalls 1")
    assert "timer: the model stopped: the count is read-only" in (
        bench.run("-- write", status=MISMATCH).stderr
    )


def test_with_busy_o_an_idle_block_gets_no_clock(bench):
    (bench.folder / "timer.f").write_text(f"-DHAS_BUSY {BLOCKS}/timer.sv\n")
    timer(bench, "timer.f")
    arrivals, count_behind = bench.run("--rtl timer").stdout.splitlines()
    assert arrivals == bench.run().stdout.splitlines()[0]
    assert int(count_behind) < -1000


def gatherer(bench, source="gatherer.c"):
    bench.platform("""[gatherer]
        type = "coprocessor"
        opcodes = [0x5b]
        funct3 = [0, 1]
        prefix = ""
        dma = "obi"
        dma_prefix = "mem"
        rtl = "BLOCKS/gatherer.sv"
        model = "BLOCKS/gatherer.cpp" """)
    bench.firmware(source)


@pytest.mark.parametrize(("field", "third"), [("rd", 1), ("r4", 1000)])
def test_rs3_comes_from_the_field_that_the_core_is_set_to(bench, field, third):
    gatherer(bench)
    runs = [
        bench.run(f"--set core.rs3_field={field} --set simulation.translate_after=0 {options}")
        for options in ("", "--engine interpret", "--lockstep gatherer", "--lockstep all")
    ]
    assert {run.stdout for run in runs} == {f"{third} 1005\n"}
    assert len({run.stats["cycles"] for run in runs[:3]}) == 1
    assert runs[3].stats["cycles"] - runs[0].stats["cycles"] in range(8)


@pytest.mark.parametrize("options", ["", "--rtl gatherer", "--lockstep gatherer"])
def test_a_coprocessors_dma_is_the_same_on_its_model_and_its_rtl(bench, options):
    gatherer(bench, "gatherer_dma.c")
    slow = "--set ram.wait_states=2 --set ram.ports=1"
    cycles = [bench.run(f"{slow} {side}").stats["cycles"] for side in (options, "--rtl gatherer")]
    assert cycles[0] == cycles[1]
    assert (
        "fault" in bench.run(f"{options} -- device", status=FAULT if options else MISMATCH).stderr
    )
    ended = bench.run(f"{options} --check-leaks", status=LEAK)
    assert [finding["kind"] for finding in ended.stats["leaks"]["findings"]] == ["branch"]
    assert [origin["kind"] for origin in ended.stats["leaks"]["findings"][0]["origins"]] == ["mark"]
    assert bench.run(f"{options} --check-uninitialised").stats["uninitialised"]["findings"] == []
    ended = bench.run(f"{options} --check-wiping sum --check-wiping wipe", status=LEAK)
    [held] = ended.stats["wiping"]["findings"]
    assert (held["region"], held["state"], held["bits"], held["line"]) == ("sum", "word", 32, 16)


def test_the_watchdog_is_a_setting(bench):
    gatherer(bench)
    hung = bench.run("--rtl gatherer -- 120000", status=MISMATCH).stderr
    assert "has given no result" in hung and "gatherer.watchdog" in hung
    for limit in ("130000", "never"):
        bench.run(f"--lockstep gatherer --set gatherer.watchdog={limit} -- 120000")


def test_a_models_leak_rules_and_settings_are_used(bench):
    gatherer(bench)
    assert "gatherer's delay or address" in bench.run("--check-leaks", status=LEAK).stderr
    assert "exists only in the model" in (
        bench.run("--rtl gatherer --set gatherer.unused=1", status=125).stderr
    )
    rejected = bench.run("--set gatherer.funct3=0", status=FAULT).stderr
    assert "illegal instruction" in rejected
