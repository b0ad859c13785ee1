"""Where the ball goes if no robot touches it."""

from typing import Annotated

from game.kernels import inlined, kernel, routine
from game.records import Array, Record
from game.soccer.constants import MAX_HIT_BOUNCE, MIN_HIT_BOUNCE
from game.soccer.physics import empty_world, play_tick
from game.soccer.world import BALL, Body, World
from game.vector import Vec

FORECAST_TICKS = 120


class Moment(Record):
    position: Vec
    velocity: Vec


class Forecast(Record):
    tick: int  # of moments[0]
    known: int  # how many moments are filled in
    moments: Annotated[list[Moment], FORECAST_TICKS + 1]


def new_sandbox() -> Array:
    """A world to try things in: it starts without robots, and has hits of mean restitution."""
    sandbox = empty_world(0, nitro=False)
    sandbox["fixed_bounce"] = (MIN_HIT_BOUNCE + MAX_HIT_BOUNCE) / 2
    return sandbox


@inlined
def place_ball(sandbox: World, moment: Body | Moment) -> None:
    sandbox.bodies[BALL].position = moment.position
    sandbox.bodies[BALL].velocity = moment.velocity
    sandbox.reset_ticks = 0


@inlined
def note_ball(moment: Moment, ball: Body | Moment) -> None:
    moment.position, moment.velocity = ball.position, ball.velocity


@routine
def update_forecast(forecast: Forecast, now: int, ball: Body | Moment, sandbox: World) -> None:
    """While the ball keeps to the last forecast, only the ticks beyond its end are simulated."""
    moments, elapsed = forecast.moments, now - forecast.tick
    kept = 1
    if 0 <= elapsed < forecast.known and _same(moments[elapsed], ball):
        kept = forecast.known - elapsed
        for tick in range(1, kept):
            note_ball(moments[tick], moments[tick + elapsed])
    note_ball(moments[0], ball)
    extend_forecast(forecast, kept, sandbox)
    forecast.tick, forecast.known = now, FORECAST_TICKS + 1


@routine
def extend_forecast(forecast: Forecast, kept: int, sandbox: World) -> None:
    sandbox.robot_count = 0
    for tick in range(kept, FORECAST_TICKS + 1):
        place_ball(sandbox, forecast.moments[tick - 1])
        play_tick(sandbox)
        note_ball(forecast.moments[tick], sandbox.bodies[BALL])


@inlined
def _same(moment: Moment, ball: Body | Moment) -> bool:
    return moment.position == ball.position and moment.velocity == ball.velocity


@kernel
def _forecast(forecast: Array, state: Array, sandbox: Array) -> None:
    update_forecast(forecast[0], state[0].tick, state[0].bodies[BALL], sandbox[0])


class BallForecaster:
    def __init__(self) -> None:
        self._forecast, self._sandbox = Forecast.zeros(), new_sandbox()

    def moments(self, state: Array) -> Array:
        """The ball now and after each coming tick. Valid until the next call."""
        _forecast(self._forecast, state, self._sandbox)
        moments: Array = self._forecast["moments"][0]
        return moments
