"""The files that the official local runner writes, as watchers of a match."""

from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path

from agents.league.match import Match
from game.files import atomic_write, check_writable, writing
from game.soccer.log import frame_line
from game.soccer.rules import Soccer
from game.soccer.wire import rules_line, view_line
from game.text import printable

# The runner's names for its own players.
PLAYERS = {"helper": "chaser", "empty": "idle", "keyboard": "human"}


class _LineFile:
    def __init__(self, path: Path, match: Match) -> None:
        assert isinstance(match.game, Soccer)
        self._path = path
        with writing(path):
            self._file = path.open("wb")
        self._write(rules_line(match.seed, match.game.ticks, match.game.team_size))

    def _write(self, line: bytes) -> None:
        with writing(self._path):
            self._file.write(line)

    def finish(self, match: Match) -> None:
        with writing(self._path):
            self._file.close()


class LogFile(_LineFile):
    def __init__(self, path: Path, match: Match, names: Sequence[str]) -> None:
        super().__init__(path, match)
        self._names = [printable(name) for name in names]

    def note(self, match: Match) -> None:
        self._write(frame_line(match.state, None if match.tick else self._names))


class DumpFile(_LineFile):
    """All that one player is sent."""

    def __init__(self, path: Path, match: Match, team: int) -> None:
        super().__init__(path, match)
        self._team = team

    def note(self, match: Match) -> None:
        if not match.is_over:
            self._write(
                view_line(match.state, self._team, [bool(agent.crash) for agent in match.agents])
            )


class ResultsFile:
    def __init__(self, path: Path) -> None:
        self._path = path

    def note(self, match: Match) -> None:
        pass

    def finish(self, match: Match) -> None:
        """A game that was abandoned has no result."""
        if match.is_over:
            lines = [
                f"{1 + (score < max(match.scores))}:{score}:{'CRASHED' if agent.crash else 'OK'}"
                for score, agent in zip(match.scores, match.agents, strict=True)
            ]
            with atomic_write(self._path) as file:
                file.write("\n".join([*lines, f"{match.seed}\n"]).encode())


@dataclass(frozen=True)
class OfficialFiles:
    names: Sequence[str]
    results: Path | None
    log: Path | None
    dumps: Sequence[Path | None]

    def __post_init__(self) -> None:
        for path in filter(None, (self.results, self.log, *self.dumps)):
            check_writable(path)

    def watch(self, match: Match) -> None:
        """Watchers finish last to first, so the results appear once the rest are complete."""
        if self.results:
            match.watchers.append(ResultsFile(self.results))
        if self.log:
            match.watchers.append(LogFile(self.log, match, self.names))
        for team, path in enumerate(self.dumps):
            if path:
                match.watchers.append(DumpFile(path, match, team))
