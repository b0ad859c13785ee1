"""Spoilt input is refused as bad input, or else is fit to use. FUZZ_ROUNDS lengthens the run."""

import gzip
import io
import itertools
import json
import os
import shutil
import socket
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing, suppress
from random import Random

import msgspec
import numpy as np
import pytest

from agents.league.films import convert, open_film
from agents.league.match import Match, check
from agents.league.tables import tournament_table
from agents.outside.link import BotError, Link
from agents.pong.shot_csv import read_csv
from agents.roster import GAMES, load_roster
from agents.soccer.protocol import play_on_server
from game.errors import BadInputError
from game.recording import MAGIC, RecordingWriter
from game.records import leaves
from game.soccer.positions import read_position
from game.soccer.simulate import serve
from tests.formats import damage
from tests.formats.test_stored import LEAGUE, STORED, resume_tournament
from tests.render.driver import ROOT

pytestmark = pytest.mark.filterwarnings("error")  # a warning would be a second line

ROUNDS = int(os.environ.get("FUZZ_ROUNDS", 100))
SOCCER = load_roster("soccer")


def fuzz(clean, spoil, use, rounds=ROUNDS):
    use(clean)
    refused = 0
    for seed in range(rounds):
        try:
            use(spoil(clean, Random(seed)))
        except BadInputError, BotError:
            refused += 1
        except Exception as error:
            error.add_note(f"seed {seed}")
            raise
    assert refused


def fuzz_file(path, clean, spoil, use, rounds=ROUNDS):
    def through_file(content):
        path.write_bytes(content)
        use(path)

    fuzz(clean, spoil, through_file, rounds)


def is_finite(state):
    return all(np.isfinite(leaf).all() for _, leaf in leaves(state))


def play(game, text, ticks=2):
    roster = load_roster(game)
    players = [roster.player(text)] * roster.game.player_counts[0]
    if not players[0].kind.is_outside:
        check(rules := roster.configure({}, players), players)
        with closing(match := Match(rules, players, seed=1)):
            match.play(ticks)
            assert is_finite(match.state)
            match.agents[0].explain(match.state)


def inspect(path):
    """What the inspector does with a film."""
    film = open_film(path)
    roster, seats = load_roster(film.game.name), len(film.players)
    chronicle, state = roster.chronicle(seats), film.still(len(film) - 1).state
    for reel in film.reels():
        chronicle.read(reel)
    adviser = roster.player(roster.adviser).create(film.game, 0, film.seed)
    adviser.act(state, film.game.blank_actions(seats)[0])
    film.game.advance(state, film.game.blank_actions(seats), 2)
    return film


def inspect_and_convert(path):
    film = inspect(path)
    for name in ("b.foresight", "b.log"):
        convert(film, path.with_name(name))
        try:
            assert len(list(open_film(path.with_name(name)).reels())) == 1
        except BadInputError as error:
            pytest.fail(f"what was converted cannot be opened: {error}")


@pytest.mark.parametrize("name", ["game.log", "dump.log"])
def test_logs_and_dumps(tmp_path, name):
    clean = (STORED / name).read_bytes()
    fuzz_file(tmp_path / "a", clean, damage.spoil_json_lines, inspect_and_convert)
    fuzz_file(tmp_path / "a", gzip.compress(clean, mtime=0), damage.spoil_bytes, open_film)


def spoil_header(content, random):
    start = len(MAGIC) + 4
    end = start + int.from_bytes(content[start - 4 : start], "little")
    header = damage.spoil_value(msgspec.msgpack.decode(content[start:end]), random)
    try:
        block = msgspec.msgpack.encode(header)
    except OverflowError, UnicodeError:
        return damage.spoil_bytes(content, random)
    return MAGIC + len(block).to_bytes(4, "little") + block + content[end:]


