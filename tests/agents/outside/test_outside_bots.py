import json
import shlex
import socket
import subprocess
import sys
import time
from contextlib import closing
from dataclasses import replace
from pathlib import Path

import pytest

from agents.league.match import Match, check
from agents.outside import remote
from agents.outside.remote import Hosting
from agents.roster import load_roster
from game.errors import BadInputError
from tests.render.driver import ROOT
from tests.test_main import MAIN, foresight

MOCK = Path(__file__).with_name("mock_bot.py")


def mock(manner):
    return "exec:" + shlex.join([sys.executable, str(MOCK), manner])


def played(game, *texts, ticks=30, hosting=None):
    roster = replace(load_roster(game), hosting=hosting or Hosting())
    players = roster.line_up(list(map(str, texts)))
    with closing(Match(roster.configure({"ticks": ticks}, players), players, seed=1)) as match:
        match.play(ticks)
    assert match.is_over
    return match


def free_port():
    with socket.create_server(("127.0.0.1", 0)) as server:
        return server.getsockname()[1]


def wait_until(condition):
    deadline = time.monotonic() + 60
    while not condition():
        assert time.monotonic() < deadline
        time.sleep(0.02)


def is_gone(pid):
    status = Path(f"/proc/{pid}/stat")
    return not status.exists() or ") Z " in status.read_text()


@pytest.mark.parametrize("manner", ["new", "old", "split"])
def test_both_reply_formats_from_both_sides_however_split(manner):
    match = played("soccer", mock(manner), mock(manner), ticks=12)
    assert [agent.crash for agent in match.agents] == [None, None]
    speeds = match.state["bodies"]["velocity"][0, 1:5].round(9).tolist()
    assert speeds == [[3, 0, 9]] * 2 + [[3, 0, -9]] * 2
    if manner != "old":
        assert [drawing.mirrored for drawing in match.drawings] == [False, True]
        sphere, text = match.drawings[1].shapes()
        assert (sphere.sphere.radius, text.text) == (4, "a|b")


@pytest.mark.parametrize(
    ("manner", "reason"),
    [
        ("exit", "exited with status 1"),
        ("nan", "NaN"),
        ("foreign", "robot 3, which is not its own"),
        ("flood", "over 16 MB"),
        ("babble", "cannot be read"),
    ],
)
def test_a_faulty_bot_is_marked_and_stops_and_the_match_goes_on(manner, reason):
    match = played("soccer", mock(manner), mock("new"))
    crash, other = (agent.crash for agent in match.agents)
    assert (crash.tick, other) == (5, None)
    assert reason in crash.reason
    assert crash.error_output == (["out of ?[31mcheese"] if manner == "exit" else [])
    assert abs(match.state["bodies"]["velocity"][0, 1]).max() < 1e-9


def test_a_hanging_bot_is_timed_out_and_leaves_no_process(monkeypatch):
    monkeypatch.setattr(remote, "TICK_SECONDS", 1.0)
    crash = played("soccer", "idle", mock("hang")).agents[1].crash
    assert "over 1 s" in crash.reason
    wait_until(lambda: all(map(is_gone, crash.error_output[0].split())))


def test_the_games_time_budget_holds_unless_it_is_lifted(monkeypatch):
    monkeypatch.setattr(remote, "SPARE_SECONDS", 0.0)
    assert (
        "time for the game"
        in played("soccer", mock("slow"), "idle", ticks=10).agents[0].crash.reason
    )
    lifted = played("soccer", mock("slow"), "idle", ticks=10, hosting=Hosting(time_limits=False))
    assert lifted.agents[0].crash is None


@pytest.mark.parametrize("games", ["1", "2"])
def test_killing_foresight_leaves_no_process(tmp_path, monkeypatch, games):
    monkeypatch.setenv("MOCK_PIDS", str(pids := tmp_path / "pids"))
    command = [sys.executable, MAIN, "match", "soccer", mock("hang"), "idle", "--games", games]
    with subprocess.Popen(command, stderr=subprocess.DEVNULL) as program:
        wait_until(lambda: pids.exists() and pids.read_text())
        program.kill()
    wait_until(lambda: all(map(is_gone, pids.read_text().split())))


def test_a_series_goes_on_after_crashes_and_shows_why():
    command = [
        sys.executable,
        MAIN,
        "match",
        "soccer",
        mock("exit"),
        "idle",
        "--games=3",
        "--ticks=20",
        "--json",
    ]
    result = subprocess.run(command, capture_output=True, text=True, check=True)
    assert [player["crashes"] for player in json.loads(result.stdout)["players"]] == [3, 0]
    assert result.stderr.count("cheese") == 3


