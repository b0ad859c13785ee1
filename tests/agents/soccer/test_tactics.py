import numpy as np
import pytest

from agents.soccer.outlook import RIVAL_REACTION_TICKS
from agents.soccer.terms import Role, Term
from game.soccer.world import NEVER
from tests.agents.soccer.search import from_position, soccer_match
from tests.game.soccer.scenes import placed

FAR_RIVALS = (-25, 30), (0, 38)


def minds(state, player="genetic"):
    match = from_position(state, player, "idle")
    match.play(1)
    return match.agents[0].memory[0]["minds"]


def in_the_air(state, robot, position, velocity):
    body = state["bodies"][0, robot]
    body["position"], body["velocity"], body["touching"] = position, velocity, False


def test_the_keeper_faces_the_ball_and_searches_only_when_it_threatens():
    calm = minds(placed((20, 2, 0), (0, -38), (0, 20), *FAR_RIVALS))[0]
    x, _, z = calm["situation"]["post"]
    assert 1 < x < 10
    assert (z, calm["ranking"]["evaluated"]) == (-38, 0)
    shot = minds(placed((0, 2, -5), (0, -38), (0, 20), *FAR_RIVALS, ball_velocity=(-9, 0, -50)))[0]
    assert shot["situation"]["post"][0] == pytest.approx(-6, abs=0.3)
    assert shot["has_plan"]


def test_the_attacker_gives_way_to_the_keeper_and_waits_up_the_pitch():
    keeper, other, _ = minds(placed((4, 2, -30), (0, -38), (10, -10), *FAR_RIVALS))
    assert keeper["has_plan"]
    assert not other["has_plan"]
    assert other["situation"]["role"] == Role.SUPPORT
    assert other["situation"]["post"].tolist() == [2, 0, 5]


def test_the_attacker_runs_to_the_first_landing_that_it_can_reach():
    def post_from(z):
        state = placed((0, 17, -15), (0, z), (25, 35), ball_velocity=(0, 0, 20))
        return minds(state)[0]["situation"]["post"][2]

    assert -8 < post_from(-10) < 2
    assert post_from(-39) > 5


def test_three_robots_take_three_roles():
    state = placed((0, 2, 10), (0, -38), (0, 0), (15, -15), (20, 30), *FAR_RIVALS)
    situations = minds(state)["situation"]
    assert situations["role"].tolist() == [Role.KEEPER, Role.ATTACKER, Role.SUPPORT]
    assert 0 < situations["post"][2, 2] < 10


def test_the_keeper_fetches_nitro_only_while_the_ball_flies_away():
    def tank_after(speed):
        robots = (5, -38), (-25, 0), *FAR_RIVALS
        state = placed((0, 15, 1), *robots, ball_velocity=(0, 5, speed), nitro=True)
        match = from_position(state, "genetic", "idle")
        match.play(60)
        return match.state["bodies"]["nitro"][0, 1]

    assert (tank_after(15), tank_after(-5)) == (100, 0)


def test_nitro_reaches_a_ball_that_a_jump_cannot():
    def touch_tick(tank):
        state = placed((0, 9, 20), (0, 16), (25, -25), ball_velocity=(0, 10, 0), nitro=True)
        state["bodies"]["nitro"][0, 1] = tank
        mind = minds(state)[0]
        return mind["touch_tick"] if mind["has_plan"] else NEVER

    assert touch_tick(100) > 0
    assert touch_tick(0) == NEVER


def test_the_keeper_sees_the_shot_of_a_rival_in_the_air_before_it_is_made():
    state = placed((0, 3, -15), (0, -38), (25, 30), (0, 0), (0, 38), ball_velocity=(0, 3, 0))
    in_the_air(state, 3, (-1, 1.2, -7), (3, 6, -30))
    situation = minds(state)[0]["situation"]
    assert situation["outlook"]["extras"]["kick_tick"][0] > 5
    assert situation["untouched"][situation["untouched_ticks"]]["terms"][Term.CONCEDE] > 0
    assert situation["post"][0] > 2


def test_a_rival_near_the_ball_is_expected_to_shoot_and_thinks_every_five_ticks():
    def outlook(player):
        state = placed((0, 2, 0), (10, -20), (3, 9))
        return minds(state, player)[0]["situation"]["outlook"]

    seen = outlook("genetic")
    assert seen["ball"]["moments"]["velocity"][40, 2] < -20
    wishes = seen["extras"]["track"]["command"]["target_velocity"][0, :40]
    changes = np.flatnonzero(np.diff(wishes, axis=0).any(axis=1)) + 1
    assert len(changes)
    assert not (changes % RIVAL_REACTION_TICKS).any()
    assert outlook("genetic:nearby=0")["count"] == 0


def test_every_term_counts_in_play():
    text = "genetic:effort=0.3,interceptor=tree,passing=success"
    match = soccer_match(text, f"{text},evaluator=network", team_size=3, nitro=True)
    seen = np.zeros(len(Term), bool)
    while not seen.all() and match.tick < 6000:
        match.play(10)
        for bot in match.agents:
            seen |= bot.pools["tally"]["terms"].any(axis=(0, 1))
    assert [term.name for term in Term if not seen[term]] == []


def test_every_jump_is_for_a_ball_that_it_expects_to_touch():
    match, jumps = soccer_match("genetic:effort=0.3", "genetic:effort=0.3"), 0
    for _ in range(4000):
        grounded = match.state["bodies"]["touching"][0, 1:3].copy()
        match.play(1)
        for member in np.flatnonzero(grounded & (match.actions["jump_speed"][0] > 0)):
            jumps += 1
            assert match.agents[0].memory[0]["minds"]["touch_tick"][member] != NEVER
    assert jumps > 20


def test_a_weight_changes_the_play():
    def jumps(player):
        match = from_position(placed((0, 2, 10), (0, 0), (25, -25)), player, "idle")
        match.play(1)
        bot = match.agents[0]
        return bot.pools["jump_tick"][0, bot.memory[0]["minds"]["ranking"]["survivors"][0, 0]]

    assert jumps("genetic") != NEVER
    plain = "height=0,shot_height=0,shot_speed=0,goal=0,advance=0,speed=0"
    assert jumps(f"genetic:jump=30,{plain}") == NEVER
