"""A person's team: one robot follows the mouse, and a bot plays the others."""

from dataclasses import dataclass
from typing import Annotated, ClassVar

from msgspec import Meta

from agents.agent import Explanation, Person
from agents.soccer.champion.bot import Champion
from agents.soccer.plan import KICK_RANGE
from agents.soccer.steering import NOBODY, goal_centre, nearest_member, run, velocity_to_stop_at
from game.kernels import inlined, kernel, routine
from game.options import Options
from game.records import Array, Record
from game.soccer.constants import MAX_JUMP_SPEED, RUN_SPEED
from game.soccer.forecast import new_sandbox
from game.soccer.glide import FIXED_THRUST_SPEED
from game.soccer.physics import play_tick
from game.soccer.rules import Soccer
from game.soccer.skipping import within
from game.soccer.world import (
    BALL,
    NEVER,
    Body,
    Command,
    World,
    attack_direction,
    copy_motion,
    robot_id,
)
from game.vector import UP, ZERO, Vec, dot, flat, scaled_to

TEAMMATE_EFFORT = 0.3
ASSIST_RANGE = 20.0
ASSIST_WAIT_TICKS = 12  # how long it may hold a jump back for a better one
ASSIST_LEAP_TICKS = 28
WEAKEST_KICK = 12.0  # the ball's speed towards the goal for which the assist bothers to jump
WORTH_WAITING = 1.05  # a later kick must be this much better
CHARGE_RANGE = 5.0  # pointing this near the ball means running through it, not stopping there
NITRO_LIFT = 0.6  # in the air, how much of the thrust points up


@dataclass(frozen=True)
class SoccerControls:
    pointer: Vec | None = None  # the point of the floor to run to
    direction: Vec = ZERO  # from the arrows; it overrides the pointer
    jump_held: bool = False
    nitro_held: bool = False
    jumps: int = 0  # presses so far, so that one between two ticks is not lost
    switches: int = 0
    assist: bool = True


class Wish(Record):
    """The controls of one tick, for the kernel."""

    pointer: Vec
    has_pointer: bool
    direction: Vec
    jump: bool
    nitro: bool
    assist: bool


class Human(Person):
    preferred_settings: ClassVar = {"nitro": True}

    class Settings(Options, frozen=True):
        assist: Annotated[bool, Meta(description="Time kicks for you")] = True

    def __init__(self, game: Soccer, seat: int, seed: int, settings: Settings) -> None:
        super().__init__(game, seat, seed, settings)
        self.controls: SoccerControls = SoccerControls(assist=settings.assist)
        self.member = NOBODY
        self._team_size = game.team_size
        self._teammates = Champion(game, seat, seed, Champion.Settings(effort=TEAMMATE_EFFORT))
        self._seen = self.controls
        self._wish, self._sandbox = Wish.zeros(), new_sandbox()

    @property
    def robot(self) -> int:
        """The id of the robot that the person steers."""
        return 1 + self.seat * self._team_size + max(self.member, 0)

    def act(self, state: Array, action: Array) -> int:
        controls, seen = self.controls, self._seen
        self._seen = controls
        if self.member == NOBODY:
            self.member = _nearest_to_ball(state, self.seat)
        self.member = (self.member + controls.switches - seen.switches) % self._team_size
        self._teammates.bench(self.member)
        self._teammates.act(state, action)
        self._wish[0] = (
            controls.pointer or ZERO,
            controls.pointer is not None,
            controls.direction,
            controls.jump_held or controls.jumps > seen.jumps,
            controls.nitro_held,
            controls.assist,
        )
        _steer(state, self.seat, self.member, self._wish, self._sandbox, action)
        return 1

    def explain(self, state: Array) -> Explanation:
        return self._teammates.explain(state)


@kernel
def _nearest_to_ball(state: Array, team: int) -> int:
    return nearest_member(state[0], team, state[0].bodies[BALL].position, NOBODY)


@inlined
def _running_velocity(wish: Wish, robot: Body, ball: Body) -> Vec:
    if dot(wish.direction, wish.direction) > 0:
        return scaled_to(wish.direction, RUN_SPEED)
    if not wish.has_pointer:
        return ZERO
    if within(flat(wish.pointer), flat(ball.position), CHARGE_RANGE) and not within(
        flat(wish.pointer), flat(robot.position), 1.0
    ):
        return scaled_to(flat(wish.pointer - robot.position), RUN_SPEED)
    return velocity_to_stop_at(robot, wish.pointer, RUN_SPEED)


@routine
def _kick_value(
    world: World, index: int, forward: float, velocity: Vec, wait: int, sandbox: World
) -> float:
    """The ball's speed towards the goal if the robot runs on, and jumps after `wait` ticks."""
    ball, robot = sandbox.bodies[BALL], sandbox.bodies[1]
    sandbox.robot_count, sandbox.reset_ticks, sandbox.tick = 1, 0, 0
    copy_motion(world.bodies[BALL], ball)
    copy_motion(world.bodies[index], robot)
    robot.ball_hit_tick = NEVER
    run(robot.command, velocity)
    for tick in range(wait + ASSIST_LEAP_TICKS):
        robot.command.jump_speed = MAX_JUMP_SPEED if tick >= wait else 0.0
        play_tick(sandbox)
        if robot.ball_hit_tick != NEVER:
            to_goal = scaled_to(flat(goal_centre(forward) - ball.position), 1.0)
            return dot(ball.velocity, to_goal) if tick >= wait else 0.0
    return 0.0


@routine
def _ticks_to_kick(world: World, index: int, forward: float, velocity: Vec, sandbox: World) -> int:
    """When to jump for a good kick forward, or NEVER."""
    best_wait, best_value = NEVER, WEAKEST_KICK
    for wait in range(ASSIST_WAIT_TICKS + 1):
        value = _kick_value(world, index, forward, velocity, wait, sandbox)
        if value > best_value * WORTH_WAITING:
            best_wait, best_value = wait, value
    return best_wait


@kernel
def _steer(
    state: Array, team: int, member: int, wishes: Array, sandbox: Array, commands: Array
) -> None:
    world: World = state[0]
    wish: Wish = wishes[0]
    command: Command = commands[member]
    index = robot_id(world, team, member)
    robot, ball = world.bodies[index], world.bodies[BALL]
    velocity = _running_velocity(wish, robot, ball)
    run(command, velocity)

    jump = wish.jump
    if (
        wish.assist
        and world.reset_ticks == 0
        and within(robot.position, ball.position, ASSIST_RANGE)
    ):
        if robot.touching:
            wait = _ticks_to_kick(world, index, attack_direction(team), velocity, sandbox[0])
            jump = jump if wait == NEVER else wait == 0
        else:
            jump = jump or within(robot.position, ball.position, KICK_RANGE)
    if jump:
        command.jump_speed = MAX_JUMP_SPEED
    if wish.nitro:
        command.use_nitro = True
        if not robot.touching:
            thrust = scaled_to(velocity, 1 - NITRO_LIFT) + UP * NITRO_LIFT
            command.target_velocity = scaled_to(thrust, FIXED_THRUST_SPEED)
