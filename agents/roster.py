"""Which games there are, who can play each, and how a player is named on the command line."""

import hashlib
import importlib
import re
import sys
from collections import ChainMap
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field, replace
from pathlib import Path

import msgspec

from agents import settings_file
from agents.agent import Agent, Atlas, Person
from agents.chronicle import Chronicle
from agents.outside.link import tcp_port
from agents.outside.process import split_command
from agents.outside.remote import Address, Hosting
from agents.outside.script import Script, script_command
from game.contract import Game
from game.errors import BadInputError
from game.files import reading, typed_path
from game.options import Options, suggest
from game.text import printable

PLAIN_BOT = re.compile(r"\w+([:,](?!settings=)\w+=(\w+|\d*\.\d+))*")
GAMES = ("soccer", "pong", "snake")


@dataclass(frozen=True)
class Player:
    """A recipe for an agent, such as `genetic:effort=2`."""

    text: str
    kind: type[Agent]
    settings: Options
    settings_file: str = ""

    @property
    def is_human(self) -> bool:
        return issubclass(self.kind, Person)

    @property
    def waits_on_port(self) -> bool:
        return isinstance(self.settings, Address) and self.settings.port > 0

    def fingerprint(self) -> str:
        """Of the files that it names, to tell when it has changed."""
        texts = [each for each in msgspec.structs.astuple(self.settings) if isinstance(each, str)]
        words = [*getattr(self.settings, "command", ()), *texts, self.settings_file]
        digest = hashlib.sha256()
        for path in (typed_path(word) for word in words if word != sys.executable):
            if path.is_file():
                with reading(path):
                    digest.update(path.read_bytes())
        return digest.hexdigest()[:16]

    def with_settings(self, changes: Mapping[str, object]) -> Player:
        given = msgspec.structs.asdict(self.settings) | dict(changes)
        return replace(self, settings=self.settings.parse(given, self.kind.name))

    def renamed(self) -> Player:
        """With a text that gives its present settings."""
        changed = [
            f"{name}={value}"
            for name, option in self.settings.describe().items()
            if (value := getattr(self.settings, name)) != option.default
        ]
        return replace(self, text=":".join(filter(None, [self.kind.name, ",".join(changed)])))

    def create(self, game: Game, seat: int, seed: int) -> Agent:
        return self.kind(game, seat, seed, self.settings)


@dataclass(frozen=True)
class Roster:
    game: type[Game]
    agents: Sequence[type[Agent]]
    levels: Mapping[str, str]  # a player for each difficulty, easiest first
    default_level: str
    max_people: int  # how many can share one mouse and keyboard
    stand_in: str  # the bot that takes over from a person, and plays when people watch
    adviser: str  # the bot whose thinking is shown for a player that explains nothing
    chronicle: type[Chronicle]
    atlas: type[Atlas] = Atlas
    protocol_bot: type[Agent] | None = None  # for tcp- and exec: players
    hosting: Hosting = field(default_factory=Hosting)

    def player(self, text: str, only: type[Agent] = Agent) -> Player:
        if re.search("[\ud800-\udfff]", text):  # no result or recording could hold its name
            raise BadInputError(f"the player {text!r} is not UTF-8 text; rename its file")
        if only is Agent and (outsider := self._outsider(text)):
            return outsider
        name, _, listed = (part.strip() for part in text.partition(":"))
        kinds = {kind.name: kind for kind in self.agents}
        if name not in kinds:
            raise BadInputError(f"{self.game.name} has no player {name!r}; {suggest(name, kinds)}")
        if not issubclass(kinds[name], only):
            suitable = ", ".join(kind.name for kind in self.agents if issubclass(kind, only))
            raise BadInputError(f"{name} cannot do that; choose from {suitable}")
        given: dict[str, str] = {}
        for item in filter(str.strip, listed.split(",")):
            key, equals, value = (part.strip() for part in item.partition("="))
            if not equals:
                raise BadInputError(f"{name}: {item!r} has no value; write {name}:OPTION=VALUE")
            if key in given:
                raise BadInputError(f"{name}: {key!r} is given twice; keep one")
            given[key] = value
        if settings_file.OPTION not in given:
            return Player(text, kinds[name], kinds[name].Settings.parse(given, name))
        path = typed_path(given.pop(settings_file.OPTION))
        stored = kinds[name].Settings.parse(settings_file.read_settings(path, name), str(path))
        return Player(text, kinds[name], stored, str(path)).with_settings(given)

    def bot_named_in_file(self, text: str) -> Player | None:
        """A recording's names are anyone's text, so they start nothing and open no file."""
        try:
            player = self.player(text) if PLAIN_BOT.fullmatch(text) else None
        except BadInputError:
            return None
        if not player or player.is_human or player.kind.is_outside:
            return None
        return player

    def _outsider(self, text: str) -> Player | None:
        host, timed = self.hosting.host, self.hosting.time_limits
        if text.startswith(("tcp-", "exec:")):
            if not self.protocol_bot:
                raise BadInputError(
                    "tcp- and exec: players are for soccer; name a Python file instead"
                )
            port = tcp_port(text)
            command = () if port else split_command(text.removeprefix("exec:"))
            return Player(text, self.protocol_bot, Address(host, timed, command, port or 0))
        if text.lower().endswith(".py"):
            if not (path := typed_path(text)).is_file():
                raise BadInputError(f"there is no file {text}")
            return Player(text, Script, Address(host, timed, script_command(path.absolute())))
        return None

    def line_up(self, texts: Sequence[str]) -> list[Player]:
        players = [self.player(text) for text in texts]
        self.check_line_up(players)
        return players

    def check_line_up(self, players: Sequence[Player]) -> None:
        counts, texts = self.game.player_counts, [player.text for player in players]
        if len(players) not in counts:
            wanted = counts[0] if len(counts) == 1 else f"{counts[0]} to {counts[-1]}"
            example = " ".join([*texts, *[self.stand_in] * counts[0]][: counts[0]])
            raise BadInputError(
                f"{self.game.name} takes {wanted} players, not {len(players)}; try '{example}'"
            )
        if len(players) > 1 and (alone := [each for each in players if each.kind.plays_alone]):
            raise BadInputError(f"{alone[0].kind.name} plays only alone; name no other player")
        if sum(player.is_human for player in players) > self.max_people:
            raise BadInputError(
                f"{self.game.name} seats at most {self.max_people} human player; name a bot instead"
            )

    def default_line_up(self) -> list[Player]:
        return self.line_up([Person.name, self.levels[self.default_level]])

    def title(self, player: Player) -> str:
        """A short name for a scoreboard."""
        if player.is_human:
            return "You"
        for level, text in self.levels.items():
            if text == player.text and text != player.kind.name:
                return f"{player.kind.name} ({level.lower()})"
        return Path(player.text).name if player.kind is Script else printable(player.text)

    def configure(self, given: Mapping[str, object], players: Sequence[Player]) -> Game:
        defaults = ChainMap(*(dict(player.kind.preferred_settings) for player in players))
        return self.game.parse({**defaults, **given}, self.game.name)


def load_roster(game_name: str) -> Roster:
    """Imports one game only, so that the others cost no start-up time."""
    if game_name not in GAMES:
        raise BadInputError(f"there is no game {game_name!r}; {suggest(game_name, GAMES)}")
    roster: Roster = importlib.import_module(f"agents.{game_name}.roster").ROSTER
    return roster
