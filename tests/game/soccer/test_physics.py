import numpy as np
import pytest

from game.records import snapshot
from game.soccer.arena import nearest_surface
from game.soccer.physics import advance
from game.soccer.rules import Soccer
from game.soccer.world import Command
from game.vector import Vec
from tests.game.soccer.scenes import active_bodies, placed, scrappy_ticks


def motion(state):
    bodies = active_bodies(state)
    return np.column_stack([bodies[field] for field in ("position", "velocity", "nitro", "radius")])


def assert_same_world(actual, expected, tolerance=1e-8):
    assert np.abs(motion(actual) - motion(expected)).max() < tolerance
    for field in ("tick", "scores", "reset_ticks"):
        assert (actual[field] == expected[field]).all()
    assert (actual["packs"]["respawn_ticks"] == expected["packs"]["respawn_ticks"]).all()


def assert_skipping_is_literal(state, commands):
    literal = snapshot(state)
    literal["skipping"] = False
    advance(literal, commands, 1)
    advance(state, commands, 1)
    assert_same_world(state, literal)


def test_skipping_equals_literal_in_crowds():
    for state, commands in scrappy_ticks(seed=1, scenes=150, ticks=150):
        assert_skipping_is_literal(state, commands)


@pytest.mark.parametrize("height", np.linspace(2.0, 2.3, 8))
def test_skipping_equals_literal_as_a_ball_settles_and_is_dribbled(height):
    state = placed((3, height, 0), (2.5, -30), ball_velocity=(0.1, 0, 0.2))
    commands = Command.zeros((1, 1))
    for tick in range(600):
        commands["target_velocity"] = (0, 0, 25) if tick > 200 else (0, 0, 0)
        assert_skipping_is_literal(state, commands)
    assert state["bodies"]["ball_hit_tick"][0, 1] > 200


@pytest.mark.parametrize(
    "state", [placed((0, 0.5, 0), (0, 3.5)), placed((0, 2, 0), (0.1, 0), (0.1, 0), (4.5, 0))]
)
def test_skipping_equals_literal_from_bodies_inside_each_other_or_the_floor(state):
    assert_skipping_is_literal(state, Command.zeros((1, state["robot_count"][0])))
    assert np.isfinite(motion(state)).all()


def test_nothing_leaves_the_arena_or_becomes_nan():
    for state, commands in scrappy_ticks(seed=2, scenes=60, ticks=200):
        advance(state, commands, 1)
        assert np.isfinite(motion(state)).all()
        for x, y, z, *_, nitro, radius in motion(state).tolist():
            assert nearest_surface(Vec(x, y, z))[0] > radius - 1e-9
            assert 0 <= nitro <= 100


@pytest.mark.parametrize("mirror", [(-1, 1, 1), (1, 1, -1)])
def test_a_mirrored_world_plays_the_mirrored_tick(mirror):
    def mirrored(state):
        image = snapshot(state)
        for field in ("position", "velocity", "touch_normal"):
            image["bodies"][field] *= mirror
        image["packs"]["position"] *= mirror
        image["scores"] = state["scores"][:, :: mirror[2]]
        return image

    for state, commands in scrappy_ticks(seed=3, scenes=40, ticks=100):
        image, image_commands = mirrored(state), commands.copy()
        image_commands["target_velocity"] *= mirror
        advance(state, commands, 1)
        advance(image, image_commands, 1)
        assert_same_world(mirrored(image), state, tolerance=1e-12)


def test_a_goal_counts_once_and_the_kick_off_follows_120_ticks_later():
    state = placed((0, 5, 41.9), (0, 0), (5, 5), ball_velocity=(0, 0, 60))
    commands = Command.zeros((2, 1))
    advance(state, commands, 1)
    assert state["reset_ticks"][0] == 119
    advance(state, commands, 118)
    assert state["bodies"]["position"][0, 0, 2] > 42
    advance(state, commands, 1)
    assert state["scores"][0].tolist() == [1, 0]
    assert state["bodies"]["position"][0, 0, 2] == 0


@pytest.mark.parametrize("size", [1, 2, 3])
def test_kick_off_puts_the_teams_on_opposite_arcs(size):
    ball, *robots = active_bodies(Soccer(team_size=size).start(2, seed=5))["position"]
    own, other = np.array(robots[:size]), np.array(robots[size:])
    assert 2 <= ball[1] <= 8
    assert np.hypot(own[:, 0], own[:, 2]) == pytest.approx(20)
    assert (own[:, 2] < 0).all()
    assert other == pytest.approx(own * (-1, 1, -1))


def test_a_pack_fills_the_tank_and_returns_after_600_ticks():
    state = placed((0, 2, 0), (20, 28), nitro=True)
    commands = Command.zeros((1, 1))
    commands["target_velocity"] = (0, 0, 5)
    while state["bodies"]["nitro"][0, 1] == 0:
        advance(state, commands, 1)
    assert state["bodies"]["nitro"][0, 1] == 100
    advance(state, commands, 598)
    assert state["packs"]["respawn_ticks"][0].tolist() == [0, 0, 0, 1]


def kick_speed(seed, random_hits):
    state = placed((0, 10, 0), (0, 0))
    state["bodies"]["position"][0, 1] = 0, 10, -3.0001
    state["bodies"]["velocity"][0, 1], state["bodies"]["touching"] = (0, 0, 30), False
    state["seed"], state["random_hits"] = seed, random_hits
    advance(state, Command.zeros((1, 1)), 1)
    return state["bodies"]["velocity"][0, 0, 2]


def test_restitution_is_drawn_from_the_seed_unless_randomness_is_off():
    def restitution(seed, random_hits):
        return kick_speed(seed, random_hits) / (30 * 2 / 3) - 1

    drawn = [restitution(seed, True) for seed in range(400)]
    assert 0.4 <= min(drawn) < 0.402
    assert 0.498 < max(drawn) <= 0.5
    assert np.mean(drawn) == pytest.approx(0.45, abs=0.005)
    assert drawn[7] == restitution(7, True)
    assert [restitution(seed, False) for seed in range(3)] == pytest.approx([0.5] * 3)
