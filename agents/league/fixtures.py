"""A fixture is one game to be played, anywhere, and an outcome is all that is kept of it."""

import time
from collections.abc import Callable, Sequence
from contextlib import closing
from dataclasses import dataclass
from pathlib import Path
from typing import Annotated

from msgspec import Meta

from agents.agent import Crash
from agents.league.match import Match, round_seed
from agents.league.recorders import record_into
from agents.roster import Player
from game.contract import MAX_COUNT, Game

REPORT_SECONDS = 0.1


@dataclass(frozen=True)
class Fixture:
    game: Game
    players: Sequence[Player]  # in the order that the user gave
    seed: int
    number: int  # in its series; each game moves the players on by one seat
    recordings: Path | None = None


@dataclass(frozen=True)
class Outcome:
    """Lists are in the order of the fixture's players, not of the seats."""

    scores: list[Annotated[int, Meta(ge=0, le=MAX_COUNT)]]
    winner: int | None
    crashes: list[Crash | None]
    thinking_seconds: list[Annotated[float, Meta(ge=0, le=MAX_COUNT)]]
    ticks: Annotated[int, Meta(ge=1, le=MAX_COUNT)]
    started: float  # wall-clock time, which processes share
    ended: float


def schedule(
    game: Game, players: Sequence[Player], games: int, seed: int, recordings: Path | None = None
) -> list[Fixture]:
    """A round plays one seed from every seat in turn, so that luck and sides cancel."""
    return [
        Fixture(game, players, round_seed(seed, number // len(players)), number, recordings)
        for number in range(games)
    ]


def play_fixture(fixture: Fixture, report: Callable[[float], None]) -> Outcome:
    """`report` is told each further share of the game that is played."""
    game, count = fixture.game, len(fixture.players)
    seated = [fixture.players[(seat + fixture.number) % count] for seat in range(count)]
    seats = [(player - fixture.number) % count for player in range(count)]
    with closing(Match(game, seated, fixture.seed)) as match:
        if fixture.recordings:
            record_into(
                fixture.recordings, match, [player.text for player in seated], fixture.number
            )
        match.play(0)  # outside bots start here
        started = time.time()
        while not match.is_over:
            tick = match.tick
            match.play_for(REPORT_SECONDS)
            report((match.tick - tick) / game.ticks)
        ended = time.time()
    report(1 - match.tick / game.ticks)
    winner = game.winner(match.state, count)
    return Outcome(
        scores=[match.scores[seat] for seat in seats],
        winner=None if winner is None else seats.index(winner),
        crashes=[match.agents[seat].crash for seat in seats],
        thinking_seconds=[match.thinking_seconds[seat] for seat in seats],
        ticks=match.tick,
        started=started,
        ended=ended,
    )
