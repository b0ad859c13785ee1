"""Short synthesised sounds. With no audio device everything here is silent."""

from collections.abc import Callable

import numpy as np
import pygame

from game.records import Array
from render.drivers import quiet_drivers

SAMPLE_RATE = 22_050


def _times(seconds: float) -> Array:
    return np.arange(int(seconds * SAMPLE_RATE)) / SAMPLE_RATE


def thud(pitch: float, seconds: float) -> Array:
    """A tone that drops and dies away, as a struck ball does."""
    time = _times(seconds)
    phase = np.cumsum(pitch * (1 + np.exp(-time * 40))) / SAMPLE_RATE
    return np.asarray(np.sin(2 * np.pi * phase) * np.exp(-6 * time / seconds))


def beep(pitch: float, seconds: float) -> Array:
    time = _times(seconds)
    return np.asarray(0.4 * np.tanh(3 * np.sin(2 * np.pi * pitch * time)) * (1 - time / seconds))


def whistle(seconds: float) -> Array:
    time = _times(seconds)
    trill = np.sin(2 * np.pi * 2300 * time + 4 * np.sin(2 * np.pi * 32 * time))
    return np.asarray(0.25 * trill * np.minimum(1, 25 * np.minimum(time, seconds - time)))


def cheer(seconds: float) -> Array:
    """A major chord over the swell of a crowd."""
    time = _times(seconds)
    hiss = np.random.default_rng(0).normal(size=len(time))
    crowd = np.convolve(hiss, np.hanning(12) / 12, "same") * np.sin(np.pi * time / seconds)
    chord = sum(np.sin(2 * np.pi * pitch * time) for pitch in (262, 330, 392, 523))
    return np.asarray(0.7 * crowd + 0.13 * chord * np.exp(-2.5 * time) * np.minimum(1, 60 * time))


RECIPES: dict[str, Callable[[], Array]] = {
    "kick": lambda: thud(150, 0.16),
    "bounce": lambda: 0.6 * thud(85, 0.14),
    "bat": lambda: beep(520, 0.07),
    "wall": lambda: 0.6 * beep(260, 0.05),
    "point": lambda: np.concatenate([beep(392, 0.1), beep(262, 0.22)]),
    "eat": lambda: np.concatenate([beep(660, 0.04), beep(880, 0.07)]),
    "crash": lambda: thud(70, 0.3),
    "whistle": lambda: whistle(0.35),
    "goal": lambda: cheer(1.9),
}


class Speaker:
    def __init__(self, *, silent: bool = False) -> None:
        self.muted = False
        self._sounds: dict[str, pygame.mixer.Sound] = {}
        if silent:
            return
        try:
            with quiet_drivers():
                pygame.mixer.init(SAMPLE_RATE, -16, 1, 512, allowedchanges=0)
        except pygame.error:
            return
        for name, recipe in RECIPES.items():
            samples = (np.clip(recipe(), -1, 1) * 24_000).astype(np.int16)
            self._sounds[name] = pygame.mixer.Sound(buffer=samples.tobytes())

    def toggle_mute(self) -> None:
        self.muted = not self.muted
        for sound in self._sounds.values():
            sound.stop()

    def play(self, name: str, volume: float = 1.0) -> None:
        if self._sounds and not self.muted and (channel := self._sounds[name].play()):
            channel.set_volume(min(volume, 1.0))
