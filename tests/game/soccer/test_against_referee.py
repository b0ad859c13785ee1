"""Outside ground truth: the independent referee, and logs of the official server."""

import gzip
import io
import itertools
import json
import math
import subprocess
import sys
from pathlib import Path

import msgspec
import numpy as np
import pytest

from game.soccer.arena import FAR, nearest_surface
from game.soccer.frames import Frame
from game.soccer.simulate import Request, answer, serve
from game.vector import Vec


def assert_close(actual, expected, place="frame"):
    if isinstance(expected, dict):
        assert list(actual) == list(expected), place
        for key in expected:
            assert_close(actual[key], expected[key], f"{place}.{key}")
    elif isinstance(expected, list):
        for index, pair in enumerate(zip(actual, expected, strict=True)):
            assert_close(*pair, f"{place}[{index}]")
    elif isinstance(expected, float):
        assert abs(actual - expected) < 1e-6, place
    else:
        assert actual == expected, place


def assert_answers(cases, expected, skipping):
    answers = io.BytesIO()
    serve(io.BytesIO(b"\n".join(cases)), answers, skipping=skipping)
    lines = answers.getvalue().splitlines()
    assert_close([*map(json.loads, lines)], [*map(json.loads, expected)])


@pytest.mark.parametrize("skipping", [True, False])
def test_stored_referee_answers(skipping):
    sample = Path(__file__).with_name("referee_sample.jsonl.gz")
    lines = gzip.decompress(sample.read_bytes()).splitlines()
    assert_answers(lines[0::2], lines[1::2], skipping)


def test_generated_cases(shared, referee):
    cases = subprocess.check_output(
        [sys.executable, shared / "referee/cases.py", referee, "4000", "7"]
    )
    expected = subprocess.check_output([referee, "step"], input=cases)
    assert_answers(cases.splitlines(), expected.splitlines(), skipping=True)


def test_arena_distance_and_normal(referee):
    points = np.random.default_rng(1).uniform((-30, 0, -50), (30, 20, 50), (40_000, 3))
    text = "\n".join(" ".join(map(repr, point)) for point in points.tolist())
    surfaces = np.loadtxt(
        io.BytesIO(subprocess.check_output([referee, "arena"], input=text.encode()))
    )
    for point, (distance, *normal) in zip(points.tolist(), surfaces.tolist(), strict=True):
        ours, our_normal = nearest_surface(Vec(*point))
        if distance < 0:
            assert ours < 0, point
        else:
            assert min(ours, FAR) == pytest.approx(min(distance, FAR), abs=1e-9), point
            assert distance > 2.5 or math.dist(our_normal, normal) < 1e-9, point


@pytest.mark.parametrize("name", ["game_0.log.gz", "game_1.log.gz"])
def test_ball_follows_the_official_log(shared, name):
    _, *lines = gzip.decompress((shared / "data/official" / name).read_bytes()).splitlines()
    frames = [msgspec.json.decode(line, type=Frame) for line in lines]
    checked = 0
    for before, after in itertools.pairwise(frames):
        touchable = any(
            math.dist(robot.position.row(), frame.ball.position.row()) < 4
            for frame in (before, after)
            for robot in frame.robots
        )
        if touchable or before.reset_ticks == 1:
            continue
        ours = answer(Request(msgspec.structs.replace(before, robots=[])))
        assert math.dist(ours.ball.position.row(), after.ball.position.row()) < 1e-10
        assert math.dist(ours.ball.velocity.row(), after.ball.velocity.row()) < 1e-10
        assert (tuple(ours.scores), ours.reset_ticks) == (after.scores, after.reset_ticks)
        checked += 1
    assert checked > 400
