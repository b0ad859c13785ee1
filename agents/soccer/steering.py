"""Running, guarding and taking turns: the moves that need no search."""

import math

from game.kernels import inlined, routine
from game.soccer.constants import HALF_LENGTH, RUN_ACCELERATION
from game.soccer.world import Body, Command, World, attack_direction, robot_id, team_size
from game.vector import Vec, flat, length, scaled_to

NOBODY = -1
BRAKING = 0.75 * RUN_ACCELERATION  # less than the most, so that a late tick does not overshoot
SETTLING_RATE = 8.0  # speed per unit of distance for the last step of the way


@inlined
def goal_centre(direction: float) -> Vec:
    """Of the goal at that end of the pitch, on the floor."""
    return Vec(0.0, 0.0, HALF_LENGTH * direction)


@inlined
def ground_distance(a: Vec, b: Vec) -> float:
    return length(flat(a - b))


@inlined
def velocity_to_stop_at(robot: Body, place: Vec, top_speed: float) -> Vec:
    way = flat(place - robot.position)
    distance = length(way)
    speed = min(top_speed, math.sqrt(2 * BRAKING * distance), SETTLING_RATE * distance)
    return scaled_to(way, speed)


@inlined
def run(command: Command, velocity: Vec) -> None:
    command.target_velocity = velocity
    command.jump_speed = 0.0
    command.use_nitro = False


@routine
def nearest_member(world: World, team: int, place: Vec, except_member: int) -> int:
    nearest, least = NOBODY, math.inf
    for member in range(team_size(world)):
        distance = ground_distance(world.bodies[robot_id(world, team, member)].position, place)
        if member != except_member and distance < least:
            nearest, least = member, distance
    return nearest


@inlined
def keeper_of(world: World, team: int) -> int:
    """The member nearest its own goal. A robot that plays alone attacks."""
    if team_size(world) == 1:
        return NOBODY
    return nearest_member(world, team, goal_centre(-attack_direction(team)), NOBODY)
