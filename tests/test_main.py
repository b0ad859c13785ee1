import json
import os
import subprocess
import sys
from pathlib import Path

import numpy as np
import pytest

from tests.commands import run_here
from tests.game.soccer.test_simulate import request

MAIN = Path(__file__).parents[1] / "main.py"


def foresight(words, *, python_flags=(), stdin=None, **environment):
    screenless = {name: value for name, value in os.environ.items() if "DISPLAY" not in name}
    command = [sys.executable, *python_flags, MAIN, *words.split()]
    return subprocess.run(
        command, input=stdin, capture_output=True, text=True, env=screenless | environment
    )


def assert_refused(result, *phrases):
    assert (result.returncode, result.stdout) == (2, "")
    [line] = result.stderr.splitlines()
    for phrase in phrases:
        assert phrase in line


@pytest.mark.skipif(not Path("/dev/full").exists(), reason="needs a device that is always full")
def test_a_full_disk_under_the_output_is_one_line():
    command = [sys.executable, MAIN, "match", "pong", "trainer", "trainer", "--ticks", "9"]
    with Path("/dev/full").open("w") as full:
        result = subprocess.run(command, stdout=full, stderr=subprocess.PIPE, text=True)
    assert result.returncode != 0
    assert "foresight: cannot write: No space" in result.stderr
    assert "Traceback" not in result.stderr


def test_match_prints_one_json_object_and_its_progress_elsewhere():
    result = foresight("match soccer idle chaser:pace=1 --games 3 --ticks 2000 --seed 4 --json")
    report = json.loads(result.stdout)
    assert [report[key] for key in ("game", "seed", "games", "ticks")] == ["soccer", 4, 3, 6000]
    assert report["seconds"] > 0
    assert [player["name"] for player in report["players"]] == ["idle", "chaser:pace=1"]
    assert set(report["players"][1]) >= {"name", "score", "wins", "crashes", "ms_per_tick"}
    assert report["players"][1]["wins"] == 3
    assert "100%" in result.stderr


def test_a_headless_match_loads_no_graphics():
    result = foresight("match soccer genetic chaser --ticks 60", python_flags=["-X", "importtime"])
    assert "genetic" in result.stdout
    assert "numba" in result.stderr
    assert not any(name in result.stderr for name in ("pygame", "moderngl", "imgui"))


@pytest.mark.parametrize("words", ["--help", "--version", "train evaluator --help"])
def test_help_and_version_load_nothing_heavy(words):
    result = foresight(words, python_flags=["-X", "importtime"])
    assert "foresight" in result.stdout.lower()
    assert "typer" in result.stderr
    assert not any(name in result.stderr for name in ("numpy", "numba", "pygame"))


def test_players_lists_bots_with_their_options():
    listing = foresight("players soccer").stdout
    assert all(word in listing for word in ("idle", "chaser", "genetic", "effort=1.0", "0 to 100"))


def test_simulate_answers_each_line():
    result = foresight("simulate", stdin=request(ticks=3).decode())
    assert json.loads(result.stdout)["current_tick"] == 3
    assert_refused(foresight("simulate", stdin="{}"), "line 1", "state")


def test_a_trained_model_plays_and_the_users_memory_is_left_alone(tmp_path, data_folder):
    model = tmp_path / "bat.npz"
    report = json.loads(foresight(f"train pong --returns 100 --seed 3 --out {model} --json").stdout)
    assert 0.9 < report["return_rate"] <= 1
    assert report["mean_error"] < 5
    before = model.read_bytes()
    series = json.loads(foresight(f"match pong learner:file={model} learner --json").stdout)
    assert max(series["scores"][0]) == 11
    assert model.read_bytes() == before
    assert not data_folder.exists()


def test_a_trained_table_is_saved_as_the_notebook_saves_and_plays(tmp_path):
    table = tmp_path / "table"
    report = json.loads(foresight(f"train snake --board 6x4 --out {table} --json").stdout)
    assert report["food_per_1000_steps"] > 0.95 * report["manual_food_per_1000_steps"]
    assert (np.load(table).shape, np.load(table).dtype) == ((8, 4), np.float64)
    series = json.loads(foresight(f"match snake qtable:file={table} random --json").stdout)
    assert series["players"][0]["wins"] == 1


