import json

import numpy as np
import pytest

from agents.agent import Probe
from agents.soccer import load_evaluator
from agents.soccer.atlas import SoccerAtlas
from agents.soccer.chronicle import SoccerChronicle
from agents.soccer.genetic import Genetic
from game.errors import BadInputError
from game.records import joined, snapshot
from game.soccer.arena import nearest_surface
from game.soccer.positions import SET_PIECES, read_position, with_body, write_position
from game.vector import ZERO, Vec
from tests.agents.soccer.search import from_position
from tests.game.soccer.scenes import placed

STATE = placed((5, 4, -10), (-20, -20), (20, 20), ball_velocity=(3, 0, 20))


def at(heatmap, x, z):
    rows, columns = heatmap.values.shape
    return heatmap.values[int((z + 40) / 80 * rows), int((x + 30) / 60 * columns)]


def drawn(name, settings=None, **probe):
    return SoccerAtlas().draw(name, STATE, Probe(**probe), settings)


@pytest.mark.parametrize("name", ["formula", "published", "network"])
def test_a_value_map_is_the_real_evaluator(name):
    evaluate = load_evaluator(name)
    assert at(drawn(name), 11, 25) == evaluate([[11, 4, 25]], [[3, 0, 20]])
    by_hand = drawn(name, height=9.0, velocity=Vec(0.0, 5.0, -8.0))
    assert at(by_hand, -7, -31) == evaluate([[-7, 9, -31]], [[0, 5, -8]])


def test_the_difference_and_a_bots_own_weights():
    difference = drawn("network").values - drawn("published").values
    assert (drawn("difference").values == difference).all()
    assert at(drawn("formula", Genetic.Settings(danger=30)), 1, 35) != at(drawn("formula"), 1, 35)


def test_who_is_first_and_who_can_intercept():
    first = drawn("first")
    assert at(first, -20, -20) > 0.5 > abs(at(first, 0, 0)) > -0.5 > at(first, 20, 20)
    for seat, (x, z) in ((0, (19, 9)), (1, (-19, -31))):
        zone = drawn("interception", seat=seat)
        assert at(zone, x, z) > 0.5 > at(zone, -x, z)


def test_the_passing_map_starts_at_the_ball_or_the_cursor_and_turns_with_the_team():
    here, there = Vec(4.0, 0.0, -36.0), Vec(-4.0, 0.0, 36.0)
    assert (drawn("passing").values == drawn("passing", origin=Vec(5.0, 0.0, -10.0)).values).all()
    blue, orange = drawn("paper", origin=here), drawn("paper", origin=there, seat=1)
    assert (blue.values == orange.values[::-1, ::-1]).all()
    assert (blue.values != drawn("paper").values).any()


def states_of(match, ticks):
    states = [snapshot(match.state)]
    for _ in range(ticks):
        match.play(1)
        states.append(snapshot(match.state))
    return states


@pytest.mark.parametrize("piece", [1, 1000])
def test_the_chronicle_counts_a_save_and_a_goal_however_it_is_fed(piece):
    def chronicle(name, ticks):
        states = states_of(from_position(read_position(name)[1], "genetic", "idle"), ticks)
        read = SoccerChronicle(2)
        for start in range(0, len(states), piece):
            read.read(joined(states[start : start + piece]))
        return read

    save, goal = chronicle("high-save", 70), chronicle("penalty", 100)
    assert save.statistics["Saves"].tolist() == [1, 0]
    assert save.statistics["Touches"].tolist() == [len(save.small), 0]
    assert goal.statistics["Shots"].tolist() == [1, 0]
    assert goal.big[:, 1].tolist() == [0]
    assert goal.graph[goal.big[0, 0] - 1, 1] > 0.5


@pytest.mark.parametrize("name", SET_PIECES)
def test_a_position_is_saved_and_loaded_whole(tmp_path, name):
    game, state = read_position(name)
    write_position(tmp_path / "mine.json", state)
    again = read_position(str(tmp_path / "mine.json"))
    assert (again[0], again[1][0]) == (game, state[0])


@pytest.mark.parametrize(
    ("damage", "words"),
    [
        (lambda frame: frame["robots"].pop(), "equal teams"),
        (lambda frame: frame["ball"]["position"].update(x=99), "outside the arena"),
        (lambda frame: frame.pop("ball"), "missing required field `ball`"),
    ],
)
def test_a_bad_position_names_its_fault(tmp_path, damage, words):
    write_position(path := tmp_path / "mine.json", STATE)
    damage(frame := json.loads(path.read_text()))
    path.write_text(json.dumps(frame))
    with pytest.raises(BadInputError, match=f"mine.json.*{words}"):
        read_position(str(path))


def test_a_body_that_is_moved_stays_in_the_arena_and_out_of_the_others():
    random = np.random.default_rng(1)
    for index, point in zip(
        random.integers(0, 3, 300), random.uniform(-70, 70, (300, 3)), strict=True
    ):
        body = with_body(STATE, index, Vec(*point), ZERO)["bodies"][0, index]
        assert nearest_surface(Vec(*body["position"]))[0] > body["radius"] - 1e-5
    onto_rival = with_body(STATE, 1, Vec(20.0, 1.0, 20.5), ZERO)["bodies"][0, 1]
    assert onto_rival["position"].tolist() == [-20, 1, -20]
    assert not with_body(STATE, 1, Vec(0.0, 5.0, 0.0), ZERO)["bodies"]["touching"][0, 1]
