"""High & Low Cross with a real pack: the cards that were turned up give the score."""

from functools import partial
from itertools import chain
from typing import Any

import attrs

from trickrules import Decks, Refusal, SetupError
from trickrules.games.highlow_cross.events import turned_up
from trickrules.games.highlow_cross.faces import Face, cards_for, read_faces, whole_cards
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
        hands: tuple[Any, ...] = ()
        for seat in range(rules.players):
            read = partial(self._read_cards, range(each, each + 1), sum(hands, ()))
            hands += (ask.text(f"hand {seat}", question, read, about=[seat]),)
        read = partial(self._read_cards, PILE_SIZES, sum(hands, ()))
        centre: Any = ask.text("centre", Question("centre"), read)

        # The rules play the round themselves, from a deck that has these cards on top.
        faces = tuple(chain(*hands, centre))
        deck = cards_for(faces, rules.pack)
        dealt = Dealt(before.deals, before.totals, deck, ())
        after = rules.advance(dealt, Pile(len(centre)), Decks(rules.pack, 0, ()))
        result, dealer = rules.details(after, None).last_result, rules.turn(after)
        assert result is not None
        summary = turned_up(result)
        if whole_cards(faces) != faces:  # It shows no made-up suit.
            summary = attrs.evolve(summary, hands=hands, centre=centre)
        return Tally(
            rules.scores(after),
            dealer,
            tuple(rules.winners(after)) if dealer is None else (),
            deals=before.deals + 1,
            summary=summary,
            working=result.scores,
        )

    def _read_cards(
        self, sizes: range, on_the_table: tuple[Face, ...], text: str
    ) -> tuple[Face, ...]:
        rules, taken = self.rules, whole_cards(on_the_table)
        # A house rule's score may go by the suits.
        is_standard = type(rules).score_round is HighLowCross.score_round
        cards = read_faces(text) if is_standard else read_cards(text, rules)
        # Each of these refuses what the pack has run out of: a card, and then a rank.
        read_cards(" ".join(map(str, whole_cards(cards))), rules, taken=taken)
        cards_for(on_the_table + cards, rules.pack)
        if len(cards) not in sizes:
            wanted = f"{sizes[0]} to {sizes[-1]}" if len(sizes) > 1 else sizes[0]
            message = f"Give {wanted} card{'s' * (sizes[-1] > 1)}, not {len(cards)}."
            facts = {"least": sizes[0], "most": len(sizes) > 1 and sizes[-1], "given": len(cards)}
            raise SetupError(Refusal("count_of_cards", message, facts))
        return cards
