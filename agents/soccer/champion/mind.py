"""What the champion keeps from tick to tick, and what it works out anew at each decision."""

from enum import IntEnum
from typing import Annotated

from agents.soccer.champion.move import Move
from agents.soccer.champion.prospect import Prospect
from agents.soccer.champion.runners import Field
from agents.soccer.champion.search import Search
from agents.soccer.champion.trial import Trial
from agents.soccer.senses import Senses
from game.records import Record
from game.soccer.constants import MAX_TEAM_SIZE
from game.soccer.forecast import Forecast
from game.vector import Vec

# A decision has two stages: for the ball as it is, and for the ball after the striker's kick.
NOW, LATER = 0, 1
STAGES = 2


class Role(IntEnum):
    SUPPORT = 0
    STRIKER = 1
    KEEPER = 2
    RECEIVER = 3


class Mind(Record):
    best: Annotated[list[Trial], STAGES]
    move: Move  # what it does
    touch_tick: int  # of that move; NEVER if it runs to its post
    role: int
    post: Vec


class Tactics(Record):
    """The bot's settings of the same names."""

    caution: float
    wasted_jump: float
    keeper_jump: float
    nitro: float
    delay: float
    leaving_goal: float
    exposure: float
    keeper_line: float
    support_lead: float
    support_drop: float
    support_width: float
    low_tank: float
    pack_detour: float
    keeper_margin: float
    receiving: float
    control: float
    proposal: float


class Team(Record):
    senses: Senses
    tactics: Tactics
    striker: int  # or NOBODY
    slow_ticks: int  # for how long the ball has hardly moved across the pitch
    minds: Annotated[list[Mind], MAX_TEAM_SIZE]


class Stage(Record):
    prospect: Prospect
    searches: Annotated[list[Search], MAX_TEAM_SIZE]


class Desk(Record):
    forecast: Forecast
    field: Field
    stages: Annotated[list[Stage], STAGES]
    scratch: Trial
