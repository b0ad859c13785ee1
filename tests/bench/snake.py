"""Snake's speed, and the strength of each player."""

import time

import numpy as np

from agents.league.fixtures import schedule
from agents.league.match import Match
from agents.league.workers import Workforce
from agents.snake.compass import MANUAL_COSTS
from agents.snake.roster import ROSTER
from agents.snake.training import educate, examine, new_pupil, practise
from game.snake.moves import advance
from game.snake.playfield import Playfield
from game.snake.rules import SnakeGame
from tests.bench.measure import FIRST_SEED, Figure, headless

ORIGINAL_STEPS_PER_SECOND = 220_000


def per_second(count, job):
    started = time.process_time()
    job()
    return count / (time.process_time() - started)


def lap_rate(length):
    """Steps a second for a snake of this length that circles the rim of the largest board."""
    state = SnakeGame(board="200x200").start(1, FIRST_SEED)
    actions, snake = np.zeros((1, 1), np.int64), state["snakes"][0, 0]

    def go(action, steps):
        actions[0] = action
        advance(state, actions, steps)

    y, x = np.subtract(divmod(snake["head"], 202), 1)
    go(0, y), go(3, x)
    snake["growth"] = length - 1
    rate = per_second(4 * 199 * 5000, lambda: [go(turn % 4, 199) for turn in range(1, 20_001)])
    assert (snake["deaths"], snake["length"] >= length) == (0, True)
    return rate


def speed():
    engine = Playfield(400, 400, 20, s_size=1, seed=FIRST_SEED)
    engine.add_player(), engine.start_game(), engine.player_advance([0])
    rate = per_second(500_000, lambda: [engine.player_advance([n & 3]) for n in range(500_000)])
    note = f"the original: {ORIGINAL_STEPS_PER_SECOND:,}"
    yield Figure(
        "`Playfield.player_advance`", rate, "steps/s", 2 * ORIGINAL_STEPS_PER_SECOND, note=note
    )
    for board in ("6x4", "20x20"):
        game = SnakeGame(board=board)
        pupil, state = new_pupil("qtable", game, FIRST_SEED), game.start(1, FIRST_SEED)
        practise(pupil, state, 1)
        rate = per_second(20, lambda pupil=pupil, state=state: practise(pupil, state, 20_000_000))
        yield Figure(f"Training `qtable`, {board}", rate, "million steps/s", 20)
    lap_rate(1)
    yield Figure(
        "Cost of a step at length 700", lap_rate(2) / lap_rate(700), "x that at 2", at_most=1.15
    )


def figures():
    yield from speed()
    for board in ("6x4", "20x20"):
        game = SnakeGame(board=board)
        manual = new_pupil("qtable", game, 0)
        manual.costs[:] = MANUAL_COSTS
        for method in ("q-learning", "sarsa"):
            shares = []
            for seed in range(FIRST_SEED, FIRST_SEED + 30):
                pupil = new_pupil(f"qtable:method={method}", game, seed)
                educate(pupil, game, 400_000, seed, lambda share: None)
                shares.append(100 * pupil.merit(game, seed + 500) / manual.merit(game, seed + 500))
            name = f"`qtable` by {method}, {board}, worst of 30 seeds"
            yield Figure(
                name, min(shares), "% of manual's food", 95, note=f"median {np.median(shares):.0f}%"
            )
    for name, target in (("random", None), ("manual", None), ("network", 2 * 34.4)):
        food, length = examine(ROSTER.player(name).create(game, 0, 1), "20x20", FIRST_SEED, 500_000)
        yield Figure(
            f"`{name}` alone, 20x20",
            length,
            "long at death",
            target,
            note=f"{food:.1f} food per 1,000 steps",
        )
    for rival, target in (("manual", 2), ("network", None)):
        report = headless(f"match snake search {rival} --games 40 --workers 1 --seed {FIRST_SEED}")
        scores = np.array(report["scores"])
        resampled = np.random.default_rng(0).choice(scores, (2000, len(scores))).sum(axis=1)
        low, high = np.quantile(resampled[:, 0] / resampled[:, 1], (0.025, 0.975))
        ours, theirs = scores.sum(axis=0)
        note = f"{ours}:{theirs}; 95% interval {low:.2f} to {high:.2f}"
        yield Figure(
            f"`search` against `{rival}`", ours / theirs, "x its points", target, note=note
        )
        yield Figure(
            "Its time in those games", report["players"][0]["ms_per_tick"], "ms a move", at_most=1
        )


def solver():
    players = ROSTER.line_up(["solver"])
    game = ROSTER.configure({"board": "30x30"}, players)
    Match(game, players, 0).play(1)
    played = Workforce().play(schedule(game, players, 100, FIRST_SEED), lambda share: None)
    outcomes = [outcome for _, outcome in played]
    steps = np.array([outcome.ticks for outcome in outcomes])
    note = f"+-{1.96 * steps.std() / 10:.0f} at 95%; the best published is 47,918"
    yield Figure(
        "`solver` on 30x30, mean of 100 games", steps.mean(), "steps", at_most=47_918, note=note
    )
    # A death would add its life's food to the total.
    yield Figure(
        "Those filled in one life", sum(each.scores == [899] for each in outcomes), "games", 100
    )
