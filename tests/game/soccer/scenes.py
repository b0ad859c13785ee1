"""Worlds for tests: placed by hand, or crowded at random into awkward corners."""

import numpy as np

from game.soccer.arena import nearest_surface
from game.soccer.glide import FIXED_THRUST_SPEED
from game.soccer.physics import empty_world
from game.soccer.world import Command
from game.vector import Vec

AWKWARD_SPOTS = np.array(
    [
        (0, 1, 0),
        (14, 2, 39),
        (14, 9, 40),
        (25, 1, 35),
        (28, 6, 5),
        (22, 17, 30),
        (20, 1, 30),
        (12, 4, 47),
    ]
)


def placed(ball, *robots, ball_velocity=(0, 0, 0), nitro=False):
    """Robots are (x, z) on the floor, team 0 first."""
    state = empty_world(len(robots), nitro=nitro)
    bodies = state["bodies"][0]
    bodies["position"][0], bodies["velocity"][0] = ball, ball_velocity
    for index, (x, z) in enumerate(robots, 1):
        bodies["position"][index] = x, 1, z
        bodies["touching"][index], bodies["touch_normal"][index] = True, (0, 1, 0)
    return state


def crowded(random):
    state = empty_world(2 * random.integers(1, 4), nitro=True)
    state["seed"], state["random_hits"] = random.integers(2**62), random.random() < 0.5
    centre = random.choice(AWKWARD_SPOTS) * (random.choice((-1, 1)), 1, random.choice((-1, 1)))
    bodies = active_bodies(state)
    for index, body in enumerate(bodies):
        while True:
            body["position"] = place = random.normal(centre, 4)
            gaps = (
                np.linalg.norm(bodies["position"][:index] - place, axis=1)
                - bodies["radius"][:index]
            )
            if min([nearest_surface(Vec(*place))[0], *gaps]) > body["radius"]:
                break
    bodies["velocity"] = random.normal(0, random.choice((1, 10, 60)), (len(bodies), 3))
    bodies["nitro"][1:] = random.choice((0, 0.3, 50, 100), len(bodies) - 1)
    return state


def active_bodies(state):
    return state["bodies"][0, : 1 + state["robot_count"][0]]


def scrappy_commands(state, random):
    """Mostly at the ball, with jumps, ordinary nitro and fixed-thrust nitro."""
    ball, *robots = active_bodies(state)["position"]
    commands = Command.zeros((1, len(robots)))
    for command, robot in zip(commands[0], robots, strict=True):
        gain = random.choice((0, 3, 10, 10, FIXED_THRUST_SPEED))
        command["target_velocity"] = gain * (ball - robot) + random.normal(0, 8, 3)
        command["jump_speed"] = random.choice((0, 0, 0, 0, 15, random.uniform(0, 15)))
        command["use_nitro"] = random.random() < 0.3
    return commands


def scrappy_ticks(seed, scenes, ticks):
    """Yields (state, commands) for the caller to advance in place."""
    random = np.random.default_rng(seed)
    for _ in range(scenes):
        state = crowded(random)
        for tick in range(ticks):
            if tick % 10 == 0:
                commands = scrappy_commands(state, random)
            yield state, commands