def short_recording(game, random=None):
    """With `random`, the file is sound and one field of its last state is not."""
    film, file = open_film(LEAGUE / f"format-1/{game}.foresight"), io.BytesIO()
    writer = RecordingWriter(file, film.game, film.players, film.seed)
    first, last = film.still(len(film) - 2), film.still(len(film) - 1)
    if random:
        _, leaf = random.choice(list(leaves(last.state)))
        where = random.choice([random.randrange(leaf.size), slice(None)])
        with np.errstate(invalid="ignore"):
            leaf.flat[where] = np.array(random.choice([*damage.NUMBERS[:-1], -1e9, np.nan]), float)
    writer.add(first), writer.add(last), writer.finish()
    return file.getvalue()


@pytest.mark.parametrize("game", GAMES)
def test_recordings(tmp_path, game):
    clean = short_recording(game)
    fuzz_file(tmp_path / "a", clean, damage.spoil_bytes, inspect)
    fuzz_file(tmp_path / "a", clean, spoil_header, inspect)
    fuzz_file(tmp_path / "a", clean, lambda _, random: short_recording(game, random), inspect)


def test_positions(tmp_path):
    def play_from(path):
        rules, state = read_position(str(path))
        match = Match(rules, SOCCER.line_up(["chaser", "genetic:effort=0.1"]), 1, state)
        match.play(3)
        assert is_finite(match.state)

    fuzz_file(tmp_path / "a", (STORED / "position.json").read_bytes(), damage.spoil_json, play_from)


def test_requests_to_simulate():
    def simulate(line):
        serve(io.BytesIO(line), answers := io.BytesIO())
        for answer in answers.getvalue().splitlines():
            assert None not in json.loads(answer)["ball"]["position"].values()  # NaN is written so

    state = json.loads((STORED / "game.log").read_bytes().splitlines()[-1])
    request = {"state": state, "actions": {1: {"target_velocity_x": 5, "jump_speed": 3}}}
    fuzz(json.dumps(request | {"ticks": 3}).encode(), damage.spoil_json, simulate, 3 * ROUNDS)


@pytest.mark.parametrize(
    ("game", "bot", "source"),
    [
        ("pong", "learner", ROOT / "tests/agents/learning/pong-learner-format-1.npz"),
        ("snake", "qtable", ROOT / "assets/models/snake-qtable.npz"),
    ],
    ids=["pong", "snake"],
)
def test_models(tmp_path, game, bot, source):
    def use(path):
        play(game, f"{bot}:learn=true,file={path}", ticks=400)

    fuzz_file(tmp_path / "a.npz", source.read_bytes(), damage.spoil_npz, use)


@pytest.mark.parametrize("part", ["evaluator", "interceptor", "passing"])
def test_soccer_models(tmp_path, part):
    names = (tmp_path / f"{number}.npz" for number in itertools.count())  # a name is read once

    def use(content):
        (path := next(names)).write_bytes(content)
        play("soccer", f"genetic:effort=0.1,{part}={path}")
        path.unlink()

    fuzz((ROOT / f"assets/models/soccer-{part}.npz").read_bytes(), damage.spoil_npz, use)


def test_q_tables(tmp_path):
    clean = (STORED / "table.npy").read_bytes()
    fuzz_file(
        tmp_path / "a", clean, damage.spoil_bytes, lambda a: play("snake", f"qtable:file={a}")
    )


def test_settings(tmp_path):
    def use(path):
        play("soccer", f"genetic:effort=0.1,settings={path}")

    clean = (LEAGUE / "settings-format-1.json").read_bytes()
    fuzz_file(tmp_path / "a", clean, damage.spoil_json, use, 3 * ROUNDS)


def test_samples(tmp_path):
    def use(path):
        assert (np.abs(read_csv(path)) < 300).all()

    fuzz_file(tmp_path / "a", (STORED / "shots.csv").read_bytes(), damage.spoil_bytes, use)


