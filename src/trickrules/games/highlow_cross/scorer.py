"""High & Low Cross with a real pack: the cards that were turned up give the score."""

from functools import partial

import attrs

from trickrules import Cards, Decks, SetupError, parse_cards
from trickrules.games.highlow_cross.layouts import PILE_SIZES
from trickrules.games.highlow_cross.rules import HighLowCross, Pile
from trickrules.games.highlow_cross.state import Dealt
from trickrules.scorekeeping import Ask, Scorer, Tally, scorer_for


@scorer_for.register(HighLowCross)
@attrs.frozen
class CrossScorer(Scorer):
    rules: HighLowCross

    def start(self, totals: tuple[int, ...]) -> Tally:
        return Tally(totals, self.rules.first_dealer)

    def score(self, before: Tally, ask: Ask) -> Tally:
        rules, each = self.rules, self.rules.cards_each
        deck: Cards = ()
        for seat in range(rules.players):
            read = partial(self._read_cards, range(each, each + 1), deck)
            deck += ask.text(f"hand {seat}", "Card" if each == 1 else "Cards", read, about=[seat])
        centre = ask.text("centre", "The centre", partial(self._read_cards, PILE_SIZES, deck))

        # The rules play the round themselves, from a deck that has these cards on top.
        dealt = Dealt(before.deals, before.totals, deck + centre, ())
        after = rules.advance(dealt, Pile(len(centre)), Decks(rules.pack, 0, ()))
        result, dealer = rules.details(after, None).last_result, rules.turn(after)
        assert result is not None
        cards = " ".join(card.label for card in centre)
        return Tally(
            rules.scores(after),
            dealer,
            tuple(rules.winners(after)) if dealer is None else (),
            deals=before.deals + 1,
            summary=f"The centre is {cards}, worth {result.centre_value}.",
            working=result.scores,
        )

    def _read_cards(self, sizes: range, on_the_table: Cards, text: str) -> Cards:
        cards = parse_cards(text)
        if len(cards) not in sizes:
            wanted = f"{sizes[0]} to {sizes[-1]}" if len(sizes) > 1 else sizes[0]
            raise SetupError(f"Give {wanted} card{'s' * (sizes[-1] > 1)}, not {len(cards)}.")
        parse_cards(on_the_table + cards, pack=self.rules.pack)
        return cards
