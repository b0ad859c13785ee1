"""Matches and series, written once for every game."""
