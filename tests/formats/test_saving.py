"""A kill, a full disk or a read-only folder loses nothing that was saved before."""

import multiprocessing
import os
import signal
import tempfile
from contextlib import closing, contextmanager
from pathlib import Path

import numpy as np
import pytest

from agents.league import ledger
from agents.league.films import convert, open_film
from agents.league.match import Match
from agents.league.recorders import record_into
from agents.pong.shot_csv import read_csv, write_csv
from agents.pong.transfer import import_samples
from agents.roster import load_roster
from agents.settings_file import write_settings
from agents.snake.table_file import write_table
from game.errors import BadInputError
from game.files import write_json
from game.soccer.positions import write_position
from tests.formats.test_stored import STORED, resume_tournament

resource = pytest.importorskip("resource")

pytestmark = pytest.mark.filterwarnings("ignore:.*use of fork:DeprecationWarning")

NOBODY = 65534
SOCCER = load_roster("soccer")


def memory(folder, again):
    import_samples("classic", folder / "new.csv" if again else STORED / "shots.csv", print)


SAVES = {
    "memory": memory,
    "samples": lambda folder, _: write_csv(folder / "a", read_csv(folder / "new.csv")),
    "table": lambda folder, again: write_table(folder / "a", np.full((8, 4), float(again))),
    "settings": lambda folder, _: write_settings(
        folder / "a", "a", SOCCER.player("genetic").settings
    ),
    "position": lambda folder, _: write_position(folder / "a", SOCCER.game().start(2, 1)),
    "recording": lambda folder, _: convert(open_film(folder / "new.log"), folder / "a.foresight"),
    "log": lambda folder, _: convert(open_film(folder / "new.log"), folder / "a.log.gz"),
    "tournament": lambda folder, again: resume_tournament(folder, games=2 + again),
}


@contextmanager
def disk_that_takes(size):
    before = resource.getrlimit(resource.RLIMIT_FSIZE)
    resource.setrlimit(resource.RLIMIT_FSIZE, (size, before[1]))
    try:
        yield
    finally:
        resource.setrlimit(resource.RLIMIT_FSIZE, before)


def killed(folder):
    """By the system, at the byte that passes the limit."""
    signal.signal(signal.SIGXFSZ, signal.SIG_DFL)
    resource.setrlimit(resource.RLIMIT_CORE, (0, 0))
    full(folder)


def full(folder):
    resource.setrlimit(resource.RLIMIT_FSIZE, (150, 150))


def read_only(folder):
    for path in (folder, *folder.rglob("*")):
        path.chmod(0o555)
    if os.getuid() == 0:
        os.setuid(NOBODY)


def contents(folder):
    files = (path for path in folder.rglob("*") if path.is_file() and path.suffix != ".lock")
    return {path: path.read_bytes() for path in files}


@pytest.fixture
def folder(monkeypatch):
    """Unlike pytest's own, other users can get to it."""
    with tempfile.TemporaryDirectory() as name:
        monkeypatch.setenv("FORESIGHT_DATA", name)
        Path(name, "new.csv").write_text("100,100,-2,1,50\n" * 9)
        Path(name, "new.log").write_bytes((STORED / "game.log").read_bytes())
        yield Path(name)


@pytest.mark.parametrize("save", SAVES.values(), ids=SAVES)
def test_a_save_that_fails_leaves_the_last_one_and_can_be_repeated(folder, save):
    def attempt(mishap, messages):
        mishap(folder)
        try:
            save(folder, True)
        except BadInputError as error:
            messages.put(str(error))

    save(folder, False)
    saved, forking = contents(folder), multiprocessing.get_context("fork")
    for mishap, cause in (full, "too large"), (read_only, "Permission denied"), (killed, None):
        messages = forking.SimpleQueue()
        (child := forking.Process(target=attempt, args=(mishap, messages))).start()
        child.join()
        for path in (folder, *folder.rglob("*")):
            path.chmod(0o755)
        if cause:
            assert (child.exitcode, messages.empty(), contents(folder)) == (0, False, saved)
            assert cause in (message := messages.get())
            assert str(folder) in message
        else:
            assert child.exitcode == -signal.SIGXFSZ
            assert contents(folder).items() > saved.items()  # a hidden draft is left
    save(folder, True)


@pytest.mark.parametrize("room", [20_000, 50_000])
def test_a_recording_opens_as_far_as_the_disk_took_it(tmp_path, room):
    players = SOCCER.line_up(["chaser", "chaser"])
    with closing(Match(SOCCER.game(ticks=2000), players, seed=1)) as match:
        path = record_into(tmp_path, match, ["a", "b"])
        match.play(1)
        with pytest.raises(BadInputError, match="too large"), disk_that_takes(room):
            match.play(2000)
    film = open_film(path)  # there was room again as the match closed
    assert film.is_cut_off
    assert match.tick - 64 <= sum(map(len, film.reels())) <= match.tick + 1


def test_a_replaced_file_keeps_its_link_and_permissions_and_a_pipe_is_left(tmp_path):
    target, link, pipe = tmp_path / ("x" * 255), tmp_path / "link", tmp_path / "pipe"
    target.touch(0o600), link.symlink_to(target), os.mkfifo(pipe)
    write_json(link, 1)
    assert (target.read_text(), target.stat().st_mode & 0o777) == ("1\n", 0o600)
    with pytest.raises(BadInputError, match="not a plain file"):
        write_json(pipe, 1)


def test_a_tournament_does_not_mix_the_games_of_two_versions(tmp_path, monkeypatch):
    resume_tournament(tmp_path)
    monkeypatch.setattr(ledger, "code_version", lambda: "another")
    assert resume_tournament(tmp_path).games == 6
    with pytest.raises(BadInputError, match=r"Foresight has changed.*code\.json"):
        resume_tournament(tmp_path, games=4)
    (tmp_path / "code.json").unlink()
    assert resume_tournament(tmp_path, games=4).games == 12
