"""The bundled RTL: all of it at once, and parts of it beside translated code."""

from benchmark.bench import Bench, Section
from benchmark.tables import Ratio, Table
from benchmark.timing import CYCLE_LIMIT_STATUS, Command, output_of

# The cycles to run of each. Both images need more than this.
BOUNDS = {"hqc-128-best": 2_500_000, "mceliece348864f-best": 1_000_000}
PATIENCE = 10


def _whole(bench: Bench, names: list[str]) -> Table:
    bench.build.plugins("cache", "core", "csram", "mckeycutter", "tyrca", "vector")
    programs = {"ours": bench.program}
    headings = ["`--rtl all`", "Cycles a second"]
    if bench.against:
        programs["theirs"] = bench.against
        headings += [output_of([bench.against, "--version"]).strip(), "Ratio", "Target"]
    table = Table(*headings)
    for name, elf in bench.build.images(names).items():
        options = ["--quiet", "--rtl", "all", "--max-cycles", str(BOUNDS[name])]
        commands = {
            whose: Command([program, "run", elf, *options], CYCLE_LIMIT_STATUS)
            for whose, program in programs.items()
        }
        best = bench.race(name, commands)
        rates = [f"{BOUNDS[name] / sample.seconds / 1e6:.2f} M" for sample in best.values()]
        if bench.against:
            rates += [str(Ratio.of_times(best["theirs"], best["ours"])), "2×"]
        table.add(f"`{name}`", *rates)
    return table


def _rtl_from(bench: Bench) -> tuple[str, Ratio]:
    bench.build.plugins("tyrca")
    elf = bench.build.programs("plain", ["rtl-from"])["rtl-from"]
    run = bench.run(elf, "--rtl", "tyrca")
    commands = {
        "throughout": Command(run),
        "switching": Command([*run, "--rtl-from", "offload"], patience=PATIENCE),
    }
    best = bench.race_alike("rtl-from", commands)
    text = "`--rtl tyrca --rtl-from` a frequent region, against RTL throughout"
    return text, Ratio.of_times(best["throughout"], best["switching"])


def _lockstep_csram(bench: Bench) -> tuple[str, Ratio]:
    bench.build.plugins("core", "csram")
    elf = bench.build.image("efrodokem-640-shake-csram")
    run = bench.run(elf, "--lockstep", "csram", "--max-cycles", "3000000")
    commands = {
        "both": Command([*run, "--rtl", "core"], CYCLE_LIMIT_STATUS),
        "alone": Command(run, CYCLE_LIMIT_STATUS, PATIENCE),
    }
    best = bench.race("lockstep-csram", commands)
    text = "`--lockstep csram`, against the same with `--rtl core`"
    return text, Ratio.of_times(best["both"], best["alone"])


SWITCHES = {"rtl-from": _rtl_from, "lockstep-csram": _lockstep_csram}


def _switching(bench: Bench, names: list[str]) -> Table:
    table = Table("Less RTL against more", "Speed", "Target")
    for name in names:
        table.add(*SWITCHES[name](bench), "1×")
    return table


WHOLE = Section("rtl", list(BOUNDS), _whole)
SWITCHING = Section("switching", list(SWITCHES), _switching)
