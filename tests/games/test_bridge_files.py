"""PBN and LIN files."""

import sys
from pathlib import Path

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

import trickrules as tr
from tests.positions.endings import ending
from tests.support import assert_short_and_printable, play, play_randomly, texts
from trickrules.games.bridge import Bridge, to_pbn

CLUB, MATCH = (Path(__file__).parent / "bridge_files" / name for name in ("club.pbn", "match.lin"))
HANDS = ["AKQ2.J54.T98.762", "J54.T98.762.AKQ3", "T98.762.AKQ3.J54", "763.AKQ3.J54.T98"]
DEAL = f'[Deal "N:{" ".join(HANDS)}"]\n'
OPENED = f'{DEAL}[Auction "N"]\n'
ONE_SPADE = f"{OPENED}1S AP\n"
LIN_DEAL = "md|3ST98H762DAKQ3CJ54,S763HAKQ3DJ54CT98,SAKQ2HJ54DT98C762,|"
MOVES = "1S,P,2S,X,XX,P,P,P,AC,4C,8C,2C,TH,2H,AH,4H,3S,AS,4S,8S,TD"
# Each seat holds a whole suit, so North ruffs the lead and takes every trick.
SUITS = " ".join(".".join("AKQJT98765432" * (n == seat) for n in range(4)) for seat in range(4))
SLAM = f'[Deal "N:{SUITS}"]\n[Auction "N"]\n7S AP\n[Play "E"]\n' + "".join(
    f"H{rank} D{rank} C{rank} S{rank}\n" for rank in "AKQJT98765432"
)


def board(number, moves=""):
    rules = Bridge(boards=1, first_board=number)
    game = tr.Game.new(rules, seed=0, decks=[rules.stack(HANDS)])
    return play(game, moves) if moves else game


@pytest.fixture(scope="module")
def opened(tmp_path_factory):
    folder = tmp_path_factory.mktemp("boards")

    def opened(data, suffix=None, **limits):
        path = folder / f"boards{suffix or ('.lin' if '|' in data else '.pbn')}"
        path.write_bytes(data.encode() if isinstance(data, str) else data)
        return Bridge.load_boards(path, **limits)

    return opened


def games(boards):
    return {key: table.game for key, table in boards.items()}


def short(value):
    return ascii(value.replace(DEAL, "").replace(LIN_DEAL, "")[-40:]) if type(value) is str else ""


def test_a_board_opens_as_far_as_its_play_goes_in_either_format(monkeypatch):
    monkeypatch.setitem(sys.modules, "endplay", None)
    club, match = Bridge.load_boards(CLUB), Bridge.load_boards(str(MATCH))
    assert ([*club], [*match]) == (["5", "5.2", "6", "7", "8"], ["5", "5.2"])
    assert club["5"].game == match["5"].game == board(5, MOVES)
    assert club["5.2"].game == match["5.2"].game == board(5, "P,P,P,P")
    assert club["7"].game == board(7)
    assert club["5"].names == ('Zoë "Z"', None, "Sam", "Wim")
    assert [table.names for table in match.values()] == [
        ("Zoë", "Eve", "Sam", "Wim"),
        ("Ned", "Ed", "Sue", "Will"),
    ]


def test_a_revoke_spoils_only_its_own_board():
    boards = Bridge.load_boards(CLUB)
    assert "8" in boards and "9" not in boards
    with pytest.raises(tr.RecordError, match="board 8: move 7, 'play 3D': You must follow clubs"):
        boards["8"]


@pytest.mark.parametrize("path", [CLUB, MATCH], ids=lambda path: path.suffix)
@pytest.mark.parametrize(
    ("encoding", "name"),
    [
        ("utf-8", "Zoë宾疾布惰"),
        ("utf-8-sig", "Zoë"),
        ("utf-16", "Żak"),
        ("latin-1", "É"),
        ("cp1252", "O’B"),
    ],
)
def test_a_file_saved_on_windows_gives_the_same_game_and_names(opened, path, encoding, name):
    data = path.read_text("utf-8").replace("Zoë", name).replace("\n", "\r\n").encode(encoding)
    table = opened(data, path.suffix.upper())["5"]
    assert table.game == board(5, MOVES) and table.names[0].startswith(name)


