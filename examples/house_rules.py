"""House rules for Pickle, and all of them together. Try: trickrules play examples/house_rules.py"""

# mypy: allow-untyped-defs, allow-untyped-calls
# Misère adds a call and a contract to those that Pickle's types list.
# pyright: reportIncompatibleMethodOverride=false, reportIncompatibleVariableOverride=false

import attrs

import trickrules as tr
from trickrules.games.pickle import Pickle
from trickrules.tricks import Call, Score, Undertaking


# --8<-- [start:three]
@tr.rule_module
class HighJokers(Pickle):
    """The jokers rank above the aces."""

    def height(self, card):
        return tr.Rank.ACE + 1 if card.is_joker else super().height(card)


@tr.rule_module
class FailureCosts(Pickle):
    """A declarer who fails loses 5 for each trick bid."""

    def score_failed(self, bid, taken):
        return Score(-5 * bid, f"-5 × {bid}")


@tr.rule_module
class LeftLeads(Pickle):
    """The player on the dealer's left leads to the first trick."""

    def first_leader(self, deal):
        return deal.dealer + 1


# --8<-- [end:three]
# --8<-- [start:misere]
@attrs.frozen
class Misere(Call):
    def __str__(self):
        return "misere"


@attrs.frozen
class NoTricks(Undertaking):
    def __str__(self):
        return f"misère by seat {self.declarer}"


@tr.rule_module
class MisereBid(Pickle):
    """A bid of misère ends the auction. Its bidder wins 40 by taking no trick, or loses 40."""

    @property
    def all_calls(self):  # type: ignore[override]
        return (*super().all_calls, Misere())

    def legal_calls(self, state):
        calls = super().legal_calls(state)
        is_over = not calls or any(each.call == Misere() for each in state.auction)
        return () if is_over else (*calls, Misere())

    def contract_of(self, state):
        last = state.auction[-1]
        return NoTricks(last.seat) if last.call == Misere() else super().contract_of(state)

    def ends_early(self, state):
        contract = state.deal.contract
        is_lost = isinstance(contract, NoTricks) and state.play.tricks_won[contract.declarer] > 0
        return is_lost or super().ends_early(state)

    def score_play(self, deal, play):
        if not isinstance(deal.contract, NoTricks):
            return super().score_play(deal, play)
        declarer = deal.contract.declarer
        score = Score(-40 if play.tricks_won[declarer] else 40)
        return [score if declarer in self.side(seat) else Score(0) for seat in range(self.players)]


# --8<-- [end:misere]
# --8<-- [start:ours]
@tr.rule_module
class Ours(HighJokers, FailureCosts, LeftLeads, MisereBid):
    target: int = 100


# --8<-- [end:ours]
