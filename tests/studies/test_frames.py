import csv

import pandas
import pytest

from conftest import RELEASES
from pqvp_study import StudyError, load_results


@pytest.mark.parametrize("release", RELEASES, ids=lambda path: path.name)
def test_a_releases_results_load_as_its_table_has_them(release):
    frame = load_results(release / "results")
    with (release / "results/results.csv").open(newline="") as file:
        rows = list(csv.DictReader(file))
    for name in rows[0]:
        loaded = ["" if value is pandas.NA else str(value) for value in frame[name]]
        assert loaded == [row[name] for row in rows]


def test_values_keep_their_types_and_their_text(desk):
    axes = 'args = ["names 0"]\n"core.user_mode" = [false, true]\n"ram.size" = [4194304, "8 MiB"]'
    desk.run(
        f'firmware = "guest.elf"\n[sweep]\n{axes}\n[[group]]\n[[group]]\nmax_cycles = 9', status=1
    )
    frame = load_results(desk.folder / "out")
    assert (frame["cycles"].dtype, frame["core.user_mode"].dtype) == ("Int64", "boolean")
    assert set(frame["ram.size"]) == {4194304, "8 MiB"}
    assert set(frame[frame["max_cycles"].isna()]["status"]) == {"passed"}
    cycles = desk.stats("guest.elf", "--", "names", "0")["regions"]["=1+1"]["cycles"]
    assert list(frame[frame["region"] == "=1+1"]["cycles"]) == [cycles] * 4


def test_another_folder_is_refused(tmp_path):
    with pytest.raises(StudyError, match="not a study's folder"):
        load_results(tmp_path)
