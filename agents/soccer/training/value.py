"""Training the champion's value: who touches the ball next, and by TD(lambda) what it is worth."""

import math
from collections.abc import Iterator
from dataclasses import dataclass
from pathlib import Path

import numpy as np

from agents.learning.model import Model, write_model
from agents.learning.network import Network, adam_step, backward, forward
from agents.roster import Player
from agents.soccer.champion.critic import (
    INPUTS,
    LOG_ODDS,
    OUTPUTS,
    PUSH,
    SHIPPED,
    WORTH,
    Critic,
    blank_value,
    critic_of,
    describe,
    has_a_chance,
    load_critic,
    turned,
)
from agents.soccer.champion.runners import Field, free_ball, measure, place_runner, place_runners
from agents.soccer.champion.value import DISCOUNT, fly, position_value, stride
from agents.soccer.judges.panel import NONE
from agents.soccer.roster import ROSTER
from agents.soccer.steering import NOBODY
from agents.soccer.training.games import SELF_PLAYER, Reader, hold_out
from agents.soccer.training.rallies import (
    Note,
    Positions,
    is_lively,
    merged,
    push_at,
    rallies,
    restore,
)
from game.errors import BadInputError
from game.kernels import kernel, routine
from game.records import Array, joined
from game.soccer.constants import GOAL_LINE, TICK
from game.soccer.forecast import FORECAST_TICKS, new_sandbox, place_ball
from game.soccer.world import BALL, World, attack_direction
from game.vector import ZERO, Vec

QUICK_CHAMPION = "champion:reaction=3,effort=0.2"
LONGEST_DELAY = 75  # ticks from a position to the kick that is judged from it
TRACE = 0.985  # lambda, for each tick
WORTH_WEIGHT = 12.0  # of its squared error, beside the touches' log loss
PUSH_WEIGHT = 0.5
BATCH = 256
FIRST_RATE, LAST_RATE = 3e-3, 1e-4
CHUNK = 8192  # positions whose rows are shuffled together
ROWS_PER_POSITION = 4 * FORECAST_TICKS // 3
FEWEST_GOALS = 4


@dataclass(frozen=True)
class Report:
    games: int
    skipped: int
    goals: int
    positions: int
    held_out_error: dict[str, float]  # mean squared, against the discounted next goal

    def __str__(self) -> str:
        errors = ", ".join(f"{name} {error:.4f}" for name, error in self.held_out_error.items())
        return (
            f"{self.positions:,} positions with {self.goals:,} goals in {self.games:,} games.\n"
            f"Mean squared error on held-out rallies: {errors}."
        )


@kernel
def _values(
    positions: Positions, critic: Array, field: Array, worlds: Array, values: Array
) -> None:
    for index in range(len(values)):
        restore(worlds[0], positions, index)
        place_runners(field[0], worlds[0])
        place_ball(worlds[1], worlds[0].bodies[BALL])
        values[index] = position_value(critic[0], field[0], worlds[1])


@kernel
def _returns(notes: Array, values: Array, trace: float, returns: Array) -> None:
    for index in range(len(notes) - 1, -1, -1):
        note: Note = notes[index]
        later = note.goal if note.goal != 0 or note.rest == 0 else returns[index + 1]
        kept = trace ** float(note.rest) if note.rest > 0 else 0.0
        returns[index] = (1 - kept) * values[index] + kept * later * DISCOUNT ** float(note.rest)


@routine
def _path_rows(
    critic: Critic,
    field: Field,
    sandbox: World,
    start: int,
    note: Note,
    worth: float,
    push: Vec,
    rows: Array,
    count: int,
) -> int:
    """A row for each team with a chance, at each moment until the touch that `note` foretells."""
    ball, toucher, elapsed = sandbox.bodies[BALL], (note.toucher - 1) // field.size, 0
    end = note.touch_tick - note.tick
    while elapsed < min(end, FORECAST_TICKS) and abs(ball.position.z) <= GOAL_LINE:
        elapsed += fly(sandbox, stride(elapsed))
        seconds = (start + elapsed) * TICK
        measure(field, ball.position, seconds, 0)
        for team in range(2):
            # Leaving out the team that was beaten to it makes the two teams' odds add up.
            if has_a_chance(field, team) and (elapsed < end or team == toucher):
                describe(critic, field, team, ball.position, ball.velocity, seconds)
                for column in range(INPUTS):
                    rows[count, column] = critic.inputs[column]
                rows[count, INPUTS + LOG_ODDS] = elapsed >= end
                rows[count, INPUTS + WORTH] = worth * attack_direction(team)
                for axis, part in enumerate(turned(push, team, ball.position)):
                    rows[count, INPUTS + PUSH + axis] = part
                count += 1
    return count


