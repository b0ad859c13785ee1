import numpy as np
import pytest

from game.soccer.arena import nearest_surface
from game.soccer.forecast import BallForecaster
from game.vector import ZERO, Vec
from render.soccer import shapes
from render.soccer.camera import Camera, Mode
from render.soccer.controls import point_under
from render.soccer.figures import landing_point
from tests.game.soccer.scenes import placed


def distances(points):
    return np.array([nearest_surface(Vec(*point))[0] for point in points.reshape(-1, 3).tolist()])


def test_the_drawn_arena_is_the_one_that_the_ball_meets():
    for surface in (shapes.ramp(), shapes.glass(), shapes.net(1), shapes.net(-1)):
        assert np.abs(distances(surface)).max() < 1e-6
    frame, normals = shapes.goal_frame(1)
    facing_pitch = (normals[..., 2] <= 0) & (normals[..., 0] * frame[..., 0] <= 0)
    exposed = facing_pitch & (normals[..., 1] <= 0) & (frame[..., 1] > 3)
    assert np.abs(distances(frame[exposed])).max() < 1e-6


def camera_for(mode, size):
    camera = Camera()
    camera.mode = mode
    camera.follow(ZERO, ZERO, 1.0, 100.0, size)
    return camera


@pytest.mark.parametrize("mode", Mode)
@pytest.mark.parametrize("size", [(1280, 720), (2560, 1440), (600, 900)])
def test_the_cursor_picks_the_point_drawn_under_it(mode, size):
    camera, place, ball = camera_for(mode, size), Vec(8.0, 0.0, -5.0), Vec(-6.0, 7.0, 4.0)
    assert point_under(camera, camera.pixel(place), ball) == pytest.approx(place, abs=1e-3)
    assert point_under(camera, camera.pixel(ball), ball) == pytest.approx((-6, 0, 4), abs=1e-3)


@pytest.mark.parametrize("mode", [Mode.BROADCAST, Mode.TOP_DOWN])
@pytest.mark.parametrize("size", [(1280, 720), (3440, 1440), (600, 900)])
def test_the_whole_pitch_is_in_view(mode, size):
    camera = camera_for(mode, size)
    pixels = np.array([camera.pixel(Vec(*point)) for point in shapes.PITCH.points])
    assert ((pixels > 0) & (pixels < size)).all()


def test_the_landing_mark_is_where_the_ball_comes_down():
    def landing(ball, velocity):
        return landing_point(BallForecaster().moments(placed(ball, ball_velocity=velocity)))

    assert landing((0, 2, 0), (5, 15, 10)) == pytest.approx((5, 2, 10), abs=0.3)
    assert landing((0, 2, 0), (5, 1, 10)) is None