@pytest.mark.parametrize("trainer", ["pong --returns 1", "snake --steps 20"])
def test_training_replaces_a_model_but_no_other_file_unless_forced(trainer, tmp_path):
    out = tmp_path / "mine.npz"
    np.savez(out, measurements=[1, 2])
    mine, words = out.read_bytes(), ["train", *trainer.split(), "--out", out]
    assert_refused(run_here(words), "mine.npz", "--force")
    assert out.read_bytes() == mine
    assert run_here([*words, "--force"]).returncode == 0
    first = out.read_bytes()
    assert run_here([*words, "--seed", 2]).returncode == 0
    assert len({mine, first, out.read_bytes()}) == 3


def test_a_full_board_ends_the_match_as_a_win():
    report = json.loads(foresight("match snake solver --board 12x12 --json").stdout)
    assert (report["players"][0]["score"], report["players"][0]["wins"]) == (143, 1)


def test_samples_go_out_to_csv_and_into_another_learner(tmp_path):
    table = tmp_path / "shots.csv"
    assert foresight(f"samples export {table} --player learner:file=shipped").returncode == 0
    count = len(table.read_text().splitlines()) - 1
    assert count > 1000
    assert f"{count:,} new" in foresight(f"samples import {table}").stdout
    assert " 0 new" in foresight(f"samples import {table}").stdout
    foresight(f"samples export {tmp_path / 'again.csv'}")
    assert (tmp_path / "again.csv").read_text() == table.read_text()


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
        ("match soccer idle idle --colour red", ["--colour", "foresight match --help"]),
        ("train soccer", ["'soccer'", "foresight train --help"]),
        ("play soccer human human", ["at most 1 human"]),
        ("players chess", ["'chess'"]),
        ("match pong learner:file=absent.npz trainer", ["absent.npz", "No such file"]),
        ("match pong learner:file=README.md trainer", ["README.md", "not a whole model"]),
        ("match pong learner trainer --team-size 2", ["pong has no option"]),
        ("train pong --player trainer", ["classic, learner, aimer, seer"]),
        ("train pong --out absent/model.npz", ["absent", "folder"]),
        ("samples import absent.csv", ["absent.csv"]),
        ("match snake manual --board 3x9", ["board", "4 to 200"]),
        ("match snake manual --board big", ["board", "WxH"]),
        ("match snake manual manual manual manual manual", ["1 to 4 players"]),
        ("match snake solver manual", ["solver", "alone"]),
        ("match snake solver --board 5x7", ["5x7", "even side"]),
        ("train snake --player manual", ["qtable, network"]),
        ("match soccer absent.py idle", ["absent.py"]),
        ("match soccer docs/bots/pong.py idle", ["pong.py", "SoccerBot"]),
        ("match soccer exec:no-such-program idle", ["no-such-program"]),
        ("match soccer tcp-99999 idle", ["65535"]),
        ("match pong exec:python trainer", ["for soccer"]),
        ("match snake manual manual manual --sprt", ["two players"]),
        ("tournament soccer idle", ["2 to 200"]),
        ("tournament snake manual solver", ["alone"]),
        ("replay README.md", ["README.md", "line 1"]),
        ("runner --nitro maybe", ["--nitro"]),
        ("runner --p1 helper --noshow --results-file absent/r.txt", ["absent"]),
        ("train passing --out README.md", ["README.md", "--force"]),
        ("match soccer genetic:settings=~mine.json idle", ["~mine.json"]),
        ("train evaluator --logs absent --out a.npz", ["absent", "No such file"]),
        ("tune genetic --out README.md", ["README.md", "--force"]),
        ("dance", ["dance", "--help"]),
    ],
)
def test_bad_input_gets_one_line_and_status_2(words, phrases):
    assert_refused(run_here(words.split()), *phrases)


def test_an_unknown_position_is_refused_before_the_window_opens():
    assert_refused(foresight("play soccer --position penalti"), "penalti", "penalty")


@pytest.mark.skipif(sys.platform != "linux", reason="other systems always have a display")
@pytest.mark.parametrize("words", ["", "play soccer"])
def test_no_display_is_named(words):
    assert_refused(foresight(words), "no display", "foresight match")


def test_old_opengl_is_named(display):
    result = foresight("play soccer", DISPLAY=display, MESA_GL_VERSION_OVERRIDE="3.1")
    assert_refused(result, "OpenGL 3.3", "driver")
