"""Bots without a planner."""

from typing import Annotated

from msgspec import Meta

from agents.agent import Agent
from agents.soccer.steering import (
    goal_centre,
    ground_distance,
    keeper_of,
    nearest_member,
    run,
    velocity_to_stop_at,
)
from game.contract import MAX_TICKS
from game.kernels import inlined, kernel
from game.options import Options
from game.records import Array
from game.soccer.constants import MAX_JUMP_SPEED, RUN_SPEED
from game.soccer.world import BALL, Body, Command, World, attack_direction, robot_id, team_size
from game.vector import Vec, flat, length, scaled_to

Pace = Annotated[float, Meta(ge=0.1, le=1, description="Share of the top running speed")]

REACTION_TICKS = 5
LEAD_SECONDS = 0.2  # it runs at where the ball will be this much later
KICK_DISTANCE = 4.8
RUN_UP = 2.0  # how far behind the ball it aims
DETOUR = 4.0  # how wide it passes a ball that it is on the wrong side of
KEEPER_LINE = 38.0
KEEPER_RANGE = 10.0  # it covers this much either side, and charges a ball this near
SUPPORT_DISTANCE = 15.0


class Idle(Agent):
    name = "idle"
    summary = "Stands still"
    is_scripted = True

    def act(self, state: Array, action: Array) -> int:
        action[:] = Command.zeros()
        return MAX_TICKS

    def act_in_all(self, states: Array, actions: Array) -> None:
        """Actions start blank."""


class Chaser(Agent):
    name = "chaser"
    summary = "A scripted attacker and keeper that a beginner can beat"
    is_adjustable = is_scripted = True

    class Settings(Options, frozen=True):
        pace: Pace = 0.7

    def act(self, state: Array, action: Array) -> int:
        _chase(state, self.seat, self.settings.pace * RUN_SPEED, action)
        return REACTION_TICKS

    def act_in_all(self, states: Array, actions: Array) -> None:
        _chase_in_all(states, self.seat, self.settings.pace * RUN_SPEED, actions)


@inlined
def _attack(robot: Body, ball: Body, forward: float, speed: float, command: Command) -> None:
    ahead = ball.position + ball.velocity * LEAD_SECONDS
    target = ahead - scaled_to(flat(goal_centre(forward) - ahead), RUN_UP)
    behind_ball = (ball.position.z - robot.position.z) * forward > 0
    if not behind_ball:
        side = DETOUR if robot.position.x > ball.position.x else -DETOUR
        target += Vec(side, 0.0, -RUN_UP * forward)
    run(command, scaled_to(flat(target - robot.position), speed))
    if behind_ball and length(ball.position - robot.position) < KICK_DISTANCE:
        command.jump_speed = MAX_JUMP_SPEED
        command.use_nitro = not robot.touching


@kernel
def _chase(state: Array, team: int, speed: float, commands: Array) -> None:
    world: World = state[0]
    ball, forward = world.bodies[BALL], attack_direction(team)
    keeper = keeper_of(world, team)
    attacker = nearest_member(world, team, ball.position, keeper)
    for member in range(team_size(world)):
        robot, command = world.bodies[robot_id(world, team, member)], commands[member]
        if member == keeper:
            across = min(max(ball.position.x, -KEEPER_RANGE), KEEPER_RANGE)
            post = Vec(across, 0.0, -KEEPER_LINE * forward)
        else:
            depth = max(
                ball.position.z * forward - SUPPORT_DISTANCE, SUPPORT_DISTANCE - KEEPER_LINE
            )
            post = Vec(ball.position.x / 2, 0.0, depth * forward)
        if member == attacker or ground_distance(ball.position, post) < KEEPER_RANGE:
            _attack(robot, ball, forward, speed, command)
        else:
            run(command, velocity_to_stop_at(robot, post, speed))


@kernel
def _chase_in_all(states: Array, team: int, speed: float, actions: Array) -> None:
    for index in range(len(states)):
        if states[index].tick % REACTION_TICKS == 0:
            _chase(states[index : index + 1], team, speed, actions[index, team])
