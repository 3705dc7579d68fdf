"""Matches among bots: one, or very many on any `concurrent.futures.Executor`."""

from trickrules.simulate.match import MatchError, play_match
from trickrules.simulate.report import Estimate, Report
from trickrules.simulate.run import simulate

__all__ = ["Estimate", "MatchError", "Report", "play_match", "simulate"]
