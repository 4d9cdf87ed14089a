"""Injects one fault into each of many decapsulations, and sorts the outcomes. Run `make` first."""

import argparse
import collections
import functools
import os
import random
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass
from pathlib import Path

import pqvp

HERE = Path(__file__).parent
FIRMWARE = HERE / "build/victim.elf"
# The memories' timing decides no outcome, and a short run is much quicker without it.
BOARD = pqvp.Options(platform=HERE / "board.toml", set={"flash.wait_states": 0, "ram.ports": 2})
OUTCOMES = ("no effect", "wrong secret", "error status", "trap", "hang")


@dataclass(frozen=True)
class Reference:
    """A decapsulation without a fault."""

    inputs: dict[str, bytes]  # By the firmware's variable.
    secret: bytes
    cycles: int


@dataclass(frozen=True)
class Injection:
    cycle: int  # From the start of the decapsulation.
    register: str | None = None  # With none, an instruction is skipped.
    bit: int = 0


def take_reference() -> Reference:
    with pqvp.Machine(FIRMWARE, **BOARD | {"args": ["prepare"]}) as board:
        board.run_to("decaps")
        inputs = {name: board.read(name) for name in ("secret_key", "ciphertext")}
        start = board.cycles
        board.run_to_region_end()
        return Reference(inputs, board.read("sent_secret"), board.cycles - start)


def plan(points: int, cycles: int, seed: int) -> list[Injection]:
    """Spreads the points evenly, and has skips and flips take turns."""
    chance = random.Random(seed)
    return [
        Injection(cycle, f"x{chance.randrange(1, 32)}", chance.randrange(32))
        if point % 2
        else Injection(cycle)
        for point, cycle in enumerate(point * cycles // points for point in range(points))
    ]


def inject(reference: Reference, injection: Injection) -> str:
    """Each fault gets a fresh board, so that none can affect the next."""
    with pqvp.Machine(FIRMWARE, **BOARD) as board:
        board.run_to("main")
        for name, data in reference.inputs.items():
            board.write(name, data)
        board.run_to("decaps")
        board.run(cycles=injection.cycle)
        if injection.register:
            board.registers[injection.register] ^= 1 << injection.bit
        else:
            board.skip()
        try:
            if board.run(limit=2 * reference.cycles) != 0:
                return "error status"
        except pqvp.Fault:
            return "trap"
        except pqvp.Timeout:
            return "hang"
        return "no effect" if board.read("received_secret") == reference.secret else "wrong secret"


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--points", type=int, default=1000)
    parser.add_argument("--seed", type=int, default=1)
    options = parser.parse_args()

    reference = take_reference()
    injections = plan(options.points, reference.cycles, options.seed)
    # Each board is a process of its own, so threads are enough to use every core.
    with ThreadPoolExecutor(len(os.sched_getaffinity(0))) as pool:
        outcomes = list(pool.map(functools.partial(inject, reference), injections))

    skips, flips = collections.Counter(outcomes[0::2]), collections.Counter(outcomes[1::2])
    print(f"{len(outcomes):,} faults in {reference.cycles:,} cycles")
    print(f"{'':14}{'skips':>6}{'flips':>6}")
    for outcome in OUTCOMES:
        print(f"{outcome:14}{skips[outcome]:6}{flips[outcome]:6}")


if __name__ == "__main__":
    main()
