"""The trainers of the judges, and the games that they learn from."""
