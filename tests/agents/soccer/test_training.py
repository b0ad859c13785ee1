import gzip
import shutil
import tracemalloc
from contextlib import nullcontext

import numpy as np
import pytest

from agents.league.films import convert, open_film, soccer_reels
from agents.soccer import load_evaluator
from agents.soccer.training import evaluator, interceptor, passing, value
from agents.soccer.training.games import Reader, Source, hold_out
from agents.soccer.training.rallies import merged, rallies
from game.errors import BadInputError
from game.records import joined
from game.soccer.touches import all_touches
from game.soccer.world import World
from tests.agents.soccer.search import soccer_match


def reader(told=None, **source):
    tell = print if told is None else told.append
    return Reader(Source(workers=1, **source), lambda _: nullcontext(lambda _: None), tell)


@pytest.fixture(autouse=True)
def brief(monkeypatch):
    monkeypatch.setattr(evaluator, "MAX_PASSES", 40)


@pytest.fixture(scope="module")
def games(tmp_path_factory):
    folder = tmp_path_factory.mktemp("games")
    player = "genetic:reaction=4,effort=0.2"
    reader(player=[player], games=6, ticks=6000, record=folder).digests(list)
    return folder


def test_samples_are_labelled_by_the_goal_and_never_cross_a_kick_off():
    states = World.zeros(700)
    states["tick"] = states["bodies"]["position"][:, 0, 0] = np.arange(700)
    states["scores"][402:, 0], states["scores"][563:, 1] = 1, 1
    states["reset_ticks"][402:522], states["reset_ticks"][563:683] = 1, 1
    first, second = evaluator.goal_samples(iter([states[:400], states[400:]]))
    assert first[:, 0].tolist() == list(range(102, 402, 5))
    assert second[:, 0].tolist() == list(range(523, 563, 5))
    assert first[-12, -1] == pytest.approx(1 / np.e)
    assert second[-1, -1] == pytest.approx(-np.exp(-5 / 60))


def test_no_goal_is_on_both_sides_of_a_split():
    goals = np.repeat(np.arange(50), 60)
    held = hold_out(goals, np.random.default_rng(1))
    assert len(set(goals[held])) == 10
    assert not set(goals[held]) & set(goals[~held])


def test_touches_are_found_from_the_states_alone():
    match, states = soccer_match("chaser", "chaser", team_size=3), []
    for _ in range(6000):
        match.play(1)
        states.append(match.state.copy())
    world = joined(states)
    hit = world["bodies"]["ball_hit_tick"] == world["tick"][:, None] - 1
    in_play = np.roll(world["reset_ticks"], 1) == 0
    true_ticks = set(world["tick"][hit.any(axis=1) & in_play])
    found = all_touches(states)
    assert len(found) > 0.9 * len(true_ticks) > 50
    assert set(found["tick"]) <= true_ticks
    assert hit[found["tick"] - 1, found["robot"]].mean() > 0.97


def test_the_evaluator_learns_and_its_file_loads(games, tmp_path):
    report = evaluator.train(reader(logs=games), tmp_path / "new.npz")
    assert set(report.held_out_error) == {"new", "shipped", "published"}
    samples = np.vstack(
        [goal for game in reader(logs=games).digests(evaluator.goal_samples) for goal in game]
    )
    values = load_evaluator(tmp_path / "new.npz")(samples[:, :3], samples[:, 3:6])
    assert evaluator.squared_error(values, samples) < 0.7 * evaluator.squared_error(0, samples)


