"""One robot's search: its last best strike, fresh ones, and then changes to the best of each."""

from agents.soccer.champion.critic import Critic
from agents.soccer.champion.proposals import Meetings, find_meetings, propose
from agents.soccer.champion.prospect import Prospect
from agents.soccer.champion.runners import Field
from agents.soccer.champion.trial import MISS, TERM_COUNT, Task, Trial, try_move
from game.chance import Dice
from game.kernels import inlined, routine
from game.records import Array, Record, copy_record
from game.soccer.constants import (
    MAX_HIT_BOUNCE,
    MIN_HIT_BOUNCE,
)
from game.soccer.world import World

FRESH_SHARE = 0.45
FEWEST_TRIALS = 3
LEISURE_TICKS = 40  # a ball that is farther off gets half the trials
ROUNDS = 8  # into which the changed trials are grouped, for showing
# The middles of the three thirds of the range of restitution, the mean first.
BOUNCES = tuple(MIN_HIT_BOUNCE + (MAX_HIT_BOUNCE - MIN_HIT_BOUNCE) * n / 6 for n in (3, 1, 5))


class Search(Record):
    task: Task
    meetings: Meetings
    tried: int  # how much of the pool is filled
    best: int  # its index there
    spare: Trial


@inlined
def _blend(trial: Trial, other: Trial, share: float) -> None:
    if other.score > MISS:
        trial.score += (other.score - trial.score) * share
        for term in range(TERM_COUNT):
            trial.terms[term] += (other.terms[term] - trial.terms[term]) * share


@routine
def search_strike(
    search: Search,
    pool: Array,
    kept: Trial,
    budget: int,
    prospect: Prospect,
    critic: Critic,
    field: Field,
    sandbox: World,
    dice: Dice,
    no_paths: Array,
) -> None:
    """Replace `kept` by the best trial, whose score is MISS if none touches the ball.

    Two lines are bred, from `kept` and from the best fresh trial, so that a new idea is refined
    before it has to beat one that has been refined for many ticks.
    """
    task, meetings, spare = search.task, search.meetings, search.spare
    find_meetings(meetings, task, prospect, field)
    copy_record(kept, pool[0])
    if meetings.count == 0:
        budget = 1
    elif meetings.ticks[0] > LEISURE_TICKS:
        budget //= 2
    budget = max(budget, FEWEST_TRIALS * (meetings.count > 0))
    fresh, old, new, best = 1 + max(int(FRESH_SHARE * budget), 1), 0, 1, 0
    for index in range(budget):
        trial: Trial = pool[index]
        has_old = index > 0 and pool[old].score > MISS
        has_new = index > 1 and pool[new].score > MISS
        is_fresh = index < fresh or not (has_old or has_new)
        is_old = index == 0 or (not is_fresh and has_old and (index % 2 == 0 or not has_new))
        leader: Trial = pool[old if is_old else new]
        if index > 0:
            propose(trial, task, meetings, prospect, leader, is_fresh, critic, field, dice)
        trial.round = 0 if is_fresh else 1 + ROUNDS * (index - fresh) // (budget - fresh)
        for luck in range(len(BOUNCES)):  # the best must also stand a soft hit and a hard one
            sandbox.fixed_bounce = BOUNCES[luck]
            try_move(spare if luck else trial, task, prospect, critic, field, sandbox, no_paths)
            if luck:
                _blend(trial, spare, 1 / (1 + luck))
            elif trial.score > MISS and (index == 0 or trial.score > pool[best].score):
                copy_record(trial, spare)
            else:
                break
        sandbox.fixed_bounce = BOUNCES[0]
        if trial.score > leader.score:
            old, new = (index, new) if is_old else (old, index)
        if trial.score > pool[best].score:
            best = index
    search.tried, search.best = budget, best
    copy_record(pool[best], kept)
