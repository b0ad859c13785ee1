"""Files that version 0.1.0 wrote. They are never made anew."""

import json
import shutil
from dataclasses import asdict
from pathlib import Path

import pytest

from agents.league import workers
from agents.league.films import open_film
from agents.league.tournament import Tournament
from agents.league.tuning import Tuning
from agents.league.workers import Workforce
from agents.pong.shot_csv import read_csv
from agents.roster import load_roster
from game.soccer.positions import read_position
from tests.agents.league.test_tuning import run

STORED = Path(__file__).with_name("stored")
LEAGUE = Path(__file__).parents[1] / "agents/league"


def resume_tournament(folder, games=2):
    snake = load_roster("snake")
    players = snake.line_up(["manual", "random", "qtable"])
    event = Tournament(snake.game(ticks=100), players, games, seed=1)
    return event.play(folder, None, Workforce(1), lambda _: None, lambda _: None)


def test_a_tournament_gives_its_result_again_and_can_grow(tmp_path):
    folder = shutil.copytree(STORED / "tournament", tmp_path / "copy")
    result = asdict(resume_tournament(folder)) | {"folder": "tournament"}
    assert result == json.loads((STORED / "tournament/results.json").read_text())
    assert resume_tournament(folder, games=4).games == 12


def test_a_tuning_run_ends_without_playing_again(tmp_path, monkeypatch):
    soccer, folder = load_roster("soccer"), shutil.copytree(STORED / "tuning", tmp_path / "copy")
    monkeypatch.setattr(Tuning, "_folder", lambda *_: folder)  # its name depends on the code
    monkeypatch.delattr(workers, "play_fixture")
    tuning = Tuning(soccer.game(1500), soccer.player("chaser:pace=0.2"), ["pace"], 1, 4, 2, 2, 1)
    result = run(tuning, tmp_path / "out.json")
    assert (result.scored, result.conceded) == (2, 0)
    assert result.settings["pace"] == pytest.approx(0.27, abs=0.02)


def test_a_log_and_the_second_players_dump_show_one_game():
    log, dump = open_film(STORED / "game.log"), open_film(STORED / "dump.log")
    assert (len(log), len(dump), log.players, log.game.nitro) == (4, 3, ["helper"] * 2, True)
    places = [film.still(2).state["bodies"]["position"].tolist() for film in (log, dump)]
    assert places[0] == places[1]


def test_a_position():
    rules, state = read_position(str(STORED / "position.json"))
    ball = json.loads((STORED / "position.json").read_text())["ball"]["position"]
    assert (rules.team_size, state["bodies"]["position"][0, 0].tolist()) == (1, [*ball.values()])


def test_samples():
    _, first, *rest = (STORED / "shots.csv").read_text().splitlines()
    shots = read_csv(STORED / "shots.csv")
    assert (shots[0].tolist(), len(shots[1:])) == ([*map(float, first.split(","))], len(rest))


def test_a_q_table():
    snake = load_roster("snake")
    bot = snake.player(f"qtable:file={STORED / 'table.npy'}").create(snake.game(), 0, 1)
    assert bot.costs[::2].argmin(axis=1).tolist() == [0, 1, 2, 3]  # straight for the food
