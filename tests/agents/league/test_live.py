import threading
import time
from contextlib import closing

import pytest

from agents.agent import Agent
from agents.league.live import LiveMatch, Playback
from tests.agents.soccer.search import soccer_match


def view_when(live, condition):
    deadline = time.monotonic() + 60
    while not condition(view := live.view()):
        assert time.monotonic() < deadline
        time.sleep(0.001)
    return view


class Stuck(Agent):
    """Thinks, at its second tick, until it is let go."""

    settings = None

    def __init__(self):
        self.seat, self.thinking, self.let_go = 0, threading.Event(), threading.Event()

    def act(self, state, action):
        if state["tick"][0] == 1:
            self.thinking.set()
            self.let_go.wait()
        return 1


def test_pause_and_speed_act_while_a_bot_is_still_thinking():
    match, now = soccer_match("idle", "idle"), [0.0]
    match.seat(bot := Stuck())
    with closing(LiveMatch(match, Playback(), clock=lambda: now[0])) as live:
        view_when(live, lambda view: view.after.tick == 1)
        now[0] += 0.5 / 60
        assert bot.thinking.wait(60)

        live.steer(Playback(paused=True))
        now[0] += 10
        assert live.view().blend == pytest.approx(0.5)
        live.steer(Playback(speed=0.25))
        now[0] += 1 / 60
        assert live.view().blend == pytest.approx(0.75)
        bot.let_go.set()


@pytest.mark.parametrize("playback", [{"quiet": True}, {"speed": 4.0, "explaining": True}])
def test_a_watched_match_is_the_headless_match(playback):
    headless = soccer_match("genetic", "chaser", ticks=300)
    headless.play(300)
    with closing(
        LiveMatch(soccer_match("genetic", "chaser", ticks=300), Playback(**playback))
    ) as live:
        last = view_when(live, lambda view: view.is_over)
    assert last.before.state.tobytes() == headless.state.tobytes()


def test_leaving_quiet_mode_shows_the_present_at_once():
    match = soccer_match("idle", "idle", ticks=10**8)
    with closing(LiveMatch(match, Playback(quiet=True), clock=lambda: 0.0)) as live:
        view_when(live, lambda view: view.before.tick > 5000)
        live.steer(Playback())
        view_when(live, lambda view: view.after.tick == match.tick == view.before.tick + 1)


def test_a_fault_on_the_match_thread_reaches_the_viewer():
    match = soccer_match("idle", "idle")
    match.seat(Agent(match.game, 0, 0, None))
    with closing(LiveMatch(match, Playback())) as live, pytest.raises(NotImplementedError):
        view_when(live, lambda view: False)
