"""What a live match and a replay share in the window: playback, rewinding, and looking inside."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import replace
from functools import partial

import numpy as np

from agents.agent import Agent, Heatmap, Person
from agents.league.analysis import Question
from agents.league.films import convert
from agents.league.history import History
from agents.league.live import View
from agents.roster import Player
from game.contract import Game
from game.errors import BadInputError
from game.recording import SUFFIX, Film
from game.records import Array
from render.bindings import Binding
from render.focus import Focus
from render.keys import common_bindings
from render.playhead import Playhead
from render.saving import save_aside
from render.scene import still_view
from render.setup import Setup
from render.sound import Speaker
from render.stage import Stage
from render.survey import Survey
from render.thinking import MapChoice, Thinking

FUTURE_TICKS = 80
LOOP_SECONDS = (2.0, 1.0)  # before and after the playhead


class Viewing:
    view: View
    own_bindings: Sequence[Binding] = ()
    history: History | None = None
    copies: Mapping[int, Agent] = {}

    def __init__(
        self,
        stage: Stage,
        game: Game,
        seats: int,
        seed: int,
        speaker: Speaker,
        tell: Callable[[str], None],
    ) -> None:
        self.stage, self.game, self.seats, self.seed, self.tell = stage, game, seats, seed, tell
        self.paused = self.quiet = self.trajectories = self.help = self.panel = False
        self.waiting = self.wants_menu = self.wants_screenshot = self.offers_branch = False
        self.speed = 1.0
        self.playhead: Playhead | None = None  # None while a live match is shown as it happens
        self.loop: tuple[int, int] | None = None
        self.branch: Setup | None = None  # a match that the window is asked to open beside this
        self.origin: Viewing | None = None  # what this one branched from
        self.wants_origin = False
        self._state: Array | None = None
        self._refused_place = -1.0
        self.focus, self.thinking = Focus(), Thinking(stage.roster, game, seats, seed)
        self.survey = Survey(stage.roster.chronicle(seats))
        self._first_bindings, self._last_bindings = common_bindings(self, speaker)

    def title(self, seat: int) -> str:
        raise NotImplementedError

    def player(self, seat: int) -> Player | None:
        """Who holds the seat, if that is known."""
        raise NotImplementedError

    def film(self, first: int = 0) -> Film:
        """The game so far, for one thread. It may leave out the ticks before `first`."""
        raise NotImplementedError

    @property
    def span(self) -> tuple[int, int]:
        """The first and last tick that can be shown."""
        raise NotImplementedError

    def history_at(self, tick: int) -> History | None:
        """The one that holds what the players had in mind then."""
        return self.history

    def advance(self, seconds: float) -> View:
        raise NotImplementedError

    def close(self) -> None:
        self.thinking.close()
        self.survey.close()
        # They refer back to it, which would keep its history and its bots until a full collection.
        self.own_bindings = self._first_bindings = self._last_bindings = []

    @property
    def people(self) -> list[Person]:
        return []

    @property
    def tick(self) -> int:
        return int(self.view.before.state["tick"][0])

    @property
    def scores(self) -> list[int]:
        return self.game.scores(self.view.before.state, self.seats)

    @property
    def is_held(self) -> bool:
        return self.paused or self.waiting or self.help or self.wants_menu

    @property
    def hides_scene(self) -> bool:
        return self.quiet and not self.view.is_over

    @property
    def shows_present(self) -> bool:
        return self.playhead is None and self.focus.edited is None

    def is_live(self, seat: int) -> bool:
        """Whether the seat's own latest decision is about the state on show."""
        return self.shows_present

    @property
    def shows_timeline(self) -> bool:
        looks_back = self.panel or self.paused or self.playhead is not None or self.view.is_over
        is_unstarted = self.waiting and not (self.origin or self.paused)
        return looks_back and not (self.hides_scene or is_unstarted)

    @property
    def bindings(self) -> Sequence[Binding]:
        return [*self._first_bindings, *self.own_bindings, *self._last_bindings]

    def update(self, seconds: float) -> None:
        focus = self.focus
        if focus.edited is not None and not self.paused:
            self.play_on()
        view = self.advance(seconds)
        if focus.edited is not None:
            view = still_view(focus.edited)
        self.view, state = view, view.before.state
        if state is not self._state:
            self._state, focus.pick = state, None
        focus.can_edit = self.paused and not (self.quiet or view.is_over)
        self.panel |= focus.was_clicked
        view = self.thinking.add_to(view, self._question(state))
        self.view = replace(view, heatmap=self._game_heatmap(state) or view.heatmap)
        self._look_ahead()
        if self.shows_timeline:
            self.survey.catch_up(self.span[1], self.film, at_rest=self.paused or view.is_over)

    def own_bot(self, seat: int) -> Player | None:
        player = self.player(seat)
        return player if player and not (player.is_human or player.kind.is_outside) else None

    def thinker(self, seat: int) -> Player:
        """The bot whose thoughts stand for this seat's."""
        return self.thinking.advisers.get(seat) or self.own_bot(seat) or self.stage.adviser

    def successor(self, seat: int) -> Player:
        return self.player(seat) or self.thinker(seat)

    def adjust(self, seat: int, player: Player) -> None:
        """Give the seat's thinker other settings."""
        self.thinking.advisers[seat] = player

    def thinking_cost(self, seat: int) -> tuple[float, float] | None:
        """Milliseconds a tick, and plans a second."""
        if (thought := self.thinking.thoughts.get(seat)) and thought.seconds:
            return 1000 * thought.seconds, thought.plans / thought.seconds
        return None

    def heatmaps(self) -> list[MapChoice]:
        own: list[MapChoice] = [
            (seat, name) for seat in range(self.seats) for name in self.own_heatmaps(seat)
        ]
        return [*own, *((None, name) for name in self.thinking.atlas.titles)]

    def own_heatmaps(self, seat: int) -> Sequence[str]:
        return self.thinker(seat).kind.heatmaps

    def next_heatmap(self) -> None:
        choices, shown = [None, *self.heatmaps()], self.thinking.heatmap
        place = choices.index(shown) if shown in choices else 0
        self.thinking.heatmap = choices[(place + 1) % len(choices)]

    def next_speed(self) -> None:
        speeds = self.stage.scene.speeds
        self.speed = speeds[(speeds.index(self.speed) + 1) % len(speeds)]

    def seek(self, tick: float) -> None:
        self.focus.edited = None
        self.playhead = self.playhead or Playhead(self.film(), self.span[1])
        self.playhead.seek(tick)

    def step_on(self) -> None:
        if self.focus.edited is None:
            self.step(1)
        else:
            self.play_on(paused=True)

    def step(self, ticks: int) -> None:
        self.paused = True
        self.seek((int(self.playhead.place) if self.playhead else self.tick) + ticks)

    def jump(self, marks: Array, direction: int) -> None:
        """To the nearest of these ticks in that direction, if there is one."""
        now = int(self.playhead.place) if self.playhead else self.tick
        first, last = self.span
        ahead = marks[((marks - now) * direction > 0) & (marks >= first) & (marks <= last)]
        if len(ahead):
            self.step(int(ahead[np.abs(ahead - now).argmin()]) - now)

    def toggle_loop(self) -> None:
        before, after = (round(each * self.game.ticks_per_second) for each in LOOP_SECONDS)
        if self.loop:
            self.loop = None
        else:
            self.set_loop(self.tick - before, self.tick + after)
            self.paused = self.paused and not self.loop

    def set_loop(self, start: int, end: int) -> None:
        first, last = self.span
        start, end = max(start, first), min(end, last)
        self.loop = (start, end) if start < end else None
        if self.loop:
            self.seek(start)

    def move_playhead(self, playhead: Playhead, seconds: float) -> View:
        if not self.is_held:
            place = playhead.place + seconds * self.speed * self.game.ticks_per_second
            playhead.seek(self.loop[0] if self.loop and place >= self.loop[1] else place)
        try:
            return playhead.view()
        except BadInputError as error:  # a damaged part of a file
            if not self.paused or playhead.place != self._refused_place:
                self.tell(str(error))
            self.paused, self._refused_place = True, playhead.place
            playhead.seek(self.tick)
            return playhead.view()

    def play_on(self, players: Sequence[Player] | None = None, *, paused: bool = False) -> None:
        """In a match of its own, by default between the same players. This one waits, unchanged."""
        self.paused, self.offers_branch, start = True, False, self.view.before.state
        if self.tick >= self.game.ticks or self.view.is_over:
            self.tell("The game is over at this tick. Go back a little, and play on from there")
            return
        past = self.history_at(self.tick) if self.focus.edited is None else None
        players = players or [self.successor(seat) for seat in range(self.seats)]
        self.branch = Setup(
            self.game, players, self.seed, paused=paused, start=start, lead_in=self, past=past
        )

    def save(self) -> None:
        save_aside(self.game.name, SUFFIX, partial(convert, self.film()), self.tell)

    def keep_view_of(self, earlier: Viewing) -> None:
        self.trajectories, self.panel, self.speed = (
            earlier.trajectories,
            earlier.panel,
            earlier.speed,
        )
        if earlier.thinking.heatmap in self.heatmaps():
            self.thinking.heatmap = earlier.thinking.heatmap

    def _game_heatmap(self, state: Array) -> Heatmap | None:
        probe = self.focus.probe
        try:
            return self.thinking.game_heatmap(state, probe, self.thinker(probe.seat).settings)
        except BadInputError as error:
            self.thinking.heatmap = None
            self.tell(str(error))
            return None

    def _question(self, state: Array) -> Question:
        heatmap = self.thinking.own_heatmap
        wanted = (self.panel or self.trajectories or heatmap) and not self.quiet
        thinkers = {
            seat: self.thinker(seat)
            for seat in range(self.seats)
            if wanted and (seat in self.thinking.advisers or not self.is_live(seat))
        }
        past = self.history_at(self.tick) if self.playhead and self.focus.edited is None else None
        return Question(state, thinkers, heatmap, past, self.copies)

    def _look_ahead(self) -> None:
        focus, playhead = self.focus, self.playhead
        if not (playhead and self.paused and self.trajectories and focus.edited is None):
            focus.future = None
        elif focus.future is None or focus.future["tick"][0] != self.tick:
            focus.future = playhead.following(FUTURE_TICKS)