@pytest.mark.parametrize(
    ("text", "number", "moves"),
    [
        (f'{DEAL}[Auction "W"]\n- 1S Pass 2S AP', 1, "1S,P,2S,P,P,P"),
        (f'[Dealer "S"]\n[Vulnerable "EW"]\n{DEAL}[Auction "W"]\n- - - 1S\nX - - -', 3, "1S,X"),
        (f'[Dealer "e"]{DEAL}[Auction "W"]', 14, ""),
        (f'[Dealer "East"]{DEAL}[Auction "?"] 1S', 14, "1S"),
        (f"{OPENED}1 nt dbl rdbl all pass", 1, "1NT,X,XX,P,P,P"),
        (f"{OPENED}1♠-P-2♠", 1, "1S,P,2S"),
        (f'{OPENED}1S!=1=\n[Note "1:five"]\nPass?! $2\n\n2S +', 1, "1S,P,2S"),
        (f"{OPENED}1C *", 1, "1C"),
        (f'[Contract "1C"]{OPENED}1C *', 1, "1C,P,P,P"),
        (f'[Contract "Pass"][Declarer "N"]{DEAL}', 1, "P,P,P,P"),
        (f'[Contract "-"][Declarer "-"]{DEAL}', 1, ""),
        (f"{ONE_SPADE}Pass", 1, "1S,P,P,P"),
        (f'{ONE_SPADE}\n[Play "E"]\nCA C4 -- --', 1, "1S,P,P,P,AC,4C"),
        (f'{ONE_SPADE}[Play "W"]\nc10 + cA c4', 1, "1S,P,P,P,AC,4C,TC"),
        (f'{ONE_SPADE}[Play "E"]\nCA - C8 C2\nHT H2 HA H4', 1, "1S,P,P,P,AC"),
        (f'{ONE_SPADE}[Play "E"]\n- - - -\n*', 1, "1S,P,P,P"),
        (DEAL.replace("T", "10").lower(), 1, ""),
        (DEAL.replace("AKQ2", "2QAK").replace(" ", "\n", 1), 1, ""),
        *[(f'[Board "2"][Vulnerable "{x}"]{DEAL}', 14, "") for x in ("Love", "-", "none")],
        (f'[Vulnerable "Both"]{DEAL}[Vulnerable "Both"]', 13, ""),
        (f'[Event "A "big" one"][Site "C:\\"]{{ a {{ b }}{DEAL}\x1a', 1, ""),
        (f"{LIN_DEAL}sv|0|", 1, ""),
        (f"{LIN_DEAL}mb|1C!|mb|d!|an|takeout|mb|r!|mb|p!|", 1, "1C,X,XX,P"),
        (f"{LIN_DEAL}mb|1N|pc|CA|mc|7|", 1, "1NT,P,P,P,AC"),
        (f"{LIN_DEAL}mb|1np3ndppp|pc|cac4c10c2|", 1, "1NT,P,3NT,X,P,P,P,AC,4C,TC,2C"),
        (f"{LIN_DEAL}mb|1ddr|", 1, "1D,X,XX"),
        (LIN_DEAL.replace("ST98H762DAKQ3CJ54", "CJ54DAKQ3H762S1098"), 1, ""),
        (f"|{LIN_DEAL}|mb||1S||nt|a|b|pg|mb|ppp|pc||CA|pc|C4", 1, "1S,P,P,P,AC,4C"),
        (f"Our best board\n{LIN_DEAL[:9]}\n{LIN_DEAL[9:]}M\nB|1S|\nThe end", 1, "1S"),
        (f"{LIN_DEAL}mb|1S|sv|b|ah|Round 2, Board 13|mb|p|", 13, "1S,P"),
        (f"ah|Board 2|{LIN_DEAL.replace('|3', '|')}", 2, ""),
    ],
    ids=short,
)
def test_a_board_opens_however_it_is_written(opened, text, number, moves):
    assert [*games(opened(text)).values()] == [board(number, moves)]


