"""The planner's parts, callable one at a time from tests."""

from agents.league.match import Match
from agents.roster import load_roster
from agents.soccer.evolution import Ranking, evolve, pool_size
from agents.soccer.plan import Plan, clone, drop_first_tick, go_straight, mutate, randomise
from agents.soccer.rollout import NO_PATHS, Candidate
from game.chance import Dice
from game.kernels import kernel
from game.soccer.forecast import new_sandbox
from game.vector import ZERO


def soccer_match(*texts, seed=1, **settings):
    roster = load_roster("soccer")
    players = roster.line_up(texts)
    return Match(roster.configure(settings, players), players, seed)


def from_position(state, *texts):
    size, nitro = int(state["robot_count"][0]) // 2, bool(state["pack_count"][0])
    match = soccer_match(*texts, team_size=size, nitro=nitro, randomness=False)
    match.state = state
    return match


@kernel
def breed(plans, dice):
    """A random plan, its clone, a mutated clone, and a clone one tick later."""
    randomise(plans[0], dice[0])
    for child in range(1, 4):
        clone(plans[0], plans[child])
    mutate(plans[2], dice[0], 40)
    drop_first_tick(plans[3])


@kernel
def _search(memory, member, judges, pool, ranking, plan, sandbox, budget, dice, no_paths):
    team = memory[0]
    go_straight(plan[0], ZERO, 40)
    mind = team.minds[member]
    best = evolve(
        pool,
        ranking[0],
        plan[0],
        mind.situation,
        mind.meeting,
        judges,
        sandbox[0],
        budget,
        dice[0],
        no_paths,
    )
    return best.score, ranking[0].evaluated


def search_again(bot, member, budget):
    """The best score and the plans tried, from scratch, in the situation that the bot last met."""
    pool = Candidate.zeros(pool_size(budget))
    return _search(
        bot.memory,
        member,
        bot.judges,
        pool,
        Ranking.zeros(),
        Plan.zeros(),
        new_sandbox(),
        budget,
        Dice.zeros(),
        NO_PATHS,
    )
