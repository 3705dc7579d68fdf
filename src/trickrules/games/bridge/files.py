"""Open a PBN or LIN file, and play each board as far as it is recorded."""

import os
import re
from collections import Counter
from collections.abc import Callable, Iterable, Iterator, Mapping
from functools import partial
from itertools import dropwhile, islice, takewhile
from math import inf
from pathlib import Path
from typing import Any

import attrs

import trickrules as tr
from trickrules import Cards, Game, RecordError, Table, TrickRulesError, options
from trickrules.games.bridge import auction, lin, pbn
from trickrules.games.bridge.auction import COMPASS, Contract, legal_calls, standing_contract
from trickrules.games.bridge.pbn import Written
from trickrules.tricks import Bid, Bidding, Called, Pass

FORMATS = {".pbn": pbn.split, ".lin": lin.split}
ENCODINGS = ["utf_8", "utf_16", "cp1252", "latin_1"]  # The first that fits is the likeliest.
MIB = 2**20
LONGEST_PART = 10_000  # Characters, without comments. The longest auction needs far fewer.
LONGEST_NAME = 100
LAST_BOARD = 10**6
_ALL_PASS = "a(?:ll )?p(?:ass)?"
_CALL = f"[1-7] ?(?:nt?|[cdhs♣♦♥♠])|{_ALL_PASS}|pass|(?:re?)?d(?:ou)?ble?|xx|[pdrx]|-+|[+]"
_CARD = "[cdhs♣♦♥♠](?:10|[2-9tjqka])|(?:10|[2-9tjqka])[cdhs♣♦♥♠]|-+|[+]"
# Annotations, and what lies between two moves.
_NO_MOVE = re.compile(r"(?:=\d+=|\$\d+|[!?*,\s]|(?<=[\w♣♦♥♠])-\b)+")
_VULNERABLE = {"None": "none love - o 0", "NS": "ns n-s n", "EW": "ew e-w e", "All": "all both b"}


def load_boards(bridge: type, path: str | os.PathLike[str], max_size: int) -> "Boards":
    """As `Bridge.load_boards`, for these rules."""
    path, most = Path(path), options.whole_number(max_size, "max_size", 0)
    if (suffix := path.suffix.lower()) not in FORMATS:
        raise RecordError(f"The name of a Bridge file must end in {' or '.join(FORMATS)}.")
    if not (boards := Boards(bridge, FORMATS[suffix](_read_text(path, most)))):
        kind = suffix[1:].upper()
        raise RecordError(f"The file holds no board. It must be {kind}, in UTF-8 or Latin-1.")
    return boards


