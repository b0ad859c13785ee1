from contextlib import closing

import numpy as np
import pytest

from agents.agent import Probe
from agents.league import history as history_module
from agents.league.analysis import Analyst, Question
from agents.league.films import convert, open_film
from agents.league.history import History
from agents.league.live import LiveMatch, Playback
from agents.league.match import Match
from agents.roster import load_roster
from game.records import joined, snapshot
from tests.agents.league.test_films import LINE_UPS, recorded
from tests.agents.league.test_live import view_when
from tests.agents.soccer.search import soccer_match
from tests.agents.test_contract import every_bot, new_match

SOCCER = load_roster("soccer")


def play_kept(match, history, ticks):
    history.begin_ticks(match, keeping=True)
    match.play(ticks)
    history.end_ticks(match)


@pytest.mark.parametrize("batch", [1, 37, 500])
@pytest.mark.parametrize("game", LINE_UPS)
def test_history_gives_back_every_state_and_saves_as_a_recording(tmp_path, game, batch):
    path, states = recorded(tmp_path, game, ticks=300)
    roster = load_roster(game)
    players = roster.line_up(LINE_UPS[game])
    history = History(match := Match(roster.configure({"ticks": 300}, players), players, seed=5))
    while not match.is_over:
        play_kept(match, history, batch)
    film = history.film(LINE_UPS[game])
    for index in np.random.default_rng(1).permutation(len(states))[:40].tolist():
        assert film.still(index).state[0] == states[index][0]
    convert(film, tmp_path / "saved.foresight")
    saved, direct = open_film(tmp_path / "saved.foresight"), open_film(path)
    assert (joined(list(saved.reels())) == joined(states)).all()
    assert (saved.still(130).actions == direct.still(130).actions).all()


def test_a_whole_match_fits_and_the_oldest_play_goes_beyond_the_cap(monkeypatch):
    match = soccer_match("genetic:effort=0,reaction=20", "chaser", team_size=3)
    history = History(match)
    while not match.is_over:
        play_kept(match, history, 16)
    assert len(history.film()) == 18_001
    assert sum(each.size for each in history.chapters) < history_module.MAX_BYTES / 4

    monkeypatch.setattr(history_module, "MAX_BYTES", 100_000)
    history = History(match := soccer_match("chaser", "chaser"))
    for _ in range(500):
        play_kept(match, history, 16)
    film = history.film()
    assert 0 < history.first_tick < match.tick - 500
    assert film.still(len(film) - 1).state[0] == match.state[0]


@pytest.mark.parametrize("text", ["genetic:effort=0.3", "genetic:effort=0.3,reaction=7,blur=3"])
def test_a_recorded_plan_is_the_one_that_was_played(text):
    match, seen = soccer_match(text, "chaser", nitro=True), {}
    history, player = History(match), SOCCER.player(text)
    for tick in range(400):
        state = snapshot(match.state)
        play_kept(match, history, 1)
        seen[tick] = state, match.agents[0].explain(match.state)
    analyst, searched = Analyst(match.game, match.seed), 0
    for tick in (*range(390, 0, -23), *range(120, 135)):
        state, real = seen[tick]
        thought = analyst.answer(Question(state, {0: player}, past=history)).thoughts[0]
        assert thought.is_recorded
        assert thought.explanation.roles == real.roles
        for recalled, original in zip(thought.explanation.searches, real.searches, strict=True):
            assert (recalled.scores == original.scores).all()
            searched += 1
    assert searched > 5

    other = Question(state, {0: player.with_settings({"goal": 1})}, past=history)
    assert not analyst.answer(other).thoughts[0].is_recorded
    first, again = (analyst.answer(Question(seen[20][0], {0: player})).thoughts[0] for _ in "ab")
    assert not first.is_recorded
    assert (first.explanation.searches[0].scores == again.explanation.searches[0].scores).all()


def test_playing_on_with_the_same_minds_repeats_the_match():
    texts = ["genetic:effort=0.3"] * 2
    history = History(match := soccer_match(*texts, ticks=500))
    while not match.is_over:
        play_kept(match, history, 10)
    film = history.film()
    branch = Match(match.game, SOCCER.line_up(texts), match.seed, film.still(210).state)
    assert all(film.recall(agent, 210) for agent in branch.agents)
    branch.play(1000)
    assert branch.state[0] == match.state[0]


@every_bot
def test_any_bot_can_be_asked_about_any_tick_and_looking_changes_nothing(game, bot):
    unwatched, roster = new_match(game, bot), load_roster(game)
    unwatched.play(10**6)
    match, player = new_match(game, bot), roster.player(bot)
    history, analyst = History(match), Analyst(match.game, match.seed)
    random, atlas = np.random.default_rng(1), roster.atlas()
    while not match.is_over:
        play_kept(match, history, 60)
        state = history.film().still(int(random.integers(match.tick))).state
        for name in player.kind.heatmaps or [""]:
            analysis = analyst.answer(Question(state, {0: player}, (0, name), history))
            assert (analysis.heatmap is not None) == bool(name)
        for name in atlas.titles:
            atlas.draw(name, match.state, Probe(), player.settings)
    assert match.state[0] == unwatched.state[0]


def test_a_paused_match_steps_by_one_tick():
    with closing(LiveMatch(soccer_match("chaser", "chaser"), Playback(paused=True))) as live:
        for tick in range(1, 4):
            live.step()
            assert view_when(live, lambda view, tick=tick: view.before.tick >= tick).blend == 0
            assert live.match.tick == tick


def test_names_in_a_recording_start_nothing_and_open_no_file(tmp_path):
    (tmp_path / "bot.py").touch()
    assert SOCCER.bot_named_in_file("genetic:effort=0.5,evaluator=network").settings.effort == 0.5
    for name in ("exec:ls", "tcp-31001", f"{tmp_path}/bot.py", "genetic:evaluator=/dev/zero",
                 "human", "genetic:settings=mine", "Mr. Smile"):  # fmt: skip
        assert SOCCER.bot_named_in_file(name) is None
