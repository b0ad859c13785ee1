"""Recording a match to a file as it goes."""

import itertools
from collections.abc import Sequence
from contextlib import suppress
from pathlib import Path
from typing import IO

from agents.league.match import Match
from game.files import writing
from game.recording import SUFFIX, RecordingWriter, Still
from game.text import file_name_part


class Recorder:
    """It writes straight to its file, so that a crash leaves the game up to there."""

    def __init__(self, path: Path, file: IO[bytes], match: Match, names: Sequence[str]) -> None:
        self._path, self._file = path, file
        self._writer = RecordingWriter(file, match.game, names, match.seed)

    def note(self, match: Match) -> None:
        with writing(self._path):
            try:
                self._writer.add(Still(match.state, match.actions, match.drawings))
            except OSError:
                # Anything written after half a block would spoil the whole file.
                with suppress(OSError):
                    self._file.close()
                raise

    def finish(self, match: Match) -> None:
        if not self._file.closed:
            with writing(self._path), self._file:
                self._writer.finish()


def record_into(folder: Path, match: Match, names: Sequence[str], number: int = 0) -> Path:
    """Under a name that no file has yet."""
    players = "-vs-".join(map(file_name_part, names))
    with writing(folder):
        folder.mkdir(parents=True, exist_ok=True)
        for again in itertools.chain([""], (f"-{count}" for count in itertools.count(2))):
            path = folder / f"{match.game.name}-{number + 1:04}-{players}{again}{SUFFIX}"
            try:
                file = path.open("xb")
            except FileExistsError:
                continue
            match.watchers.append(Recorder(path, file, match, names))
            break
    return path
