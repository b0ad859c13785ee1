"""What a player is, and the plain data in which it explains itself."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from typing import Any, ClassVar, Literal

import numpy as np

from game.contract import Game
from game.drawing import Drawing
from game.options import Options
from game.records import Array
from game.vector import Vec


@dataclass(frozen=True)
class Trace:
    """A path that an agent expects or considered, in the game's coordinates."""

    # An outcome is where the ball would go, and "expected" is what it thinks another piece will do.
    kind: Literal["candidate", "chosen", "outcome", "expected"]
    points: Array  # one row a tick
    piece: int  # which robot, bat or snake the plan is for
    score: float = 0.0
    terms: Mapping[str, float] = field(default_factory=dict)  # weighted; they add up to the score


@dataclass(frozen=True)
class Candidates:
    """Every plan that a search tried for one piece. Each array has a row for each plan."""

    piece: int
    term_names: Sequence[str]
    terms: Array  # weighted; they add up to the score
    generations: Array
    paths: Array  # the piece's, with a point for each tick
    outcomes: Array  # the ball's, likewise
    lengths: Array  # how many of those points are filled in
    events: Mapping[str, Array]  # the tick of each, or -1. After the last the ball is the plan's
    chosen: int | None

    @property
    def scores(self) -> Array:
        return np.asarray(self.terms.sum(axis=1))


@dataclass(frozen=True)
class Curve:
    title: str
    x: Array
    y: Array
    top: float | None = None  # of its scale, which starts at zero


@dataclass(frozen=True)
class NetworkView:
    activations: Sequence[Array]  # of each layer, the input first
    weights: Sequence[Array]  # between each layer and the next: (from, to)


@dataclass(frozen=True)
class Heatmap:
    title: str
    values: Array  # rows from top to bottom; NaN where there is none
    low: float
    high: float
    arrows: Array | None = None  # the action preferred in each cell, or -1
    ends: tuple[str, str] | None = None  # if it has two sides: what low and high values mean
    is_smooth: bool = True  # otherwise each cell stands alone


@dataclass(frozen=True)
class Probe:
    """What the viewer sets for a heat map. None follows the ball."""

    height: float | None = None
    velocity: Vec | None = None
    origin: Vec | None = None  # for maps of what starts at some place
    seat: int = 0  # whose side is taken


class Atlas:
    """The heat maps of a game that can be drawn whoever plays."""

    titles: ClassVar[Mapping[str, str]] = {}  # by name

    def draw(self, name: str, state: Array, probe: Probe, settings: Options | None) -> Heatmap:
        """With the weights and models of a bot's `settings`, where it has any."""
        raise KeyError(name)


@dataclass(frozen=True)
class Table:
    """Numbers that the viewer may change, through `Agent.edit_table`."""

    title: str
    rows: Sequence[str]
    columns: Sequence[str]
    values: Array
    active_row: int


@dataclass(frozen=True)
class Explanation:
    traces: Sequence[Trace] = ()
    roles: Mapping[int, str] = field(default_factory=dict)  # by piece
    searches: Sequence[Candidates] = ()
    counters: Mapping[str, str] = field(default_factory=dict)
    curves: Sequence[Curve] = ()
    table: Table | None = None
    network: NetworkView | None = None
    picture: Array | None = None  # what it sees, as rows of brightness from 0 to 1


@dataclass(frozen=True)
class Crash:
    tick: int
    reason: str
    error_output: list[str]

    def describe(self, player: str) -> list[str]:
        return [f"{player} crashed at tick {self.tick}: it {self.reason}", *self.error_output]


class Agent:
    """Plays one seat for one game. Its memory is all in its attributes, so it can be copied."""

    name: ClassVar[str]
    summary: ClassVar[str]
    Settings: ClassVar[type[Options]] = Options
    heatmaps: ClassVar[Sequence[str]] = ()
    preferred_settings: ClassVar[Mapping[str, object]] = {}  # the game's defaults when it plays
    plays_alone: ClassVar[bool] = False
    is_outside: ClassVar[bool] = False  # another process: it cannot be copied, and may crash

    is_scripted: ClassVar[bool] = False  # it has no memory, and has `act_in_all`
    is_adjustable: ClassVar[bool] = False  # whether `adjust` works in mid-match

    crash: Crash | None = None
    drawing: Drawing | None = None  # that came with its latest action
    waiting_for = ""  # while it prepares, if a person may have to act

    def __init__(self, game: Game, seat: int, seed: int, settings: Any) -> None:
        self.seat = seat
        self.settings = settings
        self.own_seed = seed ^ (seat + 1) << 59  # apart from the game's draws and the other seats'

    def check(self) -> None:
        """Raise BadInputError now if it could never play. The agent is thrown away afterwards."""

    def prepare(self, agents: Sequence[Agent], seed: int) -> None:
        """Before each game, off the clock."""

    def close(self) -> None:
        """From any thread."""

    def act(self, state: Array, action: Array) -> int:
        """Fill in this seat's action, and return how many ticks it holds. The state is not ours."""
        raise NotImplementedError

    def act_in_all(self, states: Array, actions: Array) -> None:
        """At every tick, in many games at once. `actions` has all seats of each."""
        raise NotImplementedError

    def warm_up(self) -> None:
        """Run the kernels that a first tick does not. The agent is thrown away afterwards."""

    @property
    def plans_evaluated(self) -> int:
        return 0

    def adjust(self, settings: Any) -> None:
        self.settings = settings

    def keepsake(self) -> Sequence[Array] | None:
        """A small copy of all that its next decisions depend on, if it can give one."""
        return None

    def recall(self, keepsake: Sequence[Array]) -> None:
        """Become the agent that gave it, provided that their settings are equal."""

    def explain(self, state: Array) -> Explanation:
        """Its latest thinking, in a game now at `state`. Asking changes no later decision."""
        return Explanation()

    def heatmap(self, name: str, state: Array) -> Heatmap:
        """One of `heatmaps`, from the agent's real evaluator."""
        raise KeyError(name)

    def edit_table(self, row: int, column: int, value: float) -> None:
        """Change a cell of the table in its explanation, if it has one."""


class Person(Agent):
    """A human's seat. The window replaces `controls`, a frozen value, when the input changes."""

    name = "human"
    summary = "You, in a window"

    controls: Any
