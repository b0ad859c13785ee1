"""Listening for a bot, and reading its lines in time. It imports nothing slow."""

import socket
import time
from contextlib import suppress
from functools import cache

from game.errors import BadInputError

LOOPBACK = "127.0.0.1"
MAX_REPLY_BYTES = 16 << 20


class BotError(Exception):
    """The bot is out of the game. The message completes a sentence that starts with its name."""


@cache
def listen(host: str, port: int) -> socket.socket:
    """One listener for as long as the program runs, so that a bot can connect ahead of its game."""
    try:
        return socket.create_server((host, port))
    except (OSError, OverflowError, TypeError) as error:
        raise BadInputError(
            f"cannot listen on {host}:{port} ({error}); choose another port"
        ) from error


def tcp_port(player: str) -> int | None:
    """Of a player written `tcp-PORT`."""
    if not player.startswith("tcp-"):
        return None
    digits = player.removeprefix("tcp-")
    if not (digits.isdecimal() and len(digits) < 6 and 0 < int(digits) < 65536):
        raise BadInputError(f"{player!r} needs a port from 1 to 65535")
    return int(digits)


class Link:
    def __init__(self, connection: socket.socket) -> None:
        connection.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, True)
        self._socket = connection
        self._inbox = bytearray()
        self._deadline: float | None = None
        self._allowance = MAX_REPLY_BYTES

    def begin_exchange(self, seconds: float | None) -> None:
        """All that is sent and read from now on shares this time, and the size limit."""
        self._deadline = None if seconds is None else time.monotonic() + seconds
        self._allowance = MAX_REPLY_BYTES

    def send(self, message: bytes) -> None:
        self._arm()
        self._socket.sendall(message)

    def read_until(self, ending: bytes) -> bytes:
        """Without the ending, however the bytes were split on the way."""
        searched = 0
        while (end := self._inbox.find(ending, searched)) < 0 and len(
            self._inbox
        ) <= self._allowance:
            searched = max(len(self._inbox) - len(ending), 0)
            self._arm()
            if not (received := self._socket.recv(1 << 16)):
                raise ConnectionResetError
            self._inbox += received
        if not 0 <= end <= self._allowance:
            raise BotError(f"sent a reply of over {MAX_REPLY_BYTES >> 20} MB")
        text = bytes(self._inbox[:end])
        del self._inbox[: end + len(ending)]
        self._allowance -= end + len(ending)
        return text

    def read_line(self) -> bytes:
        """The next one that is not blank."""
        while not (line := self.read_until(b"\n").strip()):
            pass
        return line

    def close(self) -> None:
        """From any thread: it also wakes one that is reading."""
        with suppress(OSError):
            self._socket.shutdown(socket.SHUT_RDWR)
        self._socket.close()

    def _arm(self) -> None:
        left = None if self._deadline is None else self._deadline - time.monotonic()
        if left is not None and left <= 0:
            raise TimeoutError
        self._socket.settimeout(left)
