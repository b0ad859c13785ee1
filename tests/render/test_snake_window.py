import os
import subprocess
import sys

import pytest

from tests.render.driver import ROOT, Program
from tests.render.test_window import pixels_changed, runs_on, stands_still

BOARD = (290, 100, 870, 596)


def head(seat):
    return f"divmod(int(world['snakes']['head'][{seat}]) - 203, 202)[::-1]"


def test_two_people_steer_and_a_death_is_explained(display):
    with Program(display) as program:
        program.click("Snake")
        program.until("programme.stage.is_ready", 120)
        for label in ("##seat1", "You##seat1", "##seat3", "random##seat3", "60x40", "Play"):
            program.click(label)
        program.until_playing()
        assert program.ask("[session.title(seat) for seat in range(3)]") == [
            "Player 1",
            "Player 2",
            "random",
        ]
        program.press("Return")
        program.point(*program.ask("scene.board.pixel((30, 20))"))
        program.until(f"{head(0)} == (30, 20)", 60)
        for key, seat, heading in (("Up", 0, 0), ("Left", 0, 3), ("k", 1, 2), ("j", 1, 3)):
            for _ in range(20):  # a snake that dies just then takes no turn
                program.press(key)
                runs_on(program), runs_on(program)
                if program.ask(f"world['snakes']['heading'][{seat}]") == heading:
                    break
            else:
                pytest.fail(f"{key} turns nothing")
        program.until("any('Blue hit the wall' in death for death in scene.deaths)", 60)


def test_a_table_learns_in_view_and_can_be_edited(display):
    with Program(display, "play", "snake", "qtable") as program:
        program.until_playing()
        program.press("q")
        program.until("session.agents[0].model.lessons > 20_000", 60)
        program.press("q")
        program.until("session.tick < 100 and not session.quiet")
        program.until("len(session.view.explanations[0].traces[0].points) > 12", 120)
        program.press("p")
        assert stands_still(program)
        for key, least in (("t", 20), ("h", 100_000), ("h", 100_000)):
            before = program.screenshot().crop(BOARD)
            program.press(key)
            program.frames(5)
            assert pixels_changed(before, program.screenshot().crop(BOARD)) > least

        program.click("##cell2,1")
        program.until("imgui.get_io().want_text_input")
        program.xdotool("type", "--delay", 60, "7.5")
        for key in ("q", "BackSpace"):
            program.press(key)
            assert not program.ask("session.quiet")
        program.press("Return")
        program.until("session.agents[0].costs[2, 1] in (7, 7.5)")


def test_the_solver_wins_on_screen(display):
    with Program(display, "play", "snake", "solver", "--board", "6x4") as program:
        program.until_playing()
        program.click("Speed"), program.click("Speed")
        program.until("'The board is full: a win!' in captions")


DRAWN = """
from PIL import ImageGrab
from render.snake.playfield import drawn_playfield

engine = drawn_playfield(480, 320, 80, g_speed=60, s_size=2)
engine.add_player()
engine.start_game()
for _ in range(3):
    engine.player_advance(engine.get_viable_actions(0)[:1])
colours = ImageGrab.grab().getcolors(1 << 20)
print(sum(count for count, (red, _, blue) in colours if blue - red > 120))
engine.toggle_draw()
engine.player_advance([0])
engine.cleanup()
"""


def test_the_notebooks_playfield_can_be_drawn(display):
    environment = os.environ | {"DISPLAY": display}
    blue = subprocess.check_output([sys.executable, "-c", DRAWN], cwd=ROOT, env=environment)
    assert int(blue) > 5000
