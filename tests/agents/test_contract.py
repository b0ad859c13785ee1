"""What every game and every bot promises, whichever they are."""

import copy

import pytest

from agents.agent import Person
from agents.league.match import Match
from agents.roster import GAMES, load_roster

TICKS = 240
BOTS = [
    (name, kind.name)
    for name in GAMES
    for kind in load_roster(name).agents
    if not issubclass(kind, Person)
]
every_bot = pytest.mark.parametrize(("game", "bot"), BOTS)


def new_match(game, bot, seed=1):
    roster = load_roster(game)
    players = roster.line_up([bot] if roster.player(bot).kind.plays_alone else [bot, bot])
    return Match(roster.configure({"ticks": TICKS}, players), players, seed)


def finished(match):
    match.play(TICKS)
    assert match.is_over
    return match.state[0]


@every_bot
def test_one_seed_gives_one_match_however_it_is_cut_and_watched(game, bot):
    watched = new_match(game, bot)
    while not watched.is_over:
        watched.play(7)
        for agent in watched.agents:
            agent.explain(watched.state)
            for name in agent.heatmaps:
                agent.heatmap(name, watched.state)
    assert watched.state[0] == finished(new_match(game, bot))


@every_bot
def test_a_copy_plays_on_as_the_original_does(game, bot):
    original = new_match(game, bot)
    original.play(TICKS // 3)
    duplicate = copy.deepcopy(original)
    assert finished(original) == finished(duplicate)


@every_bot
def test_a_bot_leaves_the_state_alone(game, bot):
    match = new_match(game, bot)
    match.play(30)
    before = match.state.tobytes()
    assert match.agents[0].act(match.state, match.actions[0]) >= 1
    assert match.state.tobytes() == before


@pytest.mark.parametrize("game", GAMES)
def test_every_difficulty_names_a_bot(game):
    roster = load_roster(game)
    assert not any(roster.player(text).is_human for text in roster.levels.values())
    assert [player.is_human for player in roster.default_line_up()] == [True, False]
