"""The rules of each game. Knows nothing of agents, windows or OpenGL."""
