from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

import numpy as np
import pytest

from agents.learning import model as model_file
from agents.learning.memory import Memory
from agents.learning.samples import Samples
from agents.pong.training import new_pupil, practise
from game.errors import BadInputError


class Sitting:
    """A learner as one window has it."""

    def __init__(self, seed=1, name="classic"):
        self.match, self.pupil = new_pupil(name, seed)
        self.messages = []
        self.memory = Memory(self.pupil, self.messages.append)

    def learn(self, returns):
        practise(self.match, self.pupil, returns, lambda share: None)
        self.memory.prepare_save()()
        return self

    @property
    def shots(self):
        return set(map(tuple, self.pupil.model.samples["shots"].rows.tolist()))


def test_what_was_learnt_is_there_at_the_next_start():
    first = Sitting().learn(10)
    second = Sitting(seed=2)
    for name, array in first.pupil.model.arrays().items():
        assert np.array_equal(second.pupil.model.arrays()[name], array)
    assert (len(second.shots), second.messages) == (10, [])


def test_two_windows_saving_at_once_lose_nothing():
    windows = [Sitting(seed) for seed in (1, 2)]
    with ThreadPoolExecutor(2) as pool:
        list(pool.map(lambda window: [window.learn(2) for _ in range(8)], windows))
    later = Sitting()
    assert later.shots == windows[0].shots | windows[1].shots
    assert len(later.shots) == len(later.pupil.model.samples["history"]) == 32
    assert later.pupil.model.lessons == 32


@pytest.mark.parametrize("name", ["classic", "aimer"])
def test_forgetting_lasts(name):
    window = Sitting(name=name).learn(5)
    window.memory.prepare_to_forget()()
    assert (window.shots, Sitting(name=name).shots) == (set(), set())
    assert window.learn(3).shots == Sitting(name=name).shots != set()


def test_a_damaged_file_is_set_aside_and_never_overwritten(data_folder):
    path = Sitting().learn(3).memory.path
    damaged = [path.read_bytes()[:-40], b""]
    for content in damaged:
        path.write_bytes(content)
        window = Sitting().learn(2)
        [message] = window.messages
        assert "set aside" in message
    assert [each.read_bytes() for each in sorted(data_folder.rglob("*.damaged-*"))] == damaged
    assert len(Sitting().shots) == 2


def test_a_newer_format_is_left_where_it_is():
    window = Sitting().learn(2)
    model_file.write_model(
        window.memory.path, window.pupil.model.arrays() | {"format": np.array(99)}
    )
    content, later = window.memory.path.read_bytes(), Sitting()
    assert "newer Foresight" in later.messages[0]
    with pytest.raises(BadInputError, match="newer"):
        later.learn(1)
    assert window.memory.path.read_bytes() == content


def test_a_failed_write_leaves_the_last_save_and_is_made_good_later(monkeypatch):
    window = Sitting().learn(3)

    def disk_full(file, **_):
        file.write(b"half")
        raise OSError(28, "No space left on device")

    with monkeypatch.context() as patch, pytest.raises(BadInputError, match="No space"):
        patch.setattr(np, "savez_compressed", disk_full)
        window.learn(2)
    assert len(Sitting().shots) == 3
    assert not list(window.memory.path.parent.glob(".*.part"))
    window.learn(1)
    assert len(Sitting().shots) == 6


@pytest.mark.parametrize(
    ("change", "cause"),
    [
        ({"kind": "pong seer"}, "pong seer"),
        ({"network.flight.weights": np.zeros(3)}, "shape"),
        ({"samples.shots": np.full((1, 5), np.nan)}, "NaN"),
        ({"samples.shots": np.array([{}], object)}, "allow_pickle"),
    ],
)
def test_a_wrong_model_is_refused_by_name(tmp_path, change, cause):
    model = Sitting().pupil.model
    np.savez(tmp_path / "bad.npz", **model.arrays() | change)
    with pytest.raises(BadInputError, match=f"bad.npz.*{cause}"):
        model.read(tmp_path / "bad.npz")


def test_a_stored_file_of_format_1_opens():
    _, pupil = new_pupil(f"learner:file={Path(__file__).with_name('pong-learner-format-1.npz')}", 1)
    shots = pupil.model.samples["shots"].rows
    assert pupil.model.lessons == len(shots) == 20
    assert np.abs(pupil.arrivals(shots) - shots[:, -1]).mean() < 3


def test_samples_keep_what_a_dictionary_would():
    samples, random, seen = Samples(3, limit=10_000), np.random.default_rng(1), {}
    for count in random.integers(200, size=60):
        samples.add(rows := random.integers(15, size=(count, 3)))
        seen |= dict.fromkeys(map(tuple, rows.tolist()))
    assert [*map(tuple, samples.rows.tolist())] == [*seen]


def test_samples_drop_duplicates_and_then_the_oldest():
    samples = Samples(2, limit=10)
    assert samples.add(np.array([(1, 0.0), (1, -0.0), (2, 0)])) == 2
    assert samples.add(np.array([(number, 0) for number in range(1, 12)])) == 9
    assert samples.rows[:, 0].tolist() == list(range(3, 12))
