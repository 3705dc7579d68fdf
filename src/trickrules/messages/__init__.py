"""Values and rules in a player's own words and language. Start with `speaker.py`."""

from trickrules.messages.pages import rules_text
from trickrules.messages.speaker import say

__all__ = ["rules_text", "say"]
