"""Soccer for learning libraries. The pitch is turned so that either team attacks +z."""

import numpy as np
from gymnasium.spaces import Box

from agents.environments.coding import Coding
from agents.soccer.kit import Move
from game.kernels import inlined, kernel
from game.records import Array
from game.soccer.constants import (
    GOAL_DEPTH,
    HALF_LENGTH,
    MAX_JUMP_SPEED,
    MAX_NITRO,
    MAX_SPEED,
    PACK_COUNT,
    PACK_RESPAWN_TICKS,
    RESET_TICKS,
    RUN_SPEED,
)
from game.soccer.physics import advance
from game.soccer.world import BALL, Body, Command, World, attack_direction, robot_id, team_size
from game.vector import Vec

MOTION, ROBOT, CONTROLS = 6, 8, 5  # how many numbers each takes
FARTHEST = HALF_LENGTH + GOAL_DEPTH
WISHED_SPEED = 2 * RUN_SPEED  # for an action of 1; more than a run, so that nitro has a use


class SoccerCoding(Coding):
    scripted = "chaser"

    @property
    def inputs(self) -> int:
        return MOTION + 2 * int(self.game.team_size) * ROBOT + PACK_COUNT + 1

    def action_space(self) -> Box:
        return Box(-1.0, 1.0, (self.game.team_size * CONTROLS,), np.float32)

    def observe(self, states: Array, seat: int, observations: Array) -> None:
        _observe(states, seat, observations)

    def decode(self, given: Array, seat: int, actions: Array) -> None:
        _decode(given, seat, actions)

    def advance(self, states: Array, actions: Array, over: Array, rewards: Array) -> None:
        _advance(states, actions, self.game.golden_goal, over, rewards)

    def as_move(self, action: Array) -> list[Move]:
        return [
            Move(Vec(*velocity.tolist()), jump, nitro) for velocity, jump, nitro in action.tolist()
        ]


@inlined
def _put(seen: Array, at: int, vector: Vec, forward: float, largest: float) -> None:
    for axis, part in enumerate((vector.x * forward, vector.y, vector.z * forward)):
        seen[at + axis] = min(max(part / largest, -1.0), 1.0)


@inlined
def _put_motion(seen: Array, at: int, body: Body, forward: float) -> None:
    _put(seen, at, body.position, forward, FARTHEST)
    _put(seen, at + 3, body.velocity, forward, MAX_SPEED)


@kernel
def _observe(states: Array, seat: int, observations: Array) -> None:
    forward = attack_direction(seat)
    for index in range(len(states)):
        world: World = states[index]
        seen, at = observations[index], MOTION
        _put_motion(seen, 0, world.bodies[BALL], forward)
        for team in (seat, 1 - seat):
            for member in range(team_size(world)):
                robot = world.bodies[robot_id(world, team, member)]
                _put_motion(seen, at, robot, forward)
                seen[at + MOTION], seen[at + MOTION + 1] = robot.touching, robot.nitro / MAX_NITRO
                at += ROBOT
        for pack in range(PACK_COUNT):
            turned = PACK_COUNT - 1 - pack if seat else pack
            seen[at + pack] = world.packs[turned].respawn_ticks / PACK_RESPAWN_TICKS
        seen[at + PACK_COUNT] = world.reset_ticks / RESET_TICKS


@kernel
def _decode(given: Array, seat: int, actions: Array) -> None:
    forward = attack_direction(seat)
    for index in range(len(given)):
        for member in range(actions.shape[2]):
            command: Command = actions[index, seat, member]
            wish, at = given[index], member * CONTROLS
            direction = Vec(wish[at] * forward, wish[at + 1], wish[at + 2] * forward)
            command.target_velocity = direction * WISHED_SPEED
            command.jump_speed = max(wish[at + 3], 0.0) * MAX_JUMP_SPEED
            command.use_nitro = wish[at + 4] > 0


@kernel
def _advance(states: Array, actions: Array, golden_goal: bool, over: Array, rewards: Array) -> None:
    for index in range(len(states)):
        if not over[index]:
            scores = states[index].scores
            lead = scores[0] - scores[1]
            advance(states[index : index + 1], actions[index], 1)
            gain = scores[0] - scores[1] - lead
            rewards[index, 0], rewards[index, 1] = gain, -gain
            over[index] = golden_goal and gain != 0


CODING = SoccerCoding