@pytest.mark.parametrize("name", ["plan.json", "games/0-1-0.json"])
def test_tournament_folders(tmp_path, name):
    def resume(_):
        tournament_table(result := resume_tournament(tmp_path))
        assert all(0 <= each.ms_per_tick < np.inf for each in result.players)

    shutil.copytree(STORED / "tournament", tmp_path, dirs_exist_ok=True)
    fuzz_file(tmp_path / name, (tmp_path / name).read_bytes(), damage.spoil_json, resume)


@pytest.mark.parametrize("game", GAMES)
def test_player_specifications(game, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)

    def spoil(_, random):
        kind = random.choice(load_roster(game).agents)
        name = random.choice([*kind.Settings.describe(), "settings"])
        value = random.choice([*damage.VALUES, "a.npz", "shipped"])
        text = random.choice([f"{kind.name}:{name}={value}"] * 8 + [f"tcp-{value}", f"{value}.py"])
        text = random.choice([text] * 8 + [f"exec:'{value}", kind.name])
        spoilt = damage.spoil_bytes(os.fsencode(text), random)
        return os.fsdecode(spoilt) if random.random() < 0.2 else text

    fuzz(load_roster(game).stand_in, spoil, lambda text: play(game, text))


@pytest.fixture
def listener():
    with socket.create_server(("127.0.0.1", 0)) as server:
        yield server


def send_and_wait(connection, content):
    with connection, suppress(OSError):
        connection.sendall(content)
        connection.shutdown(socket.SHUT_WR)
        while connection.recv(1 << 16):
            pass


def test_what_a_server_sends(listener):
    def connect(content):
        with ThreadPoolExecutor(1) as server:
            server.submit(lambda: send_and_wait(listener.accept()[0], content))
            play_on_server(SOCCER.player("genetic:effort=0.1"), *listener.getsockname(), "0", 1)

    fuzz((STORED / "dump.log").read_bytes(), damage.spoil_json_lines, connect)


@pytest.mark.parametrize(
    ("game", "text", "clean"),
    [
        ("soccer", "tcp-1", b'{"1": {"target_velocity_x": 1, "jump_speed": 2, "use_nitro": true}}'),
        ("snake", str(ROOT / "docs/bots/snake.py"), b'{"action": "AQAAAAAAAAA=", "drawing": ""}'),
    ],
    ids=["protocol", "python"],
)
def test_what_a_bot_sends(listener, game, text, clean):
    roster = load_roster(game)
    rules, kind = roster.game(), roster.player(text).kind
    bot = kind(rules, 0, 1, kind.Settings())
    bot.agents, drawing = [bot, bot], b'[{"Sphere": {"x": 1, "y": 2, "z": 3, "radius": 4}}]'

    def spoil(_, random):
        if game == "soccer" and random.random() < 0.3:
            return clean + b"|" + damage.spoil_json(drawing, random) + b"\n<end>"
        return damage.spoil_json(clean, random)

    def exchange(reply):
        state, actions = rules.start(2, 1), rules.blank_actions(2)
        with ThreadPoolExecutor(1) as peer:
            connection = socket.create_connection(listener.getsockname())
            peer.submit(send_and_wait, connection, reply + b"\n")
            with closing(Link(listener.accept()[0])) as link, suppress(ConnectionResetError):
                bot.exchange(link, state, actions[0])
        rules.advance(state, actions, 3)
        assert rules.can_show(state, 2)
        assert not bot.drawing or isinstance(bot.drawing.shapes(), list)

    fuzz(clean, spoil, exchange)


@pytest.mark.parametrize("players", [1, 4])
def test_no_board_of_real_play_is_taken_for_a_spoilt_one(players):
    snake = load_roster("snake")
    line_up = snake.line_up(["solver"] if players == 1 else ["random", "manual"] * 2)
    rules = snake.game(ticks=3000, board="4x4", length=1 if players == 1 else 6)
    for seed in range(5):
        match = Match(rules, line_up, seed)
        while not match.is_over:
            match.play(1)
            assert rules.can_show(match.state, players)
