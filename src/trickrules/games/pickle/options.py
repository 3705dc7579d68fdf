"""What a table of Pickle players agrees on before the first deal."""

import attrs

from trickrules import SetupError, options


@attrs.frozen(kw_only=True)
class PickleOptions:
    """Pickle's options."""

    players: int = options.number(4, "2 to 5; best with 3 or 4", low=2, high=5)
    partners: bool = options.flag(False, "four players only: seats 0 and 2 against 1 and 3")
    target: int = options.number(
        300, "the score that ends the match: 1 to 1,000,000,000", low=1, high=10**9
    )
    first_dealer: int = options.seat(0, "the seat that deals first")
    start_scores: tuple[int, ...] = options.numbers(
        lambda rules: (0,) * rules.players,
        "one a seat, from 0 to below the target, partners equal; all 0 by default",
        low=0,
        high=lambda rules: rules.target - 1,
    )
    jump_bids: bool = options.flag(False, "a raise may be by more than one trick")
    no_trump: bool = options.flag(True, "a bid may name no trump")
    dealer_must_bid: bool = options.flag(False, "the dealer may not pass when all the others have")
    high_bid_overtricks: bool = options.flag(False, "bids of 8 and 9 also earn 2 an overtrick")

    def __attrs_post_init__(self) -> None:
        options.one_a_seat(self.start_scores, "start_scores", self.players)
        if self.partners and self.players != 4:
            message = f"partners needs 4 players, not {self.players}."
            raise SetupError.of_option("partners", "partners_need_four", message)
        if self.partners and self.start_scores[:2] != self.start_scores[2:]:
            message = "start_scores must be equal for partners: seats 0 and 2, 1 and 3."
            raise SetupError.of_option("start_scores", "partners_start_level", message)
