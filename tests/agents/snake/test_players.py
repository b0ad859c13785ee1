import pickle

import numpy as np
import pytest

from agents.league.match import Match
from agents.snake.compass import MANUAL_COSTS
from agents.snake.human import SnakeControls
from agents.snake.roster import ROSTER
from agents.snake.training import educate, examine, new_pupil
from game.errors import BadInputError
from game.snake.rules import SnakeGame
from tests.game.snake.pictures import board_from

UP, RIGHT, DOWN, LEFT = range(4)


def bot(text, board="20x20"):
    return ROSTER.player(text).create(SnakeGame(board=board), 0, seed=1)


def snake_match(*texts, seed=1, **settings):
    players = ROSTER.line_up(texts)
    return Match(ROSTER.configure(settings, players), players, seed)


@pytest.mark.parametrize(
    ("text", "board", "food", "length"),
    [("random", "6x4", 39, 6.8), ("manual", "20x20", 64, 34.4), ("manual", "6x4", 245, 12.4)],
)
def test_the_baselines(text, board, food, length):
    """On 6x4 the original gives 225, as it drops food under heads; mended, it too gives 245."""
    assert examine(bot(text, board), board, seed=1) == pytest.approx((food, length), rel=0.05)


def test_the_notebooks_saved_tables_play_as_they_did(shared):
    superior, inferior = (
        bot(f"qtable:file={shared}/data/snake/{name}_qt.npy") for name in ("superior", "inferior")
    )
    assert examine(superior, "20x20", seed=1) == examine(bot("manual"), "20x20", seed=1)
    assert examine(inferior, "20x20", seed=1) == pytest.approx((58, 34.6), rel=0.06)


@pytest.mark.parametrize(
    ("write", "cause"),
    [
        (lambda path: np.save(path, np.zeros((4, 8))), r"has shape \(4, 8\)"),
        (lambda path: np.save(path, MANUAL_COSTS * np.nan), "NaN"),
        (lambda path: np.save(path, MANUAL_COSTS.astype(object)), "pickle"),
        (lambda path: path.write_bytes(pickle.dumps(MANUAL_COSTS)), "pickle"),
        (lambda path: path.write_bytes(b""), "not a Q-table"),
    ],
)
def test_a_bad_table_is_refused_by_name(tmp_path, write, cause):
    write(tmp_path / "bad.npy")
    with pytest.raises(BadInputError, match=f"bad.npy.*{cause}"):
        bot(f"qtable:file={tmp_path / 'bad.npy'}")


@pytest.mark.parametrize("board", ["6x4", "20x20"])
@pytest.mark.parametrize("method", ["q-learning", "sarsa"])
def test_a_table_learns_to_match_the_manual_one(board, method):
    game = SnakeGame(board=board)
    manual = bot("qtable")
    manual.costs[:] = MANUAL_COSTS
    for seed in range(5):
        pupil = new_pupil(f"qtable:method={method}", game, seed)
        assert pupil.merit(game, 99) < 0.5 * manual.merit(game, 99)
        educate(pupil, game, 400_000, seed, lambda share: None)
        assert pupil.merit(game, 99) > 0.95 * manual.merit(game, 99)


@pytest.mark.parametrize("name", ["qtable", "network"])
def test_learning_in_a_match_shows_in_the_curve(name):
    match = snake_match(f"{name}:file=none", ticks=30_000)
    match.play(30_000)
    [curve] = match.agents[0].explain(match.state).curves
    assert curve.y[-20:].mean() > max(30, 3 * curve.y[0])


def test_the_network_lives_twice_as_long_as_manual_and_keeps_eating():
    food, length = examine(bot("network"), "20x20", seed=5, steps=60_000)
    assert length > 2 * 34.4
    assert food > 30
    assert examine(bot("network", "6x4"), "6x4", seed=5, steps=10_000)[0] > 100


@pytest.mark.parametrize("seat", [0, 1])
def test_search_scores_twice_manuals_points(seat):
    match = snake_match(*["search", "manual"][:: 1 - 2 * seat], ticks=5000, seed=40 + seat)
    match.play(5000)
    assert match.scores[seat] > 2 * match.scores[1 - seat]


def test_search_shuts_a_rival_in_for_its_points():
    match = snake_match("search", "manual", board="12x6")
    match.state = board_from(
        "............ ............ ............ ............ aaaaaaaA.... bbbbbB.....*"
    )
    match.state["snakes"]["score"][0, 1] = 9
    match.play(8)
    assert match.scores[0] >= 10


@pytest.mark.parametrize("board", ["4x4", "6x4", "4x20", "12x12", "5x4", "6x7"])
def test_solver_fills_the_board_without_a_death(board):
    for seed in range(12):
        match = snake_match("solver", board=board, seed=seed)
        match.play(100_000)
        assert match.is_over
        assert (match.state["free"][0], match.state["snakes"]["deaths"].sum()) == (0, 0)


def test_solver_recovers_from_a_body_that_someone_else_laid():
    match = snake_match("solver", board="8x8")
    solver = match.agents[0]
    match.seat(bot("manual"))
    match.play(60)
    match.seat(solver)
    match.play(50_000)
    assert match.state["free"][0] == 0


def steered(controls, steps):
    match = snake_match("human", board="6x6")
    match.state = board_from("...... ...... .aA... ...... ...... .....*")
    match.agents[0].controls, headings = controls, []
    for _ in range(steps):
        match.play(1)
        headings.append(match.state["snakes"]["heading"][0, 0])
    return headings


def test_quick_turns_are_taken_one_a_step_and_reversing_is_ignored():
    assert steered(SnakeControls().turning(UP).turning(LEFT), 3) == [UP, LEFT, LEFT]
    assert steered(SnakeControls().turning(LEFT).turning(DOWN), 2) == [DOWN, DOWN]


def test_the_snake_heads_for_the_pointer_even_behind_it():
    assert steered(SnakeControls(pointer=(2.0, 5.0)), 2) == [DOWN, DOWN]
    assert steered(SnakeControls(pointer=(0.0, 1.4)), 2) == [UP, LEFT]
