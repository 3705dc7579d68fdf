"""A game whose bot goes wrong."""

import os
import time
from pathlib import Path

import attrs

from trickrules.bots import default_bot
from trickrules.games.highlow_cross import HighLowCross


@attrs.frozen(kw_only=True)
class Clumsy(HighLowCross):
    fault: str = "raises"


@default_bot.register(Clumsy)
def bot_of(rules):
    def bot(view, rng):
        if rules.fault == "raises":
            raise KeyError("AS")
        if rules.fault == "dies":
            os._exit(1)
        if rules.fault == "cheats":
            return "pile 6"
        # Any other fault is a file, and the bot thinks for as long as that is there.
        while Path(rules.fault).exists():
            time.sleep(0.02)
        return "pile 2"

    return bot
