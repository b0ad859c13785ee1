import numpy as np
import pytest

from agents.soccer.evolution import EARLIEST_STOP, FIXED_PLANS, Budget
from agents.soccer.plan import MAX_REPEATS, Plan
from agents.soccer.tactics import NEAR_BUDGET
from game.chance import Dice
from tests.agents.soccer.search import breed, from_position, search_again, soccer_match
from tests.game.soccer.scenes import placed


def families():
    dice = Dice.zeros()
    for _ in range(200):
        plans = Plan.zeros(4)
        breed(plans, dice)
        yield plans


def test_a_clone_equals_its_parent():
    """The article's author lost two thirds of his bot's strength to clones that were random."""
    for parent, duplicate, *_ in families():
        assert parent["segments"]["heading"].all()
        assert duplicate == parent


def test_a_mutant_differs_in_few_genes_and_stays_in_range():
    changed = []
    for parent, _, mutant, _ in families():
        genes = mutant["segments"]
        changed.append(
            sum((genes[gene] != parent["segments"][gene]).sum() for gene in genes.dtype.names)
        )
        assert set(genes["repeats"]) <= set(range(MAX_REPEATS + 1))
        assert ((genes["jump"] >= 0) & (genes["jump"] <= 1)).all()
    assert 2 < np.mean(changed) < 5


def test_last_ticks_plan_carries_on_one_tick_later():
    def by_tick(plan):
        return np.repeat(
            plan["segments"][["heading", "jump"]], plan["segments"]["repeats"]
        ).tolist()

    for parent, _, _, later in families():
        assert by_tick(later)[:15] == by_tick(parent)[1:16]


def test_evolution_beats_random_search_at_equal_budget():
    match, gains = soccer_match("genetic", "chaser"), []
    bot = match.agents[0]
    while len(gains) < 150:
        match.play(11)
        for member in np.flatnonzero(bot.memory["minds"]["has_plan"][0]):
            evolved, tried = search_again(bot, member, NEAR_BUDGET)
            fresh = tried - FIXED_PLANS
            strikes = (
                fresh * NEAR_BUDGET.strikes // (NEAR_BUDGET.strikes + NEAR_BUDGET.random_plans)
            )
            sampled, also_tried = search_again(bot, member, Budget(fresh - strikes, strikes, 0, 0))
            assert also_tried == tried
            gains.append(evolved - sampled)
    gains = np.array(gains)
    assert (gains > 0).sum() > 2 * (gains < 0).sum()
    assert gains.mean() > 0


def test_effort_falls_with_distance_and_the_search_stops_early_on_a_goal():
    def searched(ball_z, distance):
        match = from_position(
            placed((0, 2, ball_z), (0, ball_z - distance), (28, -20)), "genetic", "idle"
        )
        match.play(1)
        bot = match.agents[0]
        return bot.plans_evaluated, bot.pools["generation"].max() + 1

    assert searched(-25, 6)[0] > searched(-15, 16)[0] > searched(10, 45)[0] == 0
    assert searched(-25, 6)[1] == NEAR_BUDGET.generations + 1
    assert searched(32, 6)[1] == EARLIEST_STOP


@pytest.mark.parametrize("x", [-20, -5, 12])
def test_the_attacker_scores_into_an_open_goal(x):
    match = from_position(placed((x, 6, 15), (0, 0), (25, -25)), "genetic", "idle")
    match.play(300)
    assert match.scores == [1, 0]


@pytest.mark.parametrize("velocity", [(9, 14, -35), (-10, 10, -40), (-6, 14, -30)])
def test_the_keeper_saves_a_shot(velocity):
    def goals_against(keeper):
        state = placed((0, 3, 0), (0, -38), (25, 25), (-25, 20), (-25, 25), ball_velocity=velocity)
        match = from_position(state, keeper, "idle")
        match.play(130)
        return match.scores[1]

    assert (goals_against("idle"), goals_against("genetic")) == (1, 0)


def test_the_chosen_plan_is_the_best_and_comes_true():
    match = from_position(placed((2, 5, 10), (0, 0), (25, -25)), "genetic:reaction=60", "idle")
    match.play(1)
    [tried] = match.agents[0].explain(match.state).searches
    assert tried.scores[tried.chosen] == pytest.approx(match.agents[0].pools["score"].max())
    assert len(tried.scores) == match.agents[0].plans_evaluated
    path = tried.paths[tried.chosen]
    while match.state["bodies"]["ball_hit_tick"][0, 1] < 0:
        assert match.state["bodies"]["position"][0, 1] == pytest.approx(path[match.tick])
        match.play(1)
    assert match.tick - 1 == tried.events["touch"][tried.chosen]


@pytest.mark.parametrize("seat", [0, 1])
def test_it_beats_chaser_by_ten_goals_to_one(seat):
    match = soccer_match(*["genetic", "chaser"][:: 1 - 2 * seat], seed=seat)
    match.play(9000)
    assert match.scores[seat] >= 10 * max(match.scores[1 - seat], 1)