@pytest.mark.parametrize(
    ("game", "rival"), [("soccer", "idle"), ("pong", "classic:file=none"), ("snake", "random")]
)
@pytest.mark.parametrize("seat", [0, 1])
def test_the_templates_win_and_draw(game, rival, seat):
    texts = [ROOT / f"docs/bots/{game}.py", rival][:: 1 - 2 * seat]
    match = played(game, *texts, ticks=2500)
    assert match.agents[seat].crash is None
    assert match.scores[seat] > match.scores[1 - seat]
    assert game == "pong" or match.drawings[0].shapes()[0].text is None


def pong_bot(tmp_path, body):
    path = tmp_path / "my bot.py"
    path.write_text(
        f"from agents.pong.kit import *\nclass Mine(PongBot):\n def play(self, view):\n  {body}\n"
    )
    return path


@pytest.mark.parametrize(
    ("body", "reason"),
    [
        ("return 1 / 0", "raised ZeroDivisionError on line 4"),
        ("return float('nan')", "NaN"),
        ("return 'up'", "must return a height"),
        ("raise SystemExit(3)", "exited with status 3"),
    ],
)
def test_a_python_bots_fault_is_a_crash(tmp_path, body, reason):
    assert reason in played("pong", pong_bot(tmp_path, body), "trainer").agents[0].crash.reason


def test_a_python_bot_is_not_told_the_seed(tmp_path):
    match = played("pong", pong_bot(tmp_path, "return 100 + int(view.state['seed'][0])"), "trainer")
    assert match.state["bats"][0, 0] == 100


def test_a_python_file_that_cannot_be_loaded_is_bad_input(tmp_path):
    roster = load_roster("pong")
    with pytest.raises(BadInputError, match=r"my bot.py.*SyntaxError.*line 4"):
        check(roster.game(), [roster.player(str(pong_bot(tmp_path, "return +")))])


def test_the_runner_listens_before_it_loads_and_writes_the_official_files(tmp_path):
    port, files = (
        free_port(),
        {name: tmp_path / name for name in ("results-file", "log-file", "p2-dump")},
    )
    flags = f"--p1 helper --p2=tcp-{port} --p2-name Mine --nitro true --duration 40 --seed 7"
    flags += " --noshow --start-paused --no-countdown --vsync --team-size 3 --disable-random"
    listen_first = (
        "import sys, main; real = main.listen;"
        "say = lambda server: print(server.getsockname()[0], 'numpy' in sys.modules, flush=True);"
        "main.listen = lambda *at: say(real(*at));"
        "main.main()"
    )
    command = [
        sys.executable,
        "-c",
        listen_first,
        "runner",
        *flags.split(),
        *(f"--{flag}={path}" for flag, path in files.items()),
    ]
    with subprocess.Popen(command, cwd=ROOT, stdout=subprocess.PIPE, text=True) as runner:
        assert runner.stdout.readline() == "127.0.0.1 False\n"
        subprocess.run([sys.executable, MOCK, "new", "127.0.0.1", str(port), "0"], check=True)
    assert runner.returncode == 0
    assert files["results-file"].read_text() == "1:0:OK\n1:0:OK\n7\n"
    rules, *frames = map(json.loads, files["log-file"].read_text().splitlines())
    assert (rules["seed"], rules["team_size"], len(frames)) == (7, 3, 41)
    assert [frame["names"] for frame in frames[:2]] == [["helper", "Mine"], None]
    _, *views = map(json.loads, files["p2-dump"].read_text().splitlines())
    assert len(views) == 40
    assert views[9]["robots"][5]["z"] == -frames[9]["robots"][5]["position"]["z"] < 0


def test_the_runner_can_stop_at_the_first_goal(tmp_path):
    foresight(
        f"runner --p1 empty --p2 helper --noshow --until-first-goal --seed 1 "
        f"--results-file {tmp_path}/r"
    )
    assert (tmp_path / "r").read_text() == "2:0:OK\n1:1:OK\n1\n"


def test_connect_plays_on_the_referee_from_either_side(referee):
    ports = free_port(), free_port()
    command = [
        referee,
        "match",
        "--port1",
        str(ports[0]),
        "--port2",
        str(ports[1]),
        "--ticks",
        "1500",
        "--nitro",
        "1",
        "--timeout-s",
        "120",
    ]
    with subprocess.Popen(command, stdout=subprocess.PIPE) as server:
        first = subprocess.Popen(
            [sys.executable, MAIN, "connect", "chaser", "127.0.0.1", str(ports[0])]
        )
        printed = foresight(f"connect genetic 127.0.0.1 {ports[1]} token").stdout
        result = json.loads(server.stdout.read())
    assert (first.wait(), result["crashed"]) == (0, [False, False])
    assert result["score"][1] > result["score"][0]
    assert f"conceded {result['score'][0]}" in printed