@kernel
def _make_rows(
    positions: Positions,
    returns: Array,
    chosen: Array,
    critic: Array,
    fields: Array,
    worlds: Array,
    rows: Array,
) -> int:
    """For each position: its ball's path, and the path after the next kick as seen from it."""
    notes, field, world, sandbox, count = positions.notes, fields[0], worlds[0], worlds[1], 0
    for index in chosen:
        restore(world, positions, index)
        place_runners(field, world)
        start, kicker, source = 0, NOBODY, index
        for _ in range(2):
            note: Note = notes[source]
            if note.toucher == 0 and notes[source].rest == 0:
                break
            free_ball(field, start, kicker)
            place_ball(sandbox, world.bodies[BALL])
            worth = returns[source + note.after] if note.toucher else 0.0
            push = push_at(positions, source + note.after, note.toucher) if note.toucher else ZERO
            count = _path_rows(critic[0], field, sandbox, start, note, worth, push, rows, count)
            if note.toucher == 0:
                break
            source, kicker = source + note.after, note.toucher - 1
            start = notes[source].tick - note.tick
            if start > LONGEST_DELAY:
                break
            restore(world, positions, source)
            place_runner(field.runners[kicker], world.bodies[1 + kicker], start)
    return count


@kernel
def _fit(network: Network, rows: Array, order: Array, rate: float) -> None:
    for done in range(len(order)):
        row = rows[order[done]]
        for column in range(INPUTS):
            network.values[column] = row[column]
        first = forward(network)
        chance, touched = (
            1 / (1 + math.exp(-network.values[first + LOG_ODDS])),
            row[INPUTS + LOG_ODDS],
        )
        network.errors[first + LOG_ODDS] = chance - touched
        for output in range(WORTH, OUTPUTS):
            weight = touched * (WORTH_WEIGHT if output == WORTH else PUSH_WEIGHT)
            network.errors[first + output] = weight * (
                network.values[first + output] - row[INPUTS + output]
            )
        backward(network)
        if (done + 1) % BATCH == 0:
            adam_step(network, rate)


def _worlds() -> Array:
    return joined([new_sandbox(), new_sandbox()])


def values_of(positions: Positions, critic: Array) -> Array:
    values = np.zeros(len(positions.notes))
    _values(positions, critic, Field.zeros(), _worlds(), values)
    return values


def returns_of(positions: Positions, values: Array, trace: float) -> Array:
    returns = np.zeros(len(values))
    _returns(positions.notes, values, trace, returns)
    return returns


def squared_error(positions: Positions, critic: Array) -> float:
    outcomes = returns_of(positions, np.zeros(len(positions.notes)), 1.0)
    return float(np.mean((values_of(positions, critic) - outcomes) ** 2))


def learn(model: Model, positions: Positions, rates: Array, seed: int) -> Iterator[float]:
    """A pass at each rate, towards the returns of the pass before. Yields the share done."""
    network, random, count = (
        model.networks["value"],
        np.random.default_rng(seed),
        len(positions.notes),
    )
    rows = np.empty((CHUNK * ROWS_PER_POSITION, INPUTS + OUTPUTS), np.float32)
    field, worlds = Field.zeros(), _worlds()
    for done, rate in enumerate(rates):
        critic, order = critic_of(network), random.permutation(count)
        returns = returns_of(positions, values_of(positions, critic), TRACE)
        for start in range(0, count, CHUNK):
            chosen = order[start : start + CHUNK]
            made = _make_rows(positions, returns, chosen, critic, field, worlds, rows)
            _fit(network, rows, random.permutation(made), rate)
            yield (done + start / count) / len(rates)
    model.lessons += count


def _self_player(start: str) -> Player:
    if start == NONE:
        return ROSTER.player(SELF_PLAYER)
    return ROSTER.player(QUICK_CHAMPION).with_settings({"value": start})


def train(reader: Reader, out: Path | None, start: str, passes: int) -> Report:
    """`start` is the model to go on from. It also judges for the champion in self-play."""
    seed = reader.source.seed
    model = blank_value(seed) if start == NONE else blank_value().load(start, SHIPPED)
    games = reader.digests(rallies, _self_player(start))
    every = [rally for game in games for rally in game if is_lively(rally)]
    goals = sum(int(rally.notes["goal"][-1] != 0) for rally in every)
    if goals < FEWEST_GOALS:
        raise BadInputError(f"training needs {FEWEST_GOALS} goals, and the games hold {goals}")
    is_test = hold_out(np.arange(len(every)), np.random.default_rng(seed))
    tests, rest = (
        merged([rally for rally, each in zip(every, is_test, strict=True) if each == wanted])
        for wanted in (True, False)
    )
    with reader.progress("Training") as report:
        for share in learn(model, rest, np.geomspace(FIRST_RATE, LAST_RATE, passes), seed):
            report(share)
    if out:
        write_model(out, model.arrays())
    critics = {"new": critic_of(model.networks["value"]), "shipped": load_critic("champion")}
    errors = {name: squared_error(tests, critic) for name, critic in critics.items()}
    return Report(len(games), reader.skipped, goals, len(rest.notes) + len(tests.notes), errors)
