"""The folder in which a tournament keeps its plan and its games, so that it can be resumed."""

import hashlib
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from functools import cache
from importlib import resources
from pathlib import Path
from typing import Any

import filelock

from agents.league.fixtures import Outcome
from game.errors import BadInputError
from game.files import check_format, read_json, write_json, writing
from game.kernels import cache_folder

FORMAT_VERSION = 1
RESULTS, STANDINGS = "results.json", "standings.csv"

type Key = tuple[int, int, int]  # two players, and the number of their game


@cache
def code_version() -> str:
    """Changes with the rules, the built-in bots and their shipped models."""
    digest = hashlib.sha256(cache_folder().name.encode())
    for model in sorted((resources.files("assets") / "models").iterdir(), key=str):
        if model.name.endswith(".npz"):
            digest.update(model.read_bytes())
    return digest.hexdigest()[:16]


@dataclass(frozen=True)
class Ledger:
    folder: Path

    @contextmanager
    def claim(self, plan: dict[str, Any]) -> Iterator[None]:
        """For this process alone, and only if the folder is new or was made for the same plan."""
        folder, path = self.folder, self.folder / "plan.json"
        has_results = (folder / RESULTS).exists() or (folder / STANDINGS).exists()
        if has_results and not (path.exists() or (folder / "plan.lock").exists()):
            raise BadInputError(
                f"{folder} holds results that are not a tournament's; choose another --out"
            )
        with writing(folder):
            (folder / "games").mkdir(parents=True, exist_ok=True)
            try:
                held = filelock.FileLock(folder / "plan.lock").acquire(timeout=0)
            except filelock.Timeout as error:
                raise BadInputError(f"a tournament is already running in {folder}") from error
        with held:
            if not path.exists():
                write_json(path, plan)
            stored = _read(path, dict[str, Any])
            if isinstance(stored.get("format"), int):
                check_format(path, stored["format"], FORMAT_VERSION)
            if changed := [key for key in plan if stored.get(key) != plan[key]]:
                raise BadInputError(
                    f"{folder} holds a tournament with other {changed[0]}; choose another --out"
                )
            yield

    def begin_adding(self) -> None:
        """Games of two versions of a bot would be rated as those of one player."""
        path = self.folder / "code.json"
        has_games = any(self.folder.glob("games/*.json"))
        if not (has_games and path.exists()):
            write_json(path, code_version())
        elif _read(path, str) != code_version():
            raise BadInputError(
                f"Foresight has changed since the games in {self.folder} were played, and its "
                f"bots may have too; choose another --out, or delete {path} to go on all the same"
            )

    def get(self, key: Key) -> Outcome | None:
        if not (path := self._path(key)).exists():
            return None
        outcome: Outcome = _read(path, Outcome)
        counts = {len(outcome.scores), len(outcome.crashes), len(outcome.thinking_seconds)}
        if counts != {2} or outcome.winner not in (None, 0, 1):
            raise BadInputError(
                f"{path} is not a game of two players; delete it to have it made again"
            )
        return outcome

    def put(self, key: Key, outcome: Outcome) -> None:
        write_json(self._path(key), outcome)

    def _path(self, key: Key) -> Path:
        return self.folder / "games" / "{}-{}-{}.json".format(*key)


def _read(path: Path, kind: Any) -> Any:
    try:
        return read_json(path, kind)
    except BadInputError as error:
        raise BadInputError(f"{error}; delete it to have it made again") from error
