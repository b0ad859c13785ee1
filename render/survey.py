"""Reading a game into its chronicle, on a thread of its own."""

from collections.abc import Callable
from concurrent.futures import Future, ThreadPoolExecutor

from agents.chronicle import Chronicle
from game.errors import BadInputError
from game.recording import Film

STRIDE = 10  # ticks of a live game that are worth another look


class Survey:
    def __init__(self, chronicle: Chronicle) -> None:
        self.chronicle = chronicle
        self._worker = ThreadPoolExecutor(1, "survey")
        self._job: Future[None] | None = None
        self._asked, self._closed = -STRIDE, False

    def catch_up(self, last_tick: int, film_from: Callable[[int], Film], *, at_rest: bool) -> None:
        if self._job:
            if not self._job.done():
                return
            self._job.result()
        if not self._closed and last_tick >= self._asked + (1 if at_rest else STRIDE):
            self._asked = last_tick
            self._job = self._worker.submit(self._read, film_from(self.chronicle.last_tick + 1))

    def close(self) -> None:
        self._closed = True
        self._worker.shutdown(wait=False)

    def _read(self, film: Film) -> None:
        try:
            for reel in film.reels():
                if self._closed:
                    return
                self.chronicle.read(reel)
        except BadInputError:
            self._closed = True  # a damaged part is reported if the playhead gets there
