"""Two boards agree on a key over a UART, and this script is the wire. Run `make` first."""

from pathlib import Path

import pqvp

HERE = Path(__file__).parent


def start_board(seed: int) -> pqvp.Machine:
    firmware, platform = HERE / "build/exchange.elf", HERE / "board.toml"
    return pqvp.Machine(firmware, platform=platform, set={"trng.seed": seed})


def carry(message: str, sender: pqvp.Machine, receiver: pqvp.Machine) -> None:
    """Runs the sender until it has sent the variable `message`, and passes that on."""
    data = sender.uarts["link"].read(sender.symbol(message).size)
    receiver.uarts["link"].send(data)
    print(f"{message}: {len(data):,} bytes, sent by cycle {sender.cycles:,}")


def exchange(alice: pqvp.Machine, bob: pqvp.Machine) -> None:
    for board, command in ((alice, "offer\n"), (bob, "accept\n")):
        board.uart.expect("> ")
        board.uart.send(command)
    carry("public_key", alice, bob)
    carry("ciphertext", bob, alice)
    for board in (alice, bob):
        board.uart.expect("status 0\n")


def main() -> int:
    with start_board(seed=1) as alice, start_board(seed=2) as bob:
        exchange(alice, bob)
        secrets = alice.read("shared_secret"), bob.read("shared_secret")
    print(f"Alice has {secrets[0].hex()}\nBob has   {secrets[1].hex()}")
    return 0 if secrets[0] == secrets[1] else 1


if __name__ == "__main__":
    raise SystemExit(main())
