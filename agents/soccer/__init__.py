"""Soccer players: scripted, planning and human."""
