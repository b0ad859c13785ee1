import re
import subprocess
import sys

import numpy as np
import pytest

from game.errors import BadInputError
from game.snake.playfield import CollisionType, Playfield
from tests.render.driver import ROOT


def started(players, **arguments):
    engine = Playfield(window_width=480, window_height=320, units=80, seed=1, **arguments)
    assert [engine.add_player() for _ in range(players)] == list(range(players))
    engine.start_game()
    return engine


def test_the_notebooks_shapes_in_pixels():
    engine = started(2, s_size=3)
    heads, tails, goal = engine.get_heads_tails_and_goal()
    assert (len(heads), len(tails), tails[::3]) == (2, 6, heads)
    assert all(
        point.x in range(0, 480, 80) and point.y in range(0, 320, 80) for point in [*tails, goal]
    )
    viable = [engine.get_viable_actions(player) for player in (0, 1)]
    assert viable[0].size > 0
    outcomes = engine.player_advance([np.random.default_rng(0).choice(each) for each in viable])
    assert [type(outcome) for outcome in outcomes] == [CollisionType] * 2


def test_outcomes_follow_from_the_viable_actions_and_the_goal():
    engine, random, seen = started(1, s_size=1), np.random.default_rng(1), set()
    for action in random.integers(4, size=3000):
        [head], _, goal = engine.get_heads_tails_and_goal()
        x, y = [(0, -80), (80, 0), (0, 80), (-80, 0)][action]
        expected = CollisionType.GOAL if (head.x + x, head.y + y) == goal else CollisionType.NONE
        expected = expected if action in engine.get_viable_actions(0) else CollisionType.DEATH
        assert engine.player_advance([action]) == [expected]
        seen.add(expected)
    assert seen == set(CollisionType)


def test_players_join_only_between_games_and_only_four():
    engine = started(3)
    assert engine.add_player() is None
    engine.stop_game()
    with pytest.raises(BadInputError, match="start_game"):
        engine.player_advance([0, 0, 0])
    assert [engine.add_player(), engine.add_player()] == [3, None]
    engine.start_game()
    with pytest.raises(BadInputError, match="each of 4 players"):
        engine.player_advance([0, 1, 2, 4])


def test_the_example_in_the_manual_runs(tmp_path):
    [example] = re.findall(r"```python\n(.*?)```", (ROOT / "docs/snake.md").read_text(), re.S)
    setup = f"import sys; sys.path.insert(0, {str(ROOT)!r})\n"
    printed = subprocess.check_output(
        [sys.executable, "-c", setup + example], cwd=tmp_path, text=True
    )
    exploring, manual, learnt = map(int, re.findall(r"\d+", printed)[:3])
    assert learnt > 0.85 * manual > 3 * exploring
    assert np.load(tmp_path / "learnt.npy").shape == (8, 4)