def _read_text(path: Path, most: int) -> str:
    try:
        from charset_normalizer import from_bytes
    except ModuleNotFoundError as error:
        advice = 'Bridge files need charset-normalizer: pip install "trickrules[bridge]"'
        raise ModuleNotFoundError(advice, name=error.name) from None
    with path.open("rb") as file:
        data = b"".join(islice(iter(partial(file.read, MIB), b""), most // MIB + 1))
    if len(data) > most:
        raise RecordError(f"The file is over {most:,} bytes. Raise max_size to read it.")
    # Deals and names are not prose, so how much like prose they look must count for nothing.
    fits = from_bytes(data, cp_isolation=ENCODINGS, threshold=inf, preemptive_behaviour=False)
    text = str(min(fits, key=lambda fit: ENCODINGS.index(fit.encoding), default=""))
    # Joined files keep their byte-order marks, and old ones end in a Ctrl-Z.
    return text.replace("\r\n", "\n").translate(str.maketrans("\r", "\n", "\ufeff\x1a"))


def _is_given(key: str, value: str) -> bool:
    return value not in ("", "?") and (value != "-" or key == "Vulnerable")


class Boards(Mapping[str, Table[Any]]):
    """A file's boards by number, in its order. Each is read when it is looked up."""

    def __init__(self, bridge: type, boards: Iterable[Written]) -> None:
        self._rules, self._boards = bridge, dict[str, Written]()
        times, dealt = Counter[str](), dict[str, Written]()
        for place, written in enumerate(boards, start=1):
            board = {key: value for key, value in written.items() if _is_given(key, value)}
            label = board.get("Board", "")
            if "Deal" not in board and (label or "Deal" not in written):
                board = dealt.get(label, {}) | board  # It is another table's record of a board.
            shared = board.keys() & {"Board", "Dealer", "Vulnerable", "Deal"}
            dealt[label] = dealt[""] = {key: board[key] for key in shared}
            label = board.get("Board", "")
            number = str(int(label) if len(label) < 10 and label.isdecimal() else place)
            times[number] += 1
            self._boards[number if times[number] == 1 else f"{number}.{times[number]}"] = board

    def __getitem__(self, key: str) -> Table[Any]:
        board = self._boards[key]
        try:
            if "fault" in board:
                raise RecordError(board["fault"])
            if max(map(len, board.values()), default=0) > LONGEST_PART:
                raise RecordError(f"A part of it is over {LONGEST_PART:,} characters.")
            game = game_of(board, self._rules)
        except TrickRulesError as error:
            raise RecordError(f"board {key}: {error}") from error
        return Table(game, names=[board.get(seat, "")[:LONGEST_NAME] or None for seat in COMPASS])

    def __contains__(self, key: object) -> bool:
        return key in self._boards

    def __iter__(self) -> Iterator[str]:
        return iter(self._boards)

    def __len__(self) -> int:
        return len(self._boards)


def game_of(board: Written, rules_of: Callable[..., Any]) -> Game[Any]:
    """A match of this one board, played as far as it is recorded."""
    hands, calls = _hands(board), _moves(board.get("calls", ""), _CALL, "call")
    skipped = len([*takewhile(_is_gap, calls)])  # A dash is a seat whose turn has not come.
    calls = [*dropwhile(_is_gap, reversed(calls[skipped:]))][::-1]
    dealer = _seat(board, "Dealer")
    if (first := _seat(board, "Auction")) is not None and (calls or dealer is None):
        if dealer not in (None, first := (first + skipped) % 4):
            raise _conflict(board, "Dealer", f"{COMPASS[first]} calls first")
        dealer = first
    bridge = rules_of(boards=1, first_board=_first_board(board, dealer))
    game = Game.new(bridge, seed=0, decks=[bridge.stack(hands)])
    for call in calls:
        if re.fullmatch(_ALL_PASS, call, re.IGNORECASE):
            game = _all_pass(game)
        elif isinstance(game.state, Bidding) or call[0] not in "Pp":  # Some have passes to spare.
            game = _after(game, f"bid {call}" if call[0].isdigit() else call, game.turn)
    cards = _moves(board.get("tricks") or board.get("cards", ""), _CARD, "card")
    is_played = not all(map(_is_gap, cards))
    game = _in_its_contract(board, game, hands, is_played)
    return _played(board, game, cards) if is_played else game


def _hands(board: Written) -> list[Cards]:
    """By seat. Three hands are enough, since the fourth has the other cards."""
    if "Deal" not in board:
        raise RecordError("It has no deal.")
    if not (deal := re.fullmatch(r"(?i)([NESW])\s*:((?:\s*\S++){,4})", board["Deal"])):
        raise RecordError("A deal is N:, E:, S: or W:, and four hands with spaces between them.")
    texts = [*deal[2].split(), "", "", "", ""][:4]
    known = [tr.parse_cards(text if text.upper().strip("-.SHDC") else "") for text in texts]
    if known.count(()) > 1:
        raise RecordError("It gives fewer than three of the hands.")
    rest = tuple(card for card in tr.PACK_52 if not any(card in hand for hand in known))
    hands = [known[(seat - "NESW".index(deal[1].upper())) % 4] or rest for seat in range(4)]
    return [tuple(sorted(hand, reverse=True)) for hand in hands]  # So that equal deals are equal.


def _first_board(board: Written, dealer: int | None) -> int:
    """Its own number if that gives its dealer and vulnerability, or else the first that does."""
    number = board.get("Board", "")
    own = int(number) if re.fullmatch(r"\d{1,7}", number) and 1 <= int(number) <= LAST_BOARD else 1
    text = board.get("Vulnerable", auction.vulnerability_of(own)).lower()
    vulnerable = next((name for name, ways in _VULNERABLE.items() if text in ways.split()), None)
    if vulnerable is None:
        raise RecordError(f"Vulnerable is {text!r:.40}. Write None, NS, EW or All.")
    dealer = auction.dealer_of(own) if dealer is None else dealer
    boards = (n for n in (own, *range(1, auction.CYCLE + 1)) if auction.dealer_of(n) == dealer)
    return next(n for n in boards if auction.vulnerability_of(n) == vulnerable)


def _in_its_contract(
    board: Written, game: Game[Any], hands: list[Cards], is_played: bool
) -> Game[Any]:
    """The game after its auction, if the board's tags or cards show that the auction ended."""
    if "Contract" not in board and not is_played and isinstance(game.state, Bidding):
        return game
    ended, declarer = _all_pass(game), _seat(board, "Declarer")  # Some omit the closing passes.
    found = wanted = ended.state.deal.contract
    if "Contract" in board:
        wanted = _contract(board, found.declarer if found and declarer is None else declarer)
    elif ended is not game and "*" in board.get("calls", ""):
        wanted = None  # Calls that the file lacks may have changed the contract.
    if is_played and not wanted:
        raise RecordError("It has cards played, but no contract.")
    if wanted and wanted != found and ended is not game:
        auction = _auction_to(wanted, game)
        if standing_contract(auction) == wanted:
            return tr.set_up(game.rules, hands, calls=[each.call for each in auction], seed=0)
    if found and declarer not in (None, found.declarer):
        raise _conflict(board, "Declarer", f"the auction makes {COMPASS[found.declarer]} declarer")
    if wanted != found:
        raise _conflict(board, "Contract", f"the auction gives {contract_text(found)}")
    return ended


def _contract(board: Written, declarer: int | None) -> Contract | None:
    """What the tag says, or `None` for a board that is passed out."""
    text = "".join(board["Contract"].upper().split())
    if re.fullmatch("(ALL|A)?P(ASS(ED(OUT)?)?)?", text):
        return None
    if not (parts := re.fullmatch("([1-7])(?:NT?|([CDHS♣♦♥♠]))(X?X?)", text)):
        raise RecordError(f"Contract is {text!r:.40}. Write it as 4S, 3NTX, 6HXX or Pass.")
    if declarer is None:
        raise RecordError("It has a contract, but no declarer.")
    trump = tr.Suit.parse(parts[2]) if parts[2] else None
    return Contract(declarer, 6 + int(parts[1]), trump, len(parts[3]))


def contract_text(contract: Contract | None) -> str:
    """As the value of PBN's tag."""
    if not contract:
        return "Pass"
    return f"{contract.level}{contract.trump or 'NT'}{'X' * contract.doubled}"


def _auction_to(contract: Contract, game: Game[Any]) -> list[Called]:
    """The auction so far, and then as few calls as end it in this contract, if any can."""
    auction, seat = [*game.state.auction], game.state.turn
    on_the_way = [attrs.evolve(contract, doubled=n) for n in range(contract.doubled + 1)]
    while calls := legal_calls(auction, seat):
        choices = [Called(seat, call) for call in calls if call != Pass()]
        useful = [each for each in choices if standing_contract([*auction, each]) in on_the_way]
        would_end = not legal_calls([*auction, Called(seat, Pass())], seat)
        if would_end and standing_contract(auction) != contract:  # A double keeps it open.
            useful += [each for each in choices if not isinstance(each.call, Bid)]
        auction.append(useful[0] if useful else Called(seat, Pass()))
        seat = (seat + 1) % 4
    return auction


def _played(board: Written, game: Game[Any], cards: list[str]) -> Game[Any]:
    """The game after the cards, up to the first that is not given."""
    if (first := _seat(board, "Play")) is None:
        first = game.state.play.turn
    for start in range(0, len(cards), 4):
        row = [*cards[start : start + 4], "-", "-", "-"][:4]
        for place in range(4):
            seat = game.state.play.turn
            card = row[(seat - first) % 4 if "tricks" in board else place]
            if _is_gap(card):
                if place == 0 and not all(map(_is_gap, row)):
                    raise RecordError(f"Trick {start // 4 + 1} lacks the lead of {COMPASS[seat]}.")
                return game
            game = _after(game, f"play {tr.Card.parse(card)}", seat)
    # Another form of result, such as one after ^, need not be the number of tricks that were won.
    result = re.fullmatch(r"(?i)(?:([NE])[SW] *)?(1[0-3]|\d)(?: .*)?", board.get("Result", ""))
    if result and game.is_over:
        seat = "NE".index(result[1].upper()) if result[1] else game.state.deal.contract.declarer
        if (won := game.rules.by_side(game.state.play.tricks_won)[seat]) != int(result[2]):
            raise _conflict(board, "Result", f"the side of {COMPASS[seat]} takes {won} tricks")
    return game


def _moves(text: str, pattern: str, kind: str) -> list[str]:
    """Each call or card of a text, whether or not they have spaces between them."""
    text = _NO_MOVE.sub(" ", text)
    for stray in filter(None, re.findall(rf"(?i)(?:{pattern})++(?!\S)|(\S+)", text)):
        raise RecordError(f"{stray!r:.40} is not a {kind}.")
    return re.findall(pattern, text, re.IGNORECASE)


def _is_gap(move: str) -> bool:
    return move[0] in "-+"


def _seat(board: Written, tag: str) -> int | None:
    text = board.get(tag, "").capitalize()
    seat = next((seat for seat, name in enumerate(COMPASS) if text in (name, name[0])), None)
    if seat is None and text:
        raise RecordError(f"{tag} is {board[tag]!r:.40}. Only N, E, S or W can be read.")
    return seat


def _conflict(board: Written, tag: str, fact: str) -> RecordError:
    return RecordError(f"{tag} is {board[tag]!r:.40}, but {fact}.")


def _all_pass(game: Game[Any]) -> Game[Any]:
    while isinstance(game.state, Bidding):
        game = game.apply(Pass())
    return game


def _after(game: Game[Any], move: str, seat: int | None) -> Game[Any]:
    try:
        return game.apply(move)
    except tr.IllegalActionError as error:
        whose = "" if seat is None or game.is_over else f" That move is {COMPASS[seat]}'s."
        raise RecordError(f"move {game.step + 1}, {move!r:.40}: {error}{whose}") from None
