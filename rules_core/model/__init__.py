"""Frozen data, and the plain questions that can be asked of it."""
