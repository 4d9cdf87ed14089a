import random
import subprocess

import pytest

import pqvp
from conftest import ENGINES

BUTTON = 20
ROUNDS = 2000


def measured(stats):
    return {key: stats[key] for key in ("cycles", "instructions", "regions", "blocks", "memory")}


def test_symbols_are_those_of_binutils(start, guest):
    board = start()
    listing = subprocess.check_output(
        ["riscv64-unknown-elf-nm", "-S", guest["firmware"]], text=True
    )
    rows = {row[-1]: row for row in map(str.split, listing.splitlines())}
    for name in ("key", "rounds", "decapsulate"):
        assert board.symbol(name) == (int(rows[name][0], 16), int(rows[name][1], 16))
    assert (board.cycles, board.instructions, board.pc) == (0, 0, int(rows["_start"][0], 16))


@pytest.mark.parametrize("engine", ENGINES)
def test_it_stops_at_each_call_and_memory_can_be_changed(start, engine):
    board = start(args="work", engine=engine)
    address = board.symbol("decapsulate").address
    board.run_to("decapsulate")
    assert board.pc == address
    assert "decapsulate" in board.location and "guest.c" in board.location
    assert board.read("key") == bytes([1, 2, 3]) + bytes(13)
    board.write("key", b"\x00")
    board.run_to(address)
    assert board.read_word("rounds") == ROUNDS
    board.write_word(board.symbol("key").address + 4, -1)
    board.run_to("decapsulate")
    board.write("key", bytes(16))
    assert board.run() == board.run() == board.exit_code == 0
    assert board.uart.read() == b"sum 5\nsum 1025\nsum 0\n"


def test_regions_and_the_stats_so_far(start):
    board = start(args="work")
    board.run_to("inner")
    assert (board.region, board.read_word("rounds")) == ("outer/inner", 0)
    board.run_to_region_end()
    assert (board.region, board.read_word("rounds")) == ("outer", ROUNDS)
    assert board.stats["cycles"] == board.cycles
    assert board.stats["regions"]["outer/inner"]["calls"] == 1
    board.run_to_region("outer/inner")
    board.run_to_region_end("outer")
    assert (board.region, board.stats["regions"]["outer"]["calls"]) == ("", 2)
    with pytest.raises(pqvp.InputError, match="no region is open"):
        board.run_to_region_end()


def test_it_runs_to_each_function_of_a_name(start):
    board = start(args="nest")
    board.run_to("nest")
    assert board.pc == board.symbol("main").address
    board.run_to("nest")
    assert board.location.startswith("nest ")


def test_the_open_region_is_not_taken_for_another_of_its_name(start):
    board = start(args="nest 3")
    board.run_to_region("nest")
    board.run_to_region_end()
    assert (board.region, board.read_word("rounds")) == ("", 4)


@pytest.mark.parametrize("engine", ENGINES)
def test_steps_skips_and_registers(start, engine):
    board = start(args="add 10", engine=engine)
    board.run_to("add_seven")
    entry, retired = board.pc, board.instructions
    assert board.registers["a0"] == board.registers["x10"] == 10
    board.step(2)
    assert (board.registers["a0"], board.pc, board.instructions) == (13, entry + 6, retired + 2)
    board.registers["pc"] = entry
    board.skip()
    board.skip()
    assert (board.registers["a0"], board.pc, board.instructions) == (13, entry + 6, retired + 2)
    board.registers["a0"] = -1
    board.registers["mscratch"] = 0x1234
    assert (board.registers["a0"], board.registers["mscratch"]) == (0xFFFF_FFFF, 0x1234)
    assert board.run() == 3


@pytest.mark.parametrize("engine", ENGINES)
def test_code_that_has_run_can_be_patched(start, engine):
    board = start(args="spin", engine=engine)
    board.run(cycles=100_000)
    board.write(board.pc, bytes(4))
    with pytest.raises(pqvp.Fault, match="illegal instruction"):
        board.run(cycles=100_000)


def test_a_dialogue_over_two_uarts(start):
    board = start(args="shout")
    assert list(board.uarts) == ["uart", "link"]
    assert board.uart.expect(b"> ") == b"> "
    board.uart.send("one\ntwo three")
    assert board.uart.readline() == b"ONE\n"
    assert board.uart.expect("THREE", b"WO") == b"TWO"
    assert board.uart.peek() == board.uart.read() == b""
    assert board.uart.read(3) == b" TH"
    cycles = board.cycles
    assert board.uarts["link"].expect("two", "one") == b"one"
    assert (board.uarts["link"].read(2), board.cycles) == (b"\nt", cycles)
    data = random.Random(1).randbytes(40_000).replace(b".", b"")
    board.uart.send(data + b".")
    assert board.run() == 0
    assert board.uarts["link"].read() == b"wo three" + data


