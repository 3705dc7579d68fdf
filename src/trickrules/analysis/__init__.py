"""What each action is worth: exactly with every card seen, or as an estimate from a view."""

from trickrules.analysis.evaluating import Advice, advise, evaluate
from trickrules.analysis.solving import Outcome, solve

__all__ = ["Advice", "Outcome", "advise", "evaluate", "solve"]
