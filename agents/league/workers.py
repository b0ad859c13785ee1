"""Playing fixtures here, on a pool of processes or on a Dask cluster, with the same outcomes."""

import itertools
import multiprocessing
import os
import signal
import threading
from collections.abc import Callable, Generator, Iterator, Sequence
from concurrent.futures import FIRST_COMPLETED, Executor, Future, ProcessPoolExecutor, wait
from contextlib import contextmanager
from dataclasses import dataclass
from typing import Any

from agents.league.fixtures import REPORT_SECONDS, Fixture, Outcome, play_fixture
from agents.league.match import warm_up
from game.errors import BadInputError

MAX_WORKERS = 61  # the most that Windows allows in one pool
CLUSTER_SECONDS = 10

Report = Callable[[float], None]
Finished = Generator[tuple[int, Outcome]]

_progress: Any = None  # in a pool's worker: games played by all, as a shared number
_warm: set[tuple[type, ...]] = set()


@dataclass(frozen=True)
class Workforce:
    workers: int | None = None  # by default, one for each core
    cluster: str | None = None  # the address of a Dask scheduler

    def play(self, fixtures: Sequence[Fixture], report: Report) -> Finished:
        """Yields each fixture's index and outcome as it ends. Closing this abandons the rest."""
        if any(player.waits_on_port for fixture in fixtures for player in fixture.players):
            if self.cluster:
                raise BadInputError("a tcp- player cannot be reached from a cluster; use exec:")
            return _play_here(fixtures, report)
        if self.cluster:
            return _play_on_cluster(fixtures, self.cluster, report)
        workers = min(self.workers or os.cpu_count() or 1, MAX_WORKERS, len(fixtures))
        return (
            _play_on_pool(fixtures, workers, report)
            if workers > 1
            else _play_here(fixtures, report)
        )


def _play_here(fixtures: Sequence[Fixture], report: Report) -> Finished:
    done = 0.0

    def count(share: float) -> None:
        nonlocal done
        done += share
        report(done / len(fixtures))

    for index, fixture in enumerate(fixtures):
        _warm_up_once(fixture)
        yield index, play_fixture(fixture, count)


def _play_on_pool(fixtures: Sequence[Fixture], workers: int, report: Report) -> Finished:
    context = multiprocessing.get_context("spawn")
    progress, ready = context.Value("d", 0.0), context.Barrier(workers)
    stopping, stop = context.Pipe(duplex=False)
    pool = ProcessPoolExecutor(
        workers, context, _start_worker, (fixtures[0], progress, ready, stopping)
    )
    try:
        yield from _feed(
            pool, fixtures, 2 * workers, lambda _: report(progress.get_obj().value / len(fixtures))
        )
    finally:
        stop.close()
        pool.shutdown(cancel_futures=True)


def _play_on_cluster(fixtures: Sequence[Fixture], address: str, report: Report) -> Finished:
    with _cluster(address) as client:
        slots = 2 * max(sum(client.nthreads().values()), 1)
        yield from _feed(
            client.get_executor(pure=False),
            fixtures,
            slots,
            lambda done: report(done / len(fixtures)),
        )


@contextmanager
def _cluster(address: str) -> Iterator[Any]:
    try:
        from distributed import Client
    except ImportError as error:
        raise BadInputError("--cluster needs Dask; run: pip install 'dask[distributed]'") from error
    try:
        client = Client(address, timeout=CLUSTER_SECONDS)
    except (OSError, ValueError) as error:
        raise BadInputError(f"cannot reach a Dask scheduler at {address}: {error}") from error
    with client:
        yield client


def _feed(
    executor: Executor, fixtures: Sequence[Fixture], slots: int, tell_done: Callable[[int], None]
) -> Finished:
    """Only a few are submitted ahead, so that a series can stop early."""
    waiting, done = enumerate(fixtures), 0
    running: dict[Future[Outcome], int] = {}
    while done < len(fixtures):
        for index, fixture in itertools.islice(waiting, slots - len(running)):
            running[executor.submit(_play_in_worker, fixture)] = index
        for job in wait(running, REPORT_SECONDS, FIRST_COMPLETED).done:
            done += 1
            yield running.pop(job), job.result()
        tell_done(done)


def _warm_up_once(fixture: Fixture) -> None:
    kinds = tuple(player.kind for player in fixture.players)
    if kinds not in _warm:
        warm_up(fixture.game, fixture.players)
        _warm.add(kinds)


def _start_worker(fixture: Fixture, progress: Any, ready: Any, stopping: Any) -> None:
    global _progress
    _progress = progress
    signal.signal(signal.SIGINT, signal.SIG_IGN)  # the parent hears Ctrl-C

    def exit_when_told() -> None:
        stopping.poll(None)  # the pipe also closes if the parent is killed
        os._exit(0)

    threading.Thread(target=exit_when_told, daemon=True).start()
    _warm_up_once(fixture)
    ready.wait()  # so that no start-up counts as play


def _play_in_worker(fixture: Fixture) -> Outcome:
    def count(share: float) -> None:
        if _progress:
            with _progress.get_lock():
                _progress.value += share

    _warm_up_once(fixture)
    return play_fixture(fixture, count)
