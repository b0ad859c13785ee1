"""The learners of a match in the window: their memories, and what the panel can do to them."""

import threading
import time
from collections.abc import Callable, Sequence
from concurrent.futures import Future, ThreadPoolExecutor
from pathlib import Path

from agents.agent import Agent
from agents.league.live import LiveMatch
from agents.learning.memory import Memory
from agents.learning.student import SHIPPED, Student
from game.errors import BadInputError
from render.saving import claimed_path

SAVE_SECONDS = 15
LONGEST_WAIT = 3  # seconds; an outside bot may be holding the match up

# One for all matches, so that a memory is read after its last save. Python waits for it at exit.
_writer = ThreadPoolExecutor(1, "memory")


class Classroom:
    """Students are touched between ticks, and files are written on a third thread."""

    def __init__(self, agents: Sequence[Agent], tell: Callable[[str], None]) -> None:
        """Before the match starts, and off the window's thread: a large memory takes seconds."""
        self._tell = tell
        self.students = {agent.seat: agent for agent in agents if isinstance(agent, Student)}
        self.memories = {
            seat: _writer.submit(Memory, student, tell).result()
            for seat, student in self.students.items()
            if not student.settings.file
        }
        self._job: Future[None] | None = None
        self._saved_time = time.monotonic()

    def save_now_and_then(self, live: LiveMatch) -> None:
        if self._job and not self._job.done():  # or a slow disk would pile up copies
            self._saved_time = time.monotonic()
        elif time.monotonic() - self._saved_time > SAVE_SECONDS:
            self._save(live)

    def save_now(self, live: LiveMatch) -> None:
        """So that the next classroom starts from what has been learnt."""
        if self.memories:
            queued = threading.Event()
            self._save(live)
            live.between_ticks(queued.set)
            queued.wait(LONGEST_WAIT)

    def close(self, live: LiveMatch) -> None:
        self._save(live)
        live.close(wait=bool(self.memories or live.match.watchers))

    def forget(self, live: LiveMatch, seat: int) -> None:
        self._write(live, self.memories[seat].prepare_to_forget)
        self._tell(f"{self.students[seat].name} starts again from nothing")

    def use_shipped(self, live: LiveMatch, seat: int) -> None:
        student = self.students[seat]

        def absorb() -> None:
            student.model.absorb(student.read(student.model, SHIPPED))
            self._tell(f"{student.name} now knows what the trained model knows")

        live.between_ticks(lambda: self._reporting(absorb))

    def export_samples(self, live: LiveMatch, seat: int) -> None:
        student = self.students[seat]

        def export() -> None:
            with claimed_path(f"{student.name}-samples", ".csv") as path:
                self._tell(f"Saved {student.export_samples(path):,} samples as {path}")

        live.between_ticks(lambda: self._reporting(export))

    def import_samples(self, live: LiveMatch, path: Path) -> None:
        def take() -> None:
            for student in self.students.values():
                self._tell(
                    f"{student.name} learnt from {student.import_samples(path):,} new samples"
                )

        live.between_ticks(lambda: self._reporting(take))

    def _save(self, live: LiveMatch) -> None:
        self._saved_time = time.monotonic()
        for memory in self.memories.values():
            self._write(live, memory.prepare_save)

    def _write(self, live: LiveMatch, prepare: Callable[[], Callable[[], None]]) -> None:
        def submit() -> None:
            self._job = _writer.submit(self._reporting, prepare())

        live.between_ticks(submit)

    def _reporting(self, job: Callable[[], None]) -> None:
        try:
            job()
        except (BadInputError, OSError) as error:
            self._tell(str(error))
