import os
import subprocess
import sys

import pytest
from imageio_ffmpeg import count_frames_and_secs
from PIL import Image

from tests.agents.league.test_films import recorded
from tests.render.driver import ROOT
from tests.render.test_window import pixels_changed


def export(film, path, words=""):
    environment = {name: value for name, value in os.environ.items() if "DISPLAY" not in name}
    command = [sys.executable, ROOT / "main.py", "replay", film, "--export", path, *words.split()]
    return subprocess.run(command, env=environment, capture_output=True, text=True)


def test_pictures_and_clips_need_no_display(display, tmp_path):
    film, _ = recorded(tmp_path, "soccer")
    for name, words in {
        "plain.png": "--tick 20",
        "full.png": "--tick 20 --show trajectories,heatmap=first",
        "clip.gif": "--tick 20 --until 50 --size 320x180 --camera top-down",
        "clip.mp4": "--tick 20 --until 50 --size 320x180 --show trajectories",
    }.items():
        done = export(film, tmp_path / name, words)
        assert done.returncode == 0, done.stderr
    with Image.open(tmp_path / "plain.png") as plain, Image.open(tmp_path / "full.png") as full:
        red, green, blue = plain.getpixel((500, 500))
        assert (plain.size, green > 1.5 * max(red, blue)) == ((1280, 720), True)
        assert pixels_changed(plain, full) > 100_000
    with Image.open(tmp_path / "clip.gif") as clip:
        assert (clip.size, clip.n_frames > 8) == ((320, 180), True)
    assert count_frames_and_secs(str(tmp_path / "clip.mp4"))[0] == 16


@pytest.mark.parametrize(
    ("name", "words", "phrase"),
    [
        ("a.bmp", "", ".png"),
        ("a.png", "--tick 999", "0 to 200"),
        ("a.gif", "--size 4000x4000", "too large"),
        ("a.mp4", "--show heatmap=nope", "no heat map 'nope'"),
    ],
)
def test_a_bad_export_is_named_and_leaves_no_file(display, tmp_path, name, words, phrase):
    film, _ = recorded(tmp_path, "pong")
    done = export(film, tmp_path / name, words)
    assert (done.returncode, phrase in done.stderr) == (2, True)
    assert list(tmp_path.iterdir()) == [film]
