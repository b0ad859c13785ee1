"""Files as other systems save them read like clean ones, and outsize ones are refused unread."""

import gzip
import io
import json
import tracemalloc
import zipfile
import zlib

import msgspec
import pytest

from agents.league.films import open_film
from agents.pong.shot_csv import read_csv
from agents.roster import load_roster
from game import recording
from game.errors import BadInputError
from game.soccer import log
from game.soccer.positions import read_position
from game.soccer.simulate import serve
from tests.formats.test_fuzzing import short_recording
from tests.formats.test_stored import LEAGUE, STORED

MIB = 1 << 20
RULES, FRAME, *_ = (STORED / "game.log").read_bytes().splitlines(keepends=True)


def film(path):
    opened = open_film(path)
    return opened.is_cut_off, [reel.tobytes() for reel in opened.reels()]


def simulate(path):
    with path.open("rb") as requests:
        serve(requests, answers := io.BytesIO())
    return answers.getvalue()


def settings(path):
    return load_roster("soccer").player(f"genetic:settings={path}").settings


def model(path):
    snake = load_roster("snake")
    snake.player(f"network:file={path}").create(snake.game(), 0, 1)


@pytest.mark.parametrize(
    ("read", "clean"),
    [
        (film, (STORED / "game.log").read_bytes()),
        (film, (STORED / "dump.log").read_bytes()),
        (simulate, (json.dumps({"state": json.loads(FRAME)}).encode() + b"\n") * 2),
        (settings, (LEAGUE / "settings-format-1.json").read_bytes()),
        (
            lambda path: read_position(str(path))[1].tobytes(),
            (STORED / "position.json").read_bytes(),
        ),
        (lambda path: read_csv(path).tolist(), (STORED / "shots.csv").read_bytes()),
    ],
    ids=["log", "dump", "simulate", "settings", "position", "samples"],
)
def test_crlf_a_byte_order_mark_and_blank_lines_change_nothing(tmp_path, read, clean):
    (tmp_path / "a").write_bytes(clean)
    (tmp_path / "b").write_bytes(b"\xef\xbb\xbf\r\n" + clean.replace(b"\n", b"\r\n \r\n"))
    assert read(tmp_path / "b") == read(tmp_path / "a")


def padded_log():
    return gzip.compress(RULES) + gzip.compress(FRAME[:-1].ljust(MIB - 1) + b"\n") * 100


def blank_log():
    return gzip.compress(RULES + FRAME + b"\n" * 2 * MIB)


def with_block(start, block):
    return start + len(block).to_bytes(4, "little") + block


def many_drawings():
    contents = {"changed": b"", "words": b"", "drawings": [(0, (0, ""))] * MIB}
    chunk = {"frames": 1, "packed": zlib.compress(msgspec.msgpack.encode(contents))}
    return with_block(short_recording("pong")[:-4], msgspec.msgpack.encode(chunk))


def long_header():
    return with_block(recording.MAGIC, msgspec.msgpack.encode({"a": [[]] * 2 * MIB}))


def archive(packing, megabytes):
    file = io.BytesIO()
    with zipfile.ZipFile(file, "w", packing) as packed, packed.open("a.npy", "w") as entry:
        for _ in range(megabytes):
            entry.write(bytes(MIB))
    return file.getvalue()


@pytest.mark.parametrize(
    ("read", "make", "cause"),
    [
        (film, padded_log, "past a log's limits"),
        (film, blank_log, "past a log's limits"),
        (film, many_drawings, "length <= 1024"),
        (film, long_header, "header is over"),
        (model, lambda: archive(zipfile.ZIP_DEFLATED, 129), "unpacks to over 128 MiB"),
        (model, lambda: archive(zipfile.ZIP_BZIP2, 1), "not packed as numpy packs"),
        (read_csv, lambda: b"\n" * 6 * MIB, "more than 5,000,000 lines"),
        (settings, lambda: b" " * 17 * MIB, "over 16 MiB"),
    ],
)
def test_input_past_a_limit_is_refused_in_little_memory(tmp_path, monkeypatch, read, make, cause):
    monkeypatch.setattr(log, "MAX_BYTES", 80 * MIB)
    (tmp_path / "a").write_bytes(make())
    load_roster("snake"), load_roster("soccer")
    tracemalloc.start()
    try:
        with pytest.raises(BadInputError, match=cause):
            read(tmp_path / "a")
        assert tracemalloc.get_traced_memory()[1] < 40 * MIB
    finally:
        tracemalloc.stop()
