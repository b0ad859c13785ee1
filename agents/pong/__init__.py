"""Pong players, most of which learn as they play."""
