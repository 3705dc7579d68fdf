"""Plumbing that the rest of the library shares. None of it knows a rule of any game."""
