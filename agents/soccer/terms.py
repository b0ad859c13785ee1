"""The named terms of a plan's score, and their weights. Each is from the planning team's side."""

from enum import IntEnum
from typing import Annotated, Any, NamedTuple, cast

import msgspec
import numpy as np

from game.options import Options
from game.records import Array


class Term(IntEnum):
    GOAL = 0
    CONCEDE = 1
    SHOT_SPEED = 2
    SHOT_HEIGHT = 3
    SHOT_SPACE = 4
    ADVANCE = 5
    SPEED = 6
    AIM = 7
    HEIGHT = 8
    DANGER = 9
    VALUE = 10
    SPACE = 11
    MATES = 12
    INTERCEPTION = 13
    TREE = 14
    RECEPTION = 15
    PASS = 16
    TOUCH = 17
    RIVAL_TOUCH = 18
    LATE = 19
    DISTANCE = 20
    JUMP = 21
    NITRO = 22
    BUMP = 23


class Role(IntEnum):
    ATTACKER = 0
    KEEPER = 1
    SUPPORT = 2


class Weight(NamedTuple):
    """A penalty's weights are negative here. Its options give their size."""

    description: str
    usual: float
    keeper: float | None = None  # if the keeper has an option of its own


WEIGHTS = {
    Term.GOAL: Weight("Scoring, less if a rival could stop it", 200),
    Term.CONCEDE: Weight("Conceding", -800),
    Term.SHOT_SPEED: Weight("A goal's speed along the pitch", 80),
    Term.SHOT_HEIGHT: Weight("A goal's height", 80),
    Term.SHOT_SPACE: Weight("A goal's distance from the keeper", 80),
    Term.ADVANCE: Weight("The ball far up the pitch", 1.5, 1.5),
    Term.SPEED: Weight("The ball moving up the pitch", 0.2, 0.3),
    Term.AIM: Weight("The ball heading for the middle of the goal", 0.4, 0.1),
    Term.HEIGHT: Weight("A high ball", 2.5, 3),
    Term.DANGER: Weight("The ball in front of our goal", -3, -4),
    Term.VALUE: Weight("The evaluator network's value of the ball", 5, 5),
    Term.SPACE: Weight("The ball far from rivals", 0.3, 0.6),
    Term.MATES: Weight("The ball near teammates", 0.02, 0.3),
    Term.INTERCEPTION: Weight("The ball within a rival's reach", -130, -260),
    Term.TREE: Weight("A kick that the tree says a rival can cut", -10, -20),
    Term.RECEPTION: Weight("A kick that a teammate can reach first", 20),
    Term.PASS: Weight("The passing matrix's value of such a kick", 20),
    Term.TOUCH: Weight("Touching the ball, and soon", 30, 8),
    Term.RIVAL_TOUCH: Weight("A simulated rival touching the ball", -10),
    Term.LATE: Weight("Going for a ball that a rival can reach first", -3, -60),
    Term.DISTANCE: Weight("Being far from the ball, or from one's post", -0.02, -0.1),
    Term.JUMP: Weight("Jumping", -3, -4),
    Term.NITRO: Weight("Nitro gained or kept", 10),
    Term.BUMP: Weight("Running into a rival", 0.5),
}
TERM_COUNT = len(Term)
FORMULA_TERMS = (Term.ADVANCE, Term.SPEED, Term.AIM, Term.HEIGHT, Term.DANGER)  # or else VALUE
WEIGHT_RANGE = 10  # an option goes up to this many times its default


def _option(name: str, description: str, weight: float) -> tuple[str, Any, float]:
    size, kind = abs(float(weight)), "Reward" if weight > 0 else "Penalty"
    top = max(WEIGHT_RANGE * size, 1.0)
    meta = msgspec.Meta(ge=0, le=top, description=f"{kind}: {description}", extra={"weight": True})
    return name, Annotated[float, meta], size


def option_name(term: Term, role: Role) -> str:
    own = role == Role.KEEPER and WEIGHTS[term].keeper is not None
    return ("keeper_" if own else "") + term.name.lower()


def with_weights(base: type[Options]) -> type[Options]:
    """These settings, and an option for each weight."""
    usual = [_option(option_name(term, Role.ATTACKER), *each[:2]) for term, each in WEIGHTS.items()]
    keepers = [
        _option(option_name(term, Role.KEEPER), each.description, each.keeper)
        for term, each in WEIGHTS.items()
        if each.keeper is not None
    ]
    made: Any = msgspec.defstruct("Weighted", usual + keepers, bases=(base,), frozen=True)
    return cast(type[Options], made)


def role_weights(settings: Options) -> Array:
    """A row of signed weights for each role."""
    sizes = [[getattr(settings, option_name(term, role)) for term in Term] for role in Role]
    return np.copysign(sizes, [WEIGHTS[term].usual for term in Term])
