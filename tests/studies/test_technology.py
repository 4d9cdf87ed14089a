"""A user's technology file is part of a run, wherever that runs."""

import pytest

from conftest import BIN

CORE = "[[block.core.design]]\narea_um2 = {}\nperiod_ns = 1\nleakage_uw = 1\n"


def test_a_technology_file_and_its_bases_travel_and_count(desk):
    (desk.folder / "chip").mkdir()
    root = desk.folder / "root.toml"
    root.write_text('base = "nangate45"\n' + CORE.format(1000))
    (desk.folder / "chip/middle.toml").write_text(f'base = "{root}"')
    (desk.folder / "mine.toml").write_bytes('base = "chip/middle.toml"\r\n'.encode("utf-8-sig"))
    (desk.folder / "other.toml").write_text('base = "nangate45"\n' + CORE.format(5000))
    (desk.folder / "chip/chip.toml").write_text('base = "bare"\ntechnology.file = "../mine.toml"')
    study = 'firmware = "guest.elf"\nplatform = "chip/chip.toml"\n'
    study += '[[group]]\n[[group]]\ntechnology.file = "other.toml"'

    def areas():
        return [float(row["blocks.core.area_mm2"]) for row in desk.rows("(whole run)")]

    desk.run(study)
    assert areas() == pytest.approx([0.001, 0.005])
    root.write_text('base = "nangate45"\n' + CORE.format(2000))
    assert "2 runs, 1 to do" in desk.run(study).stderr
    assert areas() == pytest.approx([0.002, 0.005])

    # A run that could still reach the user's own files would not show that they travel.
    for record in (desk.folder / "out/runs").iterdir():
        assert "technology.file=../technology-0/" in record.read_text()

    root.write_text('base = "mine.toml"')
    assert "the bases form a loop" in desk.run(study, status=125).stderr
    root.unlink()
    assert "root.toml" in desk.run(study, status=125).stderr


def test_other_rtl_for_a_block_costs_what_pqvp_itself_says(desk):
    # A copy that differs from the bundled plug-in, as a user's build would.
    (desk.folder / "mine.so").write_bytes((BIN.parent / "plugins/tyrca.so").read_bytes() + b"\0")
    desk.run('firmware = "guest.elf"\nrtl = "tyrca=mine.so"')
    stats = desk.stats("guest.elf", "--rtl", "tyrca=mine.so")
    assert float(desk.rows()[0]["blocks.tyrca.area_mm2"]) == stats["blocks"]["tyrca"]["area_mm2"]
