"""Compiles a game as the window does, so that parallel tests do not each compile it."""

import sys

from agents.roster import load_roster
from render.stage import Stage
from render.studio import Studio

if __name__ == "__main__":
    studio = Studio((64, 64))
    Stage(load_roster(sys.argv[1]), studio.gl, studio.speaker).wait()
