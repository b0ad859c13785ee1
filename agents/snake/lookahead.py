"""Look-ahead among rivals: play many short plans out by the real rules, and keep the best.

A plan heads for a waypoint or two and then for the food. Rivals are taken to make straight for the
food. A rollout ends when someone eats or dies, since what follows is chance, and its end is judged
by points, by territory (the odds of being nearer the next food) and by who is shut in.
"""

from typing import Annotated

from agents.snake.compass import MANUAL_COSTS, table_action
from agents.snake.flood import Flood, divide, reached_beside, room
from game.chance import Dice, roll
from game.kernels import inlined, kernel, routine
from game.records import Array, Record
from game.snake.board import (
    STEPS,
    Board,
    Fate,
    cell_at,
    copy_board,
    distance,
    has_died,
    place_of,
    viable_actions,
)
from game.snake.moves import step

HORIZON = 40
LEGS = 3
MOST_CELLS = 600  # of a spread, so that a large board costs no more than a middling one
MOST_ROLLOUTS = 100_000
STEP_WORK, COPIES_PER_WORK = 4, 12
NEARBY = 5  # cells from a head or the food within which waypoints are drawn

RIVAL_POINTS = 1.5  # what a rival's point costs
TERRITORY = 2.5
DEATH = 2.0
TRAP_ODDS = 0.6  # that a shut-in snake ends on a rival's body
STEP_COST = 0.01
HEAD_ON_RISK = 1.0


class Leg(Record):
    waypoint: int
    steps: int  # spent heading for it
    vertical_first: bool


class Route(Record):
    legs: Annotated[list[Leg], LEGS + 1]  # the last one, which never ends, is for the food
    score: float
    length: int
    cells: Annotated[list[int], HORIZON + 1]
    first_action: int


class Outlook(Record):
    dice: Dice
    budget: int  # of work for a move, in cells of a spread
    rollouts: int  # in the latest move
    best: Route
    trial: Route
    expected: Annotated[list[int], 4]  # where each head should be next, if rivals are as modelled
    surprise: float  # how often lately they were not


@inlined
def _towards(board: Board, seat: int, goal: int, vertical_first: bool) -> int:
    head, viable = board.snakes[seat].head, viable_actions(board, seat)
    best, least = 0, 1 << 30
    for action in range(4):
        cost = 2 * distance(head + STEPS[action], goal) + (action % 2 == vertical_first)
        if viable >> action & 1 and cost < least:
            best, least = action, cost
    return best


@routine
def _judge(board: Board, sandbox: Board, seat: int, flood: Flood) -> float:
    value, rivals = 0.0, max(board.count - 1, 1)
    for other in range(board.count):
        snake = sandbox.snakes[other]
        points = sandbox.scores[other] - board.scores[other]
        value += points if other == seat else -RIVAL_POINTS * points / rivals
        if has_died(snake):
            value -= DEATH + 0.1 * board.snakes[other].length if other == seat else 0.0
            continue
        needed = min(snake.length + snake.growth + 1, MOST_CELLS)
        space = room(flood, sandbox, snake.head, needed)
        if space < needed and (snake.growth > 0 or not reached_beside(flood, snake.tail)):
            doom, bounty = 1 - 0.5 * space / needed, TRAP_ODDS * (snake.score + board.start_length)
            if other == seat:
                value -= doom * (DEATH + 0.1 * snake.length + RIVAL_POINTS * bounty)
            else:
                value += doom * bounty / rivals
    divide(flood, sandbox, seat, MOST_CELLS)
    return value + TERRITORY * flood.shares[seat] / flood.reached


