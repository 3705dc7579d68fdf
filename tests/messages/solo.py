"""A trick game in its first week, with its own call, contract, declaration, duty and scores."""

import attrs

import trickrules as tr
from trickrules import tricks

ACES = tr.parse_cards("AC AD AH AS")
NO_ACE = tricks.Duty(
    "no_ace", "You cannot lead an ace", lead=[card for card in tr.PACK_52 if card not in ACES]
)


@attrs.frozen
class GoSolo(tricks.Call):
    trump: tr.Suit

    def __str__(self):
        return f"solo {self.trump}"


@attrs.frozen
class ShowAce(tricks.Call):
    card: tr.Card

    def __str__(self):
        return f"declare {self.card}"


@attrs.frozen
class Solo(tricks.Undertaking):
    stake: int = 1


@attrs.frozen
class Misere:
    loser: int
    is_open: bool


@tr.rule_module
class SoloWhist(tricks.TrickGame):
    """The first player goes solo for most of three tricks, or else all play misère."""

    players, first_dealer = 3, 2
    all_calls = (tricks.Pass(), *map(GoSolo, tr.Suit))
    all_declarations = tuple(map(ShowAce, ACES))

    def cards_dealt(self, number):
        return 3

    def legal_calls(self, state):
        return () if state.auction else self.all_calls

    def contract_of(self, state):
        [first] = state.auction
        if isinstance(first.call, GoSolo):
            return Solo(first.seat, first.call.trump, stake=2, partners=[])
        return Misere(first.seat, is_open=False)

    def terms_of(self, deal):
        ranking = tricks.Ranking(getattr(deal.contract, "trump", None))
        return tricks.Terms(ranking=ranking, duties=(tricks.FOLLOW_SUIT, NO_ACE))

    def legal_declarations(self, state):
        held = [ShowAce(card) for card in state.hand(state.play.turn) if card in ACES]
        return held if len(state.deal.auction) == 1 else ()

    def after_declaration(self, state, call):
        return state.show(state.play.turn, [call.card]).award(state.play.turn, 1)

    def score_play(self, deal, play):
        scores = [
            tricks.Score.sum_of(won, bonus, names=["tricks", "ace_bonus"])
            for won, bonus in zip(play.tricks_won, deal.bonus, strict=True)
        ]
        if isinstance(solo := deal.contract, Solo) and (won := play.tricks_won[solo.declarer]) < 2:
            scores[solo.declarer] = tricks.Score(-solo.stake).because("went_down", tricks=2 - won)
        return scores

    def is_won(self, deal):
        return deal.number == 1
