import json

import numpy as np
import pytest
from sklearn.tree import DecisionTreeClassifier

from agents.league.films import soccer_reels
from agents.learning.model import write_model
from agents.soccer import load_evaluator
from agents.soccer.judges import interceptor, passing
from agents.soccer.judges.evaluator import blank_evaluator
from agents.soccer.terms import Term
from agents.soccer.training.evaluator import goal_samples, squared_error
from agents.soccer.training.interceptor import Case, describe, export
from game.errors import BadInputError
from game.soccer.touches import Touch
from tests.agents.soccer.search import from_position, soccer_match
from tests.game.soccer.scenes import placed


def balls(count=500):
    """Many of them rest, or lie on a line of symmetry."""
    random = np.random.default_rng(1)
    numbers = random.uniform(-25, 25, (2, count, 3)) * (random.random((2, count, 3)) < 0.7)
    numbers[0, :, 1] = random.uniform(2, 18, count)
    return numbers


def test_the_published_network_gives_the_articles_value():
    assert load_evaluator("published")([[0, 2, 38]], [[0, 0, 30]]) == pytest.approx(
        [0.8305], abs=5e-5
    )


def test_the_published_weights_are_the_articles(shared):
    positions, velocities = balls()
    velocities = np.abs(velocities) + 1
    values = np.hstack([velocities, positions])
    for layer in json.loads((shared / "data/evaluator/published_weights.json").read_text())[
        "layers"
    ]:
        sums, kinds = values @ np.transpose(layer["weights"]) + layer["bias"], layer["activations"]
        values = np.where(np.equal(kinds, "relu"), np.maximum(sums, 0), sums)
        values = np.where(np.equal(kinds, "sigmoid"), (1 + np.tanh(sums / 2)) / 2, values)
    assert load_evaluator("published")(positions, velocities) == pytest.approx(
        values[:, 0], abs=1e-4
    )


@pytest.mark.parametrize("name", ["formula", "published", "network"])
def test_values_are_exactly_symmetric(name):
    evaluate, both = load_evaluator(name), balls()
    values = evaluate(*both)
    assert values.std() > 0.05
    assert (evaluate(*both * (-1, 1, 1)) == values).all()
    assert (evaluate(*both * (1, 1, -1)) == -values).all()
    assert evaluate([[0, 2, 35]], [[0, 0, 20]]) > 0.3


def test_an_evaluator_takes_any_arrays_and_refuses_other_shapes():
    evaluate, (positions, velocities) = load_evaluator("network"), balls()
    assert evaluate(np.zeros((0, 3)), np.zeros((0, 3))).shape == (0,)
    assert (evaluate(positions[::2], velocities[::2]) == evaluate(positions, velocities)[::2]).all()
    assert len(evaluate(positions, np.broadcast_to([0, 0, 9], positions.shape))) == len(positions)
    with pytest.raises(BadInputError, match=r"\(N, 3\)"):
        evaluate(positions, velocities[:5])


@pytest.mark.parametrize(
    ("game", "published"), [("rybalka-tonyk-2v2", 0.047), ("tonyk-rybalka-3v3-nitro", 0.034)]
)
def test_our_network_beats_the_published_one_on_strong_bots(shared, game, published):
    samples = np.concatenate(goal_samples(soccer_reels(shared / f"data/games/{game}.log.gz")))
    theirs, ours = (
        squared_error(load_evaluator(name)(samples[:, :3], samples[:, 3:6]), samples)
        for name in ("published", "network")
    )
    assert theirs == pytest.approx(published, abs=0.001)
    assert ours < theirs


def test_the_planner_scores_with_the_network_in_a_file(tmp_path):
    model = blank_evaluator()
    model.networks["value"].weights[:] = 0
    model.networks["value"].weights[-1] = -1  # whoever the ball moves away from is winning
    write_model(tmp_path / "contrary.npz", model.arrays())

    def kick_speed(evaluator):
        weights = "value=50,goal=0,concede=0,shot_speed=0,shot_height=0,shot_space=0"
        state = placed((0, 2, 0), (8, 0), (25, 35))
        match = from_position(state, f"genetic:evaluator={evaluator},{weights}", "idle")
        match.play(45)
        assert not match.agents[0].pools["tally"]["terms"][..., Term.ADVANCE].any()
        return match.state["bodies"]["velocity"][0, 0, 2]

    assert kick_speed("published") > 0 > kick_speed(tmp_path / "contrary.npz")


