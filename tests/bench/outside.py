"""What the protocol costs, and how fast a long log opens."""

import tempfile
import time
from pathlib import Path

import numpy as np

from agents.league.films import convert, open_film
from tests.agents.outside.test_outside_bots import mock
from tests.agents.soccer.search import soccer_match
from tests.bench.measure import Figure, headless
from tests.render.driver import Program, virtual_screen


def figures():
    match = soccer_match(mock("fast"), "idle", team_size=3, nitro=True)
    match.play(match.game.ticks)
    match.close()
    milliseconds = 1000 * match.thinking_seconds[0] / match.tick
    yield Figure(
        "Protocol, 3v3, with a bot that answers at once", milliseconds, "ms a tick", at_most=0.15
    )

    with tempfile.TemporaryDirectory() as folder, virtual_screen() as display:
        headless(f"match soccer chaser chaser --team-size 3 --nitro --record {folder}")
        [recording], log = Path(folder).iterdir(), Path(folder, "game.log.gz")
        convert(open_film(recording), log)
        with Program(display, "replay", recording) as program:
            program.until_playing()  # fills the kernel cache
        for name, path in (("gzipped log", log), ("recording", recording)):
            started = time.perf_counter()
            with Program(display, "replay", path) as program:
                program.until_playing()
                seconds, note = time.perf_counter() - started, f"{path.stat().st_size / 1e6:.1f} MB"
            yield Figure(
                f"`replay` of an 18,000-tick {name}, to its first picture",
                seconds,
                "s",
                at_most=2,
                note=note,
            )
            film, started = open_film(path), time.perf_counter()
            for index in np.random.default_rng(1).integers(len(film), size=500).tolist():
                film.still(index)
            yield Figure("A seek in it", 2 * (time.perf_counter() - started), "ms", at_most=5)
