"""High & Low Cross with a real pack: the cards that were turned up give the score."""

from functools import partial

import attrs

from trickrules import Cards, Decks, Refusal, SetupError
from trickrules.games.highlow_cross.events import turned_up
from trickrules.games.highlow_cross.layouts import PILE_SIZES
from trickrules.games.highlow_cross.rules import HighLowCross, Pile
from trickrules.games.highlow_cross.state import Dealt
from trickrules.scorekeeping import Ask, Scorer, Tally, read_cards, scorer_for


@attrs.frozen
class Question:
    """What is asked for: a player's `card` or `cards`, or the `centre`."""

    subject: str


@scorer_for.register(HighLowCross)
@attrs.frozen
class CrossScorer(Scorer):
    rules: HighLowCross

    unit = "round"

    def start(self, totals: tuple[int, ...]) -> Tally:
        return Tally(totals, self.rules.first_dealer)

    def score(self, before: Tally, ask: Ask) -> Tally:
        rules, each = self.rules, self.rules.cards_each
        question = Question("card" if each == 1 else "cards")
        deck: Cards = ()
        for seat in range(rules.players):
            read = partial(self._read_cards, range(each, each + 1), deck)
            deck += ask.text(f"hand {seat}", question, read, about=[seat])
        read = partial(self._read_cards, PILE_SIZES, deck)
        centre = ask.text("centre", Question("centre"), read)

        # The rules play the round themselves, from a deck that has these cards on top.
        dealt = Dealt(before.deals, before.totals, deck + centre, ())
        after = rules.advance(dealt, Pile(len(centre)), Decks(rules.pack, 0, ()))
        result, dealer = rules.details(after, None).last_result, rules.turn(after)
        assert result is not None
        return Tally(
            rules.scores(after),
            dealer,
            tuple(rules.winners(after)) if dealer is None else (),
            deals=before.deals + 1,
            summary=turned_up(result),
            working=result.scores,
        )

    def _read_cards(self, sizes: range, on_the_table: Cards, text: str) -> Cards:
        cards = read_cards(text, self.rules, taken=on_the_table)
        if len(cards) not in sizes:
            wanted = f"{sizes[0]} to {sizes[-1]}" if len(sizes) > 1 else sizes[0]
            message = f"Give {wanted} card{'s' * (sizes[-1] > 1)}, not {len(cards)}."
            facts = {"least": sizes[0], "most": len(sizes) > 1 and sizes[-1], "given": len(cards)}
            raise SetupError(Refusal("count_of_cards", message, facts))
        return cards
