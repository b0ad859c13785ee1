"""An agent that is somebody else's program. Whatever that does, the match goes on."""

import socket
import time
from collections.abc import Sequence
from contextlib import nullcontext

from agents.agent import Agent, Crash
from agents.outside.link import LOOPBACK, BotError, Link, listen
from agents.outside.process import BotProcess
from game.contract import MAX_TICKS, Game
from game.options import Options
from game.records import Array
from game.text import printable

TICK_SECONDS = 20.0
SPARE_SECONDS, SECONDS_PER_TICK = 20.0, 0.02  # together, the limit for a whole game
START_SECONDS = 120.0
POLL_SECONDS = 0.05
TOKEN = "0000000000000000"


class Hosting(Options, frozen=True):
    """How outside bots are run."""

    host: str = LOOPBACK
    time_limits: bool = True


class Address(Hosting, frozen=True):
    """Where one of them is: a command that starts it, or else a port to wait on."""

    command: Sequence[str] = ()
    port: int = 0


class Remote(Agent):
    is_outside = True
    Settings = Address

    def __init__(self, game: Game, seat: int, seed: int, settings: Address) -> None:
        super().__init__(game, seat, seed, settings)
        self.game = game
        self._link: Link | None = None
        self._process: BotProcess | None = None
        self._closed = False
        if settings.port:
            listen(settings.host, settings.port)

    def greet(self, link: Link, seed: int) -> None:
        raise NotImplementedError

    def exchange(self, link: Link, state: Array, action: Array) -> None:
        """One tick: send the state, and fill in the action and the drawing from the reply."""
        raise NotImplementedError

    def prepare(self, agents: Sequence[Agent], seed: int) -> None:
        """Each game gets a new process or connection."""
        self._hang_up()
        self.agents, self.crash = agents, None
        self._seconds_left = SPARE_SECONDS + SECONDS_PER_TICK * self.game.ticks
        try:
            self._link = link = Link(self._connect())
            link.begin_exchange(START_SECONDS if self.settings.time_limits else None)
            self.greet(link, seed)
        except (OSError, BotError) as error:
            self._fail(error, 0, "did not start in time")
        self.waiting_for = ""

    def act(self, state: Array, action: Array) -> int:
        if link := self._link:
            started, allowed = time.monotonic(), min(TICK_SECONDS, self._seconds_left)
            try:
                link.begin_exchange(allowed if self.settings.time_limits else None)
                self.exchange(link, state, action)
                self._seconds_left -= time.monotonic() - started
                return 1
            except (OSError, BotError) as error:
                late = (
                    f"took over {TICK_SECONDS:g} s for a tick"
                    if allowed == TICK_SECONDS
                    else "used up its time for the game"
                )
                self._fail(error, state["tick"].item(), late)
        action[:], self.drawing = self.game.blank_actions(self.seat + 1)[self.seat], None
        return MAX_TICKS

    def close(self) -> None:
        self._closed = True
        self._hang_up()

    def _connect(self) -> socket.socket:
        address: Address = self.settings
        deadline = time.monotonic() + START_SECONDS
        own = None if address.port else socket.create_server((LOOPBACK, 0))
        with own or nullcontext(listen(address.host, address.port)) as listener:
            if own:
                self._process = BotProcess(
                    [*address.command, LOOPBACK, str(own.getsockname()[1]), TOKEN]
                )
            else:
                self.waiting_for = f"Waiting for a bot to connect to {address.host}:{address.port}"
            listener.settimeout(POLL_SECONDS)
            while not self._closed:
                process = self._process
                exited = process and process.has_exited
                try:
                    return listener.accept()[0]
                except TimeoutError:
                    if exited:
                        break
                    if address.time_limits and time.monotonic() > deadline:
                        raise
        raise ConnectionResetError

    def _fail(self, error: Exception, tick: int, too_late: str) -> None:
        if isinstance(error, BotError):
            reason = printable(str(error))[:300]
        elif isinstance(error, TimeoutError):
            reason = too_late
        else:
            status = self._process.status_if_ending() if self._process else None
            reason = "closed the connection" if status is None else f"exited with status {status}"
        output = self._hang_up()
        if not self._closed:
            self.crash = Crash(tick, reason, output)

    def _hang_up(self) -> list[str]:
        link, process, self._link, self._process = self._link, self._process, None, None
        if link:
            link.close()
        if process and link and not self.crash:
            process.status_if_ending()  # a bot may write its own files as it leaves
        return process.stop() if process else []
