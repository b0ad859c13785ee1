"""Opening recordings and official logs, and turning one into the other."""

import gzip
from collections.abc import Iterator
from contextlib import nullcontext
from pathlib import Path

from agents.roster import load_roster
from game.errors import BadInputError
from game.files import atomic_write, reading
from game.recording import MAGIC, SUFFIX, Film, Recording, RecordingWriter
from game.records import Array
from game.soccer.log import LogLines, OfficialLog, frame_line
from game.soccer.rules import Soccer
from game.soccer.wire import rules_line


def _is_recording(path: Path) -> bool:
    with path.open("rb") as file:
        return file.read(len(MAGIC)) == MAGIC


def open_film(path: Path) -> Film:
    with reading(path):
        if _is_recording(path):
            return Recording(path, lambda name: load_roster(name).game)
        return OfficialLog(path)


def soccer_reels(path: Path) -> Iterator[Array]:
    """The states of a game of soccer. A log is streamed, and never held whole."""
    with reading(path):
        if not _is_recording(path):
            yield from LogLines(path).reels()
        elif isinstance((film := open_film(path)).game, Soccer):
            yield from film.reels()
        else:
            raise BadInputError(f"{path} is a game of {film.game.name}, not of soccer")


def convert(film: Film, path: Path) -> None:
    """To a recording if the name ends as theirs do, and otherwise to an official log."""
    stills = (film.still(index) for index in range(len(film)))
    with atomic_write(path) as file:
        if path.suffix == SUFFIX:
            writer = RecordingWriter(file, film.game, film.players, film.seed)
            for still in stills:
                writer.add(still)
            writer.finish()
        elif isinstance(film.game, Soccer):
            with (
                gzip.GzipFile("", "wb", 4, file)
                if path.suffix == ".gz"
                else nullcontext(file) as log
            ):
                log.write(rules_line(film.seed, film.game.ticks, film.game.team_size))
                for index, still in enumerate(stills):
                    log.write(frame_line(still.state, None if index else film.players))
        else:
            raise BadInputError(f"only soccer has an official log; end the name in {SUFFIX}")
