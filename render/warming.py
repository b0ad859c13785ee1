"""Getting a game's kernels ready, so that the window never has to wait for one.

The compiler never gives its memory back and holds Python's lock for long stretches. So a child
process fills the cache on disk, and the window only loads from there. What the menu's
defaults need comes first, and the other bots follow while those are played.
"""

import os
import subprocess
import sys
from collections.abc import Callable
from contextlib import suppress
from enum import StrEnum
from pathlib import Path

from agents.agent import Agent, Person, Probe
from agents.league.match import warm_up
from agents.roster import Roster, load_roster
from game.kernels import cache_folder, watch_compilation
from render.scene import scene_class


class Batch(StrEnum):
    USUAL = "usual"
    OTHERS = "others"


def kinds_in(batch: Batch, roster: Roster) -> list[type[Agent]]:
    texts = [*roster.levels.values(), roster.stand_in, roster.adviser, Person.name]
    usual = {roster.player(text).kind for text in texts}
    return [kind for kind in roster.agents if (kind in usual) == (batch == Batch.USUAL)]


def prepare(roster: Roster, batch: Batch, report: Callable[[float], None]) -> None:
    """Reports the share that is done, if anything needs compiling."""
    with suppress(OSError):  # with no cache to leave them in, they are compiled here
        _fill_cache(roster.game.name, batch, report)
    _run_kernels(roster, batch, report)


def _fill_cache(game_name: str, batch: Batch, report: Callable[[float], None]) -> None:
    """If the child fails, so will the window's own attempt, which then says why."""
    folder = cache_folder()
    folder.mkdir(parents=True, exist_ok=True)
    if (mark := folder / f"{game_name}-{batch}.ready").exists() or not os.access(folder, os.W_OK):
        return
    root = str(Path(__file__).parents[1])
    start = f"import sys; sys.path[0] = {root!r}; from render.warming import main; main()"
    command = [sys.executable, "-u", "-c", start, game_name, batch]
    with subprocess.Popen(
        command, stdin=subprocess.DEVNULL, stdout=subprocess.PIPE, stderr=subprocess.DEVNULL
    ) as child:
        for line in child.stdout or ():
            with suppress(ValueError):  # numba can be asked to print there too
                report(float(line))
    if child.returncode == 0:
        mark.touch()


def _run_kernels(roster: Roster, batch: Batch, report: Callable[[float], None]) -> None:
    game, seats = roster.game(), roster.game.player_counts[0]
    with watch_compilation(report):
        for kind in kinds_in(batch, roster):
            warm_up(game, [roster.player(kind.name)] * seats, explain=True)
        if batch == Batch.USUAL:
            roster.chronicle(seats).read(state := game.start(seats, 0))
            for name in (atlas := roster.atlas()).titles:
                atlas.draw(name, state, Probe(), None)
            scene_class(game.name).warm_up(game)


def main() -> None:
    """The child. Once the window has closed, its next report fails and ends it."""
    _run_kernels(load_roster(sys.argv[1]), Batch(sys.argv[2]), print)
