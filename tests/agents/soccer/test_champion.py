import copy

import numpy as np
import pytest

from agents.agent import Probe
from agents.learning.network import predict
from agents.soccer.champion.aim import Aim, solve
from agents.soccer.champion.critic import SHIPPED, blank_value, critic_of, infer, load_critic
from agents.soccer.champion.mind import NOW, Role
from agents.soccer.champion.move import Move, obey
from agents.soccer.champion.value import values_with_ball_at
from agents.soccer.drills import run_drills
from agents.soccer.reach import CONTACT
from agents.soccer.roster import ROSTER
from game.kernels import kernel
from game.soccer.skipping import advance_robot_alone
from game.soccer.world import NEVER
from game.vector import ZERO, Vec
from tests.agents.soccer.search import from_position, soccer_match
from tests.game.soccer.scenes import placed

QUICK = "champion:effort=0.15,reaction=2"
FAR_RIVALS = (-25, 30), (0, 38)


@kernel
def infer_once(critic):
    infer(critic[0])


@kernel
def solve_and_run(move, aim, state, ball):
    robot = state[0].bodies[1]
    if not solve(move[0], aim[0], robot, ball, ZERO, 30.0):
        return False
    for tick in range(aim[0].tick):
        obey(move[0], tick, robot, Vec(0.0, 99.0, 0.0), False, robot.command)
        advance_robot_alone(robot)
    return True


def minds(state, player="champion"):
    match = from_position(state, player, "idle")
    match.play(1)
    return match.agents[0].memory[0]["minds"]


def test_the_fast_layers_agree_with_the_network_that_is_trained():
    network = blank_value().load("champion", SHIPPED).networks["value"]
    critic = critic_of(network)
    for inputs in np.random.default_rng(1).normal(size=(20, critic["inputs"].size)):
        critic["inputs"] = inputs
        infer_once(critic)
        assert critic["outputs"] == pytest.approx(predict(network, inputs[None]), abs=1e-3)


def test_a_solved_move_arrives_where_it_was_aimed():
    random, misses, heights = np.random.default_rng(1), [], []
    for _ in range(300):
        state, aim = placed((0, 2, 30), (0, 0), (25, 25), nitro=True), Aim.zeros()
        state["bodies"]["nitro"][0, 1] = random.choice((0, 100))
        state["bodies"]["velocity"][0, 1] = random.uniform(-15, 15, 3) * (1, 0, 1)
        ball = Vec(*random.uniform((-12, 3, -15), (12, 12, 15)))
        aim["tick"], aim["sprint"] = random.integers(25, 70), random.choice((0, 15))
        aim["normal"], aim["approach"], aim["power"] = (0, 0.6, 0.8), (0, 0, 1), 1
        aim["boost"] = random.choice((0, 0.5))
        if solve_and_run(Move.zeros(), aim, state, ball):
            mark = np.subtract(ball, CONTACT * aim["normal"][0])
            misses.append(np.linalg.norm(state["bodies"]["position"][0, 1] - mark))
            heights.append(ball.y)
    assert len(misses) > 100
    assert max(heights) > 11
    assert np.median(misses) < 0.2
    assert np.percentile(misses, 90) < 1


def value(state, velocity=ZERO):
    places = state["bodies"]["position"][0, :1].copy()
    return values_with_ball_at(load_critic("champion"), state, places, velocity)[0]


def test_the_value_is_opposite_for_the_other_team_and_alike_left_and_right():
    ours, theirs = [(3, -38), (6, 9)], [(-2, 37), (-9, -4)]

    def seen(across, along):
        teams = (ours, theirs)[::along]
        robots = [(x * across, z * along) for team in teams for x, z in team]
        state = placed((8 * across, 4, 15 * along), *robots)
        return value(state, Vec(3.0 * across, 5.0, 4.0 * along)) * along

    assert seen(1, 1) > 0.05
    assert [seen(-1, 1), seen(1, -1), seen(-1, -1)] == pytest.approx([seen(1, 1)] * 3, abs=1e-6)


def test_a_shot_is_worth_a_goal_only_while_the_keeper_cannot_reach_it():
    def shot_past(keeper):
        return value(placed((0, 4, 15), (0, -38), (0, 5), keeper, (20, -20)), Vec(0.0, 8.0, 40.0))

    assert shot_past((-25, 0)) > 0.85
    assert shot_past((0, 39)) < 0.4


def test_the_heat_map_favours_the_team_that_is_nearer_the_ball():
    state = placed((0, 2, 0), (0, -38), (-15, -3), (0, 38), (15, 3))
    values = ROSTER.atlas().draw("value", state, Probe(), None).values
    middle = len(values) // 2
    assert values[middle, 3] > 0 > values[middle - 1, -4]