@pytest.mark.parametrize("void", ["", "-"])
def test_a_void_is_a_dash_or_nothing(opened, void):
    ranks = "AKQJT98765432"
    lin = f"md|3S{void}H{void}D{ranks}C{void},C{ranks},S{ranks}H{void}D{void}C{void},|"
    pbn = f'[Deal "N:{SUITS}"]'.replace(f"{ranks}...", f"{ranks}.{void}.{void}.{void}")
    for text in (lin, pbn):
        hands = opened(text)["1"].game.state.hands
        assert [{card.suit for card in hand} for hand in hands] == [{suit} for suit in "SHDC"]


@pytest.mark.parametrize(
    ("calls", "declarer", "contract", "auction"),
    [
        ("", "N", "3NTX", "3NT X P P P"),
        ("", "W", "2hxx", "P P P 2H X XX P P P"),
        ("1C *", "N", "3NT", "1C P P X 3NT P P P"),
        ("1C", "S", "3NT", "1C P 3NT P P P"),
        ("1S P 4S *", "", "4SX", "1S P 4S X P P P"),
    ],
)
def test_the_calls_that_a_contract_lacks_are_made_up(opened, calls, declarer, contract, auction):
    game = opened(f'[Declarer "{declarer}"][Contract "{contract}"]{OPENED}{calls}')["1"].game
    assert game == tr.set_up(Bridge(boards=1), HANDS, calls=auction, seed=0)


def test_a_contract_with_no_auction_starts_at_the_lead_with_the_files_dealer_and_stakes():
    game = Bridge.load_boards(CLUB)["6"].game
    facts = game.view(None).details
    assert (str(facts.contract), facts.dealer) == ("3 NT doubled by seat 0", 2)
    assert (facts.vulnerable, texts(game.actions)) == ((0, 1, 2, 3), ["play AC", "play 4C"])
    assert tr.loads(tr.dumps(game)) == game


@pytest.mark.parametrize("result", ["13", "NS 13", "EW 0 NS 13", "^12", "+0", "1510"])
def test_a_result_that_agrees_or_is_no_count_of_the_tricks_is_accepted(opened, result):
    assert opened(f'[Result "{result}"]{SLAM}')["1"].game.scores == (1510, -1510, 1510, -1510)


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        (f"{DEAL}{OPENED}1S", {"1": (1, ""), "2": (1, "1S")}),
        (f'{DEAL}[Board "2"]{DEAL}[Auction "E"]1S', {"1": (1, ""), "2": (2, "1S")}),
        (f'{DEAL}[Board "3"]{DEAL}[Board "2"]', {"3": (3, ""), "2": (2, "")}),
        (f'[Board "2"]{DEAL}\n[Vulnerable "All"][Board "1"]{DEAL}', {"2": (2, ""), "1": (13, "")}),
        (
            f'[Board "1"]{ONE_SPADE}\n[Play "E"]CA\n[Board "2"]{DEAL}',
            {"1": (1, "1S,P,P,P,AC"), "2": (2, "")},
        ),
        (f'[Event "##Cup"]\n\n[Event "#"]\n\n[Board "2"]\n\n{DEAL}', {"2": (2, "")}),
        (f'{OPENED}1S 2C\n\n[Deal "#"]\n[Auction "#"]\n', {"1": (1, "1S,2C"), "2": (1, "1S,2C")}),
        (
            f'[Board "1"][Vulnerable "##All"]{DEAL}\n[Board "2"][Deal "##"]\n\n[Board "3"]',
            {"1": (13, ""), "2": (10, ""), "3": (7, "")},
        ),
        (
            f'[Board "5"]{OPENED}1S\n\n[Room "Closed"][Auction "N"]1C',
            {"5": (5, "1S"), "5.2": (5, "1C")},
        ),
        (
            f'[Board "1"][Vulnerable "NS"]{DEAL}\n[Board "2"]{DEAL}\n[Board "1"][Auction "N"]1C',
            {"1": (5, ""), "2": (2, ""), "1.2": (5, "1C")},
        ),
        (
            f'[Board "5"]{OPENED}1S\n[Contract "1S"]\n[Result "7"]\n\n[Auction "N"]1C',
            {"5": (5, "1S,P,P,P"), "5.2": (5, "1C")},
        ),
        (f"qx|o9|{LIN_DEAL}sv|e|mb|1S|qx|c9|mb|1C|", {"9": (9, "1S"), "9.2": (9, "1C")}),
        (
            f"pn|a,b,c,d|st||{LIN_DEAL}rh||ah|Board 9|sv|e|mb|1C|\n" * 2,
            {"9": (9, "1C"), "9.2": (9, "1C")},
        ),
    ],
    ids=short,
)
def test_each_board_keeps_its_own_tags_and_inherits_only_what_it_should(opened, text, expected):
    assert games(opened(text)) == {key: board(*each) for key, each in expected.items()}


