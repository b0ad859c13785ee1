"""Shaders and other data, loaded with importlib.resources."""
