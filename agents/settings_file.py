"""A bot's options as a JSON file, which `NAME:settings=FILE` loads."""

from pathlib import Path

import msgspec

from game.errors import BadInputError
from game.files import check_format, read_json, write_json
from game.options import Options

FORMAT_VERSION = 1
OPTION = "settings"


class SettingsFile(msgspec.Struct, forbid_unknown_fields=True):
    format: int
    player: str
    settings: dict[str, bool | int | float | str]


def read_settings(path: Path, player: str) -> dict[str, object]:
    stored = read_json(path, SettingsFile)
    check_format(path, stored.format, FORMAT_VERSION)
    if stored.player != player:
        raise BadInputError(f"{path} holds settings of {stored.player!r}, not of {player}")
    return dict(stored.settings)


def write_settings(path: Path, player: str, settings: Options) -> None:
    """Every option is written, so that the file keeps its meaning if a default changes."""
    write_json(path, SettingsFile(FORMAT_VERSION, player, msgspec.structs.asdict(settings)))
