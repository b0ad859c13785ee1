import itertools

import numpy as np
import pytest

from agents.league.match import Match
from agents.pong.roster import ROSTER
from agents.pong.shot_csv import write_csv
from agents.pong.shots import ARRIVAL, mirrored
from agents.pong.training import examine, new_pupil, practise
from game.pong.camera import blank_frame, photograph
from game.pong.court import true_path
from game.pong.rules import Pong


def trained(text, returns, seed=11):
    match, pupil = new_pupil(text, seed)
    practise(match, pupil, returns, lambda share: None)
    assert pupil.model.lessons >= returns
    return pupil


def return_rate(pupil):
    return examine(pupil, seed=500, balls=500)[0]


def test_learner_starts_from_nothing_and_is_good_after_100_returns():
    assert return_rate(trained("learner", 0)) < 0.3
    assert np.median([return_rate(trained("learner", 100, seed)) for seed in (11, 12, 13)]) > 0.966


def test_learner_has_no_walls_built_in(tmp_path):
    """Taught in a world whose balls stick to the walls and slide, it predicts that instead."""
    shots = trained("learner:file=shipped", 0).model.samples["shots"].rows.copy()
    shots[:, ARRIVAL] = np.clip(shots[:, 1] + shots[:, 3] * 355 / -shots[:, 2], 0, 262)
    write_csv(tmp_path / "sticky.csv", shots[:300])
    pupil = trained("learner", 0)
    pupil.import_samples(tmp_path / "sticky.csv")
    assert np.abs(pupil.arrivals(shots[300:]) - shots[300:, ARRIVAL]).mean() < 1


def test_samples_and_their_mirror_images_are_true_flights():
    shots = trained("learner", 40).model.samples["shots"].rows
    for bat, y, dx, dy, arrival in [*shots, *mirrored(shots)]:
        assert abs(y - bat) <= 16.001
        assert true_path(392, y, dx, dy)[-1, 1] == pytest.approx(arrival, abs=0.1)


def test_classic_is_the_articles_network_and_chooses_once():
    match, pupil = new_pupil("classic", 1)
    flight = pupil.model.networks["flight"]
    assert flight.sizes.tolist() == [4, 4, 4, 4, 4, 1]
    assert 0.45 < np.abs(flight.weights).max() <= 0.5
    targets = {}
    for _ in range(3000):
        match.play(1)
        if pupil.flight and pupil.flight.incoming:
            assert targets.setdefault(pupil.flight.number, pupil.target) == pupil.target
    assert len(set(targets.values())) > 5


def test_classic_learns_in_play_and_mirroring_changes_what():
    plain, mirroring = trained("classic", 150, seed=2), trained("classic:mirror=true", 60, seed=2)
    assert return_rate(plain) > 2 * return_rate(trained("classic", 0, seed=2))
    level = np.array([[131, 131, -2, 0]])
    assert mirroring.arrivals(level) != trained("classic", 60, seed=2).arrivals(level)


def test_seer_learns_from_nothing():
    assert return_rate(trained("seer", 0)) < 0.6
    assert return_rate(trained("seer", 500)) > 0.95


def test_seer_decides_from_the_pictures_alone():
    match, playing = new_pupil("seer", 3)
    _, watching = new_pupil("seer", 3)
    for _ in range(2000):
        photograph(match.state, 0, frame := blank_frame())
        match.play(1)
        assert watching.see(frame) * 262 == playing.target


@pytest.mark.parametrize("name", ["classic", "learner", "seer"])
def test_shipped_models_are_strong(name):
    assert return_rate(trained(f"{name}:file=shipped", 0)) > 0.95


def test_the_levels_are_in_order():
    for weaker, stronger in itertools.pairwise(ROSTER.levels.values()):
        match = Match(Pong(points=300), ROSTER.line_up([f"{weaker}:learn=false", stronger]), seed=5)
        match.play(10**7)
        assert match.scores[1] > 1.15 * match.scores[0]


def test_learner_improves_on_serves_alone():
    match = Match(Pong(points=30), ROSTER.line_up(["learner:file=none", "human"]), seed=5)
    match.play(10**6)
    assert return_rate(match.agents[0]) > 0.6


@pytest.mark.parametrize("seat", [0, 1])
def test_aimer_wins_nine_points_in_ten_against_the_trainer(seat):
    match = Match(Pong(points=600), ROSTER.line_up(["aimer", "trainer"][:: 1 - 2 * seat]), seed=77)
    match.play(10**6)
    assert match.scores[seat] > 0.9 * sum(match.scores)


def test_the_error_map_clears_as_it_learns():
    def mean_error(pupil):
        return pupil.heatmap("error", None).values.mean()

    assert mean_error(trained("learner", 0)) > 40 > 5 > mean_error(trained("learner", 100))
