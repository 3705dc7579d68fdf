"""What each action is worth: exactly with every card seen, or as an estimate from a view."""

from trickrules.analysis.advising import Advice, advise
from trickrules.analysis.evaluating import evaluate
from trickrules.analysis.solving import Outcome, solve

__all__ = ["Advice", "Outcome", "advise", "evaluate", "solve"]
