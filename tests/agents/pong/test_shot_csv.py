import numpy as np
import pytest

from agents.pong.shot_csv import read_csv, write_csv
from game.errors import BadInputError

SHOTS = np.array([[131, 140.25, -1.7325, 1.05, 12.5], [24, 9.0625, -10, -2.1, 63.7]])
HEADER = "opponent_bat_y,ball_y,dx,dy,arrival_y"
LINES = "131,140.25,-1.7325,1.05,12.5\n24,9.0625,-10,-2.1,63.7"


@pytest.mark.parametrize(
    "text",
    [
        LINES,
        "131,140.25,-1.7324999570846558,1.0499999523162842,12.5\n24,9.0625,-10,-2.1,63.7",
        "\ufeff" + f"{HEADER}\n{LINES}\n\n,,,,\n".replace("\n", "\r\n"),
        LINES.replace(",", ";").replace(".", ","),
        LINES.replace(",", "\t"),
        LINES.replace("\n", ",,\n") + ",,",
        '"131","140,25","-1,7325","1,05","12,5"\n"24","9,0625","-10","-2,1","63,7"',
        f"My samples,,,,\n\n{HEADER}\n{LINES}",
        "Arrival Y,note,dy,dx,ball_y,opponent_bat_y\n12.5,a,1.05,-1.7325,140.25,131\n"
        "63.7,,-2.1,-1E+01,9.0625,24",
    ],
)
def test_a_file_as_programs_save_it_reads_like_a_clean_one(tmp_path, text):
    (tmp_path / "shots.csv").write_bytes(text.encode())
    assert read_csv(tmp_path / "shots.csv").tolist() == SHOTS.tolist()


def test_an_export_reads_back(tmp_path):
    write_csv(tmp_path / "shots.csv", SHOTS)
    assert read_csv(tmp_path / "shots.csv").tolist() == SHOTS.tolist()


@pytest.mark.parametrize(
    ("content", "cause"),
    [
        (b"", "no samples"),
        (f"{LINES}\n1,2,3".encode(), "line 3 has 3 cells"),
        (LINES.replace(".", ",").encode(), "line 1 has 9 cells"),
        (LINES.replace("63.7", "nan").encode(), "line 2: arrival_y"),
        (LINES.replace("140.25", "14025").encode(), "line 1: ball_y"),
        (LINES.replace("-10", "0").encode(), "line 2.*never arrive"),
        (LINES.encode("utf-16"), "UTF-8"),
    ],
)
def test_a_bad_file_is_refused_with_its_line(tmp_path, content, cause):
    (tmp_path / "shots.csv").write_bytes(content)
    with pytest.raises(BadInputError, match=cause):
        read_csv(tmp_path / "shots.csv")