def test_logs_teach_what_recordings_do_and_bad_files_are_named_and_skipped(games, tmp_path):
    for number, path in enumerate(sorted(games.iterdir())[:2]):
        convert(open_film(path), tmp_path / f"{number}.log.gz")
        shutil.copy(path, tmp_path / f"{number}.foresight")
        states = [joined(list(soccer_reels(each))) for each in tmp_path.glob(f"{number}.*")]
        assert (states[0]["bodies"]["velocity"] == states[1]["bodies"]["velocity"]).all()
    (tmp_path / "notes.txt").write_text("not a game")
    (tmp_path / "empty.log").touch()
    told = []
    report = evaluator.train(reader(told, logs=tmp_path), None)
    assert (report.games, report.skipped) == (4, 2)
    assert ("empty.log" in told[0], "notes.txt" in told[1]) == (True, True)


def test_a_log_is_streamed(games, tmp_path):
    convert(open_film(min(games.iterdir())), path := tmp_path / "game.log.gz")
    rules, *frames = gzip.decompress(path.read_bytes()).splitlines(keepends=True)
    path.write_bytes(b"".join([rules, *frames * 3]))
    tracemalloc.start()
    count = sum(map(len, soccer_reels(path)))
    _, peak = tracemalloc.get_traced_memory()
    tracemalloc.stop()
    assert count == 3 * len(frames)
    assert peak < path.stat().st_size / 2


def test_too_little_to_learn_from_is_refused(tmp_path):
    for trainer, words in ((evaluator, "games hold 0"), (interceptor, "too little play")):
        with pytest.raises(BadInputError, match=words):
            trainer.train(reader(player=["idle"], games=1, ticks=50), None)
    for logs, words in ((tmp_path / "absent", "No such file"), (tmp_path, "no files")):
        with pytest.raises(BadInputError, match=words):
            evaluator.train(reader(logs=logs), None)


def test_the_tree_beats_the_majority_and_plays(games, tmp_path):
    report = interceptor.train(reader(logs=games), tmp_path / "tree.npz")
    assert min(report.accuracy, report.balanced_accuracy) > report.majority_baseline + 0.1
    soccer_match(f"genetic:interceptor={tmp_path}/tree.npz", "idle").play(50)


def test_passing_counts_and_tries_each_matrix(games, tmp_path):
    report = passing.train(reader(logs=games, ticks=1000), tmp_path / "passes.npz", trial_games=2)
    assert 0 < report.completed < report.attempted
    assert list(report.trials) == ["none", "paper", "success"]
    assert all(0 <= each.completed < each.attempted for each in report.trials.values())
    assert np.load(tmp_path / "passes.npz")["table.completed"].sum() == report.completed


def test_positions_know_the_next_touch_and_the_goal_that_ends_their_rally(games):
    states = joined(list(soccer_reels(min(games.iterdir()))))
    found = rallies(iter([states]))
    goals = [rally.notes["goal"][-1] for rally in found]
    assert [goals.count(1), goals.count(-1)] == states["scores"][-1].tolist()
    notes = merged(found).notes
    (touched,) = np.nonzero(notes["toucher"])
    afterwards = notes["tick"][touched + notes["after"][touched]]
    assert (notes["tick"][touched] < notes["touch_tick"][touched]).all()
    assert (notes["touch_tick"][touched] <= afterwards).all()
    assert np.median(afterwards - notes["touch_tick"][touched]) == 0


def test_no_rally_spans_a_gap_in_a_log(games):
    states = joined(list(soccer_reels(min(games.iterdir()))))
    found = rallies(iter([states[20:60], states[:40]]))
    assert len(found) == 2
    assert all(set(np.diff(rally.notes["tick"])) <= set(range(1, 20)) for rally in found)


def test_a_value_learnt_from_nothing_foresees_goals_and_plays(games, tmp_path):
    untrained = value.train(reader(logs=games), None, "none", passes=0)
    report = value.train(reader(logs=games), tmp_path / "value.npz", "none", passes=6)
    assert report.held_out_error["new"] < untrained.held_out_error["new"]
    match = soccer_match(f"champion:effort=0.1,reaction=3,value={tmp_path / 'value.npz'}", "chaser")
    match.play(4000)
    assert match.scores[0] > match.scores[1]
