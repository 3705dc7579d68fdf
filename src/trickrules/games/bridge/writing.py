"""Write boards as PBN."""

from collections.abc import Iterator, Sequence
from itertools import groupby, zip_longest
from typing import Any

from trickrules import Card, Game, RecordError, Table
from trickrules.games.bridge.auction import COMPASS, standing_contract, vulnerability_of
from trickrules.games.bridge.files import contract_text
from trickrules.games.bridge.rules import Bridge
from trickrules.tricks import Bid, Bidding, Call, Called, CardPlay, Finished


def to_pbn(game: Game[Any] | Table[Any]) -> str:
    """A PBN file of each board that a game or a table has dealt, with its calls and cards so far.

    Like a record, it shows every hand.

    Raises:
        RecordError: It is no game of Bridge, or starts at an ending, which has no whole deal.
    """
    table = Table(game) if isinstance(game, Game) else game
    if not (isinstance(table, Table) and isinstance(table.game.rules, Bridge)):
        raise RecordError("to_pbn takes a game of Bridge, or a table of one.")
    history = table.game.history()
    start = history[0].view(None).details
    if sum(start.tricks_won) > len(start.tricks):
        raise RecordError("This game starts at an ending, so it has no whole deal to write.")
    boards = [[*games] for _, games in groupby(history, lambda game: game.state.deal.number)]
    lines = ["% PBN 2.1"]
    for games, later in zip_longest(boards, boards[1:]):
        lines += [*_board(games[-1], later[0] if later else None, table.names), ""]
    return "\n".join(lines)


def _board(last: Game[Any], after: Game[Any] | None, names: Sequence[str | None]) -> Iterator[str]:
    """`last` is a board's last position. The action that led to `after` ended that board."""
    state, number = last.state, last.rules.first_board + last.state.deal.number
    action: Any = after.last_action if after else None
    if isinstance(state, Bidding):
        auction = (*state.auction, Called(state.turn, action)) if action else state.auction
        play = CardPlay.start(state.hands, 0)
    else:
        auction, play = state.deal.auction, state.play.after(action.card) if action else state.play
    is_over = bool(after) or isinstance(state, Finished)
    is_settled = is_over or not isinstance(state, Bidding)
    contract = standing_contract(auction) if is_settled else None
    hands = " ".join(hand_text(play.hand(seat) + play.played(seat)) for seat in range(4))
    tags = {
        **dict.fromkeys(("Event", "Site", "Date"), "?"),
        "Board": number,
        **{COMPASS[seat]: names[seat] or "?" for seat in (3, 0, 1, 2)},
        "Dealer": COMPASS[state.deal.dealer][0],
        "Vulnerable": vulnerability_of(number),
        "Deal": f"N:{hands}",
        **dict.fromkeys(("Scoring", "Declarer", "Contract", "Result"), "?"),
    }
    if contract:
        tags |= {"Declarer": COMPASS[contract.declarer][0], "Contract": contract_text(contract)}
        tags["Result"] = last.rules.by_side(play.tricks_won)[contract.declarer] if is_over else "?"
    elif is_over:
        tags |= {"Declarer": "", "Contract": "Pass", "Result": ""}
    yield from (_tag(name, value) for name, value in tags.items())
    if auction:
        yield _tag("Auction", tags["Dealer"])
        calls = [_call(called.call) for called in auction]
        yield from (" ".join(calls[start : start + 4]) for start in range(0, len(calls), 4))
        yield from ["*"] * (not is_settled)
    if contract and (play.trick or play.finished):
        yield from _play(play, leader=(contract.declarer + 1) % 4)


def _play(play: CardPlay, leader: int) -> Iterator[str]:
    """A row for each trick, and a column for each seat from the opening leader."""
    yield _tag("Play", COMPASS[leader][0])
    for trick in zip_longest(*(play.played((leader + place) % 4) for place in range(4))):
        yield " ".join(str(card)[::-1] if card else "-" for card in trick)
    if not play.is_over:
        yield "*"


def _tag(name: str, value: object) -> str:
    text = " ".join(str(value).splitlines()).replace("\\", "\\\\").replace('"', '\\"')
    return f'[{name} "{text}"]'


def hand_text(cards: Sequence[Card]) -> str:
    """Spades, hearts, diamonds and clubs, with dots between."""
    cards = tuple(sorted(cards, reverse=True))
    return ".".join("".join(str(card)[0] for card in cards if card.suit == suit) for suit in "SHDC")


def _call(call: Call) -> str:
    if isinstance(call, Bid):
        return f"{call.tricks}{call.trump or 'NT'}"
    return next(iter(call.aliases()), "Pass")  # `X` and `XX` are the doubles' own aliases.