def test_the_kernel_walks_the_tree_as_scikit_learn_does():
    cases, tree = Case.zeros(500), interceptor.Tree(**interceptor.blank_interceptor().tables)
    cases["ball"]["position"], cases["ball"]["velocity"] = balls()
    cases["robot"]["velocity"] = balls()[1][::-1]
    inputs, chances = np.zeros((500, 9)), np.zeros(500)
    describe(cases, tree, inputs, chances)
    labels = np.sin(inputs).sum(axis=1) > 0
    fitted = DecisionTreeClassifier(max_depth=7, min_samples_leaf=5).fit(inputs, labels)
    export(fitted, tree)
    describe(cases, tree, inputs, chances)
    assert fitted.get_n_leaves() > 8
    assert chances == pytest.approx(fitted.predict_proba(inputs)[:, 1])


def test_the_shipped_tree_knows_a_ball_that_comes_from_one_that_leaves():
    cases, chances = Case.zeros(2), np.zeros(2)
    cases["robot"]["position"], cases["ball"]["position"] = (0, 1, 0), (2, 2, 15)
    cases["ball"]["velocity"] = (0, 0, -20), (0, 0, 35)
    describe(cases, interceptor.load_tree("tree"), np.zeros((2, 9)), chances)
    assert chances[0] > 0.5 > chances[1]


def test_what_counts_as_a_pass():
    rows = [  # tick, rally, robot, team, z
        (0, 0, 1, 0, -35),
        (60, 0, 2, 0, 5),  # completed
        (70, 0, 2, 0, 15),  # its own ball
        (100, 0, 3, 1, 35),  # cut
        (280, 0, 4, 1, -5),  # completed in exactly three seconds
        (461, 0, 3, 1, 20),  # too late
        (470, 0, 4, 1, 21),  # the same cell
        (600, 1, 3, 1, 0),  # after a goal
    ]
    touches = Touch.zeros(len(rows))
    for field, column in zip(("tick", "rally", "robot", "team"), np.transpose(rows), strict=False):
        touches[field] = column
    touches["position"] = [(1 - 2 * team, 2, z) for *_, team, z in rows]
    touches["position"][3, 0] = -1
    assert passing.passes_among(touches).tolist() == [
        (0, 5, 55, True),
        (0, 65, 94, False),
        (1, 5, 55, True),
    ]


def test_the_two_matrices():
    model = passing.blank_passing()
    assert passing.paper_matrix(model) == pytest.approx(np.full((100, 100), 0.01))
    model.tables["attempted"][5, [55, 56]], model.tables["completed"][5, [55, 56]] = (
        (200, 20),
        (40, 20),
    )
    paper, success = passing.paper_matrix(model), passing.success_matrix(model)
    assert paper.sum(axis=1) == pytest.approx(1)
    assert paper[5, [55, 56, 57]] == pytest.approx(np.array([40.01, 20.01, 0.01]) / 61)
    assert success[5, [55, 56]] == pytest.approx([0.2, 1], abs=0.03)


def test_models_that_would_mislead_the_kernel_are_refused(tmp_path):
    tree, counts = interceptor.blank_interceptor(), passing.blank_passing()
    tree.tables["inputs"][3], counts.tables["completed"][0, 0] = 9, 1
    write_model(tmp_path / "tree.npz", tree.arrays())
    write_model(tmp_path / "counts.npz", counts.arrays())
    for option, words in {
        f"interceptor={tmp_path}/tree.npz": "unknown inputs",
        f"passing=paper:{tmp_path}/counts.npz": "counts disagree",
        f"evaluator={tmp_path}/tree.npz": "one of 'soccer interceptor'",
        "evaluator=netwrok": "no file netwrok; .*network or published",
    }.items():
        with pytest.raises(BadInputError, match=words):
            soccer_match(f"genetic:{option}", "idle")
