"""A match in the window: who holds each seat, and what its bots are asked to show."""

import copy
import time
from collections.abc import Callable, Sequence
from functools import partial
from typing import NamedTuple

import pygame
from imgui_bundle import icons_fontawesome_6 as icons

from agents.agent import Agent, Crash, Person
from agents.league.history import History
from agents.league.live import LiveMatch, Playback, View
from agents.league.match import Match
from agents.learning.student import Student
from agents.roster import Player
from game.recording import Film
from game.text import printable
from render.bindings import Binding
from render.classroom import Classroom
from render.keys import switch
from render.sdl import as_on_keyboard
from render.setup import Setup
from render.sound import Speaker
from render.splice import Splice
from render.stage import Stage
from render.survey import Survey
from render.viewing import Viewing

UNNOTICED_SECONDS = 0.5


class Cast(NamedTuple):
    """The part of opening a match that can be slow, and needs no window."""

    setup: Setup
    match: Match
    classroom: Classroom


def cast(setup: Setup, tell: Callable[[str], None], *, backdrop: bool = False) -> Cast:
    match = Match(setup.game, setup.players, setup.seed, setup.start)
    return Cast(setup, match, Classroom([] if backdrop else match.agents, tell))


class Session(Viewing):
    def __init__(
        self,
        stage: Stage,
        cast: Cast,
        speaker: Speaker,
        tell: Callable[[str], None],
        *,
        backdrop: bool = False,
    ) -> None:
        setup, match, self.classroom = cast
        stage.scene.begin(setup.game, backdrop=backdrop)
        super().__init__(stage, setup.game, len(setup.players), setup.seed, speaker, tell)
        self.setup = setup
        self.paused, self.swapped = setup.paused, False
        self.panel = stage.scene.has_panel and not backdrop
        has_people = any(player.is_human for player in setup.players)
        self.waiting = has_people and not (setup.paused and setup.start is not None)  # for a click
        self.only_people_played = True  # in their seats, with no bot standing in
        bots = (seat for seat, player in enumerate(setup.players) if not player.is_human)
        self.focus.look_at_seat(next(bots, 0))
        self._was_training = False
        self._told: list[Crash] = []

        self._start_tick: int = match.tick
        self._undecided_tick = match.tick  # the players' latest decisions are not for it
        self._recipes = dict(zip(match.agents, setup.players, strict=True))
        self._starters = list(match.agents)
        self.agents = list(match.agents)
        self._substitutes: dict[int, Agent] = {}
        if setup.watch:
            setup.watch(match)
        self.live = LiveMatch(match, Playback(paused=True), first_tick=setup.first_tick)
        self._recalling_since: float | None = None
        if setup.past and any(agent.keepsake() for agent in match.agents):
            self._recalling_since = time.monotonic()
            self.live.between_ticks(partial(self._recall, setup.past))
        self.live.on_restart = setup.watch or self.live.on_restart
        self.history = self.live.history
        self.view = self._present = self.live.view()
        self.own_bindings = self._own_bindings()

    def _recall(self, past: History) -> None:
        """On the match's thread: the bots think their last ticks through again."""
        match = self.live.match
        for agent in match.agents:
            if agent.keepsake():
                past.film().recall(agent, match.tick)
        self.live.history, self._recalling_since = History(match), None

    @property
    def waiting_for(self) -> list[str]:
        since = self._recalling_since
        if since and time.monotonic() - since > UNNOTICED_SECONDS:
            return ["The bots are recalling their plans..."]
        return [agent.waiting_for for agent in self.agents if agent.waiting_for]

    @property
    def is_unplayed(self) -> bool:
        return self.span[1] == self._start_tick

    @property
    def lead_in(self) -> Viewing | None:
        """As long as this match's own history joins on to it."""
        earlier, start = self.setup.lead_in, self._start_tick
        joins = self.live.games == 1 and self.live.history.first_tick == start
        return earlier if earlier and joins and earlier.span[0] < start else None

    @property
    def is_training(self) -> bool:
        """In quiet mode a learner plays game after game."""
        return self.quiet and any(
            isinstance(agent, Student) and agent.learning for agent in self.agents
        )

    def is_live(self, seat: int) -> bool:
        is_undecided = self.paused and self.tick == self._undecided_tick
        return self.shows_present and not (is_undecided and self.agents[seat].is_adjustable)

    @property
    def span(self) -> tuple[int, int]:
        first = earlier.span[0] if (earlier := self.lead_in) else self.live.history.first_tick
        return first, self._present.before.state["tick"].item()

    def history_at(self, tick: int) -> History | None:
        if tick >= self._start_tick or not (earlier := self.lead_in):
            return self.history
        return earlier.history_at(tick) if earlier.seed == self.seed else None

    @property
    def people(self) -> list[Person]:
        return [agent for agent in self.agents if isinstance(agent, Person)]

    @property
    def bindings(self) -> Sequence[Binding]:
        return [*self.stage.scene.bindings(self.people), *super().bindings]

    def title(self, seat: int) -> str:
        agent, roster = self.agents[seat], self.stage.roster
        if len(self.people) > 1 and isinstance(agent, Person):
            return f"Player {self.people.index(agent) + 1}"
        if agent is self._starters[seat] and self.setup.names:
            return printable(self.setup.names[seat])
        if agent is self._starters[seat]:
            return roster.title(self._recipes[agent])
        return "You" if isinstance(agent, Person) else f"{agent.name} (auto)"

    def player(self, seat: int) -> Player:
        return self._recipes[self.agents[seat]]

    def successor(self, seat: int) -> Player:
        return self._recipes[self._starters[seat]]

    def save(self) -> None:
        if self.is_training:
            self._refuse_in_training("save")
        else:
            super().save()

    def play_on(self, players: Sequence[Player] | None = None, *, paused: bool = False) -> None:
        if self.is_training:
            self.offers_branch = self.paused = False
            self._refuse_in_training("play on from")
        else:
            super().play_on(players, paused=paused)

    def _refuse_in_training(self, verb: str) -> None:
        key = as_on_keyboard("Q")
        self.tell(
            f"Training games are not kept. Press {key}, and then {verb} the game that you play"
        )

    def film(self, first: int = 0) -> Film:
        own = self.live.history.film([self.player(seat).text for seat in range(self.seats)], first)
        if first < self._start_tick and (earlier := self.lead_in):
            return Splice(earlier.film(first), own, self._start_tick)
        return own

    def thinking_cost(self, seat: int) -> tuple[float, float]:
        match = self.live.match
        seconds, ticks = match.thinking_seconds[seat], match.tick - match.first_tick
        return 1000 * seconds / max(ticks, 1), match.agents[seat].plans_evaluated / (seconds or 1)

    def own_heatmaps(self, seat: int) -> Sequence[str]:
        shows_own = self.own_bot(seat) or seat in self.thinking.advisers
        return super().own_heatmaps(seat) if shows_own else ()

    def adjust(self, seat: int, player: Player) -> None:
        if seat in self.thinking.advisers or not self.own_bot(seat):
            super().adjust(seat, player)
            return
        agent, self._undecided_tick = self.agents[seat], self.span[1]
        self._recipes[agent] = player.renamed()
        self.live.between_ticks(partial(agent.adjust, player.settings))

    def seek(self, tick: float) -> None:
        self.quiet = self.hides_scene
        if self.quiet:
            return
        if self.playhead is None and self.classroom.students:
            self.live.between_ticks(self._copy_students)
        super().seek(tick)

    def step(self, ticks: int) -> None:
        if self.playhead is None and ticks > 0:
            self.paused, self.waiting, self.focus.edited = True, False, None
            self.live.steer(self._playback())
            self.live.step()
        else:
            super().step(ticks)

    def _copy_students(self) -> None:
        self.copies = copy.deepcopy(self.classroom.students)

    def advance(self, seconds: float) -> View:
        past = self.playhead
        caught_up = past and past.place >= past.last and not (self.loop or self._present.is_over)
        if past and (caught_up or self.quiet or (past.place >= past.last and not self.is_held)):
            self.playhead = self.loop = None
            self.waiting = not self.is_held  # a person gets a moment to take over again
        self._keep_playing()
        if self.history is not self.live.history:
            self.survey.close()
            self.history, self.survey = (
                self.live.history,
                Survey(self.stage.roster.chronicle(self.seats)),
            )
        return self.move_playhead(self.playhead, seconds) if self.playhead else self._present

    def _keep_playing(self) -> None:
        was_training, self._was_training = self._was_training, self.is_training
        back_from_training = was_training and not self.is_training
        if back_from_training:  # it stopped in the middle of some game, so a new one starts
            self.waiting = self.only_people_played = True
        for seat, agent in enumerate(self.agents):
            ended = self._present.is_over and not (back_from_training or self.is_training)
            if not ended and (wanted := self._holder(seat)) is not agent:
                self.only_people_played &= back_from_training
                self.agents[seat] = wanted
                self.live.between_ticks(partial(self.live.match.seat, wanted))
        self.waiting = self.waiting and bool(self.people)
        self.live.steer(self._playback())
        if back_from_training:
            self.live.start_new_game()
        self._present = self.live.view()
        self.classroom.save_now_and_then(self.live)
        for agent in self._starters:
            if (crash := agent.crash) and not any(crash is each for each in self._told):
                self._told.append(crash)
                self.tell("\n".join(crash.describe(self.title(agent.seat))))

    def close(self) -> None:
        super().close()
        self.classroom.close(self.live)

    def _playback(self) -> Playback:
        return Playback(
            paused=self.is_held or not self.shows_present,
            speed=self.speed,
            quiet=self.quiet,
            endless=self.is_training,
            explaining=self.panel or (self.trajectories and not self.quiet),
            heatmap=None if self.quiet else self.thinking.own_heatmap,
        )

    def _holder(self, seat: int) -> Agent:
        """Auto swaps the people for bots or, among bots alone, the first bot for a person.

        Nobody can play in quiet mode, so bots hold every seat for as long as it lasts.
        """
        starter, roster = self._starters[seat], self.stage.roster
        if isinstance(starter, Person):
            substitute = roster.stand_in if self.swapped or self.quiet else None
        else:
            only_bots = not any(player.is_human for player in self.setup.players)
            taken = self.swapped and only_bots and seat == 0 and not self.quiet
            substitute = Person.name if taken else None
        if substitute is None:
            return starter
        if seat not in self._substitutes:
            player = roster.player(substitute)
            self._substitutes[seat] = player.create(self.setup.game, seat, self.setup.seed)
            self._recipes[self._substitutes[seat]] = player
        return self._substitutes[seat]

    def _own_bindings(self) -> list[Binding]:
        return [
            switch(self, "quiet", pygame.KSCAN_Q, "Q", icons.ICON_FA_FORWARD_FAST, "Quiet",
                   "No picture, full speed, live counters"),
            switch(self, "swapped", pygame.KSCAN_A, "A", icons.ICON_FA_ROBOT, "Auto",
                   "Hand your side to a bot, or take a bot's"),
            Binding(pygame.KSCAN_N, "N", icons.ICON_FA_TOWER_BROADCAST, "Live",
                    "Back to the present", self._return_to_present,
                    lambda: self.playhead is None, on_timeline=True),
        ]  # fmt: skip

    def _return_to_present(self) -> None:
        self.playhead = self.loop = self.focus.edited = None