def test_three_robots_strike_keep_goal_and_back_up():
    state = placed((0, 2, 10), (0, -38), (0, 0), (15, -5), (20, 36), *FAR_RIVALS)
    roles = minds(state)["role"].tolist()
    assert roles[0] == Role.KEEPER
    assert roles.count(Role.STRIKER) == 1


def test_a_teammate_covers_the_goal_that_the_keeper_leaves():
    state = placed((8, 2, -30), (0, -38), (-20, 5), (10, -5), (0, 38))
    keeper, other, _ = minds(state)
    assert (keeper["role"], other["role"]) == (Role.STRIKER, Role.KEEPER)
    assert other["post"][2] < -30


def test_beside_a_person_the_keeper_stays_in_goal():
    def depth(player):
        match = from_position(placed((0, 2, -5), (0, -38), (25, 30), *FAR_RIVALS), player, "idle")
        match.agents[0].member = 1
        match.play(50)
        return match.state["bodies"]["position"][0, 1, 2]

    assert depth("human") < -35 < -28 < depth("champion")


def test_only_nitro_reaches_a_high_ball_before_it_falls():
    def height_of_touch(tank):
        state = placed((0, 11, 25), (0, 12), (0, 39), ball_velocity=(0, 8, 0), nitro=True)
        state["bodies"]["nitro"][0, 1] = tank
        match = from_position(state, "champion", "genetic:effort=0.3")
        while match.state["bodies"]["ball_hit_tick"][0, 1] == NEVER and match.tick < 200:
            match.play(1)
        return match.state["bodies"]["position"][0, 0, 1]

    assert height_of_touch(100) > 8.5 > height_of_touch(0)


def test_it_lets_a_ball_run_into_the_empty_goal():
    state = placed((0, 3, 36), (-4, 38), (20, -20), ball_velocity=(0, 0, 15))
    match = from_position(state, "champion", "idle")
    match.play(30)
    assert match.scores == [1, 0]
    assert not match.agents[0].explain(match.state).traces


def test_touches_come_when_they_were_planned_and_some_are_planned_before_the_pass():
    match, kept, broken, roles = soccer_match(QUICK, "idle", team_size=3, nitro=True), 0, 0, set()
    bot, hits = match.agents[0], match.state["bodies"]["ball_hit_tick"][0, 1:4]
    for _ in range(2500):
        match.play(1)
        team = bot.memory[0]
        roles |= set(team["minds"]["role"].tolist())
        due = team["senses"]["decided_tick"] + team["minds"]["touch_tick"] == match.tick - 1
        for member in np.flatnonzero(due & (team["minds"]["role"] == Role.STRIKER)):
            if not match.state["reset_ticks"][0]:
                touched = hits[member] == match.tick - 1
                kept, broken = kept + touched, broken + (not touched)
    assert kept > 15
    assert broken <= kept / 10
    assert roles == set(Role)


def test_its_explanation_is_the_decision_that_it_made():
    match, seen = soccer_match(QUICK, QUICK, team_size=3, nitro=True), 0
    bot = match.agents[0]
    for _ in range(60):
        match.play(7)
        team = bot.memory[0]
        for candidates in bot.explain(match.state).searches:
            if candidates.piece == 1 + team["striker"]:
                strike, row = team["minds"][team["striker"]]["best"][NOW], candidates.chosen
                tick, seen = strike["touch_tick"], seen + 1
                assert candidates.scores[row] == pytest.approx(100 * strike["score"])
                assert candidates.scores[row] == pytest.approx(candidates.scores.max())
                gap = candidates.paths[row, tick + 1] - candidates.outcomes[row, tick + 1]
                assert np.linalg.norm(gap) < CONTACT + 1.5
    assert seen > 30


def test_two_champions_do_not_wait_each_other_out_at_the_kick_off():
    for seed in range(6):
        match = soccer_match(QUICK, QUICK, team_size=1 + seed % 3, nitro=True, seed=seed)
        match.play(130)
        assert (match.state["bodies"]["ball_hit_tick"] != NEVER).any()


def test_its_keepsake_holds_all_that_it_remembers():
    match = soccer_match(QUICK, QUICK, team_size=3, nitro=True)
    match.play(201)
    other = copy.deepcopy(match)
    other.agents[0] = ROSTER.player(QUICK).create(match.game, 0, match.seed)
    other.agents[0].recall(match.agents[0].keepsake())
    match.play(200)
    other.play(200)
    assert other.state[0] == match.state[0]


def test_it_outscores_genetic_on_less_time():
    match = soccer_match(QUICK, "genetic:effort=0.3", team_size=3, nitro=True)
    match.play(5000)
    scored, conceded = match.scores
    assert scored >= 3 + 2 * conceded


def test_the_drills_tell_good_bots_from_bad():
    players = [ROSTER.player(text) for text in (QUICK, "idle")]
    good, bad = (each.won for each in run_drills(players, 6, 1, lambda _: None).players)
    assert good["saves"] >= 5 > bad["saves"]
    assert sum(good.values()) > sum(bad.values()) + 10
