"""What the window remembers from one start to the next."""

from collections.abc import Callable
from pathlib import Path
from typing import Annotated

import msgspec

from agents.learning.memory import data_folder
from game.errors import BadInputError
from game.files import read_json, write_json, writing

FORMAT_VERSION = 1

Side = Annotated[int, msgspec.Meta(ge=1, le=100_000)]


class Choices(msgspec.Struct):
    """Of one game's menu."""

    seats: list[str]
    level: str
    settings: dict[str, bool | int | str]


class Preferences(msgspec.Struct):
    format: int = FORMAT_VERSION
    window: tuple[Side, Side] | None = None
    muted: bool = False
    game: str = ""
    menus: dict[str, Choices] = {}


def _path() -> Path:
    return data_folder() / "preferences.json"


def read_preferences(tell: Callable[[str], None]) -> Preferences:
    try:
        return read_json(_path(), Preferences) if _path().is_file() else Preferences()
    except BadInputError as error:
        tell(f"{error}; starting with the defaults")
        return Preferences()


def write_preferences(preferences: Preferences, tell: Callable[[str], None]) -> None:
    """A newer version's file is left as it is."""
    if preferences.format > FORMAT_VERSION:
        return
    try:
        with writing(_path()):
            _path().parent.mkdir(parents=True, exist_ok=True)
        write_json(_path(), preferences)
    except BadInputError as error:
        tell(str(error))
