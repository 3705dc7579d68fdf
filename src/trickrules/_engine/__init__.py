"""Search, for the bots and the analysis. It is the one place where speed comes before plainness.

It plays cards on a `Position`, from `Tables` that are compiled out of a deal's terms. It calls the
game back for the score, and for a `winner` or a duty of the game's own. Whatever else happens in a
deal, such as calls and draws, goes through the plain rules. They are also its oracle:
`trickrules.testing.engine_agrees` checks that the two agree for any game.

A *guess* at the hidden cards is a determinization, and a *play-out* is a rollout.
Start with `decision.py` for the bot, and with `solver.py` for `solve`.
"""
