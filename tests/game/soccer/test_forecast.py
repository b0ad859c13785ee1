import numpy as np

from game.soccer.forecast import FORECAST_TICKS, BallForecaster
from game.soccer.physics import advance
from game.soccer.world import Command
from tests.game.soccer.scenes import placed


def test_the_forecast_is_what_then_happens():
    state = placed((0, 5, 0), ball_velocity=(40, 20, 15))
    expected = BallForecaster().moments(state)["position"]
    for tick in range(FORECAST_TICKS + 1):
        assert (state["bodies"]["position"][0, 0] == expected[tick]).all()
        advance(state, Command.zeros((1, 0)), 1)


def test_a_cached_forecast_equals_a_fresh_one_also_after_a_kick():
    state, cached = placed((0, 5, 0), (0, -10)), BallForecaster()
    commands = Command.zeros((1, 1))
    commands["target_velocity"] = 0, 0, 30
    for ticks in [1, 1, 3, 0, 7] * 10 + [200]:
        advance(state, commands, ticks)
        assert np.array_equal(cached.moments(state), BallForecaster().moments(state))
    assert state["bodies"]["ball_hit_tick"][0, 1] > 0
