"""One board of a file, and the game that it records."""

from collections.abc import Callable
from itertools import takewhile
from typing import Any, NamedTuple

from trickrules import PACK_52, Cards, Game, IllegalActionError, SetupError, parse_cards, set_up
from trickrules.games.bridge.boards import COMPASS, CYCLE, dealer_of, vulnerability_of
from trickrules.tricks import Bidding

LAST_BOARD = 10**6
NO_CONTRACT = "It has cards played, but no contract."
_VULNERABILITIES = {"none": "None", "ns": "NS", "ew": "EW", "both": "All"}  # From endplay's names.


class Written(NamedTuple):
    """A board that has been found in a file, and not yet read.

    Attributes:
        number: Its number, as the file has it; empty if it has none.
        names: The players' names, from North.
        facts: The rest, which only the file's own format understands.
    """

    number: str
    names: tuple[str, ...]
    facts: dict[str, str]


def game_of(board: Any, number: str, rules_of: Callable[..., Any]) -> Game[Any]:
    """A match of this one board of endplay's, played as far as it is recorded."""
    rules, hands = rules_of(boards=1, first_board=_first_board(board, number)), _hands(board)
    cards = takewhile(lambda card: card.suit.name != "nt", board.play)  # A - has no suit.
    plays = [f"play {card.rank.abbr}{card.suit.name[0].upper()}" for card in cards]
    contract = board.contract
    if contract and not contract.is_passout() and not board.auction:
        game = set_up(rules, hands, calls=_shortest_auction(contract, rules.first_dealer), seed=0)
    else:
        game = Game.new(rules, seed=0, decks=[rules.stack(hands)])
    for call in map(_call_text, board.auction):
        if call != "pass" or isinstance(game.state, Bidding):  # AP may give passes to spare.
            game = _after(game, call)
    # Some files leave the closing passes out.
    is_passed_out = contract and contract.is_passout() and not board.auction
    while (plays or is_passed_out) and isinstance(game.state, Bidding):
        game = game.apply("pass")
    for play in plays:
        game = _after(game, play)
    return game


def _first_board(board: Any, number: str) -> int:
    """Its own number if that gives its dealer and vulnerability, or else the first that does."""
    is_usable = number.isdecimal() and len(number) < 8 and 1 <= int(number) <= LAST_BOARD
    own = int(number) if is_usable else 1
    dealer = dealer_of(own) if board.dealer is None else int(board.dealer)
    vulnerable = vulnerability_of(own) if board.vul is None else _VULNERABILITIES[board.vul.name]
    return next(
        each
        for each in (own, *range(1, CYCLE + 1))
        if (dealer_of(each), vulnerability_of(each)) == (dealer, vulnerable)
    )


def _hands(board: Any) -> list[Cards]:
    """By seat. Three hands are enough, since the fourth has the other cards."""
    texts = [hand.to_pbn() if len(hand) else "" for _, hand in board.deal]
    if texts.count("") > 1:
        raise SetupError("It gives fewer than three of the hands.")
    known = [parse_cards(text) for text in texts]
    rest = tuple(card for card in PACK_52 if not any(card in hand for hand in known))
    return [hand or rest for hand in known]


def _shortest_auction(contract: Any, dealer: int) -> list[str]:
    doubles = {"passed": [], "doubled": ["double"], "redoubled": ["double", "redouble"]}
    passes = ["pass"] * ((contract.declarer - dealer) % 4)
    return [*passes, _call_text(contract), *doubles[contract.penalty.name], "AP"]


def _call_text(call: Any) -> str:
    if hasattr(call, "level"):
        return f"bid {call.level} {'NT' if call.denom.name == 'nt' else call.denom.name[0].upper()}"
    return {"passed": "pass", "doubled": "double", "redoubled": "redouble"}[call.penalty.name]


def _after(game: Game[Any], move: str) -> Game[Any]:
    try:
        return game.apply(move)
    except IllegalActionError as error:
        whose = "" if game.turn is None else f" That move is {COMPASS[game.turn]}'s."
        raise SetupError(f"move {game.step + 1}, '{move}': {error}{whose}") from None
