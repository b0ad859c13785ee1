"""Snake players: tables, a network, a search and a solver."""
