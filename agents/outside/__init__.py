"""Bots that run in other processes: what starts, times and stops them."""