@pytest.mark.parametrize("later", ["", "{ A comment. }"])
def test_a_comment_that_is_never_closed_hides_no_later_board(opened, later):
    boards = opened(f'[Board "1"]{OPENED}1S {{ strong\n\n[Board "2"]{DEAL}{later}')
    with pytest.raises(tr.RecordError, match="The { in line 3 is never closed"):
        boards["1"]
    assert boards["2"].game == board(2)


@pytest.mark.parametrize(
    ("text", "reason"),
    [
        ("", "holds no board"),
        ("\ufeff", "holds no board"),
        ("<html>|", "holds no board"),
        ('[Board "1"]', "board 1: It has no deal"),
        ("mb|1S|", "board 1: It has no deal"),
        (DEAL.replace("N:", ""), "A deal is N:, E:, S: or W:"),
        (f'[Deal "N:{HANDS[0]} - {HANDS[2]} -"]', "fewer than three of the hands"),
        (DEAL.replace("AKQ2", "AKQ3"), "3S is given twice"),
        (DEAL.replace("AKQ2", "AKQ"), "must hold 13 cards, not 12"),
        (f'{DEAL}[Vulnerable "Some"]', "Vulnerable is 'some'. Write None"),
        (f'{DEAL}[Dealer "N"][Dealer "E"]', "two Dealer tags, which differ"),
        (f'[Dealer "E"]{ONE_SPADE}', "Dealer is 'E', but North calls first"),
        (f'[Declarer "E"]{ONE_SPADE}', "Declarer is 'E', but the auction makes North declarer"),
        (f'[Declarer "^S"]{ONE_SPADE}', r"Declarer is '\^S'. Only N, E, S or W"),
        (f'[Declarer "S"][Contract "4S"]{OPENED}1S *', "the auction makes North declarer"),
        (f'[Contract "1SX"]{ONE_SPADE}', "Contract is '1SX', but the auction gives 1S"),
        (f'[Contract "Pass"]{OPENED}1S', "Contract is 'Pass', but the auction gives 1S"),
        (f'[Contract "3NT"][Declarer "N"]{OPENED}4S *', "'3NT', but the auction gives 4S"),
        (f'[Contract "3NT"][Declarer "N"]{OPENED}AP', "'3NT', but the auction gives Pass"),
        (f'[Contract "8S"]{DEAL}', "Contract is '8S'. Write it as 4S"),
        (f'[Contract "3NT"]{DEAL}', "has a contract, but no declarer"),
        (f'[Result "12"]{SLAM}', "Result is '12', but the side of North takes 13 tricks"),
        (f'[Result "EW 13"]{SLAM}', "the side of East takes 0 tricks"),
        (f"{OPENED}1S 1C", "move 2, 'bid 1C': .* That move is East's"),
        (f"{OPENED}1S - 2S", "move 2, '-'"),
        (f"{OPENED}1S ^I 1C", r"'\^I' is not a call"),
        (f"{OPENED}1S [alert] 2C", r"'\[alert]' is not a call"),
        (f"{ONE_SPADE}2S", "'bid 2S': You must play a card"),
        (OPENED + "Pass " * 10**4, "over 10,000 characters"),
        (f'{DEAL}[Play "E"]\nCA C4 C8 C2', "has cards played, but no contract"),
        (f'{OPENED}1C *\n[Play "E"]\nCA', "has cards played, but no contract"),
        (f'{ONE_SPADE}[Play "S"]\nC4 - - -', "Trick 1 lacks the lead of East"),
        (f'{ONE_SPADE}[Play "E"]\nCA - C8 CX', "'CX' is not a card"),
        (f'{ONE_SPADE}[Play "E"\nCA', "tag '.Play .* in line 4 is broken"),
        (f'{DEAL}Vulnerable "All"]', "in line 2 is broken"),
        (f"{LIN_DEAL}pc|CA|", "has cards played, but no contract"),
        (f"{LIN_DEAL}mb|1Sppp|pc|C4|", "move 5, 'play 4C': .* That move is East's"),
        (f"{LIN_DEAL}mb|1S|ub|1|mb|2S|", "takes moves back"),
    ],
    ids=short,
)
def test_a_bad_board_says_why(opened, text, reason):
    with pytest.raises(tr.RecordError, match=reason) as caught:
        opened(text)["1"]
    assert_short_and_printable(caught.value)