def test_a_uart_that_an_option_joins_is_not_the_scripts(start, tmp_path):
    board = start(args="shout", uart={"link": f"file:{tmp_path / 'link'}"})
    board.uart.send("abc.")
    board.run()
    with pytest.raises(pqvp.InputError, match="no UART 'link'; it has uart"):
        board.uarts["link"]
    board.close()
    assert (tmp_path / "link").read_bytes() == b"abc"


def test_interrupts_wake_a_sleeping_core(start):
    board = start(args="presses")
    board.run(cycles=50_000)
    board.run_to_cycle(1_000_000)
    assert (board.cycles, board.read_word("presses")) == (1_000_000, 0)
    board.interrupt(BUTTON)
    board.run(cycles=50_000)
    assert board.read_word("presses") == 1
    board.interrupt(BUTTON, level=True)
    with pytest.raises(pqvp.Timeout):  # The handler runs again and again while the line is high.
        board.run(limit=50_000)
    assert board.read_word("presses") > 3
    board.interrupt(BUTTON, level=False)
    assert board.run() == 0


def test_a_write_reaches_a_device(start):
    board = start(args="spin")
    board.write(0x1000_0000, b"!")
    board.write_word(0x10_0000, 9 << 16 | 0x3333)
    assert (board.uart.read(), board.run()) == (b"!", 9)


def test_a_fault_can_be_examined_and_mended(start):
    board = start(args="load 4")
    with pytest.raises(pqvp.Fault, match=r"(?s)load access fault at address 0x00000004.*load_from"):
        board.run()
    assert board.pc == board.symbol("load_from").address
    board.write_word("rounds", 42)
    board.registers["a0"] = board.symbol("rounds").address
    assert board.run() == 42


def test_no_wait_is_endless(start):
    board = start(args="shout", limit=100_000)
    with pytest.raises(pqvp.Timeout, match=r"(?s)100,000 cycles for b'\$ ' from uart.*is b'> '"):
        board.uart.expect("$ ")
    with pytest.raises(pqvp.Timeout, match=r"(?s)500 cycles for the region decapsulat;.*symbol"):
        board.run_to("decapsulat", limit=500)
    assert 100_500 <= board.cycles < 100_600
    assert board.uart.read() == b"> "
    with pytest.raises(pqvp.Timeout, match="1,000,000,000 cycles for the exit"):
        start(args="presses").run()
    with pytest.raises(pqvp.Timeout, match="--max-cycles"):
        start(args="spin", max_cycles=5000).run()


def test_by_default_a_wait_ends_early_if_the_firmware_waits_for_input_too(start):
    board = start(args="shout")
    board.uart.expect("> ")
    cycles = board.cycles
    with pytest.raises(pqvp.Timeout, match="has polled for input for 10,000,000 cycles"):
        board.uart.readline()
    assert 0 <= board.cycles - cycles - 10_000_000 < 100
    board.uart.send("on\n")
    assert board.uart.readline() == b"ON\n"


@pytest.mark.full
def test_unread_output_is_bounded(start):
    board = start(args="flood")
    for _ in range(2):
        with pytest.raises(pqvp.Error, match="16 MiB of unread output"):
            board.run_to("decapsulate")
    assert len(board.uart.read()) == 16 << 20
    assert board.uart.read(5) == bytes(5)


def test_an_early_exit_and_a_reset(start):
    board = start(args="add 2")
    with pytest.raises(pqvp.EarlyExit, match=r"with status 9 at cycle .*, before decapsulate"):
        board.run_to("decapsulate")
    for go_on in (board.step, board.uart.readline, lambda: board.run(cycles=1)):
        with pytest.raises(pqvp.EarlyExit, match="with status 9"):
            go_on()
    board.reset()
    assert (board.exit_code, board.pc) == (None, board.symbol("_start").address)
    board.run_to("add_seven")
    board.registers["a0"] = 0
    assert board.run() == board.close().exit_code == 7


@pytest.mark.parametrize(
    ("mistake", "message"),
    [
        (lambda board: board.read("kye"), "kye"),
        (lambda board: board.write_word("nest", 0), "2 symbols are named 'nest'"),
        (lambda board: board.read("\udcff"), "no symbol"),
        (lambda board: board.read(0x8000_0000), "size"),
        (lambda board: board.read(0x4000_0000, 4), "0x40000000"),
        (lambda board: board.read(0x8003_FFFE, 4), "0x8003fffe"),
        (lambda board: board.read(0x1_8000_0000, 4), "address"),
        (lambda board: board.read("key", -1), "size must be"),
        (lambda board: board.read("key", 1 << 40), "size"),
        (lambda board: board.write("key", bytes(17)), "17 bytes do not fit in the 16 of key"),
        (lambda board: board.write_word("key", 1 << 32), "32 bits"),
        (lambda board: board.registers["x32"], "x32"),
        (lambda board: board.registers.__setitem__("a0", 1 << 32), "32 bits of a0"),
        (lambda board: board.run(cycles=1.5), "cycles must be"),
        (lambda board: board.run_to(1 << 32), "address"),
        (lambda board: board.run_to_region(""), "name"),
        (lambda board: board.interrupt(0), "95"),
        (lambda board: board.interrupt(96), "95"),
        (lambda board: board.uart.expect(""), "some text"),
    ],
)
def test_a_mistake_is_named_and_changes_nothing(start, mistake, message):
    board = start(args="add 1")
    with pytest.raises(pqvp.InputError, match=message):
        mistake(board)
    assert (board.cycles, board.run()) == (0, 8)


