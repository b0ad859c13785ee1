"""Soccer in 3D."""
