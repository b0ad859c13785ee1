"""The learning environments with pictures attached, for `render_mode="rgb_array"`."""

from functools import partial

import numpy as np

from agents.environments import gym, parallel
from game.contract import Game
from game.records import Array, snapshot
from render.painting import picture_of
from render.quality import Quality
from render.scene import Scene, scene_class, still_view
from render.studio import SETTLED, Studio

SIZE = (640, 360)

_studios: dict[Game, tuple[Studio, Scene]] = {}


def picture(game: Game, state: Array) -> Array:
    """It depends on the state alone, so any number of environments can share a scene."""
    if game not in _studios:
        studio = Studio(SIZE)
        _studios[game] = studio, scene_class(game.name)(studio.gl, studio.speaker)
    studio, scene = _studios[game]
    scene.begin(game, backdrop=False)
    with studio.frame(SETTLED):
        studio.canvas.begin(SIZE, Quality())
        scene.draw(still_view(snapshot(state)), [], studio.gui, SETTLED)
    return np.array(picture_of(studio.screen, SIZE))


GameEnv = partial(gym.GameEnv, painter=picture)
GameVectorEnv = partial(gym.GameVectorEnv, painter=picture)
GameParallelEnv = partial(parallel.GameParallelEnv, painter=picture)
