"""Outside bots and replays in the real window."""

import subprocess
import sys

import pytest

from tests.agents.league.test_films import LINE_UPS, recorded
from tests.agents.outside.test_outside_bots import MOCK, free_port, mock
from tests.render.driver import Program
from tests.render.test_window import runs_on, stands_still


def test_the_window_lives_while_it_waits_for_a_bot_and_shows_its_drawing(display, tmp_path):
    port = free_port()
    with Program(
        display, "play", "soccer", mock("exit"), f"tcp-{port}", "--record", tmp_path / "films"
    ) as program:
        program.until_playing()
        program.until(f"any('127.0.0.1:{port}' in each for each in captions)")
        program.press("c"), program.press("c")
        with subprocess.Popen([sys.executable, MOCK, "new", "127.0.0.1", str(port), "0"]):
            program.until(
                "any('crashed at tick 5' in each and 'cheese' in each for each in captions)"
            )
            program.frames(40)
            place = program.ask("scene.camera.pixel((3.0, 2.0, -5.0))")
            assert min(program.screenshot().getpixel(tuple(map(round, place)))) > 240
            program.process.terminate()
            assert program.process.wait(20) == 0
    assert len(list(tmp_path.glob("films/*.foresight"))) == 1


def test_a_hanging_bot_does_not_hold_the_window(display):
    with Program(display, "play", "soccer", mock("hang"), "idle", "--no-time-limits") as program:
        program.until("session and session.tick == 5", 120)
        program.press("Escape")
        program.click("Play")
        program.until("session.title(0) == 'You'")


@pytest.mark.parametrize("game", LINE_UPS)
def test_a_replay_opens_at_a_tick_steps_seeks_and_plays(display, tmp_path, game):
    with Program(
        display, "replay", recorded(tmp_path, game, ticks=900)[0], "--tick", 50
    ) as program:
        program.until_playing()
        assert stands_still(program)
        for key, tick in (("period", 51), ("comma", 50), ("comma", 49), ("t", 49)):
            program.press(key)
            program.until(f"session.tick == {tick}")
        x, y = program.ask("buttons['track']")
        program.point(x - 12 + 360, y)
        program.xdotool("sleep", 0.2, "mousedown", 1, "sleep", 0.2, "mouseup", 1)
        program.until("430 < session.tick < 470")
        program.press("p")
        runs_on(program)


def test_the_runners_window_starts_paused_and_closes_with_its_results(display, tmp_path):
    flags = "--p1 helper --p2 empty --p1-name Mine --duration 400 --seed 3 --start-paused"
    results = tmp_path / "results"
    words = ("runner", *flags.split(), "--fast-forward", 340, "--results-file", results)
    with Program(display, *words) as program:
        program.until_playing()
        assert stands_still(program)
        assert program.ask("session.title(0)") == "Mine"
        program.xdotool("key", "p")
        assert program.process.wait(30) == 0
    assert results.read_text() == "1:1:OK\n2:0:OK\n3\n"
