"""The real window under a storm of input, on other keyboards, and on dense screens."""

import pytest

from game.soccer.positions import write_position
from render.preferences import Preferences, write_preferences
from tests.game.soccer.scenes import placed
from tests.render.driver import Program, set_keyboard, virtual_screen
from tests.render.storm import USUAL_SIZE, Storm

Q_PLACE, P_PLACE, T_PLACE = 24, 33, 28  # X key codes


@pytest.fixture
def small_window():
    write_preferences(Preferences(window=USUAL_SIZE), pytest.fail)


def test_a_storm_raises_nothing_and_leaves_no_gl_objects(display, tmp_path, small_window):
    with Program(display, XDG_DOCUMENTS_DIR=str(tmp_path)) as program:
        storm = Storm(program, seed=1)
        storm.visit_every_game()
        before = program.ask("gl_objects()")
        assert before["Program"] and before["Texture"]
        storm.blow(30)
        storm.visit_every_game()
        assert program.ask("gl_objects()") == before


@pytest.mark.parametrize(("layout", "quiet_key"), [("ru", "Q"), ("fr", "A")])
def test_keys_go_by_place_and_rest_while_typing(small_window, layout, quiet_key):
    flags = "[session.paused, session.trajectories, session.quiet]"
    with virtual_screen() as display:
        set_keyboard(display, layout)
        with Program(display, "play", "snake", "manual") as program:
            program.until_playing()
            program.point(200, 200)
            program.press(P_PLACE), program.press(T_PLACE)
            assert program.ask(flags) == [True, True, False]
            assert program.ask(f"any('Quiet [{quiet_key}]' in each for each in buttons)")

            program.click("##cell0,0")
            program.until("imgui.get_io().want_text_input")
            for key in (P_PLACE, T_PLACE, Q_PLACE, "Escape"):
                program.press(key)
            assert program.ask(flags) == [True, True, False]
            assert program.ask("typed") == {"ru": ["з", "е", "й"], "fr": ["p", "t", "a"]}[layout]  # noqa: RUF001
            program.press(Q_PLACE)
            assert program.ask("[session.quiet, programme.in_menu]") == [True, False]


def is_blue_at(program, x, y):
    colours = program.screenshot().crop((x - 8, y - 8, x + 8, y + 8)).getcolors()
    return any(blue > max(red, green) + 60 for _, (red, green, blue) in colours)


@pytest.mark.parametrize(
    ("module", "size", "density"), [("dense_probe", (1280, 720), 2), ("probe", (2560, 1440), 1)]
)
def test_what_is_seen_is_what_is_picked_at_double_scale(tmp_path, module, size, density):
    def on_screen(point):
        return tuple(round(density * each) for each in program.ask(point))

    write_position(tmp_path / "far.json", placed((0, 2, 0), (-20, 5), (20, -15)))
    write_preferences(Preferences(window=size), pytest.fail)
    words = ("play", "soccer", "idle", "idle", "--position", tmp_path / "far.json")
    with (
        virtual_screen(*size) as display,
        Program(display, *words, module=f"tests.render.{module}") as program,
    ):
        program.until_playing()
        program.ask("scene.camera.follow(*[scene.camera.ahead * 0] * 2, 1, 100, app.gui.size)")
        assert program.ask("app.gui.scale, app.gui.density") == [
            size[0] / 1280 / density,
            [density] * 2,
        ]
        program.frames(3)
        robot = on_screen("scene.camera.pixel((-20.0, 1.0, 5.0))")
        assert is_blue_at(program, *robot)
        program.click_at(*robot)
        assert program.ask("session.focus.piece") == 1
        button = on_screen("next(buttons[each] for each in buttons if 'Paths [' in each)")
        assert is_blue_at(program, *button)
        program.click_at(*button)
        assert not program.ask("session.trajectories")


def test_a_branch_keeps_its_past_and_never_holds_the_window(display, tmp_path, small_window):
    words = ("play", "soccer", "genetic:effort=0.2", "chaser", "--team-size", 1)
    with Program(display, *words, XDG_DOCUMENTS_DIR=str(tmp_path)) as program:
        program.until("session and session.tick > 30", 120)
        program.ask("session.step(-10)")
        program.press("b")
        program.click("##branch0")
        assert program.ask("app.gui.has_dropdown")
        program.press("Escape")
        assert program.ask("[app.gui.has_dropdown, session.offers_branch]") == [False, True]

        cut = program.ask("session.tick")
        program.ask("hold_recall()")
        program.click("  Go")
        program.until("any('recalling' in each for each in captions)")
        program.ask("may_recall.set()")
        program.until(f"session.tick > {cut + 5}")
        assert program.ask("session.span[0]") == 0
        ticks = "[each for reel in session.film().reels() for each in reel['tick']]"
        assert (found := program.ask(ticks)) == list(range(len(found)))
        program.ask("session.step(5 - session.tick), setattr(session, 'panel', True)")
        program.until("any('Recorded' in each for each in captions)")
        assert program.ask("world.tobytes() == session.origin.film().still(5).state.tobytes()")

        for key in ("F1", "F1", "Escape"):
            program.ask("app.notices.tell('news')")
            program.press(key)
            assert (
                program.ask("[each.name for each in imgui.get_current_context().windows]")[-1]
                == "notices"
            )
