"""The inspector in the real window, driven with the mouse."""

import pytest
from PIL import Image

from agents.league.films import open_film
from tests.agents.league.test_films import recorded
from tests.agents.soccer.search import soccer_match
from tests.render.driver import Program
from tests.render.test_window import pixels_changed, runs_on, stands_still

PITCH = (0, 150, 880, 590)
BOT = "genetic:effort=0.5"


def says(program, words):
    program.until(f"any({words!r} in each for each in captions)")


def body_pixel(program, index):
    return program.ask(f"scene.camera.pixel(tuple(world['bodies']['position'][{index}]))")


def track_point(program, share):
    x, y = program.ask("buttons['track']")
    return x - 12 + 720 * share, y


def test_rewinding_and_looking_at_everything_leaves_the_result_alone(display, data_folder):
    words = ("play", "soccer", BOT, "chaser", "--seed", 1, "--ticks", 900)
    with Program(display, *words, XDG_DOCUMENTS_DIR=str(data_folder.parent)) as program:
        program.until_playing()
        program.press("s"), program.press("s")
        program.until("session.tick > 400")
        program.press("p")
        present = program.ask("session.tick")
        program.click("Tick on")
        program.until(f"session.tick == {present + 1} and session.playhead is None")
        program.click("Last goal")
        assert program.ask("world['reset_ticks']") == 119
        program.click("Last touch")
        assert program.ask("session.tick in world['bodies']['ball_hit_tick'] + 1")
        program.drag(track_point(program, 0.5), track_point(program, 15 / present))
        assert 10 < program.ask("session.tick") < 20

        program.frames(30)  # for the camera to settle
        attacker = program.ask("int(abs(world['bodies']['position'][1:3]).sum(1).argmin()) + 1")
        program.click_at(*body_pixel(program, attacker))
        assert program.ask("[session.panel, session.focus.piece]") == [True, attacker]
        says(program, "Recorded")
        program.click("attacker")
        says(program, "Its choice scores")
        before = program.screenshot().crop(PITCH)
        program.click_at(*program.ask("[buttons[each] for each in buttons if '##plan' in each][2]"))
        assert program.ask("session.focus.pick and session.focus.future is not None")
        assert pixels_changed(before, program.screenshot().crop(PITCH)) > 300
        program.click("##generation")
        assert program.ask("session.focus.generation") == 0

        program.open_panel("Maps")
        for title in ("trained network", "first", "tree's", "are completed"):
            before = program.screenshot().crop(PITCH)
            program.click(title)
            assert pixels_changed(before, program.screenshot().crop(PITCH)) > 10_000
        program.click("under the cursor")
        program.point(300, 400)
        program.until("session.focus.probe.origin")
        program.open_panel("Match")
        says(program, "Saves")

        program.drag(track_point(program, 0.2), track_point(program, 0.4), button=3)
        start, end = program.ask("session.loop")
        program.press("p")
        program.frames(25)
        assert start <= program.ask("session.tick") <= end
        program.click("Live")
        program.until("session.view.is_over", 60)
        program.click("Save match"), program.press("F12")
        program.until("sum('Saved' in each for each in captions) == 2")

    unwatched = soccer_match(BOT, "chaser", ticks=900)
    unwatched.play(900)
    [saved], [picture] = (list(data_folder.parent.rglob(each)) for each in ("*.foresight", "*.png"))
    assert open_film(saved).still(900).state[0] == unwatched.state[0]
    with Image.open(picture) as image:
        assert image.size == (1280, 720)


