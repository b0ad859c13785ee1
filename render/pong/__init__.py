"""Pong on a flat court."""
