import gzip
import json
from contextlib import closing
from pathlib import Path

import numpy as np
import pytest

from agents.league.films import convert, open_film
from agents.league.match import Match
from agents.league.recorders import record_into
from agents.roster import load_roster
from game.errors import BadInputError
from game.records import snapshot
from game.soccer.wire import view_line
from tests.agents.outside.test_outside_bots import mock

LINE_UPS = {
    "soccer": ["chaser", "idle"],
    "pong": ["trainer", "learner"],
    "snake": ["manual", "random", "qtable"],
}
STORED = Path(__file__).with_name("format-1")


def recorded(folder, game, texts=None, ticks=200):
    """The file, and every state as it was played."""
    roster = load_roster(game)
    players = roster.line_up(texts or LINE_UPS[game])
    with closing(Match(roster.configure({"ticks": ticks}, players), players, seed=5)) as match:
        path = record_into(folder, match, [player.text for player in players])
        states = [snapshot(match.state)]
        while not match.is_over:
            match.play(1)
            states.append(snapshot(match.state))
    return path, states


@pytest.mark.parametrize("game", LINE_UPS)
def test_a_recording_gives_back_every_state_in_any_order(tmp_path, game):
    path, states = recorded(tmp_path, game)
    film = open_film(path)
    assert (film.game.name, film.seed, film.players, film.is_cut_off) == (
        game,
        5,
        LINE_UPS[game],
        False,
    )
    assert len(film) == len(states) == 201
    for index in np.random.default_rng(1).permutation(len(film)).tolist():
        assert film.still(index).state[0] == states[index][0]
    film.game.advance(states[99], film.still(100).actions, 1)
    assert states[99][0] == states[100][0]
    assert recorded(tmp_path, game)[0] != path


@pytest.mark.parametrize(
    ("game", "scores"), json.loads((STORED / "scores.json").read_text()).items()
)
def test_stored_recordings_of_format_1_show_the_same_game(game, scores):
    film = open_film(STORED / f"{game}.foresight")
    assert film.game.scores(film.still(len(film) - 1).state, len(film.players)) == scores


def test_drawings_are_recorded_with_their_tick(tmp_path):
    film = open_film(recorded(tmp_path, "soccer", ["idle", mock("exit")], ticks=9)[0])
    assert [len(film.still(tick).drawings) for tick in range(10)] == [0] + [1] * 5 + [0] * 4
    assert film.still(3).drawings[0].shapes()[1].text == "a|b"


@pytest.mark.parametrize("name", ["a.foresight", "a.log", "a.log.gz"])
def test_a_file_that_is_cut_off_opens_up_to_there(tmp_path, name):
    path, states = recorded(tmp_path, "soccer")
    convert(open_film(path), tmp_path / name)
    assert not open_film(tmp_path / name).is_cut_off
    content = (tmp_path / name).read_bytes()
    (tmp_path / name).write_bytes(content[: len(content) * 3 // 4])
    film = open_film(tmp_path / name)
    assert film.is_cut_off
    assert 100 < len(film) < 200
    last = film.still(len(film) - 1).state["bodies"]["position"]
    assert (last == states[len(film) - 1]["bodies"]["position"]).all()


def test_a_log_saved_on_windows_reads_alike_and_a_bad_line_is_named(tmp_path):
    convert(open_film(recorded(tmp_path, "soccer", ticks=9)[0]), log := tmp_path / "a.log")
    lines = log.read_bytes().splitlines()
    log.write_bytes(b"\xef\xbb\xbf" + b"\r\n\r\n".join(lines))
    assert (len(open_film(log)), open_film(log).is_cut_off) == (10, False)
    log.write_bytes(b"\n".join([*lines[:6], b'{"robots": 3}', *lines[6:]]))
    with pytest.raises(BadInputError, match="line 7"):
        open_film(log)
    log.write_bytes(gzip.compress(b" " * (50 << 20), 1))
    with pytest.raises(BadInputError, match="line 1: longer than 1 MiB"):
        open_film(log)


def test_an_official_log_survives_import_and_export(shared, tmp_path):
    source = shared / "data/official/game_0.log.gz"
    convert(open_film(source), tmp_path / "a.foresight")
    convert(open_film(tmp_path / "a.foresight"), tmp_path / "a.log")
    ours = [*map(json.loads, (tmp_path / "a.log").read_text().splitlines())]
    theirs = [*map(json.loads, gzip.decompress(source.read_bytes()).splitlines())]
    assert ours[0] == theirs[0]
    for frame, original in zip(ours[1:], theirs[1:], strict=True):
        original["robots"].sort(key=lambda robot: robot["id"])
        for robot in original["robots"]:
            robot["nitro"] = max(robot["nitro"], 0)
        original["hits"], original["ball"]["rotation"] = [], frame["ball"]["rotation"]
        assert frame == original


def test_an_official_dump_opens_and_is_what_we_would_send(shared):
    source = shared / "data/official/player_view.jsonl.gz"
    film, (_, *lines) = open_film(source), gzip.decompress(source.read_bytes()).splitlines()
    for index, original in enumerate(map(json.loads, lines)):
        original["robots"].sort(key=lambda robot: robot["id"])
        assert json.loads(view_line(film.still(index).state, 0, [False, False])) == original
