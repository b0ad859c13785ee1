import numpy as np
import pytest

from game.pong.camera import COLUMNS, ROWS, blank_frame, photograph
from game.pong.court import RALLY_LIMIT, true_path
from game.pong.rules import Pong

PONG = Pong()


def in_flight(x, y, dx, dy, bats=(131, 131)):
    state = PONG.start(2, seed=1)
    state["ball"] = state["launch"] = (x, y, dx, dy)
    state["pause_ticks"], state["flights"], state["bats"] = 0, 1, bats
    return state


def play(state, ticks, targets=(np.nan, np.nan)):
    return PONG.advance(state, np.array(targets, float).reshape(2, 1), ticks)


@pytest.mark.parametrize(("offset", "zone"), [(-16, -4), (-13, -3), (-1.9, 0), (2.1, 1), (15, 4)])
def test_the_zone_alone_sets_the_angle_and_the_ball_speeds_up(offset, zone):
    state = in_flight(39, 131 + offset - 1.5, -2, 1.5)
    play(state, 1)
    assert state["ball"][["dx", "dy"]].item() == pytest.approx((2.1, 0.525 * zone))


def test_speed_is_capped_and_a_slow_ball_is_hit_only_once():
    fast, slow = in_flight(380, 131, 9.9, 0), in_flight(38, 131, -0.9, 0)
    play(fast, 1), play(slow, 20)
    assert fast["ball"]["dx"] == -10
    assert slow["hits"] == 1


def test_bats_move_six_a_tick_and_leave_the_dead_zones_open():
    state = in_flight(300, 7, -1, 0)
    play(state, 1, (0, 999))
    assert state["bats"][0].tolist() == [125, 137]
    play(state, 160, (0, 999))
    assert state["bats"][0].tolist() == [24, 238]
    assert state["scores"][0].tolist() == [0, 1]


def test_the_true_path_is_the_one_flown():
    random = np.random.default_rng(1)
    for _ in range(100):
        launch = (392, random.uniform(0, 262), -random.uniform(0.9, 10), random.uniform(-2.1, 2.1))
        state, path, bounces = in_flight(*launch), true_path(*launch), 0
        while not state["arrivals"]:
            bounces += abs(state["ball"]["y"][0] - 131 + 2 * state["ball"]["dy"][0]) > 131
            play(state, 1)
        assert path[-1] == pytest.approx((37, state["arrival_y"][0]))
        assert bounces - (len(path) - 2) in (0, 1)  # the last step may bounce after arriving


def test_serves_go_every_way_within_their_ranges():
    serves = []
    for seed in range(400):
        play(state := PONG.start(2, seed), 50)
        serves.append(state["launch"][["dx", "dy"]].item())
    assert (np.abs(serves) >= (0.9, 0.3)).all()
    assert (np.abs(serves) <= 2.5).all()
    assert np.mean(np.array(serves) > 0, axis=0) == pytest.approx((0.5, 0.5), abs=0.07)


def test_two_perfect_players_finish():
    state, longest = PONG.start(2, seed=1), 0
    while True:
        launch = state["launch"].item()
        arrival = true_path(*launch)[-1, 1] if launch[2] else 131
        longest = max(longest, state["hits"][0])
        if play(state, 3, (arrival, arrival)):
            break
    assert longest == RALLY_LIMIT - 1
    assert state["scores"].max() == 11


def test_each_seat_sees_its_own_end_on_the_left():
    state, frames = in_flight(37 + 355 / 4, 262 / 2, 1, 0), [blank_frame(), blank_frame()]
    for seat, frame in enumerate(frames):
        photograph(state, seat, frame)
    assert frames[0] == pytest.approx(frames[1][:, ::-1])
    assert frames[0].sum(axis=0) @ np.arange(COLUMNS) == pytest.approx((COLUMNS - 1) / 4)
    assert frames[0].sum(axis=1) @ np.arange(ROWS) == pytest.approx((ROWS - 1) / 2)