@routine
def _roll_out(route: Route, board: Board, sandbox: Board, seat: int, flood: Flood) -> None:
    copy_board(board, sandbox)
    sandbox.dice.rolled = board.tick  # the same luck for every plan, and not the game's own
    leg, left, route.length, eventful = 0, route.legs[0].steps, 0, False
    route.cells[0] = board.snakes[seat].head
    while route.length < HORIZON and not eventful:
        while left == 0 and leg < LEGS:
            leg += 1
            left = route.legs[leg].steps
        goal = route.legs[leg].waypoint if leg < LEGS else board.food
        for other in range(board.count):
            if other == seat:
                sandbox.snakes[other].heading = _towards(
                    sandbox, seat, goal, route.legs[leg].vertical_first
                )
            else:
                sandbox.snakes[other].heading = table_action(MANUAL_COSTS, sandbox, other)
        if route.length == 0:
            route.first_action = sandbox.snakes[seat].heading
        eventful = step(sandbox)
        left, route.length = left - 1, route.length + 1
        route.cells[route.length] = sandbox.snakes[seat].target
        for other in range(board.count):
            eventful |= sandbox.snakes[other].fate != Fate.MOVED.value
    route.score = _judge(board, sandbox, seat, flood) - STEP_COST * route.length
    if not eventful:
        route.score -= STEP_COST * distance(sandbox.snakes[seat].head, board.food)


@inlined
def _copy_route(source: Route, target: Route) -> None:
    for index in range(LEGS + 1):
        leg, twin = source.legs[index], target.legs[index]
        twin.waypoint, twin.steps, twin.vertical_first = leg.waypoint, leg.steps, leg.vertical_first
    for index in range(source.length + 1):
        target.cells[index] = source.cells[index]
    target.score, target.length, target.first_action = (
        source.score,
        source.length,
        source.first_action,
    )


@routine
def _redraw(leg: Leg, board: Board, dice: Dice) -> None:
    """A waypoint near the food, near some head, or anywhere."""
    pick = int(roll(dice, 0.0, board.count + 2.0))
    x, y = place_of(board.snakes[pick].head if pick < board.count else board.food)
    reach = float(NEARBY if pick <= board.count else max(board.width, board.height) // 2)
    if pick > board.count:
        x, y = board.width // 2, board.height // 2
    x = min(max(round(x + roll(dice, -reach, reach)), 0), board.width - 1)
    y = min(max(round(y + roll(dice, -reach, reach)), 0), board.height - 1)
    leg.waypoint, leg.vertical_first = cell_at(x, y), roll(dice, 0.0, 1.0) < 0.5
    leg.steps = int(HORIZON * 0.6 * roll(dice, 0.0, 1.0) ** 2) + 1


@inlined
def _note_surprises(outlook: Outlook, board: Board, seat: int) -> None:
    for other in range(board.count):
        snake = board.snakes[other]
        if other != seat:
            outlook.surprise += 0.05 * (
                (snake.target != outlook.expected[other]) - outlook.surprise
            )
            outlook.expected[other] = snake.head + STEPS[table_action(MANUAL_COSTS, board, other)]


@kernel
def look_ahead(state: Array, seat: int, memory: Array, sandboxes: Array, floods: Array) -> int:
    board: Board = state[0]
    outlook: Outlook = memory[0]
    best, trial, dice = outlook.best, outlook.trial, outlook.dice
    _note_surprises(outlook, board, seat)
    for index in range(LEGS):
        if best.legs[index].steps > 0:
            best.legs[index].steps -= 1
            break
    floods[0].visits = work = 0
    for attempt in range(MOST_ROLLOUTS):
        if attempt >= 3 and work + floods[0].visits >= outlook.budget:
            break
        _copy_route(best, trial)
        if attempt > 0:
            # Two plans go straight for the food; of the rest, half are new and half vary the best.
            fresh = attempt < 3 or attempt % 2 == 0
            for index in range(LEGS):
                if fresh:
                    trial.legs[index].steps = 0
            if attempt >= 3:
                for _ in range(1 + attempt // 2 % 2):
                    _redraw(trial.legs[int(roll(dice, 0.0, float(LEGS)))], board, dice)
            if fresh:
                trial.legs[LEGS].vertical_first = attempt == 1 or (
                    attempt > 2 and roll(dice, 0.0, 1.0) < 0.5
                )
        _roll_out(trial, board, sandboxes[0], seat, floods[0])
        outlook.rollouts = attempt + 1
        work += (
            STEP_WORK * board.count * trial.length + board.width * board.height // COPIES_PER_WORK
        )
        for other in range(board.count):
            if other != seat and distance(board.snakes[other].head, trial.cells[1]) == 1:
                trial.score -= outlook.surprise * (HEAD_ON_RISK + 0.1 * board.snakes[seat].length)
        if attempt == 0 or trial.score > best.score:
            _copy_route(trial, best)
    return best.first_action