def test_a_file_must_have_a_known_suffix_and_be_within_max_size(opened):
    with pytest.raises(tr.RecordError, match="must end in .pbn or .lin"):
        opened(DEAL, ".txt")
    with pytest.raises(tr.RecordError, match="over 4,194,304 bytes. Raise max_size"):
        opened(DEAL + " " * 2**22)
    with pytest.raises(tr.RecordError, match="over 10 bytes"):
        opened(DEAL, max_size=10)
    assert [*opened(DEAL + " " * 2**22, max_size=2**23)] == ["1"]


def test_a_board_is_written_with_the_standards_tags_in_their_order():
    table = tr.Table(board(5, MOVES), names=['Zoë "Z"', None, "Sam\n[x]", "W\\"])
    assert to_pbn(table).splitlines() == [
        *["% PBN 2.1", '[Event "?"]', '[Site "?"]', '[Date "?"]', '[Board "5"]'],
        *[r'[West "W\\"]', r'[North "Zoë \"Z\""]', '[East "?"]', '[South "Sam [x]"]'],
        *['[Dealer "N"]', '[Vulnerable "NS"]', DEAL.strip(), '[Scoring "?"]'],
        *['[Declarer "N"]', '[Contract "2SXX"]', '[Result "?"]'],
        *['[Auction "N"]', "1S Pass 2S X", "XX Pass Pass Pass"],
        *['[Play "E"]', "CA C4 C8 C2", "HT H2 HA H4", "S4 S8 S3 SA", "- - - DT", "*"],
    ]


@pytest.mark.parametrize(
    ("game", "reason"), [(ending("bridge"), "no whole deal"), (tr.new_game("spades"), "of Bridge")]
)
def test_what_cannot_be_written(game, reason):
    with pytest.raises(tr.RecordError, match=reason):
        to_pbn(game)


def test_endplay_scores_what_we_write_as_we_do():
    parser = pytest.importorskip("endplay.parsers.pbn")
    end = play_randomly(play(tr.Game.new(Bridge(boards=6, first_board=14), seed=0), "P,P,P,P"))
    theirs = parser.loads(to_pbn(end))
    assert [each.contract.score(each.vul) for each in theirs] == [
        row.points[each.contract.declarer]
        for row, each in zip(end.score_sheet(), theirs, strict=True)
    ]


@st.composite
def matches(draw, boards=1):
    """A match at any point. Half of the calls are passes, so that not every contract is a slam."""
    rules = Bridge(boards=boards, first_board=draw(st.integers(1, 40)))
    game = tr.Game.new(rules, seed=draw(st.integers(0, 2**32)))
    rng = draw(st.randoms(use_true_random=True))
    for _ in range(draw(st.sampled_from([rng.randrange(12), rng.randrange(70 * boards), 1000]))):
        if game.is_over:
            break
        is_passing = not game.check("pass") and rng.random() < 0.5
        game = game.apply("pass" if is_passing else rng.choice(game.legal_actions))
    return game


