from render.quality import LEVELS, QualityGovernor
from render.window import first_size


def settle(governor, seconds_at, frames=3000):
    changes = 0
    for _ in range(frames):
        before = governor.quality
        governor.note(seconds_at(before))
        changes += governor.quality != before
    return changes


def test_a_fast_machine_keeps_the_best_quality():
    governor = QualityGovernor(software=False)
    assert settle(governor, lambda quality: 1 / 60) == 0
    assert governor.quality == LEVELS[0]


def test_quality_falls_until_30_frames_a_second_hold_and_returns_with_the_speed():
    governor = QualityGovernor(software=True)
    settle(governor, lambda quality: 0.005 + 0.07 * quality.resolution**2)
    assert governor.quality.resolution == 0.5
    settle(governor, lambda quality: 0.01, frames=20_000)
    assert governor.quality == LEVELS[1]


def test_a_machine_between_two_levels_does_not_flicker():
    governor = QualityGovernor(software=True)
    assert settle(governor, lambda quality: 0.036 if quality.scenery else 0.02, frames=20_000) < 16


def test_the_first_window_suits_the_screen():
    assert first_size((1920, 1080)) == first_size((1280, 720)) == (1280, 720)
    assert first_size((3840, 2160)) == (2560, 1440)
    assert first_size((1024, 768)) == (1024, 576)
