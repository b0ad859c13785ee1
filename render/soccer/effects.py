"""What a match leaves behind as it passes: trails, spin, sparks, confetti and sounds."""

import math
from collections import deque

import numpy as np
from pyrr import quaternion

from agents.league.live import Frame
from game.records import Array
from game.soccer.constants import BALL_RADIUS, GRAVITY, TICK
from game.soccer.world import BALL, MAX_ROBOTS
from render import theme
from render.sound import Speaker

TRAIL_TICKS = 36
QUIETEST_BOUNCE = 3.0  # change of the ball's velocity
LOUDEST_HIT = 45.0
CONFETTI, CONFETTI_SECONDS = 220, 1.95
SPARKS, SPARK_SECONDS = 14, 0.35
TURNING_SPEED = 1.5  # a slower robot looks at the ball instead of where it is going
TURN_SHARE = 0.25  # per tick
MOST_BURSTS = 8


class Burst:
    """Particles thrown from one point. Their places follow from their age, so they pause too."""

    def __init__(
        self,
        tick: int,
        origin: Array,
        velocities: Array,
        colours: Array,
        seconds: float,
        size: float,
    ) -> None:
        self._tick, self._origin, self._velocities = tick, origin, velocities
        self._seconds, self._size = seconds, size
        self._rows = np.zeros((len(velocities), 11))
        self._rows[:, 4:7] = colours

    def sprites(self, tick: float) -> Array:
        age = (tick - self._tick) * TICK
        if not 0 <= age < self._seconds:
            return self._rows[:0]
        flown = (1 - math.exp(-2 * age)) / 2  # the air slows them
        self._rows[:, :3] = self._origin + self._velocities * flown - (0, 2.5 * age * age, 0)
        self._rows[:, 3], self._rows[:, 7] = self._size, 1 - (age / self._seconds) ** 3
        return self._rows


class Effects:
    def __init__(self, speaker: Speaker | None) -> None:
        self._speaker = speaker
        self._random = np.random.default_rng(0)
        self._last: Frame | None = None
        self.trail: deque[Array] = deque(maxlen=TRAIL_TICKS)  # every body's position
        self.bursts: deque[Burst] = deque(maxlen=MOST_BURSTS)
        self.ball_rotation: Array = quaternion.create()
        self.headings: Array = np.zeros(1 + MAX_ROBOTS)
        self.last_hitter: int | None = None  # a team
        self.scorer = 0

    def follow(self, frame: Frame) -> None:
        last, self._last = self._last, frame
        world = frame.state[0]
        if last and last.state["reset_ticks"][0] and not world["reset_ticks"]:
            last = None
            self._play("whistle")
        if last and frame.tick == last.tick + 1:
            self._notice_events(last.state[0], frame)
            self._turn(world["bodies"], TURN_SHARE)
        else:
            self.trail.clear()
            self.last_hitter = None
            self._turn(world["bodies"], 1.0)
        if world["reset_ticks"]:
            self.scorer = int(world["bodies"]["position"][BALL, 2] < 0)
        self.trail.append(world["bodies"]["position"])

    def _turn(self, bodies: Array, share: float) -> None:
        velocity, position = bodies["velocity"], bodies["position"]
        moving = np.hypot(velocity[:, 0], velocity[:, 2]) > TURNING_SPEED
        way = np.where(moving[:, None], velocity, position[BALL] - position)
        turn = np.arctan2(way[:, 0], way[:, 2]) - self.headings
        self.headings += share * ((turn + math.pi) % math.tau - math.pi)

        # The rules have no spin. It is shown as if the ball rolled, a little slower for the eye.
        x, _, z = (velocity[BALL] * (0.6 * TICK / BALL_RADIUS / 2)).tolist()
        turned = quaternion.cross(np.array([z, 0.0, -x, 1.0]), self.ball_rotation)
        self.ball_rotation = turned / math.hypot(*turned)

    def _notice_events(self, before: Array, frame: Frame) -> None:
        world = frame.state[0]
        bodies = world["bodies"]
        ball = bodies["position"][BALL]
        change = bodies["velocity"][BALL] - before["bodies"]["velocity"][BALL]
        jolt = math.hypot(*change) - GRAVITY * TICK
        hit_ticks = bodies["ball_hit_tick"].tolist()
        if frame.tick - 1 in hit_ticks:
            self.last_hitter = int(hit_ticks.index(frame.tick - 1) > world["robot_count"] // 2)
            if jolt > QUIETEST_BOUNCE:
                self._play("kick", jolt / LOUDEST_HIT)
                sparks = self._random.normal(0, 0.22 * jolt, (SPARKS, 3))
                contact = ball - change / math.hypot(*change) * BALL_RADIUS
                self.bursts.append(
                    Burst(
                        frame.tick,
                        contact,
                        sparks,
                        np.array(theme.HIGHLIGHT[:3]),
                        SPARK_SECONDS,
                        0.2,
                    )
                )
        elif jolt > QUIETEST_BOUNCE:
            self._play("bounce", jolt / LOUDEST_HIT)
        if world["reset_ticks"] and not before["reset_ticks"]:
            self._celebrate(frame.tick, ball)

    def _celebrate(self, tick: int, ball: Array) -> None:
        self._play("goal")
        colour = np.array(theme.SEAT_COLOURS[int(ball[2] < 0)][:3])
        velocities = self._random.normal(
            (0, 22, -math.copysign(26, ball[2])), (20, 11, 17), (CONFETTI, 3)
        )
        colours = colour + (1 - colour) * self._random.random((CONFETTI, 1)) ** 3
        self.bursts.append(Burst(tick, ball, velocities, colours, CONFETTI_SECONDS, 0.34))

    def _play(self, sound: str, volume: float = 1.0) -> None:
        if self._speaker:
            self._speaker.play(sound, volume)
