"""A study of a game's design. Start with `run.py`."""
