import json
import os
import subprocess
import sys

import numpy as np
import pytest
from gymnasium.utils.env_checker import check_env
from pettingzoo.test import parallel_api_test, parallel_seed_test

from agents.environments.gym import GameEnv, GameVectorEnv
from agents.environments.parallel import GameParallelEnv
from agents.environments.policy import policy_move
from agents.pong.kit import PongBot
from agents.roster import GAMES, load_roster
from agents.snake.kit import SnakeBot
from agents.soccer.kit import SoccerBot
from game.errors import BadInputError
from game.records import snapshot
from tests.render.driver import ROOT

SCRIPTED = {"soccer": "chaser", "pong": "trainer", "snake": "manual"}
every_game = pytest.mark.parametrize("game", GAMES)


@every_game
def test_the_libraries_own_checks_pass(game):
    check_env(GameEnv(game, ticks=300), skip_render_check=True)
    parallel_api_test(GameParallelEnv(game, ticks=300), num_cycles=400)
    parallel_seed_test(lambda: GameParallelEnv(game, ticks=300), num_cycles=100)


@every_game
def test_a_script_in_the_kernel_plays_as_its_agent_does(game, monkeypatch):
    def play():
        env = GameVectorEnv(game, num_envs=3, seat=1, ticks=400)
        env.action_space.seed(1)
        seen, total = [env.reset(seed=1)[0]], 0.0
        for _ in range(900):
            observations, rewards, *_ = env.step(env.action_space.sample())
            assert observations in env.observation_space
            seen.append(observations)
            total += rewards.sum()
        return np.array(seen), total

    in_kernel, total = play()
    monkeypatch.setattr(load_roster(game).player(SCRIPTED[game]).kind, "is_scripted", False)
    assert (in_kernel == play()[0]).all()
    assert total < 0


def test_a_finished_game_is_reset_by_the_next_step():
    env = GameVectorEnv("pong", "learner", num_envs=2, ticks=60)
    first, _ = env.reset(seed=1)
    steps = [env.step(np.ones(2, int)) for _ in range(62)]
    assert [number for number, step in enumerate(steps) if step[3].any()] == [59]
    assert (steps[60][0] == first).all()
    assert (steps[61][0] != first).any()


def test_both_teams_see_the_same_kick_off_and_a_golden_goal_ends_it():
    env = GameParallelEnv("soccer", nitro=True)
    env.reset(seed=1)
    for _ in range(20):
        seen, *_ = env.step(dict.fromkeys(env.agents, np.array([0.2, 0, 0.3, 0, 1] * 2)))
    assert seen["player_0"] == pytest.approx(seen["player_1"], abs=1e-6)
    single, ended = GameEnv("soccer", "genetic:effort=0.2", golden_goal=True), False
    single.reset(seed=1)
    while not ended:
        _, reward, ended, timed_out, _ = single.step(np.zeros(10))
        assert not timed_out
    assert reward == -1
    with pytest.raises(RuntimeError, match="reset"):
        single.step(np.zeros(10))


@pytest.mark.parametrize(
    ("game", "action"),
    [("snake", 4), ("snake", -1), ("pong", 0.5), ("soccer", [np.nan] * 10), ("soccer", [0])],
)
def test_an_action_outside_the_space_is_refused(game, action):
    env = GameEnv(game)
    env.reset(seed=1)
    with pytest.raises(ValueError, match="action"):
        env.step(action)


@pytest.mark.parametrize(
    ("keywords", "words"),
    [
        ({"opponent": "human"}, "built-in"),
        ({"seat": 2}, "seat"),
        ({"render_mode": "rgb_array"}, "render.environments"),
    ],
)
def test_a_bad_environment_is_refused(keywords, words):
    with pytest.raises(BadInputError, match=words):
        GameEnv("pong", **keywords)


@pytest.mark.parametrize(
    ("game", "kit"), [("soccer", SoccerBot), ("pong", PongBot), ("snake", SnakeBot)]
)
def test_a_policy_acts_as_a_player_as_it_does_in_training(game, kit):
    env = GameEnv(game, seat=1)
    observation, _ = env.reset(seed=1)
    batch = env._batch
    for _ in range(20):
        action, seen, filled = env.action_space.sample(), [], batch.game.blank_actions(2)
        view = kit.view_class(batch.game, snapshot(batch.states), 1)
        move = policy_move(lambda each, seen=seen, action=action: seen.append(each) or action, view)
        kit.fill_action(move, filled[1])
        assert (seen[0] == observation).all()
        observation, *_ = env.step(action)
        assert str(filled[1].tolist()) == str(batch.actions[0, 1].tolist())


def run(*words, cwd):
    environment = {name: value for name, value in os.environ.items() if "DISPLAY" not in name}
    environment["PYTHONPATH"] = str(ROOT)
    return subprocess.check_output([sys.executable, *words], cwd=cwd, env=environment)


def test_the_manuals_policy_trains_and_beats_random(tmp_path):
    run(ROOT / "docs/bots/train_snake.py", cwd=tmp_path)
    words = ("match", "snake", ROOT / "docs/bots/trained_snake.py", "random", "--json")
    trained, other = json.loads(run(ROOT / "main.py", *words, cwd=tmp_path))["players"]
    assert trained["score"] > 3 * other["score"] + 20


PICTURES = """
from gymnasium.utils.env_checker import check_env
from render.environments import GameEnv, GameParallelEnv, GameVectorEnv

for game in ("soccer", "pong", "snake"):
    check_env(env := GameEnv(game, render_mode="rgb_array"))
    print(*env.render().shape, int(env.render().std() > 10))
env = GameVectorEnv("snake", num_envs=2, render_mode="rgb_array")
env.reset(seed=1)
first, second = env.render()
shared = GameParallelEnv("pong", render_mode="rgb_array")
print(int((first != second).any()), *shared.render().shape)
"""


def test_frames_need_no_display(display, tmp_path):
    assert run("-c", PICTURES, cwd=tmp_path).splitlines() == [b"360 640 3 1"] * 3 + [b"1 360 640 3"]
