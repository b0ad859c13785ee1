"""The genetic planner's latest decision as plain data."""

import numpy as np

from agents.agent import Candidates, Explanation, Trace
from agents.soccer.judges.panel import Judges
from agents.soccer.rollout import PathPoint, roll_out
from agents.soccer.scoring import ROLLOUT_TICKS
from agents.soccer.tactics import Team
from agents.soccer.terms import Role, Term
from game.kernels import kernel
from game.records import Array, snapshot

MOST_CANDIDATES = 2000  # for each robot; beyond that, the best are shown
TERM_NAMES = [term.name.lower() for term in Term]


def explain_team(memory: Array, pools: Array, judges: Judges, sandbox: Array) -> Explanation:
    team, size = memory[0], len(pools)
    roles, searches, traces, expected = {}, [], [], {}
    for member in range(size):
        if member == team["senses"]["benched"]:
            continue
        mind, piece = team["minds"][member], int(1 + team["senses"]["side"] * size + member)
        situation = mind["situation"]
        roles[piece] = Role(situation["role"]).name.lower()
        candidates = _candidates(memory, member, piece, pools[member], judges, sandbox)
        searches += [candidates] if len(candidates.lengths) else []
        if not mind["has_plan"]:
            traces.append(run_to_post(situation["robot"]["position"], situation["post"], piece))
        for extra in situation["outlook"]["extras"][: situation["outlook"]["count"]]:
            if extra["is_rival"]:
                rival = int(extra["identity"])
                expected[rival] = Trace("expected", extra["track"]["position"].copy(), rival)
    return Explanation([*traces, *expected.values()], roles, searches)


def run_to_post(start: Array, post: Array, piece: int) -> Trace:
    return Trace("chosen", np.array([start, (post[0], start[1], post[2])]), piece)


def _candidates(
    memory: Array, member: int, piece: int, pool: Array, judges: Judges, sandbox: Array
) -> Candidates:
    mind = memory[0]["minds"][member]
    tried = snapshot(pool[: mind["ranking"]["evaluated"]])
    if len(tried) > MOST_CANDIDATES:
        tried = tried[np.sort(np.argsort(-tried["score"], kind="stable")[:MOST_CANDIDATES])]
    chosen = int(tried["score"].argmax()) if mind["has_plan"] and len(tried) else None
    paths = PathPoint.zeros((len(tried), ROLLOUT_TICKS + 1))
    lengths = np.zeros(len(tried), np.int64)
    _replay(memory, member, tried, judges, sandbox, paths, lengths)
    return Candidates(
        piece,
        TERM_NAMES,
        terms=tried["tally"]["terms"] * mind["situation"]["weights"],
        generations=tried["generation"],
        paths=paths["robot"],
        outcomes=paths["ball"],
        lengths=lengths,
        events={"jump": tried["jump_tick"], "touch": tried["touch_tick"]},
        chosen=chosen,
    )


@kernel
def _replay(
    memory: Array,
    member: int,
    candidates: Array,
    judges: Judges,
    sandbox: Array,
    paths: Array,
    lengths: Array,
) -> None:
    team: Team = memory[0]
    situation = team.minds[member].situation
    for index in range(len(candidates)):
        ticks = roll_out(candidates[index], situation, judges, sandbox[0], paths[index])
        lengths[index] = ticks + 1
