"""Matches among bots: one, or very many on any `concurrent.futures.Executor`."""

from trickrules._support.estimates import Estimate
from trickrules.simulate.round_robin import Standing, TournamentReport, tournament
from trickrules.simulate.run import MatchError, Report, play_match, simulate
from trickrules.simulate.studies.findings import Figure, Finding, Study
from trickrules.simulate.studies.run import study

__all__ = [
    "Estimate",
    "Figure",
    "Finding",
    "MatchError",
    "Report",
    "Standing",
    "Study",
    "TournamentReport",
    "play_match",
    "simulate",
    "study",
    "tournament",
]
