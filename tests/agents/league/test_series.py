import csv
import json
import os
import signal
import subprocess
import sys
from pathlib import Path

import numpy as np
import pytest

from agents.league.fixtures import schedule
from agents.league.ratings import SequentialTest, rate, sign_test
from agents.league.series import play_series
from agents.league.tournament import Tournament
from agents.league.workers import Workforce
from agents.roster import load_roster
from game.errors import BadInputError
from tests.agents.outside.test_outside_bots import wait_until
from tests.render.driver import ROOT
from tests.test_main import MAIN, foresight

SOCCER, SNAKE = load_roster("soccer"), load_roster("snake")


def played(*texts, games, workforce=None, seed=1, sprt=None, report=lambda share: None):
    fixtures = schedule(SOCCER.game(ticks=3000), SOCCER.line_up(texts), games, seed)
    return play_series(fixtures, workforce or Workforce(1), report, print, sprt)


def test_each_seed_is_played_from_both_sides():
    fixtures = schedule(SOCCER.game(), SOCCER.line_up(["idle", "chaser"]), 5, seed=9)
    assert fixtures[0].seed == fixtures[1].seed == 9
    assert len({each.seed for each in fixtures}) == 3
    first, second = played("chaser", "chaser", games=2).scores
    assert first == second[::-1] != second


def test_goals_go_to_the_player_whichever_side_it_had():
    shares = []
    result = played("idle", "chaser", games=13, report=shares.append)
    assert [(each.name, each.wins) for each in result.players] == [("idle", 0), ("chaser", 13)]
    assert result.players[1].elo > result.players[1].elo_margin
    assert result.verdict.startswith("chaser is stronger than idle")
    assert shares[-1] == pytest.approx(1)
    assert "not significant" in played("idle", "chaser", games=2).verdict


def test_the_result_depends_on_the_seed_and_not_on_the_workers():
    alone = played("chaser", "chaser:pace=1", games=7)
    assert played("chaser", "chaser:pace=1", games=7, workforce=Workforce(2)).scores == alone.scores
    assert played("chaser", "chaser:pace=1", games=7, seed=2).scores != alone.scores


def test_the_sequential_test_stops_early_at_the_same_game_for_any_workers():
    results = [
        played("chaser", "idle", games=2000, sprt=50, workforce=Workforce(count))
        for count in (1, 2)
    ]
    assert [result.sprt for result in results] == ["better"] * 2
    assert results[0].games == results[1].games < 30
    assert played("chaser", "chaser", games=2000, sprt=50).sprt == "not better"


@pytest.mark.parametrize("draws", [0.0, 0.5])
@pytest.mark.parametrize(("elo", "wrong"), [(0, "better"), (50, "not better")])
def test_the_sequential_tests_error_rates_by_simulation(elo, wrong, draws):
    random, wins = np.random.default_rng(1), 1 / (1 + 10 ** (-elo / 400)) - draws / 2
    answers = []
    for _ in range(500):
        rounds = random.choice([1, 0.5, 0], (2000, 2), p=[wins, draws, 1 - wins - draws]).mean(
            axis=1
        )
        answers.append(next(filter(None, map(SequentialTest(50).add, rounds))))
    assert 0 < answers.count(wrong) <= 0.05 * len(answers)


def test_elo_intervals_cover_the_truth_nineteen_times_in_twenty():
    random, truth = np.random.default_rng(1), np.array([-120, 20, 100])
    chances, covered = 1 / (1 + 10 ** ((truth - truth[:, None]) / 400)), []
    for _ in range(500):
        won = np.triu(random.binomial(60, chances), 1)
        ratings = np.array(rate(won + np.tril(60 - won.T, -1)))
        covered.append(np.abs(ratings[:, 0] - truth) < ratings[:, 1])
    assert np.mean(covered) == pytest.approx(0.95, abs=0.02)


