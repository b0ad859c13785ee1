"""The champion's latest decision as plain data."""

import numpy as np

from agents.agent import Candidates, Explanation, Trace
from agents.soccer.champion.mind import LATER, NOW, Desk, Role
from agents.soccer.champion.prospect import TRACK_TICKS
from agents.soccer.champion.trial import MISS, SELF, Term, play_move
from agents.soccer.champion.value import fly
from agents.soccer.explaining import MOST_CANDIDATES, run_to_post
from agents.soccer.rollout import PathPoint, note_path
from game.kernels import kernel
from game.records import Array, snapshot
from game.soccer.world import BALL, NEVER

TERM_NAMES = [term.name.lower() for term in Term]
SHOWN_UNITS = 100  # scores are shown in hundredths of a goal
BALL_TICKS = 70  # for which the ball is shown after a kick


def explain_team(memory: Array, desk: Array, pools: Array, sandbox: Array) -> Explanation:
    team, now = memory[0], desk[0]["stages"][NOW]
    roles, searches, traces = {}, [], []
    for member in range(pools.shape[1]):
        mind, task = team["minds"][member], now["searches"][member]["task"]
        if member == team["senses"]["benched"] or not now["searches"][member]["tried"]:
            continue
        role, piece = Role(mind["role"]), int(task["identity"])
        roles[piece] = role.name.lower()
        has_strike, stage = mind["touch_tick"] != NEVER, LATER if role == Role.RECEIVER else NOW
        candidates = _candidates(desk, stage, member, pools[stage, member], has_strike, sandbox)
        searches += [candidates] if len(candidates.lengths) else []
        if not has_strike:
            traces.append(run_to_post(task["robot"]["position"], mind["post"], piece))
    prospect = now["prospect"]
    for rival in prospect["actors"][: prospect["count"] if roles else 0]:
        track = rival["track"]["position"][: prospect["track_ticks"] + 1]
        traces.append(Trace("expected", track.copy(), int(rival["identity"])))
    return Explanation(traces, roles, searches)


def _candidates(
    desk: Array, stage: int, member: int, pool: Array, is_used: bool, sandbox: Array
) -> Candidates:
    """The trials that touch the ball. The others have no score."""
    search = desk[0]["stages"][stage]["searches"][member]
    scores = pool["score"][: search["tried"]]
    ranked = np.argsort(-scores, kind="stable")[: min((scores > MISS).sum(), MOST_CANDIDATES)]
    rows = np.sort(ranked)
    tried = snapshot(pool[: search["tried"]])[rows]
    paths = PathPoint.zeros((len(tried), TRACK_TICKS + BALL_TICKS + 1))
    lengths = np.zeros(len(tried), np.int64)
    _replay(desk, stage, member, tried, sandbox, paths, lengths)
    return Candidates(
        int(search["task"]["identity"]),
        TERM_NAMES,
        terms=tried["terms"] * SHOWN_UNITS,
        generations=tried["round"],
        paths=paths["robot"],
        outcomes=paths["ball"],
        lengths=lengths,
        events={
            "jump": np.maximum(tried["move"]["jump_tick"], NEVER),
            "touch": tried["touch_tick"],
        },
        chosen=int(np.searchsorted(rows, search["best"])) if is_used else None,
    )


@kernel
def _replay(
    desks: Array,
    stage: int,
    member: int,
    trials: Array,
    sandboxes: Array,
    paths: Array,
    lengths: Array,
) -> None:
    desk: Desk = desks[0]
    task, sandbox = desk.stages[stage].searches[member].task, sandboxes[0]
    for index in range(len(trials)):
        play_move(trials[index], task, desk.stages[stage].prospect, sandbox, paths[index])
        tick = trials[index].free_tick
        while tick < trials[index].free_tick + BALL_TICKS and sandbox.reset_ticks == 0:
            tick += fly(sandbox, 1)
            note_path(
                paths[index], tick, sandbox.bodies[BALL].position, sandbox.bodies[SELF].position
            )
        lengths[index] = tick + 1
