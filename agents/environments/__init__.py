"""The games as Gymnasium and PettingZoo environments. They need the extra `rl`."""
