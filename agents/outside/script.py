"""A user's Python file as a player. Run as a module, this is the child process that holds it.

After a greeting line, each state goes out as its raw bytes, and each reply is a line of JSON.
"""

import importlib
import random
import runpy
import socket
import sys
import traceback
from pathlib import Path
from typing import Any

import msgspec
import numpy as np

from agents.outside.kit import Bot, Pen
from agents.outside.link import BotError, Link
from agents.outside.remote import Remote
from game.drawing import Drawing
from game.errors import BadInputError
from game.records import Array, leaves, snapshot

READY = b"ready"


class Greeting(msgspec.Struct):
    game: str
    settings: dict[str, Any]
    players: int
    seat: int
    seed: int


class Reply(msgspec.Struct):
    action: bytes
    drawing: str


def script_command(path: Path) -> list[str]:
    """Foresight's packages come first on its path, whatever the working folder holds."""
    root = str(Path(__file__).parents[2])
    start = f"import sys; sys.path[0] = {root!r}; from agents.outside.script import main; main()"
    return [sys.executable, "-u", "-c", start, str(path)]


class Script(Remote):
    name = "FILE.py"
    summary = "Your own bot, in a Python file"

    def greet(self, link: Link, seed: int) -> None:
        greeting = Greeting(
            self.game.name,
            msgspec.structs.asdict(self.game),
            len(self.agents),
            self.seat,
            self.own_seed,
        )
        link.send(msgspec.json.encode(greeting) + b"\n")
        if (answer := link.read_line()) != READY:
            raise BotError(answer.decode(errors="replace"))

    def exchange(self, link: Link, state: Array, action: Array) -> None:
        shown = snapshot(state)
        self.game.hide_luck(shown)
        link.send(shown.tobytes())
        line = link.read_line()
        try:
            reply = msgspec.json.decode(line, type=Reply)
            chosen = np.frombuffer(reply.action, action.dtype).reshape(action.shape)
        except ValueError as error:
            raise BotError(line.decode(errors="replace")) from error  # its own account of it
        if not all(np.isfinite(leaf).all() for _, leaf in leaves(chosen)):
            raise BotError("gave a move with NaN or infinity in it")
        action[:] = chosen
        self.drawing = Drawing(self.seat, reply.drawing) if reply.drawing else None

    def check(self) -> None:
        self.prepare([self] * max(self.game.player_counts[0], self.seat + 1), seed=0)
        self.close()
        if self.crash:
            raise BadInputError(f"cannot load {self.settings.command[-1]}: it {self.crash.reason}")


def _load(path: Path, game_name: str) -> Bot[Any, Any]:
    base = importlib.import_module(f"agents.{game_name}.kit").BASE
    sys.path.append(str(path.parent))
    names = runpy.run_path(str(path), run_name=path.stem)
    own = [
        each for each in names.values() if isinstance(each, type) and each.__module__ == path.stem
    ]
    bots = [each for each in own if issubclass(each, base) and not each.__subclasses__()]
    if len(bots) != 1:
        raise BotError(
            f"has {len(bots)} classes based on {base.__module__}.{base.__name__}, and needs one"
        )
    bot: Bot[Any, Any] = bots[0]()
    return bot


def _account(error: Exception, path: Path) -> bytes:
    if isinstance(error, BotError):
        return str(error).encode()
    lines = [
        frame.lineno
        for frame in traceback.extract_tb(error.__traceback__)
        if frame.filename == str(path)
    ]
    place = f" on line {lines[-1]}" if lines else ""
    return " ".join(f"raised {type(error).__name__}{place}: {error}".split()).encode(
        errors="replace"
    )


def main() -> None:
    _, file, host, port, _ = sys.argv
    path = Path(file)
    with socket.create_connection((host, int(port))) as connection:
        connection.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, True)
        incoming = connection.makefile("rb")
        try:
            greeting = msgspec.json.decode(incoming.readline(), type=Greeting)
            # A bot that uses these then plays the same game for the same seed.
            random.seed(greeting.seed)
            np.random.seed(greeting.seed % 2**32)
            bot = _load(path, greeting.game)
            game = bot.game_class.parse(greeting.settings, greeting.game)
            blank, actions = game.start(greeting.players, 0), game.blank_actions(greeting.players)
            game.advance(snapshot(blank), actions, 1)  # loads the simulator before the clock runs
            connection.sendall(READY + b"\n")
            while len(received := incoming.read(blank.nbytes)) == blank.nbytes:
                bot.draw, action = Pen(), actions[greeting.seat]
                state = np.frombuffer(bytearray(received), blank.dtype)
                bot.fill_action(bot.play(bot.view_class(game, state, greeting.seat)), action)
                drawing = msgspec.json.encode(bot.draw.shapes).decode() if bot.draw.shapes else ""
                connection.sendall(msgspec.json.encode(Reply(action.tobytes(), drawing)) + b"\n")
        except Exception as error:
            traceback.print_exc()
            connection.sendall(_account(error, path) + b"\n")
