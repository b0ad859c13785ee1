"""Compiles a game as the window does, so that parallel tests do not each compile it."""

import sys

from agents.roster import load_roster
from render.warming import prepare

if __name__ == "__main__":
    prepare(load_roster(sys.argv[1]), lambda share: None)
