"""Attacks, hazards and moving."""
