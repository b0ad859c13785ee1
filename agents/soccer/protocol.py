"""Both ends of the official protocol: outside bots in our matches, and ours on other servers."""

import socket
import time
from collections.abc import Iterator
from contextlib import closing

import msgspec

from agents.outside.link import BotError, Link
from agents.outside.remote import Remote
from agents.roster import Player
from game.contract import MAX_TICKS
from game.drawing import Drawing
from game.errors import BadInputError
from game.lines import UNDECODABLE, numbered_lines
from game.records import Array
from game.soccer.frames import world_from_frame
from game.soccer.rules import Soccer
from game.soccer.wire import END_OF_REPLY, Action, GameView, RulesLine, rules_line, view_line
from game.soccer.world import attack_direction

CONNECT_SECONDS = 10
_ACTIONS = msgspec.json.Decoder(dict[int, Action], strict=False)


class ProtocolBot(Remote):
    name = "tcp-PORT, exec:COMMAND"
    summary = "A bot in any language that speaks the official CodeBall protocol"
    game: Soccer

    def greet(self, link: Link, seed: int) -> None:
        if (first := link.read_line()) != b"json":
            raise BotError(f"opened with {first[:40]!r}, not 'json'")
        link.read_until(b"\n")  # any token will do
        link.send(rules_line(seed, self.game.ticks, self.game.team_size))

    def exchange(self, link: Link, state: Array, action: Array) -> None:
        link.send(view_line(state, self.seat, [bool(agent.crash) for agent in self.agents]))
        text, bar, drawing = link.read_line().partition(b"|")
        lines = [drawing]
        while bar and (line := link.read_until(b"\n")).strip() != END_OF_REPLY:
            lines.append(line)
        try:
            actions = _ACTIONS.decode(text)
        except UNDECODABLE as error:
            nan = (
                "NaN or infinity"
                if any(word in text.lower() for word in (b"nan", b"inf"))
                else error
            )
            raise BotError(f"sent actions that cannot be read ({nan}): {text[:80]!r}") from error
        first_id, forward = 1 + self.seat * len(action), attack_direction(self.seat)
        for member in range(len(action)):
            action[member] = actions.pop(first_id + member, Action()).command(forward)
        if actions:
            raise BotError(f"sent an action for robot {min(actions)}, which is not its own")
        source = b"\n".join(lines).strip().decode(errors="replace")
        self.drawing = (
            Drawing(self.seat, source, self.seat == 1) if source not in ("", "[]") else None
        )


def play_on_server(player: Player, host: str, port: int, token: str, seed: int) -> tuple[int, int]:
    """Returns the last score seen, ours first."""
    with _connect(host, port) as connection, connection.makefile("rb") as stream:
        lines = (line for _, line in numbered_lines(stream, f"{host}:{port}") if line.strip())
        try:
            connection.sendall(f"json\n{token}\n".encode(errors="replace"))
            return _play(player, seed, connection, lines)
        except (msgspec.DecodeError, UnicodeDecodeError, RecursionError) as error:
            raise BadInputError(
                f"{host}:{port} does not speak the CodeBall protocol: {error}"
            ) from error
        except OSError as error:
            raise BadInputError(
                f"the connection to {host}:{port} broke: {error.strerror}"
            ) from error


def _connect(host: str, port: int) -> socket.socket:
    deadline = time.monotonic() + CONNECT_SECONDS
    while True:
        try:
            connection = socket.create_connection((host, port), CONNECT_SECONDS)
        except (OSError, UnicodeError) as error:
            if not isinstance(error, ConnectionRefusedError) or time.monotonic() > deadline:
                raise BadInputError(
                    f"cannot connect to {host}:{port} ({error}); is the server running?"
                ) from error
            time.sleep(0.1)
        else:
            connection.settimeout(None)
            connection.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, True)
            return connection


def _play(
    player: Player, seed: int, connection: socket.socket, lines: Iterator[bytes]
) -> tuple[int, int]:
    """Every player is shown the pitch as the first one, so our bot always has seat 0."""
    rules = msgspec.json.decode(next(lines, b""), type=RulesLine)
    game = Soccer(ticks=min(rules.max_tick_count, MAX_TICKS), team_size=rules.team_size)
    agent, commands = player.create(game, 0, seed), game.blank_actions(2)[0]
    decoder, due, scores = msgspec.json.Decoder(GameView), 0, (0, 0)
    with closing(agent):
        agent.prepare([agent, agent], seed)
        for line in lines:
            view = decoder.decode(line)
            frame = view.frame(team=0)
            own_ids = sorted(robot.id for robot in view.robots if robot.is_teammate)
            if not len(own_ids) == len(view.robots) / 2 == game.team_size:
                raise msgspec.DecodeError("its teams are not of the size in its rules")
            if view.current_tick >= due:
                due = view.current_tick + agent.act(world_from_frame(frame), commands)
            actions = {
                robot: Action(x, y, z, jump, nitro)
                for robot, ((x, y, z), jump, nitro) in zip(
                    own_ids,
                    [(each[0].tolist(), *each[1:]) for each in commands.tolist()],
                    strict=True,
                )
            }
            connection.sendall(msgspec.json.encode(actions) + b"|\n" + END_OF_REPLY + b"\n")
            scores = frame.scores
    return scores