def test_the_sign_test_is_the_exact_binomial():
    assert sign_test([1] * 8 + [0] * 2 + [0.5] * 9) == pytest.approx(2 * 56 / 1024)


def tournament(out, *names, games=2, gauntlet=False, seed=1):
    event = Tournament(
        SNAKE.game(ticks=300), [SNAKE.player(name) for name in names], games, seed, gauntlet
    )
    return event.play(out, None, Workforce(1), lambda share: None, print)


def test_a_gauntlet_grows_into_a_round_robin_in_one_folder(tmp_path):
    gauntlet = tournament(tmp_path, "random", "manual", "qtable", gauntlet=True)
    assert gauntlet.cross_table == [[None, 0, 0], [2, None, None], [2, None, None]]
    saved = {path: path.read_bytes() for path in tmp_path.glob("games/*")}
    full = tournament(tmp_path, "random", "manual", "qtable", games=4)
    assert (full.games, full.cross_table[1][2] + full.cross_table[2][1]) == (12, 4)
    assert all(path.read_bytes() == content for path, content in saved.items())
    assert json.loads((tmp_path / "results.json").read_text())["cross_table"] == full.cross_table
    with pytest.raises(BadInputError, match="other seed"):
        tournament(tmp_path, "random", "manual", "qtable", seed=2)


def test_names_stay_text_and_a_changed_bot_is_not_resumed(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    name = "=[red]..x[bold].py"
    Path(name).write_bytes((ROOT / "docs/bots/snake.py").read_bytes())
    words = f"tournament snake {name} manual --games 1 --ticks 20 --out out --record films"
    assert name in foresight(words).stdout
    header, row, _ = csv.reader(Path("out/standings.csv").read_text("utf-8-sig").splitlines())
    assert row[0] == header[-2] == f"'{name}"
    assert [path.name for path in Path("films").iterdir()] == [
        "snake-0001-red_x_bold_py-vs-manual.foresight"
    ]
    Path(name).write_text(Path(name).read_text() + "# changed\n")
    assert "other files" in foresight(words).stderr


@pytest.mark.parametrize("ending", [signal.SIGINT, signal.SIGKILL])
def test_an_interrupted_tournament_resumes_and_loses_nothing(data_folder, ending):
    words = "tournament snake manual random search:effort=0.3 --games 8 --ticks 1000 --json"
    with subprocess.Popen(
        [sys.executable, MAIN, *words.split()], stderr=subprocess.PIPE, text=True
    ) as first:
        wait_until(lambda: len(list(data_folder.rglob("0-*.json"))) > 8)
        first.send_signal(ending)
        assert "Traceback" not in first.stderr.read()
    saved = {path: path.read_bytes() for path in data_folder.rglob("games/*.json")}
    assert len(saved) < 24
    resumed, fresh = json.loads(foresight(words).stdout), json.loads(foresight(words).stdout)
    assert all(path.read_bytes() == content for path, content in saved.items())
    assert resumed["folder"] != fresh["folder"]
    assert [each["score"] for each in resumed["players"]] == [
        each["score"] for each in fresh["players"]
    ]


def test_a_cluster_gives_the_same_result_though_a_worker_is_killed(monkeypatch):
    distributed = pytest.importorskip("distributed")
    monkeypatch.setenv("PYTHONPATH", str(ROOT))
    options = {"host": "127.0.0.1", "dashboard_address": None, "threads_per_worker": 1}
    with distributed.LocalCluster(n_workers=2, **options) as cluster:
        victims = [cluster.workers[0].pid]

        def kill_one_midway(share):
            if share > 0.2 and victims:
                os.kill(victims.pop(), signal.SIGKILL)

        workforce = Workforce(cluster=cluster.scheduler_address)
        result = played(
            "chaser", "chaser:pace=1", games=60, workforce=workforce, report=kill_one_midway
        )
    assert not victims
    assert result.scores == played("chaser", "chaser:pace=1", games=60).scores
