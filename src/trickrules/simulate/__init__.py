"""Matches among bots: one, or very many on any `concurrent.futures.Executor`."""

from trickrules.simulate.estimates import Estimate
from trickrules.simulate.match import MatchError, play_match
from trickrules.simulate.report import Report
from trickrules.simulate.round_robin import tournament
from trickrules.simulate.run import simulate
from trickrules.simulate.standings import Standing, TournamentReport

__all__ = [
    "Estimate",
    "MatchError",
    "Report",
    "Standing",
    "TournamentReport",
    "play_match",
    "simulate",
    "tournament",
]
