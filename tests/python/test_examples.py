"""The scripts of examples/python, run as their user would."""

import re
import runpy
import subprocess
import sys

import pytest

import pqvp


def output_of(script, *arguments):
    return subprocess.check_output([sys.executable, script, *arguments], text=True)


def test_two_boards_exchange_a_key(example, tmp_path):
    output = output_of(example / "exchange.py")
    alices, bobs = re.findall(r"has +(\w{128})\n", output)
    assert alices == bobs

    # The bundled image, with other code for the scheme, must find the same secret.
    script = runpy.run_path(example / "exchange.py")
    with script["start_board"](1) as alice, script["start_board"](2) as bob:
        script["exchange"](alice, bob)
        (tmp_path / "sk").write_bytes(alice.read("secret_key"))
        (tmp_path / "ct").write_bytes(bob.read("ciphertext"))
    pqvp.run("hqc-128-reference", args="decaps sk ct ss", host_dir=tmp_path)
    assert (tmp_path / "ss").read_bytes().hex() == alices


@pytest.mark.parametrize("points", [24, pytest.param(1000, marks=pytest.mark.full)])
def test_a_campaign_sorts_every_fault_and_repeats(example, points):
    output = output_of(example / "campaign.py", "--points", str(points))
    rows = re.findall(r"(?m)^(\w[a-z ]*?) +(\d+) +(\d+)$", output)
    counts = {outcome: int(skips) + int(flips) for outcome, skips, flips in rows}
    assert sum(counts.values()) == points
    assert counts["no effect"] and counts["wrong secret"] and counts["trap"]
    assert output_of(example / "campaign.py", "--points", str(points)) == output


def test_a_campaign_tells_known_faults_apart(example):
    script = runpy.run_path(example / "campaign.py")
    reference = script["take_reference"]()

    def outcome(*injection):
        return script["inject"](reference, script["Injection"](*injection))

    assert outcome(1000, "x0", 3) == "no effect"
    assert outcome(1000, "sp", 30) == "trap"
    reference.inputs["ciphertext"] = bytes(len(reference.inputs["ciphertext"]))
    assert outcome(1000, "x0", 3) == "wrong secret"