def test_what_if_sliders_and_playing_on(display, data_folder):
    words = ("play", "soccer", BOT, BOT, "--position", "penalty")
    with Program(display, *words, XDG_DOCUMENTS_DIR=str(data_folder.parent)) as program:
        program.until_playing()
        says(program, "Recomputed")
        program.until("scene.camera.pose.distance < 97.2")
        plan = "session.view.explanations[0].searches[0].outcomes[0, 0]"
        program.drag(body_pixel(program, 0), program.ask("scene.camera.pixel((8.0, 2.0, 15.0))"))
        program.until(f"abs({plan} - (8, 2, 15)).max() < 1")
        program.drag(body_pixel(program, 0), program.ask("scene.camera.pixel((8.0, 2.0, 19.0))"), 3)
        assert program.ask("world['bodies']['velocity'][0]") == pytest.approx([0, 0, 10], abs=2)

        program.open_panel("Tune")
        program.click("##keeper line")
        program.until("session.agents[0].settings.keeper_line < 30")
        program.click("Save settings")
        says(program, "genetic:settings=")
        program.click("Reset")
        program.until("session.agents[0].settings.keeper_line == 38")

        program.open_panel("What if")
        program.click("Save this position")
        program.click("Play it out")
        program.until("session.origin and session.tick > 5")
        program.click("Go back")
        assert program.ask("[session.tick, world['bodies']['position'][0]]") == [0, [0, 2, 22]]
        program.click("Two on one")
        assert program.ask("[session.game.team_size, session.paused]") == [3, True]
        program.click("position-1")
        assert program.ask("world['bodies']['position'][0]") == pytest.approx([8, 2, 15], abs=1)

        for label in ("Play on", "##branch1", "human##branch1", "  Go"):
            program.click(label)
        program.until("session.title(1) == 'You' and session.waiting")
        program.click_at(1100, 590)
        assert program.ask("session.waiting")
        program.click_at(400, 300)
        runs_on(program)


def test_panels_float_stay_off_the_score_scale_and_are_remembered(display):
    place = "list(imgui.internal.find_window_by_name('Match').pos)"
    with Program(display, "play", "pong", "trainer", "trainer") as program:
        program.until_playing()
        program.frames(5)
        program.drag(program.ask("tab('Match')"), (600, 5))
        x, y = program.ask(place)
        assert (x < 600, y) == (True, 64)
        program.resize(1920, 1080)
        assert program.ask(place) == pytest.approx([1.5 * x, 1.5 * y], abs=2)
        assert program.ask("app.gui.reserved[1]") == pytest.approx(375, abs=8)
        program.process.terminate()
        assert program.process.wait(20) == 0
    with Program(display, "play", "pong", "trainer", "trainer") as program:
        program.until_playing()
        program.frames(5)
        program.resize(1280, 720)
        assert program.ask(place) == pytest.approx([x, y], abs=2)
        program.click("Reset the panels")
        assert program.ask(place)[0] > 880


@pytest.mark.parametrize(("game", "bot"), [("pong", "learner"), ("snake", "qtable")])
def test_flat_games_rewind_play_on_and_open_a_dropped_recording(display, tmp_path, game, bot):
    with Program(display, "play", game, bot, bot) as program:
        program.until_playing()
        program.until("session.tick > 12")
        program.click_at(*track_point(program, 0.5))
        assert stands_still(program)
        says(program, f"Recomputed: what {bot} would do")
        tick = program.ask("session.tick")
        program.press("b")
        program.click("  Go")
        program.until(f"session.origin and session.span[0] == 0 and {tick} < session.tick")

        (tmp_path / "notes.txt").write_text("no game")
        program.drop(tmp_path / "notes.txt")
        says(program, "not a recording")
        program.drop(recorded(tmp_path, other := {"pong": "snake", "snake": "pong"}[game])[0])
        program.until(f"session.game.name == {other!r} and session.span == (0, 200)", 120)


def test_a_bot_that_cannot_play_and_a_damaged_file_are_only_notices(display, tmp_path):
    path, _ = recorded(tmp_path, "snake", ticks=600)
    data = bytearray(path.read_bytes())
    data[len(data) // 2 : len(data) // 2 + 20] = bytes(20)
    path.write_bytes(data)
    with Program(display, "play", "snake", "search", "--board", "9x9") as program:
        program.until_playing()
        program.open_panel("Plans")
        program.click("##thinker"), program.click("solver##")
        says(program, "no cycle covers")
        for label in ("Play on", "##branch0", "solver##branch0", "  Go"):
            program.click(label)
        assert program.ask("session.origin is None")
        program.drop(path)
        program.until("session.seats == 3")
        program.ask("setattr(session, 'speed', 32.0)")
        says(program, "is damaged")
        assert program.ask("session.paused and session.tick < 400")
