"""A match in the window: who holds each seat, and what its bots are asked to show."""

from collections.abc import Callable, Sequence
from functools import partial

import pygame
from imgui_bundle import icons_fontawesome_6 as icons

from agents.agent import Agent, Crash, Person
from agents.league.live import LiveMatch, Playback
from agents.league.match import Match
from agents.learning.student import Student
from game.text import printable
from render.bindings import Binding
from render.classroom import Classroom
from render.setup import Setup
from render.sound import Speaker
from render.stage import Stage
from render.viewing import Viewing


class Session(Viewing):
    def __init__(
        self,
        stage: Stage,
        setup: Setup,
        speaker: Speaker,
        tell: Callable[[str], None],
        *,
        backdrop: bool = False,
    ) -> None:
        stage.scene.begin(setup.game, backdrop=backdrop)
        super().__init__(stage, setup.game, len(setup.players), setup.seed, speaker)
        self.setup, self._tell = setup, tell
        self.paused, self.swapped = setup.paused, False
        self.panel = stage.scene.has_panel and not backdrop
        self.heatmap: tuple[int, str] | None = None
        self.waiting = any(player.is_human for player in setup.players)  # for the first click
        self.only_people_played = True  # in their seats, with no bot standing in
        self._was_training = False
        self._told: list[Crash] = []

        match = Match(setup.game, setup.players, setup.seed)
        self._starters = list(match.agents)
        self.agents = list(match.agents)
        self._substitutes: dict[int, Agent] = {}
        self.classroom = Classroom([] if backdrop else match.agents, tell)
        if setup.watch:
            setup.watch(match)
        self.live = LiveMatch(match, self._playback(), first_tick=setup.first_tick)
        self.live.on_restart = setup.watch or self.live.on_restart
        self.view = self.live.view()
        self.own_bindings = self._own_bindings()

    @property
    def is_training(self) -> bool:
        """In quiet mode a learner plays game after game."""
        return self.quiet and any(
            isinstance(agent, Student) and agent.learning for agent in self.agents
        )

    @property
    def shows_panel(self) -> bool:
        return self.panel and any(explanation.counters for explanation in self.view.explanations)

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
            return roster.title(self.setup.players[seat])
        return "You" if isinstance(agent, Person) else f"{agent.name} (auto)"

    def thinking_ms_per_tick(self, seat: int) -> float:
        match = self.live.match
        return 1000 * match.thinking_seconds[seat] / max(match.tick, 1)

    def update(self, seconds: float) -> None:
        was_training, self._was_training = self._was_training, self.is_training
        back_from_training = was_training and not self.is_training
        if back_from_training:  # it stopped in the middle of some game, so a new one starts
            self.waiting = self.only_people_played = True
        for seat, agent in enumerate(self.agents):
            ended = self.view.is_over and not (back_from_training or self.is_training)
            if not ended and (wanted := self._holder(seat)) is not agent:
                self.only_people_played &= back_from_training
                self.agents[seat] = wanted
                self.live.between_ticks(partial(self.live.match.seat, wanted))
        self.waiting = self.waiting and bool(self.people)
        self.live.steer(self._playback())
        if back_from_training:
            self.live.start_new_game()
        self.view = self.live.view()
        self.classroom.save_now_and_then(self.live)
        for agent in self._starters:
            if (crash := agent.crash) and not any(crash is each for each in self._told):
                self._told.append(crash)
                self._tell("\n".join(crash.describe(self.title(agent.seat))))

    def close(self) -> None:
        self.classroom.close(self.live)

    def keep_view_of(self, earlier: Session) -> None:
        """For a rematch."""
        self.trajectories, self.panel = earlier.trajectories, earlier.panel
        self.heatmap, self.speed = earlier.heatmap, earlier.speed

    def _playback(self) -> Playback:
        return Playback(
            paused=self.is_held,
            speed=self.speed,
            quiet=self.quiet,
            endless=self.is_training,
            explaining=self.panel or (self.trajectories and not self.quiet),
            heatmap=None if self.quiet else self.heatmap,
        )

    def _heatmaps(self) -> list[tuple[int, str]]:
        return [(agent.seat, name) for agent in self._starters for name in agent.heatmaps]

    def _next_heatmap(self) -> None:
        choices = [*self._heatmaps(), None]
        self.heatmap = choices[(choices.index(self.heatmap) + 1) % len(choices)]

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
            self._substitutes[seat] = roster.player(substitute).create(
                self.setup.game, seat, self.setup.seed
            )
        return self._substitutes[seat]

    def _own_bindings(self) -> list[Binding]:
        bindings = [
            self.switch("quiet", pygame.KSCAN_Q, "Q", icons.ICON_FA_FORWARD_FAST, "Quiet",
                        "No picture, full speed, live counters"),
            self.switch("swapped", pygame.KSCAN_A, "A", icons.ICON_FA_ROBOT, "Auto",
                        "Hand your side to a bot, or take a bot's"),
            Binding(pygame.KSCAN_H, "H", icons.ICON_FA_FIRE, "Heat", "Step through the heat maps",
                    self._next_heatmap, lambda: self.heatmap is not None,
                    enabled=bool(self._heatmaps())),
            self.switch("panel", pygame.KSCAN_TAB, "Tab", icons.ICON_FA_BRAIN, "Panel",
                        "Show and hide the bot's mind"),
        ]  # fmt: skip
        return bindings if self.stage.scene.has_panel else bindings[:2]
