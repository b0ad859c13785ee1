"""A match in the window: who holds each seat, how it is played back, and the keys for that."""

from collections.abc import Callable, Sequence
from functools import partial

import pygame
from imgui_bundle import icons_fontawesome_6 as icons

from agents.agent import Agent, Person
from agents.league.live import LiveMatch, Playback, View
from agents.league.match import Match
from agents.learning.student import Student
from render.bindings import Binding
from render.classroom import Classroom
from render.menu import Setup
from render.sound import Speaker
from render.stage import Stage


class Session:
    def __init__(
        self,
        stage: Stage,
        setup: Setup,
        speaker: Speaker,
        tell: Callable[[str], None],
        *,
        backdrop: bool = False,
    ) -> None:
        self.stage, self.setup = stage, setup
        self.paused = self.quiet = self.trajectories = self.help = self.swapped = False
        self.panel = stage.scene.has_panel and not backdrop
        self.heatmap: tuple[int, str] | None = None
        self.wants_menu = False
        self.speed = 1.0
        self.waiting = any(player.is_human for player in setup.players)  # for the first click

        match = Match(setup.game, setup.players, setup.seed)
        self._starters = list(match.agents)
        self.agents = list(match.agents)
        self._substitutes: dict[int, Agent] = {}
        self.classroom = Classroom([] if backdrop else match.agents, tell)
        self.live = LiveMatch(match, self._playback())
        self.view: View = self.live.view()
        self._shared_bindings = self._bind(speaker)
        stage.scene.begin(setup.game, backdrop=backdrop)

    @property
    def tick(self) -> int:
        return int(self.view.before.state["tick"][0])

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
    def scores(self) -> list[int]:
        return self.setup.game.scores(self.view.before.state, len(self.agents))

    @property
    def bindings(self) -> Sequence[Binding]:
        return [*self.stage.scene.bindings(self.people), *self._shared_bindings]

    def title(self, seat: int) -> str:
        agent, roster = self.agents[seat], self.stage.roster
        if len(self.people) > 1 and isinstance(agent, Person):
            return f"Player {self.people.index(agent) + 1}"
        if agent is self._starters[seat]:
            return roster.title(self.setup.players[seat])
        return "You" if isinstance(agent, Person) else f"{agent.name} (auto)"

    def thinking_ms_per_tick(self, seat: int) -> float:
        match = self.live.match
        return 1000 * match.thinking_seconds[seat] / max(match.tick, 1)

    def update(self) -> None:
        for seat, agent in enumerate(self.agents):
            if (wanted := self._holder(seat)) is not agent:
                self.agents[seat] = wanted
                self.live.between_ticks(partial(self.live.match.seat, wanted))
        self.waiting = self.waiting and bool(self.people)
        self.live.steer(self._playback())
        self.view = self.live.view()
        self.classroom.save_now_and_then(self.live)

    def close(self) -> None:
        self.classroom.close(self.live)

    def keep_view_of(self, earlier: "Session") -> None:
        """For a rematch."""
        self.trajectories, self.panel = earlier.trajectories, earlier.panel
        self.heatmap, self.speed = earlier.heatmap, earlier.speed

    def _playback(self) -> Playback:
        return Playback(
            paused=self.paused or self.waiting or self.help or self.wants_menu,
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

    def _next_speed(self) -> None:
        speeds = self.stage.scene.speeds
        self.speed = speeds[(speeds.index(self.speed) + 1) % len(speeds)]

    def _switch(
        self, flag: str, scancode: int, key: str, icon: str, title: str, text: str
    ) -> Binding:
        def is_on() -> bool:
            return bool(getattr(self, flag))

        return Binding(
            scancode, key, icon, title, text, lambda: setattr(self, flag, not is_on()), is_on
        )

    def _bind(self, speaker: Speaker) -> list[Binding]:
        scene, switch = self.stage.scene, self._switch
        insights = [
            Binding(pygame.KSCAN_H, "H", icons.ICON_FA_FIRE, "Heat", "Step through the heat maps",
                    self._next_heatmap, lambda: self.heatmap is not None,
                    enabled=bool(self._heatmaps())),
            switch("panel", pygame.KSCAN_TAB, "Tab", icons.ICON_FA_BRAIN, "Panel",
                   "Show and hide the bot's mind"),
        ]  # fmt: skip
        return [
            switch("paused", pygame.KSCAN_P, "P", icons.ICON_FA_PAUSE, "Pause",
                   "Pause and resume"),
            Binding(pygame.KSCAN_S, "S", icons.ICON_FA_GAUGE_HIGH, "Speed",
                    "Step through the speeds, slow motion included",
                    self._next_speed, lambda: self.speed != 1, lambda: f"{self.speed:g}x", 88),
            switch("quiet", pygame.KSCAN_Q, "Q", icons.ICON_FA_FORWARD_FAST, "Quiet",
                   "No picture, full speed, live counters"),
            switch("swapped", pygame.KSCAN_A, "A", icons.ICON_FA_ROBOT, "Auto",
                   "Hand your side to a bot, or take a bot's"),
            switch("trajectories", pygame.KSCAN_T, "T", icons.ICON_FA_ROUTE, "Plans",
                   "Show predicted paths and the bots' plans"),
            *(insights if scene.has_panel else ()),
            Binding(pygame.KSCAN_C, "C", icons.ICON_FA_VIDEO, "Camera", "Next camera",
                    scene.next_camera, status=lambda: scene.camera_name or "Camera", width=128,
                    enabled=bool(scene.camera_name)),
            Binding(pygame.KSCAN_M, "M", icons.ICON_FA_VOLUME_XMARK, "Mute", "Sound off and on",
                    speaker.toggle_mute, lambda: speaker.muted),
            switch("help", pygame.KSCAN_F1, "F1", icons.ICON_FA_CIRCLE_QUESTION, "Help",
                   "Controls and keys"),
            switch("wants_menu", pygame.KSCAN_ESCAPE, "Esc", icons.ICON_FA_BARS, "Menu",
                   "The menu; the match waits"),
        ]  # fmt: skip
