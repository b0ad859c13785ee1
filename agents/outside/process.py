"""A bot's process, with the end of its error output."""

import os
import shlex
import shutil
import subprocess
import sys
import threading
from collections.abc import Sequence
from contextlib import suppress
from pathlib import Path

from game.errors import BadInputError
from game.text import printable

KEPT_BYTES, KEPT_LINES = 4096, 8
LAST_WORDS_SECONDS = 0.5


def split_command(text: str) -> list[str]:
    """Quotes group words, as in a shell, but no shell runs it."""
    try:
        words = shlex.split(text.replace("\\", "\\\\") if sys.platform == "win32" else text)
    except ValueError as error:
        raise BadInputError(f"cannot read the command {text!r}: {error}") from error
    if not (words and shutil.which(words[0])):
        raise BadInputError(f"the command {text!r} names no program that can be run")
    return words


class BotProcess:
    """What it prints goes to our standard error, which keeps --json clean."""

    def __init__(self, command: Sequence[str]) -> None:
        guardian = [sys.executable, "-I", "-S", str(Path(__file__).with_name("guardian.py"))]
        self._process = subprocess.Popen(
            [*guardian, *command],
            stdin=subprocess.PIPE,
            stdout=2,
            stderr=subprocess.PIPE,
            start_new_session=True,
        )
        self._errors = b""
        self._reader = threading.Thread(target=self._read_errors, daemon=True)
        self._reader.start()

    @property
    def has_exited(self) -> bool:
        return self._process.poll() is not None

    def status_if_ending(self) -> int | None:
        with suppress(subprocess.TimeoutExpired):
            return self._process.wait(LAST_WORDS_SECONDS)
        return None

    def stop(self) -> list[str]:
        """Returns the last lines of its error output."""
        assert self._process.stdin
        self._process.stdin.close()
        self._process.wait()
        self._reader.join(LAST_WORDS_SECONDS)
        lines = self._errors.decode(errors="replace").splitlines()
        return [printable(line) for line in lines if line.strip()][-KEPT_LINES:]

    def _read_errors(self) -> None:
        assert self._process.stderr
        with self._process.stderr as pipe:
            while chunk := os.read(pipe.fileno(), 1 << 16):
                self._errors = (self._errors + chunk)[-KEPT_BYTES:]
