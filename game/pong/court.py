"""The court, its state, and one tick of play. y runs down; seat 0 has the left bat."""

import math
from typing import Annotated

import numpy as np

from game.chance import draw
from game.kernels import inlined, kernel, routine
from game.records import Array, Record

WIDTH, HEIGHT = 429.0, 262.0
BAT_X = (33.0, 396.0)
CONTACT_X = (37.0, 392.0)
CROSSING = CONTACT_X[1] - CONTACT_X[0]
BAT_REACH, BAT_THICKNESS = 16.0, 6.0  # the reach is half its length
DEAD_ZONE = 8.0
BAT_TOP, BAT_BOTTOM = DEAD_ZONE + BAT_REACH, HEIGHT - DEAD_ZONE - BAT_REACH
BAT_SPEED = 6.0  # a tick
BALL_STEPS = 2  # a tick; dx and dy are per step

ZONE_SIZE, OUTER_ZONE = 4.0, 4
DY_PER_ZONE = 0.525
SPEED_UP, MAX_DX = 1.05, 10.0
SERVE_DX, SERVE_DY = (0.9, 2.5), (0.3, 2.5)
SERVE_PAUSE_TICKS = 50
RALLY_LIMIT = 100  # hits; the point then goes to the side that received the serve


class Ball(Record):
    x: float
    y: float
    dx: float
    dy: float


class Court(Record):
    tick: int
    scores: Annotated[list[int], 2]
    seed: int
    ball: Ball
    bats: Annotated[list[float], 2]
    pause_ticks: int  # until the next serve; 0 in play
    hits: int  # in this rally
    flights: int  # serves and hits so far
    launch: Ball  # as the latest flight began
    launch_bat: float  # where the bat that hit it was
    arrivals: int  # flights that have reached the line of a bat
    arrival_y: float  # of the latest


@inlined
def folded(y: float) -> float:
    """A height on a straight path, brought back into the court by its bounces."""
    return HEIGHT - abs(HEIGHT - y % (2 * HEIGHT))


@inlined
def receiver(ball: Ball) -> int:
    return 1 if ball.dx > 0 else 0


@inlined
def steps_to_arrival(ball: Ball) -> float:
    return (CONTACT_X[receiver(ball)] - ball.x) / ball.dx


def true_path(x: float, y: float, dx: float, dy: float) -> Array:
    """A flight's start, each of its bounces, and its arrival."""
    steps = (CONTACT_X[int(dx > 0)] - x) / dx
    low, high = sorted((y, y + dy * steps))
    walls = range(math.floor(low / HEIGHT) + 1, math.ceil(high / HEIGHT))
    times = sorted([0.0, *((wall * HEIGHT - y) / dy for wall in walls), steps])
    return np.array([(x + dx * time, folded(y + dy * time)) for time in times])


@inlined
def _serve_receiver(court: Court) -> int:
    """Serves alternate, from a side that the seed picks."""
    return (int(2 * draw(court.seed, -1)) + court.scores[0] + court.scores[1]) % 2


@inlined
def _launch(court: Court, bat: float) -> None:
    ball, launch = court.ball, court.launch
    launch.x, launch.y, launch.dx, launch.dy = ball.x, ball.y, ball.dx, ball.dy
    court.launch_bat = bat
    court.flights += 1


@inlined
def _serve(court: Court) -> None:
    first = 3 * (court.scores[0] + court.scores[1])
    dx = SERVE_DX[0] + (SERVE_DX[1] - SERVE_DX[0]) * draw(court.seed, first)
    dy = SERVE_DY[0] + (SERVE_DY[1] - SERVE_DY[0]) * draw(court.seed, first + 1)
    court.ball.dx = dx if _serve_receiver(court) == 1 else -dx
    court.ball.dy = dy if draw(court.seed, first + 2) < 0.5 else -dy
    _launch(court, court.ball.y)


@inlined
def _award(court: Court, seat: int) -> None:
    court.scores[seat] += 1
    court.pause_ticks, court.hits = SERVE_PAUSE_TICKS, 0
    ball = court.ball
    ball.x, ball.y, ball.dx, ball.dy = WIDTH / 2, HEIGHT / 2, 0.0, 0.0


@inlined
def _fly(ball: Ball, steps: float) -> None:
    y = ball.y + ball.dy * steps
    ball.x += ball.dx * steps
    if y < 0 or y > HEIGHT:
        y, ball.dy = folded(y), -ball.dy
    ball.y = y


@inlined
def _meet_bat(court: Court) -> None:
    """The ball is on a bat's line. Each flight meets it once, so no ball is hit twice."""
    ball, seat = court.ball, receiver(court.ball)
    court.arrivals, court.arrival_y = court.flights, ball.y
    offset = ball.y - court.bats[seat]
    if abs(offset) <= BAT_REACH:
        ball.x = CONTACT_X[seat]
        ball.dx = -math.copysign(min(abs(ball.dx) * SPEED_UP, MAX_DX), ball.dx)
        ball.dy = DY_PER_ZONE * round(offset / ZONE_SIZE)
        court.hits += 1
        _launch(court, court.bats[seat])


@routine
def play_tick(court: Court, left_target: float, right_target: float) -> None:
    """Each bat moves towards its target height, or stays if that is NaN."""
    court.tick += 1
    for seat, target in enumerate((left_target, right_target)):
        if not math.isnan(target):
            way = min(max(target, BAT_TOP), BAT_BOTTOM) - court.bats[seat]
            court.bats[seat] += min(max(way, -BAT_SPEED), BAT_SPEED)
    if court.pause_ticks > 0:
        court.pause_ticks -= 1
        if court.pause_ticks == 0:
            _serve(court)
        return
    ball, steps = court.ball, float(BALL_STEPS)
    if court.arrivals < court.flights and steps_to_arrival(ball) <= steps:
        steps -= steps_to_arrival(ball)
        _fly(ball, BALL_STEPS - steps)
        _meet_bat(court)
    _fly(ball, steps)
    if not 0 <= ball.x <= WIDTH:
        _award(court, 1 - receiver(ball))
    elif court.hits >= RALLY_LIMIT:
        _award(court, _serve_receiver(court))


@kernel
def advance(state: Array, targets: Array, ticks: int, winning_score: int) -> bool:
    court: Court = state[0]
    for _ in range(ticks):
        play_tick(court, targets[0, 0], targets[1, 0])
        if max(court.scores[0], court.scores[1]) >= winning_score:
            return True
    return False
