"""Compiles a game as the window does, so that parallel tests do not each compile it."""

import sys

from agents.roster import load_roster
from render.warming import Batch, prepare

if __name__ == "__main__":
    for batch in Batch:
        prepare(load_roster(sys.argv[1]), batch, lambda share: None)