def test_host_output_is_there_before_and_after_closing(start, tmp_path):
    board = start(args="host", timeline=tmp_path / "timeline.json")
    board.run()
    assert (board.stdout, len(board.warnings)) == (b"to the host\n", 1)
    result = board.close()
    assert board.close() is result and board.closed
    assert (board.stdout, board.warnings) == (result.stdout, result.warnings)
    assert (board.stats["stop"], board.stats["cycles"]) == ("exit", board.cycles)
    assert (tmp_path / "timeline.json").exists()
    with pytest.raises(pqvp.Error, match="closed"):
        board.step()


@pytest.mark.parametrize("go", [pqvp.Machine.run, lambda board: board.uart.expect("leak")])
def test_findings_are_raised_on_closing_even_without_an_exit(guest, go):
    with (
        pytest.raises(pqvp.Findings, match=r"guest\.c") as raised,
        pqvp.Machine(**guest, args="leak", check_leaks=True) as board,
    ):
        go(board)
    assert raised.value.result.stats["leaks"]["findings"][0]["function"] in ("leak", "main")
    assert "interrupted" not in str(raised.value)


def test_uninitialised_memory_is_summed_up_on_closing(guest):
    with (
        pytest.raises(pqvp.Findings, match=r"uninitialised memory is used in 1 place$"),
        pqvp.Machine(**guest, args="unwritten", check_uninitialised=True) as board,
    ):
        board.run()


def test_findings_do_not_hide_the_scripts_own_exception(guest):
    with pytest.raises(KeyError), pqvp.Machine(**guest, args="leak", check_leaks=True) as board:
        board.run()
        raise KeyError


def wander(board, seed):
    """Stops in every way until the exit, and looks around. Returns each stop."""
    chance, stops = random.Random(seed), []
    ways = [
        lambda: board.run(cycles=chance.randrange(1, 3000)),
        lambda: board.step(chance.randrange(1, 20)),
        lambda: board.run_to("decapsulate", limit=900),
        lambda: board.run_to(board.pc, limit=900),
        lambda: board.run_to_region("inner", limit=900),
        lambda: board.run_to_region_end("outer", limit=900),
        lambda: board.uart.read(1, limit=900),
        lambda: board.stats,
    ]
    while board.exit_code is None:
        try:
            chance.choice(ways)()
        except (pqvp.Timeout, pqvp.EarlyExit) as error:
            stops.append(str(error))
        stops.append((board.cycles, board.pc, board.registers["a5"], board.read_word("rounds")))
    return stops


@pytest.mark.parametrize("engine", ENGINES)
def test_stops_change_no_cycle(start, guest, engine):
    """The timer interrupts this firmware, which notes where."""
    straight, stopped = start(args="work"), start(args="work", engine=engine)
    straight.run()
    assert len(wander(stopped, seed=1)) > 50
    assert stopped.read_word("tick_places") == straight.read_word("tick_places") != 0
    assert measured(stopped.close().stats) == measured(pqvp.run(**guest, args="work").stats)


@pytest.mark.parametrize("platform", ["pqc", "mcu"])
def test_stops_change_no_cycle_of_a_kem(pqvp_machine, platform):
    board = pqvp_machine("hqc-128-tyrca", platform=platform)
    with pytest.raises(pqvp.EarlyExit):
        while True:
            board.run(cycles=19_997)
            board.step()
            board.read(board.registers["sp"] - 64, 64)
    result = pqvp.run("hqc-128-tyrca", platform=platform)
    assert board.uart.read() == result.stdout
    assert measured(board.close().stats) == measured(result.stats)


def test_a_script_repeats_to_the_cycle_with_any_engine_and_quantum(start):
    def script(**options):
        shouter, sleeper = start(args="shout", **options), start(args="presses", **options)
        stops = wander(start(args="work", **options), seed=2)
        for word in ("a", "few", "words"):
            shouter.run(cycles=30_001)
            shouter.uart.send(word)
            shouter.uart.expect(word.upper())
            sleeper.run(cycles=30_001)
            sleeper.interrupt(BUTTON)
            sleeper.step(5)
            stops.append((shouter.cycles, sleeper.cycles, sleeper.pc))
        sleeper.run()
        return stops, measured(shouter.stats), measured(sleeper.stats)

    first = script(engine="translate")
    assert script(engine="translate") == first
    assert script(engine="interpret") == first
    assert script(set={"simulation.quantum": 7}) == first