def dealt(game):
    return [set(hand) for hand in game.history()[0].state.hands]


def facts(game):
    """All that a file records of a match of one board."""
    return game.rules, dealt(game), game.actions, game.scores


NAMES = st.lists(
    st.from_regex(r'[A-Zé山][a-z"\\;{}%\[\] ]{0,8}[a-z"\\]', fullmatch=True) | st.none(),
    min_size=4,
    max_size=4,
)


@settings(max_examples=25)
@given(matches(boards=2), NAMES)
def test_whatever_is_written_reads_back_as_the_same_game(opened, game, names):
    tables = [*opened(to_pbn(tr.Table(game, names=names))).values()]
    assert sum((table.game.actions for table in tables), ()) == game.actions
    assert [table.game.scores for table in tables if table.game.is_over] == [
        row.points for row in game.score_sheet()
    ]
    assert tables[-1].game.rules.first_board == game.view(None).details.board
    assert tables[-1].game.legal_actions == game.legal_actions
    assert dealt(tables[0].game) == dealt(game)
    assert {table.names for table in tables} == {tuple(names)}


@settings(max_examples=25)
@given(st.lists(matches(), min_size=2, max_size=3), st.randoms(use_true_random=True))
def test_joined_boards_read_back_whatever_lies_between_their_lines(opened, written, rng):
    between = rng.choice([["\n"], ["\n", "\r\n", " ; [x\n", '\n{ [Board "9"]\n\n} '], ["\n\n"]])
    lines = "".join(map(to_pbn, written)).splitlines()
    boards = opened("".join(line + rng.choice(between) for line in lines))
    assert [*map(facts, games(boards).values())] == [*map(facts, written)]


def in_lin(game, rng):
    """With suits in any order, any number of moves in a pair, and notes and stray bars."""

    def hand(cards):
        holdings = [s + "".join(str(c)[0] for c in cards if c.suit == s) for s in "SHDC"]
        return "".join(rng.sample(holdings, 4))

    start = game.history()[0]
    details, hands = start.view(None).details, [hand(start.state.hands[n]) for n in (2, 3, 0, 1)]
    vulnerable = {(): "o", (0, 2): "n", (1, 3): "e", (0, 1, 2, 3): "b"}[details.vulnerable]
    text = f"qx|o{details.board}|md|{'3412'[details.dealer]}{','.join(hands)}|sv|{vulnerable}"
    last = None
    for action in game.actions:
        verb, *rest = str(action).split()
        key, move = ("pc", rest[0][::-1]) if verb == "play" else ("mb", "".join(rest) or verb[0])
        if key != last or rng.random() < 0.5:
            text += rng.choice(["|", "||", "|pg||\n", "|nt|a note|"]) + f"{key}|"
        text, last = text + rng.choice([move, move.lower()]).replace("NT", "N"), key
    return text + "|"


@settings(max_examples=25)
@given(st.lists(matches(), min_size=1, max_size=2), st.randoms(use_true_random=True))
def test_lin_reads_back_as_the_same_games(opened, written, rng):
    boards = opened("\n".join(in_lin(game, rng) for game in written))
    assert [*map(facts, games(boards).values())] == [*map(facts, written)]


@settings(max_examples=100)
@given(st.sampled_from([CLUB, MATCH]), st.randoms(use_true_random=True))
def test_a_damaged_file_opens_or_is_refused_in_a_sentence(opened, path, rng):
    text = path.read_text("utf-8")
    for _ in range(3):
        at = rng.randrange(len(text))
        text = text[:at] + rng.choice('[]{}"|#-*+ \n\x1b0SX') + text[at + rng.choice([0, 1, 9]) :]
    boards = opened(text, path.suffix)
    for key in boards:
        try:
            assert boards[key].game.rules.boards == 1
        except tr.RecordError as error:
            assert_short_and_printable(error)
