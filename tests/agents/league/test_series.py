import pytest

from agents.league import series
from agents.soccer.roster import ROSTER
from game.soccer.rules import Soccer


def played(*texts, games, workers=1, seed=1):
    fixtures = series.schedule(Soccer(ticks=3000), ROSTER.line_up(texts), games, seed)
    shares = []
    result = series.summarise(fixtures, series.play_series(fixtures, workers, shares.append))
    assert shares == sorted(shares)
    assert shares[-1] == pytest.approx(1)
    return result


def test_each_seed_is_played_from_both_sides():
    fixtures = series.schedule(Soccer(), ROSTER.line_up(["idle", "chaser"]), 5, seed=9)
    assert [each.rotation for each in fixtures] == [0, 1, 0, 1, 0]
    assert fixtures[0].seed == fixtures[1].seed == 9
    assert len({each.seed for each in fixtures}) == 3


def test_goals_go_to_the_player_whichever_side_it_had():
    result = played("idle", "chaser", games=3)
    assert all(chaser > idle for idle, chaser in result.scores)
    assert [(each.name, each.wins) for each in result.players] == [("idle", 0), ("chaser", 3)]
    assert result.ticks == 9000


def test_the_result_depends_on_the_seed_and_not_on_the_workers():
    alone = played("chaser", "chaser:pace=1", games=7)
    assert played("chaser", "chaser:pace=1", games=7, workers=2).scores == alone.scores
    assert played("chaser", "chaser:pace=1", games=7, seed=2).scores != alone.scores
