import io
import json

import pytest

from game.errors import BadInputError
from game.lines import MAX_LINE_BYTES
from game.soccer.simulate import serve


def xyz(x, y, z):
    return {"x": x, "y": y, "z": z}


def robot(robot_id, x):
    return {
        "id": robot_id, "player_index": robot_id % 2, "position": xyz(x, 1, 0),
        "velocity": xyz(0, 0, 0), "radius": 1, "nitro": 0, "last_touch": xyz(0, 1, 0),
    }  # fmt: skip


def request(robots=((9, 5), (4, -5)), ball=(0, 10, 20), **extra):
    state = {
        "robots": [robot(*each) for each in robots],
        "ball": {"position": xyz(*ball), "velocity": xyz(0, 0, 0)},
    }
    return json.dumps({"state": state, **extra}).encode()


def answers(data):
    output = io.BytesIO()
    serve(io.BytesIO(data), output)
    return [json.loads(line) for line in output.getvalue().splitlines()]


def test_actions_go_to_robots_by_id_and_are_held():
    [frame] = answers(request(actions={"9": {"target_velocity_z": 99}}, ticks=30))
    assert frame["current_tick"] == 30
    speeds = {robot["id"]: robot["velocity"]["z"] for robot in frame["robots"]}
    assert speeds == pytest.approx({4: 0, 9: 30})


def test_a_file_saved_on_windows_reads_like_a_clean_one():
    line = request()
    assert answers(b"\xef\xbb\xbf" + line + b"\r\n\r\n" + line) == answers(
        line + b"\n" + line + b"\n"
    )


@pytest.mark.parametrize(
    ("line", "cause"),
    [
        (b"hello", "malformed"),
        (b'{"state": {"robots": []}}', "`ball`"),
        (request(ticks=-1), "ticks"),
        (request(ticks=10**9), "ticks"),
        (request(ball=(0, float("nan"), 0)), "malformed"),
        (request(ball=(50, 5, 0)), "the ball at .* is outside"),
        (request(robots=[(1, 0), (1, 5)]), "same id"),
        (request(robots=[(index, 3 * index) for index in range(7)]), "robots"),
        (b"[" * (MAX_LINE_BYTES + 1), "longer than"),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_a_bad_line_is_refused_with_its_number_and_cause(line, cause):
    with pytest.raises(BadInputError, match=f"line 2.*{cause}"):
        answers(request() + b"\n" + line)
