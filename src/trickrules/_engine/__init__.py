"""Search, for the bots and the analysis. It is the one place where speed comes before plainness.

It plays cards on a mutable `Position`, from `Tables` that are compiled out of a deal's terms. It
calls the game back for the score, and for a `winner` or a duty of the game's own. Whatever else
happens in a deal, such as calls and draws, goes through the plain rules. They are also its oracle:
`trickrules.testing.engine_agrees` holds it to them for any game.

Start with `monte_carlo.py` for the bot, and with `deal_solver.py` for `solve`.
"""
