import numpy as np

from tests.render.driver import Program
from tests.render.test_window import pixels_changed, runs_on, stands_still

LESSONS = "session.agents[1].model.lessons"
COURT = (20, 100, 880, 596)


def test_mouse_and_arrows_move_the_bat_and_auto_hands_it_over(display):
    with Program(display) as program:
        program.click("Pong")
        program.until("programme.stage.is_ready", 120)
        program.click("Play")
        program.until_playing()
        assert program.ask("[session.title(0), session.title(1)]") == ["You", "learner"]
        program.press("Return")
        for size, height in (((1280, 720), 60), ((1800, 1000), 200)):
            program.resize(*size)
            program.point(*program.ask(f"scene.board.pixel((100, {height}))"))
            program.until(f"abs(world['bats'][0] - {height}) < 1")
        program.xdotool("keydown", "Up")
        program.until("world['bats'][0] == 24")
        program.xdotool("keyup", "Up")
        program.press("a")
        assert program.ask("session.title(0)") == "trainer (auto)"
        program.until("world['bats'][0] > 60")

        program.press("Escape")
        program.click("Snake")
        program.click("Back to the match")
        assert program.ask("session.game.name == programme.stage.roster.game.name == 'pong'")
        runs_on(program)


def test_it_trains_shows_its_mind_remembers_and_forgets(display, data_folder):
    with Program(display, "play", "pong", XDG_DOCUMENTS_DIR=str(data_folder.parent)) as program:
        program.until_playing()
        assert program.ask(LESSONS) == 0
        program.press("q")
        program.until(f"{LESSONS} > 400 and session.live.games > 1 and 'Training' in captions", 60)
        program.press("q")
        program.until("session.waiting and session.tick == 0 and session.title(0) == 'You'")
        program.press("a")
        program.until("world['flights'] > world['arrivals'] and abs(world['ball']['x'] - 214) < 40")
        program.press("p")
        assert stands_still(program)
        assert program.ask("session.view.explanations[1].curves[0].y[-1]") > 85

        plain = program.screenshot().crop(COURT)
        for key, least in (("t", 200), ("h", 100_000), ("h", 100_000), ("h", 100_000)):
            before = program.screenshot().crop(COURT)
            program.press(key)
            program.frames(5)
            assert pixels_changed(before, program.screenshot().crop(COURT)) > least
        program.press("t")
        assert pixels_changed(plain, program.screenshot().crop(COURT)) == 0

        program.click("Export CSV")
        program.until("any('Saved' in each for each in captions)")
        [table] = data_folder.parent.rglob("*.csv")
        assert len(np.loadtxt(table, delimiter=",", skiprows=1)) > 350
        learnt = program.ask(LESSONS)
        program.process.terminate()  # SDL turns this into the closing of the window
        assert program.process.wait(20) == 0

    with Program(display, "play", "pong") as program:
        program.until_playing()
        assert program.ask(LESSONS) == learnt
        program.click("Forget")
        assert program.ask(LESSONS) == learnt
        program.click("Yes, forget")
        program.until(f"{LESSONS} == 0")
        program.drop(table)
        program.until(f"{LESSONS} > 350")
        program.click("Use trained")
        program.until(f"{LESSONS} >= 2000")
        program.press("Tab")
        assert not program.ask("any('Inside' in each for each in captions)")
