"""A headless series of games, on several processes, with the same result for any number."""

import multiprocessing
import os
import signal
import threading
import time
from collections.abc import Callable, Sequence
from concurrent.futures import ProcessPoolExecutor, wait
from dataclasses import dataclass
from typing import Any

from agents.league.match import Match, round_seed, warm_up
from agents.roster import Player
from game.contract import Game

REPORT_SECONDS = 0.1


@dataclass(frozen=True)
class Fixture:
    game: Game
    players: Sequence[Player]  # in the order that the user gave
    seed: int
    rotation: int  # the first seat goes to this player, and the rest follow in turn


@dataclass(frozen=True)
class Outcome:
    """Lists are in the order of the fixture's players, not of the seats."""

    scores: list[int]
    winner: int | None
    thinking_seconds: list[float]
    ticks: int
    started: float  # wall-clock time, which processes share
    ended: float


@dataclass(frozen=True)
class Standing:
    name: str
    score: int
    wins: int
    crashes: int
    ms_per_tick: float


@dataclass(frozen=True)
class SeriesResult:
    game: str
    seed: int
    games: int
    ticks: int
    seconds: float
    players: list[Standing]
    draws: int
    scores: list[list[int]]  # of each game


def schedule(game: Game, players: Sequence[Player], games: int, seed: int) -> list[Fixture]:
    """Each seed is played from every seat in turn, so that luck and sides cancel."""
    count = len(players)
    return [
        Fixture(game, players, round_seed(seed, number // count), number % count)
        for number in range(games)
    ]


def play_fixture(fixture: Fixture, count_ticks: Callable[[int], None]) -> Outcome:
    count, rotation = len(fixture.players), fixture.rotation
    seated = [fixture.players[(seat + rotation) % count] for seat in range(count)]
    seats = [(player - rotation) % count for player in range(count)]
    started = time.time()
    match = Match(fixture.game, seated, fixture.seed)
    while not match.is_over:
        tick = match.tick
        match.play_for(REPORT_SECONDS)
        count_ticks(match.tick - tick)
    count_ticks(fixture.game.ticks - match.tick)
    winner = fixture.game.winner(match.state, count)
    return Outcome(
        winner=None if winner is None else seats.index(winner),
        scores=[match.scores[seat] for seat in seats],
        thinking_seconds=[match.thinking_seconds[seat] for seat in seats],
        ticks=match.tick,
        started=started,
        ended=time.time(),
    )


def play_series(
    fixtures: Sequence[Fixture], workers: int, report: Callable[[float], None]
) -> list[Outcome]:
    """`report` is told the share of the series that is done. Call `warm_up` first."""
    total = sum(fixture.game.ticks for fixture in fixtures)
    workers = min(workers, len(fixtures))
    if workers == 1:
        done = 0

        def count_ticks(ticks: int) -> None:
            nonlocal done
            done += ticks
            report(done / total)

        return [play_fixture(fixture, count_ticks) for fixture in fixtures]

    context = multiprocessing.get_context("spawn")
    counter, ready = context.Value("q", 0), context.Barrier(workers)
    pool = ProcessPoolExecutor(workers, context, _start_worker, (fixtures[0], counter, ready))
    try:
        jobs = [pool.submit(_play_in_worker, fixture) for fixture in fixtures]
        for job in jobs:
            while wait([job], REPORT_SECONDS).not_done:
                report(counter.value / total)
            report(counter.value / total)
        return [job.result() for job in jobs]
    finally:
        counter.value = _CANCELLED
        pool.shutdown(cancel_futures=True)


_CANCELLED = -(2**62)
_shared_counter: Any = None


def _start_worker(fixture: Fixture, counter: Any, ready: Any) -> None:
    global _shared_counter
    _shared_counter = counter
    signal.signal(signal.SIGINT, signal.SIG_IGN)  # the parent hears Ctrl-C and cancels
    threading.Thread(target=_exit_with_parent, daemon=True).start()
    warm_up(fixture.game, fixture.players)
    ready.wait()  # so that no start-up counts as play


def _exit_with_parent() -> None:
    if parent := multiprocessing.parent_process():
        parent.join()
        os._exit(1)


def _play_in_worker(fixture: Fixture) -> Outcome:
    def count_ticks(ticks: int) -> None:
        with _shared_counter.get_lock():
            _shared_counter.value += ticks
            if _shared_counter.value < 0:
                raise InterruptedError("the series was cancelled")

    return play_fixture(fixture, count_ticks)


def summarise(fixtures: Sequence[Fixture], outcomes: Sequence[Outcome]) -> SeriesResult:
    ticks = sum(outcome.ticks for outcome in outcomes)
    winners = [outcome.winner for outcome in outcomes]
    standings = [
        Standing(
            name=player.text,
            score=sum(outcome.scores[index] for outcome in outcomes),
            wins=winners.count(index),
            crashes=0,  # built-in bots cannot crash alone: a fault in one ends the whole run
            ms_per_tick=1000 * sum(outcome.thinking_seconds[index] for outcome in outcomes) / ticks,
        )
        for index, player in enumerate(fixtures[0].players)
    ]
    return SeriesResult(
        game=fixtures[0].game.name,
        seed=fixtures[0].seed,
        games=len(outcomes),
        ticks=ticks,
        seconds=max(each.ended for each in outcomes) - min(each.started for each in outcomes),
        players=standings,
        draws=winners.count(None),
        scores=[outcome.scores for outcome in outcomes],
    )
