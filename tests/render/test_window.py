"""The real program in a real window, driven by the mouse and the keyboard."""

import shutil
from pathlib import Path

import numpy as np
import pytest

from game.soccer.positions import write_position
from tests.game.soccer.scenes import placed
from tests.render.driver import Program

TICK = "session.view.before.tick"
MY_ROBOT = "world['bodies'][human.robot]"


@pytest.fixture
def playing(display):
    """A person against bots that stand still, just after the first click."""
    with Program(display, "play", "soccer", "human", "idle", "--team-size", 1) as program:
        program.until_playing()
        program.until("scene.camera.pose.distance < 100")
        program.point(*pixel_of(program, 0, -20))
        program.xdotool("click", 1)
        program.until(f"{TICK} > 0")
        yield program


@pytest.fixture
def watching(display):
    with Program(display, "play", "soccer", "genetic", "genetic", "--seed", 1) as program:
        program.until_playing()
        yield program


def pixel_of(program, x, z):
    return program.ask(f"scene.camera.pixel(({x}, 0.0, {z}))")


def run_to(program, x, z):
    program.until(f"{MY_ROBOT}['touching']")
    program.frames(20)  # for the camera to settle
    program.point(*pixel_of(program, x, z))
    program.until(f"abs({MY_ROBOT}['position'] - ({x}, 1, {z})).max() < 1")


def stands_still(program):
    program.frames(2)
    tick = program.ask(TICK)
    program.frames(8)
    return program.ask(TICK) == tick


def runs_on(program):
    program.until(f"{TICK} > {program.ask(TICK)}")


def pixels_changed(before, after):
    return (np.abs(np.asarray(before, int) - np.asarray(after, int)).max(axis=2) > 30).sum()


def test_from_the_menu_through_a_match_to_the_rematch_and_out(display):
    with Program(display) as program:
        program.until("programme.stage.is_ready", 120)
        for label in ("Medium", "3 v 3", "Off", "1 min", "Play"):
            program.click(label)
        program.until_playing()
        game = program.ask(
            "[getattr(session.setup.game, key) for key in ('team_size', 'nitro', 'ticks')]"
        )
        assert game == [3, False, 3600]
        assert program.ask("[session.title(0), session.title(1)]") == ["You", "champion (medium)"]
        program.until("'Jump and kick' in captions")
        assert stands_still(program)

        first_seed = program.ask("session.setup.seed")
        program.click("Quiet")
        program.until("session.view.is_over", 90)
        program.until("' : '.join(map(str, session.scores)) in captions")
        program.click("Rematch")
        assert program.ask(f"[{TICK}, session.setup.game.team_size]") == [0, 3]
        assert program.ask("session.setup.seed") != first_seed

        program.click("Menu")
        program.click("##seat0")
        program.click("chaser##seat0")
        program.click("Watch")
        program.until(f"session.title(0) == 'chaser' and {TICK} > 0")
        program.press("Escape")
        program.frames()
        program.point(*program.ask("next(buttons[each] for each in buttons if 'Quit' in each)"))
        program.xdotool("sleep", 0.2, "click", 1)
        assert program.process.wait(20) == 0


def test_the_mouse_runs_jumps_and_burns(playing):
    run_to(playing, 15, -10)
    run_to(playing, -12, -25)
    playing.xdotool("click", 1)
    playing.until(f"{MY_ROBOT}['position'][1] > 2")
    assert playing.ask(f"{MY_ROBOT}['nitro']") == 50
    playing.xdotool("mousedown", 3, "click", 1)
    playing.until(f"{MY_ROBOT}['nitro'] < 45")
    playing.xdotool("mouseup", 3)
    playing.until("not human.controls.nitro_held")


def test_a_goal_can_be_scored_by_pointing(display, tmp_path):
    write_position(tmp_path / "open.json", placed((0, 2, 22), (0, 5), (25, -25)))
    words = ("play", "soccer", "human", "idle", "--position", tmp_path / "open.json")
    with Program(display, *words) as program:
        program.until_playing()
        program.until("scene.camera.pose.distance < 97.2")
        program.point(*pixel_of(program, 0, 22))
        program.press("p")
        program.until("session.scores[0]")


@pytest.mark.parametrize("size", [(1920, 1080), (640, 700)])
def test_steering_and_buttons_are_right_at_any_size(playing, size):
    playing.resize(*size)
    run_to(playing, 10, -28)
    red, green, blue = playing.screenshot().getpixel(tuple(map(round, pixel_of(playing, -20, 15))))
    assert green > 1.5 * max(red, blue)
    playing.click("Pause")
    assert stands_still(playing)


