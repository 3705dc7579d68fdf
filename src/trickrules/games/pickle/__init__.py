"""Pickle, a trick-taking game by Samuel H. Stoddard and Jacob H. Stoddard."""

from trickrules.games.pickle import scorer as scorer  # It registers itself.
from trickrules.games.pickle.bots import rule_of_thumb_bot
from trickrules.games.pickle.rules import Pickle

__all__ = ["Pickle", "rule_of_thumb_bot"]
