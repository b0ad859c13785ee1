"""Where the window puts the files that it is asked to save."""

import itertools
import threading
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from pathlib import Path

import platformdirs

from agents.learning.memory import data_folder
from game.errors import BadInputError
from game.files import writing


@contextmanager
def claimed_path(stem: str, suffix: str, folder: Path | None = None) -> Iterator[Path]:
    """By default among the user's documents. An empty file holds the name, unless saving fails."""
    documents = platformdirs.user_documents_path()
    folder = folder or (documents if documents.is_dir() else data_folder())
    with writing(folder):
        folder.mkdir(parents=True, exist_ok=True)
        for number in itertools.count(1):
            try:
                (path := folder / f"{stem}-{number}{suffix}").touch(exist_ok=False)
                break
            except FileExistsError:
                continue
    try:
        yield path
    except BadInputError:
        path.unlink(missing_ok=True)
        raise


def save_aside(
    stem: str,
    suffix: str,
    write: Callable[[Path], object],
    tell: Callable[[str], None],
    *,
    folder: Path | None = None,
    message: str = "Saved {path}",
) -> None:
    """Off the window's thread. The program does not end before the file is whole."""

    def save() -> None:
        try:
            with claimed_path(stem, suffix, folder) as path:
                write(path)
            tell(message.format(path=path))
        except BadInputError as error:
            tell(str(error))

    threading.Thread(target=save, name="save").start()
