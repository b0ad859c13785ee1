"""What a bot learns in the window, kept in the user's data folder from one start to the next."""

import itertools
import os
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from pathlib import Path

import filelock
import platformdirs

from agents.learning.model import DamagedModelError, Model, write_model
from agents.learning.student import NOTHING, Student
from game.errors import BadInputError
from game.records import Array

LOCK_SECONDS = 30


def data_folder() -> Path:
    named = os.environ.get("FORESIGHT_DATA")
    return Path(named or platformdirs.user_data_dir("foresight", appauthor=False))


class Memory:
    """A save merges into the file under a lock, so two windows both keep what they learnt.

    `prepare_save` reads the student, so it belongs on the student's thread. The slow part that it
    returns can run on any, as long as those parts run in order.
    """

    def __init__(self, student: Student, tell: Callable[[str], None]) -> None:
        self.student, self._tell = student, tell
        self.path = data_folder() / "models" / f"{student.kind.replace(' ', '-')}.npz"
        student.learning = student.settings.learn != "false"
        student.start_from(student.first_meeting)
        self._saved, self._saved_lessons = self._marks(), student.model.lessons
        if not self.path.exists():
            return
        try:
            try:
                student.start_from(str(self.path))
            except DamagedModelError:
                with self._locked():
                    self._read_or_set_aside(student.model)
            else:
                self._saved, self._saved_lessons = self._marks(), student.model.lessons
        except BadInputError as error:
            tell(str(error))

    def prepare_save(self) -> Callable[[], None]:
        model, marks = self.student.model, self._marks()
        if (model.lessons, marks) == (self._saved_lessons, self._saved):
            return lambda: None
        arrays, merged = model.arrays(), self.student.blank_model()
        lessons = model.lessons

        def save() -> None:
            with self._locked():
                if stored := self._read_or_set_aside(merged):
                    merged.absorb(stored)
                    for name, mark in marks.items():
                        rows = arrays[f"samples.{name}"]
                        arrays[f"samples.{name}"] = rows[
                            max(len(rows) - mark + self._saved[name], 0) :
                        ]
                merged.absorb(arrays)
                if stored:
                    merged.lessons = int(stored["lessons"]) + lessons - self._saved_lessons
                write_model(self.path, merged.arrays())
            self._saved, self._saved_lessons = marks, lessons

        return save

    def prepare_to_forget(self) -> Callable[[], None]:
        self.student.start_from(NOTHING)
        arrays, marks = self.student.model.arrays(), self._marks()

        def save_blank() -> None:
            with self._locked():
                self._read_or_set_aside(blank)
                write_model(self.path, arrays)
            self._saved, self._saved_lessons = marks, 0

        blank = self.student.blank_model()
        return save_blank

    def _marks(self) -> dict[str, int]:
        return {name: samples.added for name, samples in self.student.model.samples.items()}

    @contextmanager
    def _locked(self) -> Iterator[None]:
        try:
            self.path.parent.mkdir(parents=True, exist_ok=True)
            with filelock.FileLock(self.path.with_suffix(".lock"), timeout=LOCK_SECONDS):
                yield
        except OSError as error:
            raise BadInputError(
                f"cannot save to {self.path.parent}: {error.strerror or error}"
            ) from error

    def _read_or_set_aside(self, model: Model) -> dict[str, Array] | None:
        if not self.path.exists():
            return None
        try:
            return model.read(self.path)
        except DamagedModelError:
            names = (self.path.with_suffix(f".damaged-{number}") for number in itertools.count(1))
            aside = self.path.rename(next(name for name in names if not name.exists()))
            self._tell(f"The memory of {self.student.name} was damaged. It is set aside as {aside}")
            return None
