"""Learned judgement: the parts of a score that come from trained models."""
