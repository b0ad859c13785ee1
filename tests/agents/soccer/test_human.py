from dataclasses import replace

import numpy as np
import pytest

from agents.soccer.roster import ROSTER
from game.vector import Vec
from tests.agents.soccer.novice import novice_against
from tests.agents.soccer.search import soccer_match
from tests.game.soccer.scenes import placed


def alone_with(ball, **controls):
    match = soccer_match("human", "idle", team_size=1)
    match.state = placed(ball, (0, -15), (25, 25))
    human = match.agents[0]
    human.controls = replace(human.controls, **controls)
    return match, human, match.state["bodies"][0]


def test_the_robot_runs_to_the_pointer_and_stops_there():
    match, _, bodies = alone_with((-20, 2, 20), pointer=Vec(10.0, 0.0, 5.0))
    match.play(120)
    assert bodies["position"][1] == pytest.approx((10, 1, 5), abs=0.05)


def test_a_click_between_two_ticks_is_one_jump():
    match, _, bodies = alone_with((-20, 2, 20), jumps=1)
    match.play(30)
    assert bodies["position"][1, 1] > 4
    match.play(60)
    assert bodies["touching"][1]


def test_the_assist_turns_a_push_into_a_kick():
    def ball_speed(assist):
        match, _, bodies = alone_with((0, 2, 0), pointer=Vec(0.0, 0.0, 0.0), assist=assist)
        while bodies["ball_hit_tick"][1] < 0:
            match.play(1)
        return bodies["velocity"][0, 2]

    assert ball_speed(True) > ball_speed(False) + 8


def test_switching_goes_round_the_team_and_bots_play_the_rest():
    match = soccer_match("human", "idle", team_size=3)
    human, start = match.agents[0], match.state["bodies"]["position"][0].copy()
    match.play(20)
    moved = np.linalg.norm(match.state["bodies"]["position"][0] - start, axis=1) > 1
    assert [robot for robot in (1, 2, 3) if not moved[robot]] == [human.robot]
    steered = set()
    for _ in range(3):
        human.controls = replace(human.controls, switches=human.controls.switches + 1)
        match.play(1)
        steered.add(human.robot)
    assert steered == {1, 2, 3}


@pytest.mark.parametrize("team_size", [1, 2])
def test_a_novice_beats_the_lowest_level_but_not_the_champion(team_size):
    scored, conceded = novice_against(
        ROSTER.levels["Easy"], 1, 12_000 // team_size, team_size=team_size
    )
    assert scored > conceded
    scored, conceded = novice_against("champion:effort=0.1", 1, 4_000, team_size=team_size)
    assert scored < conceded


def test_a_novice_beats_chaser():
    scored, conceded = novice_against("chaser", 1, 9_000)
    assert scored > conceded
