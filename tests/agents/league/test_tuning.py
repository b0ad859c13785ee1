import json
from contextlib import nullcontext
from dataclasses import replace
from pathlib import Path

import pytest

from agents.league import workers
from agents.league.tuning import Tuning
from agents.league.workers import Workforce
from agents.soccer.roster import ROSTER
from game.errors import BadInputError
from game.soccer.rules import Soccer

STORED = Path(__file__).with_name("settings-format-1.json")
SLOW_CHASER = Tuning(Soccer(ticks=3000), ROSTER.player("chaser:pace=0.2"), ["pace"], 5, 6, 2, 24, 1)


def run(tuning, out):
    return tuning.run(out, Workforce(1), lambda _: nullcontext(lambda _: None), lambda _: None)


def test_it_finds_a_better_bot_confirms_it_and_saves_it(tmp_path):
    result = run(SLOW_CHASER, tmp_path / "quick.json")
    assert result.settings["pace"] > 0.3
    assert result.scored > 2 * result.conceded
    assert result.verdict.startswith("the tuned bot is stronger")
    assert ROSTER.player(result.player).settings.pace == result.settings["pace"]


def test_it_resumes_with_the_same_result_and_confirms_on_fresh_seeds(tmp_path, monkeypatch):
    play, seeds = workers.play_fixture, []

    def counted(fixture, report):
        seeds.append(fixture.seed)
        if len(seeds) == 30:
            raise KeyboardInterrupt
        return play(fixture, report)

    whole = run(SLOW_CHASER, tmp_path / "out.json")
    monkeypatch.setenv("FORESIGHT_DATA", str(tmp_path / "elsewhere"))
    monkeypatch.setattr(workers, "play_fixture", counted)
    with pytest.raises(KeyboardInterrupt):
        run(SLOW_CHASER, tmp_path / "out.json")
    assert run(SLOW_CHASER, tmp_path / "out.json") == whole
    assert len(seeds) == 5 * 6 * 2 + 24 + 1
    assert not set(seeds[-24:]) & set(seeds[:-24])


def test_by_default_it_searches_the_weights_alone(tmp_path):
    tuning = Tuning(Soccer(ticks=5), ROSTER.player("genetic:bump=0"), [], 1, 4, 2, 2, 1)
    searched = run(tuning, tmp_path / "out.json").settings.keys()
    assert {"goal", "keeper_jump"} <= searched
    assert not {"effort", "bump", "value", "keeper_tree"} & searched


@pytest.mark.parametrize(
    ("names", "words"), [([], "no weights"), (["pase"], "did you mean 'pace'")]
)
def test_unknown_weights_are_refused(tmp_path, names, words):
    with pytest.raises(BadInputError, match=words):
        run(replace(SLOW_CHASER, names=names), tmp_path / "out.json")


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16"])
def test_stored_settings_load_and_options_beside_them_win(tmp_path, encoding):
    (path := tmp_path / "mine.json").write_text(STORED.read_text(), encoding, newline="\r\n")
    settings = ROSTER.player(f"genetic:effort=3,settings={path}").settings
    assert (settings.effort, settings.goal, settings.evaluator) == (3, 250, "network")


def test_changed_settings_are_another_player(tmp_path):
    (path := tmp_path / "mine.json").write_text(STORED.read_text())
    before = ROSTER.player(f"genetic:settings={path}").fingerprint()
    path.write_text(STORED.read_text().replace("250", "251"))
    assert ROSTER.player(f"genetic:settings={path}").fingerprint() != before


@pytest.mark.parametrize(
    ("change", "words"),
    [
        ({"format": 2}, "newer"),
        ({"player": "chaser"}, "of 'chaser'"),
        ({"settings": {"goal": -1}}, "mine.json: goal must be"),
        ({"settings": {"gaol": 1}}, "did you mean 'goal'"),
        ({"settings": []}, "cannot read"),
    ],
)
def test_bad_settings_name_the_cause(tmp_path, change, words):
    (path := tmp_path / "mine.json").write_text(json.dumps(json.loads(STORED.read_text()) | change))
    with pytest.raises(BadInputError, match=words):
        ROSTER.player(f"genetic:settings={path}")
