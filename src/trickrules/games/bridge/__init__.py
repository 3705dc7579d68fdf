"""Contract bridge, with duplicate scoring."""

from trickrules.games.bridge import bot as bot  # It registers itself.
from trickrules.games.bridge.auction import Contract, Double, Redouble
from trickrules.games.bridge.dds import double_dummy
from trickrules.games.bridge.rules import Bridge, Details
from trickrules.games.bridge.writing import to_pbn

__all__ = ["Bridge", "Contract", "Details", "Double", "Redouble", "double_dummy", "to_pbn"]
