"""Pong, with the figures of the program behind "A better Pong, 3.0"."""
