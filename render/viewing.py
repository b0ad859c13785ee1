"""What a live match and a replay share in the window: the playback switches and their keys."""

from collections.abc import Sequence

import pygame
from imgui_bundle import icons_fontawesome_6 as icons

from agents.agent import Person
from agents.league.live import View
from game.contract import Game
from render.bindings import Binding
from render.sound import Speaker
from render.stage import Stage


class Viewing:
    view: View
    own_bindings: Sequence[Binding] = ()

    def __init__(self, stage: Stage, game: Game, seats: int, seed: int, speaker: Speaker) -> None:
        self.stage, self.game, self.seats, self.seed = stage, game, seats, seed
        self.paused = self.quiet = self.trajectories = self.help = False
        self.waiting = self.wants_menu = False
        self.speed = 1.0
        self._first_bindings, self._last_bindings = self._bind(speaker)

    def update(self, seconds: float) -> None:
        raise NotImplementedError

    def title(self, seat: int) -> str:
        raise NotImplementedError

    def close(self) -> None:
        pass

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
    def bindings(self) -> Sequence[Binding]:
        return [*self._first_bindings, *self.own_bindings, *self._last_bindings]

    def switch(
        self, flag: str, scancode: int, key: str, icon: str, title: str, text: str
    ) -> Binding:
        def is_on() -> bool:
            return bool(getattr(self, flag))

        return Binding(
            scancode, key, icon, title, text, lambda: setattr(self, flag, not is_on()), is_on
        )

    def _next_speed(self) -> None:
        speeds = self.stage.scene.speeds
        self.speed = speeds[(speeds.index(self.speed) + 1) % len(speeds)]

    def _bind(self, speaker: Speaker) -> tuple[list[Binding], list[Binding]]:
        scene, switch = self.stage.scene, self.switch
        return [
            switch("paused", pygame.KSCAN_P, "P", icons.ICON_FA_PAUSE, "Pause",
                   "Pause and resume"),
            Binding(pygame.KSCAN_S, "S", icons.ICON_FA_GAUGE_HIGH, "Speed",
                    "Step through the speeds, slow motion included",
                    self._next_speed, lambda: self.speed != 1, lambda: f"{self.speed:g}x", 88),
        ], [
            switch("trajectories", pygame.KSCAN_T, "T", icons.ICON_FA_ROUTE, "Plans",
                   "Show predicted paths and the bots' plans"),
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