def test_arrows_steer_as_seen_on_screen(playing):
    for key, axis, sign in (("Up", 0, 1), ("Left", 2, -1), ("Down", 0, -1), ("Right", 2, 1)):
        playing.xdotool("keydown", key)
        playing.until(f"{MY_ROBOT}['velocity'][{axis}] * {sign} > 15")
        playing.xdotool("keyup", key)
        playing.until(f"abs({MY_ROBOT}['velocity']).max() < 0.1")
    playing.press("x")
    playing.until(f"{MY_ROBOT}['position'][1] > 2")


def test_clicks_on_the_toolbar_and_side_buttons_do_not_reach_the_robot(playing):
    playing.click("Assist")
    playing.xdotool("click", 8, "click", 9)
    playing.frames()
    assert playing.ask("[human.controls.assist, human.controls.jumps]") == [False, 0]


@pytest.mark.parametrize("by_mouse", [False, True], ids=["keys", "toolbar"])
def test_every_key_and_its_button(watching, by_mouse):
    program = watching

    def use(key, label):
        program.click(label) if by_mouse else program.press(key)

    use("t", "Paths")
    program.until("any(each.searches for each in session.view.explanations)")
    use("p", "Pause")
    assert stands_still(program)
    program.frames(30)
    with_plans = program.screenshot().crop((0, 130, 1280, 600))
    use("t", "Paths")
    assert pixels_changed(with_plans, program.screenshot().crop((0, 130, 1280, 600))) > 50

    for name in ("Follow", "Top-down", "Orbit", "Broadcast"):
        before = program.screenshot()
        use("c", "Camera")
        program.frames(8)
        assert program.ask("scene.camera_name") == name
        assert pixels_changed(before, program.screenshot()) > 20_000
    use("p", "Pause")
    runs_on(program)

    for speed in (2, 4, 0.25, 0.5, 1):
        use("s", "Speed")
        assert program.ask("session.speed") == speed

    use("a", "Auto")
    program.until("human and human.member >= 0")
    robot = program.ask("human.robot")
    use("space", "Switch")
    program.until(f"human.robot != {robot}")
    use("v", "Assist")
    assert not program.ask("human.controls.assist")
    use("a", "Auto")
    assert program.ask("session.title(0)") == "genetic"

    use("m", "Mute")
    assert program.ask("app.speaker.muted")

    use("F1", "Help")
    assert program.ask("all(each.help in captions for each in session.bindings[2:])")
    assert stands_still(program)
    use("F1", "Help")

    use("Escape", "Menu")
    assert program.ask("'FORESIGHT' in captions")
    assert stands_still(program)
    use("Escape", "Back to the match")
    runs_on(program)

    use("q", "Quiet")
    program.until("'Quiet mode' in captions")
    assert np.asarray(program.screenshot().crop((100, 200, 300, 500))).max() < 30
    use("q", "Quiet")
    assert np.asarray(program.screenshot().crop((100, 200, 300, 500))).max() > 100


def test_the_wheel_zooms_and_a_drag_orbits(watching):
    watching.until("scene.camera.pose.distance < 100")
    watching.point(640, 360)
    watching.xdotool("click", "--repeat", 5, 4)
    watching.until("scene.camera.pose.distance < 65")
    watching.xdotool("mousedown", 1, "mousemove_relative", 200, 0, "sleep", 0.2, "mouseup", 1)
    watching.until("scene.camera_name == 'Orbit' and scene.camera.pose.yaw < 0.8")


def test_sounds_play_until_muted(display):
    busy = "pygame.mixer.get_busy()"
    with Program(display, "play", "soccer", "chaser", "chaser", SDL_AUDIODRIVER="dummy") as program:
        program.until_playing()
        program.until(busy)
        program.press("m")
        tick = program.ask(TICK)
        while program.ask(TICK) < tick + 120:
            assert not program.ask(busy)


def test_the_menu_and_the_window_are_remembered(display, data_folder):
    data_folder.mkdir(exist_ok=True)
    shutil.copy(
        Path(__file__).with_name("preferences-format-1.json"), data_folder / "preferences.json"
    )
    chosen = (
        "app.gui.size, app.speaker.muted, programme.menu.level, programme.menu.settings['points']"
    )
    with Program(display) as program:
        assert program.ask(chosen) == [[1000, 600], True, "Hard", 5]
        program.click("21##")
        program.resize(1100, 700)
        program.process.terminate()
        assert program.process.wait(20) == 0
    with Program(display) as program:
        assert program.ask(chosen) == [[1100, 700], True, "Hard", 21]
        program.click("Snake")  # its stored board is impossible
        assert program.ask("programme.menu.settings['board']") == "20x20"
