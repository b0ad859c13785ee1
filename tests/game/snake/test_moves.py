import numpy as np
import pytest

from game.snake.board import OWNER_MASK, Fate, body, grid, place_of
from game.snake.rules import SnakeGame
from tests.game.snake.pictures import board_from, move

UP, RIGHT, DOWN, LEFT = range(4)


def field(state, name):
    return state["snakes"][name][0, : state["count"][0]].tolist()


def test_food_gives_a_point_and_a_segment():
    state = board_from("aA*. .... .... ....")
    move(state, RIGHT)
    assert body(state, 0).tolist() == [[0, 0], [1, 0], [2, 0]]
    assert state["scores"][0, 0] == 1


def test_a_death_resets_the_life_but_not_the_total():
    state = board_from("aA*. .... .... ....")
    move(state, RIGHT), move(state, UP)
    assert field(state, "fate") == [Fate.HIT_WALL]
    assert (field(state, "length"), field(state, "score"), state["scores"][0, 0]) == ([1], [0], 1)


def test_a_tail_is_as_deadly_as_the_rest():
    state = board_from("aaaA .... .... ...*")
    move(state, DOWN), move(state, LEFT), move(state, UP)
    assert field(state, "fate") == [Fate.HIT_ITSELF]


@pytest.mark.parametrize(
    ("picture", "killer"), [("aaA. .B.. .b.. ...*", 0), ("bbB. .A.. .a.. ...*", 1)]
)
def test_the_killer_gains_the_victims_score_plus_the_starting_size(picture, killer):
    state, actions = board_from(picture), [UP, UP]
    state["snakes"]["score"][0, 1 - killer], actions[killer] = 4, RIGHT
    move(state, *actions)
    assert field(state, "fate")[1 - killer] == Fate.HIT_SNAKE
    assert (state["scores"][0, killer], field(state, "growth")[killer]) == (5, 5)


@pytest.mark.parametrize("picture", ["A*B. .... .... ....", "aABb .... .... ...*"])
def test_meeting_head_on_kills_both_and_pays_nobody(picture):
    state = board_from(picture)
    food = state["food"][0]
    move(state, RIGHT, LEFT)
    assert field(state, "fate") == [Fate.HEAD_ON] * 2
    assert (state["scores"].sum(), state["food"][0]) == (0, food)


def random_play(board, players, length, steps):
    random = np.random.default_rng(players)
    state = SnakeGame(board=board, length=length).start(players, seed=3)
    for _ in range(steps):
        yield state, random.integers(4, size=players)


@pytest.mark.parametrize(
    ("board", "players", "length"), [("4x4", 4, 1), ("4x4", 4, 9), ("7x5", 3, 3)]
)
def test_bodies_grid_and_food_always_agree(board, players, length):
    for state, actions in random_play(board, players, length, 2000):
        move(state, *actions)
        expected = np.zeros_like(grid(state))
        for seat in range(players):
            x, y = body(state, seat).T
            assert (np.abs(np.diff(x)) + np.abs(np.diff(y)) == 1).all()
            expected[y, x] += seat + 1
        assert (grid(state) & OWNER_MASK == expected).all()
        assert state["free"][0] == (expected == 0).sum()
        assert expected[place_of(state["food"][0])[::-1]] == 0


def test_no_seat_has_an_advantage():
    """Numbering the snakes the other way round changes no fate and no point."""
    for state, actions in random_play("5x5", 4, 2, 3000):
        other = state.copy()
        other["snakes"], other["scores"] = state["snakes"][:, ::-1], state["scores"][:, ::-1]
        owners = grid(other) & OWNER_MASK
        grid(other)[:] ^= np.where(owners > 0, owners ^ (5 - owners), 0).astype(np.uint8)
        move(state, *actions), move(other, *actions[::-1])
        assert field(state, "fate") == field(other, "fate")[::-1]
        assert (state["scores"] == other["scores"][:, ::-1]).all()
    assert state["scores"].min() > 0
