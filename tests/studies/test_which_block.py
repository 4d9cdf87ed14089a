"""The study which-block, as its page has it. test_bundled.py checks that the tables are today's."""

import re

import pytest

from conftest import CHECKOUT
from pqvp_study.estimates import estimate
from pqvp_study.manual.pages import tables_in
from pqvp_study.manual.parts import spread_text

SMALL = "small Mckeycutter, 512 KiB"


def rows_of(table):
    lines = tables_in(CHECKOUT / "docs/results/which-block.md")[table].splitlines()[2:]
    rows = [line.strip("| ").split(" | ") for line in lines]
    return {name.strip("*"): cells for name, *cells in rows}


def mean_of(cell):
    return float(re.match(r"[\d,.]+", cell)[0].replace(",", ""))


def test_the_pages_words_name_the_winners_of_its_table():
    """If this fails after the study has run again, rewrite the page's answer and the README's."""
    winners = {
        task: [cell.partition("<br>")[0].strip("*") for cell in cells]
        for task, cells in rows_of("which-block").items()
    }
    for task in ("HQC-128", "FrodoKEM-640, SHAKE", "All three, without McEliece's key pair"):
        assert winners[task] == ["TYRCA", "TYRCA", "The same", "The same"]
    assert winners["McEliece 348864"] == ["vector", "no block", "Mckeycutter, 512 KiB", SMALL]
    assert winners["All three"][1:] == ["TYRCA", f"TYRCA + {SMALL}", f"TYRCA + {SMALL}"]


@pytest.mark.parametrize("chip", ["no block", "TYRCA", "vector"])
def test_a_chip_for_all_three_takes_the_sum_of_each_schemes_time_and_energy(chip):
    schemes = ("hqc-128", "mceliece348864", "efrodokem-640-shake")
    alone = [rows_of(f"which-block-{scheme}")[chip] for scheme in schemes]
    together = rows_of("which-block-all")[chip]
    for column in (3, 5):
        total = sum(mean_of(row[column]) for row in alone)
        assert mean_of(together[column]) == pytest.approx(total, rel=0.005)


def test_a_figure_shows_its_interval_and_its_worst_only_if_the_samples_differ():
    assert spread_text(estimate([1230.4, 1234.4, 1238.4])) == "1,234"
    assert spread_text(estimate([0.12345]), "×") == "0.123×"
    # Student's t for two degrees of freedom is 4.303, and the standard error is 10 / sqrt(3).
    assert spread_text(estimate([10, 20, 30])) == "20.0 ± 24.8 (30.0)"
    assert spread_text(estimate([10, 20, 30], is_higher_better=True), "×") == "20.0× ± 24.8 (10.0×)"
