import json
import os
import subprocess
import sys
from pathlib import Path

import pytest

from tests.game.soccer.test_simulate import request

MAIN = Path(__file__).parents[1] / "main.py"
SCREENLESS = {name: value for name, value in os.environ.items() if "DISPLAY" not in name}


def foresight(words, *, python_flags=(), stdin=None, **environment):
    command = [sys.executable, *python_flags, MAIN, *words.split()]
    return subprocess.run(
        command, input=stdin, capture_output=True, text=True, env=SCREENLESS | environment
    )


def assert_refused(result, *phrases):
    assert (result.returncode, result.stdout) == (2, "")
    [line] = result.stderr.splitlines()
    for phrase in phrases:
        assert phrase in line


def test_match_prints_one_json_object_and_its_progress_elsewhere():
    result = foresight("match soccer idle chaser:pace=1 --games 3 --ticks 2000 --seed 4 --json")
    report = json.loads(result.stdout)
    assert [report[key] for key in ("game", "seed", "games", "ticks")] == ["soccer", 4, 3, 6000]
    assert report["seconds"] > 0
    assert [player["name"] for player in report["players"]] == ["idle", "chaser:pace=1"]
    assert set(report["players"][1]) == {"name", "score", "wins", "crashes", "ms_per_tick"}
    assert report["players"][1]["wins"] == 3
    assert "100%" in result.stderr


def test_a_headless_match_loads_no_graphics():
    result = foresight("match soccer genetic chaser --ticks 60", python_flags=["-X", "importtime"])
    assert "genetic" in result.stdout
    assert "numba" in result.stderr
    assert not any(name in result.stderr for name in ("pygame", "moderngl", "imgui"))


def test_players_lists_bots_with_their_options():
    listing = foresight("players soccer").stdout
    assert all(word in listing for word in ("idle", "chaser", "genetic", "effort=1.0", "0 to 100"))


def test_simulate_answers_each_line():
    result = foresight("simulate", stdin=request(ticks=3).decode())
    assert json.loads(result.stdout)["current_tick"] == 3
    assert_refused(foresight("simulate", stdin="{}"), "line 1", "state")


@pytest.mark.parametrize(
    ("words", "phrases"),
    [
        ("match chess idle idle", ["'chess'", "soccer"]),
        ("match soccer gentic idle", ["'gentic'", "did you mean 'genetic'"]),
        ("match soccer genetic:efort=2 idle", ["'efort'", "'effort'"]),
        ("match soccer genetic:effort=-1 idle", ["effort", "0 to 100"]),
        ("match soccer genetic:effort=nan idle", ["effort", "0 to 100"]),
        ("match soccer genetic:effort idle", ["no value"]),
        ("match soccer idle:pace=1 idle", ["takes none"]),
        ("match soccer idle", ["2 players, not 1"]),
        ("match soccer human idle", ["window", "play soccer"]),
        ("match soccer idle idle --team-size 4", ["team size", "1 to 3"]),
        ("match soccer idle idle --ticks 0", ["ticks", "from 1"]),
        ("match soccer idle idle --games 0", ["--games"]),
        ("match soccer idle idle --seed -1", ["--seed"]),
        ("match soccer idle idle --colour red", ["--colour", "--help"]),
        ("play soccer human human", ["at most 1 human"]),
        ("players chess", ["'chess'"]),
        ("dance", ["dance", "--help"]),
    ],
)
def test_bad_input_gets_one_line_and_status_2(words, phrases):
    assert_refused(foresight(words), *phrases)


@pytest.mark.skipif(sys.platform != "linux", reason="other systems always have a display")
@pytest.mark.parametrize("words", ["", "play soccer"])
def test_no_display_is_named(words):
    assert_refused(foresight(words), "no display", "foresight match")


def test_old_opengl_is_named(display):
    result = foresight("play soccer", DISPLAY=display, MESA_GL_VERSION_OVERRIDE="3.1")
    assert_refused(result, "OpenGL 3.3", "driver")
