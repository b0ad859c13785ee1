"""Snake for one to four players, with simultaneous moves."""
