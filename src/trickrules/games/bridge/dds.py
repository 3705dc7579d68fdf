"""Whole deals, solved by DDS, the C++ double-dummy solver. It needs endplay."""

from typing import Any

from trickrules import Card, Cards, Game, SetupError, Suit
from trickrules.games.bridge.rules import Bridge
from trickrules.games.bridge.writing import hand_text
from trickrules.tricks import Playing


def double_dummy(game: Game[Any]) -> dict[Card, int]:
    """Each legal card, mapped to the tricks that declarer's side ends with under best play.

    It asks DDS, through endplay, and takes about a second at most. DDS knows only the standard
    rules of play, so use `solve` for a house rule that changes them.

    Raises:
        SetupError: It is no game of Bridge, or no card is to be played.
        ModuleNotFoundError: endplay is not installed. The extra `bridge` has it, up to Python 3.13.
    """
    if not (isinstance(game, Game) and isinstance(game.rules, Bridge)):
        raise SetupError("double_dummy takes a game of Bridge, which knows every card.")
    state = game.state
    if not (isinstance(state, Playing) and (contract := state.deal.contract)):
        raise SetupError("double_dummy needs a card to play, so finish the auction first.")
    play, trick = state.play, game.view(None).zone("trick")
    hands = [*play.hands]
    for seat, card in zip(trick.played_by, trick.cards, strict=True):
        hands[seat] += (card,)
    leader = (*trick.played_by, play.turn)[0]
    left, won = len(hands[0]), game.rules.by_side(play.tricks_won)[contract.declarer]
    is_declarers = play.turn in game.rules.side(contract.declarer)
    tricks = _ask_dds(hands, contract.trump, leader, trick.cards)
    return {
        card: won + (tricks[card] if is_declarers else left - tricks[card])
        for card in sorted(tricks)
    }


def _ask_dds(hands: list[Cards], trump: Suit | None, leader: int, trick: Cards) -> dict[Card, int]:
    """For each legal card, how many more tricks the side to play takes."""
    try:
        from endplay.dds import solve_board
        from endplay.types import Deal, Denom, Player
    except ModuleNotFoundError as error:
        advice = "double_dummy needs endplay. Install it with: pip install endplay"
        raise ModuleNotFoundError(advice, name=error.name) from None
    holdings = " ".join(map(hand_text, hands))
    deal = Deal(f"N:{holdings}", first=Player(leader), trump=Denom.find(trump or "NT"))
    for card in trick:
        deal.play(str(card)[::-1])
    return {Card.parse(card.rank.abbr + card.suit.name[0]): n for card, n in solve_board(deal)}
