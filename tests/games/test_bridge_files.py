"""PBN and LIN files."""

import sys
from pathlib import Path

import pytest

import trickrules as tr
from tests.positions.endings import ending
from tests.support import assert_short_and_printable, play, play_randomly, texts
from trickrules.games.bridge import Bridge, to_pbn

CLUB, MATCH = (Path(__file__).parent / "bridge_files" / name for name in ("club.pbn", "match.lin"))
HANDS = ["AKQ2.J54.T98.762", "J54.T98.762.AKQ3", "T98.762.AKQ3.J54", "763.AKQ3.J54.T98"]
DEAL = f'[Deal "N:{" ".join(HANDS)}"]\n'
LIN_DEAL = "md|3ST98H762DAKQ3CJ54,S763HAKQ3DJ54CT98,SAKQ2HJ54DT98C762,|"
MOVES = "1S,P,2S,X,XX,P,P,P,AC,4C,8C,2C,TH,2H,AH,4H,3S,AS,4S,8S,TD"


def board(number, moves=""):
    rules = Bridge(boards=1, first_board=number)
    game = tr.Game.new(rules, seed=0, decks=[rules.stack(HANDS)])
    return play(game, moves) if moves else game


@pytest.fixture
def endplay():
    pytest.importorskip("endplay.parsers.pbn")
    return sys.modules["endplay"]


@pytest.fixture
def opened(endplay, tmp_path):
    def opened(data, suffix=".pbn", **limits):
        path = tmp_path / f"boards{suffix}"
        path.write_bytes(data.encode() if isinstance(data, str) else data)
        return Bridge.load_boards(path, **limits)

    return opened


def test_a_board_opens_as_far_as_its_play_goes_in_either_format(endplay):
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


def test_a_contract_with_no_auction_starts_at_the_lead_with_the_files_dealer_and_stakes(endplay):
    game = Bridge.load_boards(CLUB)["6"].game
    facts = game.view(None).details
    assert (str(facts.contract), facts.dealer) == ("3 NT doubled by seat 0", 2)
    assert (facts.vulnerable, texts(game.actions)) == ((0, 1, 2, 3), ["play AC", "play 4C"])
    assert tr.loads(tr.dumps(game)) == game


def test_a_revoke_spoils_only_its_own_board(endplay):
    boards = Bridge.load_boards(CLUB)
    assert "8" in boards and "9" not in boards
    with pytest.raises(tr.RecordError, match="board 8: move 7, 'play 3D': You must follow clubs"):
        boards["8"]


@pytest.mark.parametrize("path", [CLUB, MATCH], ids=lambda path: path.suffix)
@pytest.mark.parametrize("encoding", ["utf-8-sig", "latin-1"])
def test_a_file_saved_on_windows_gives_the_same_game_and_names(opened, path, encoding):
    data = path.read_text("utf-8").replace("\n", "\r\n").encode(encoding)
    table = opened(data, path.suffix.upper())["5"]
    assert table.game == board(5, MOVES) and table.names[0].startswith("Zoë")


@pytest.mark.parametrize(
    ("text", "games"),
    [
        (f"{LIN_DEAL}sv|0|", {"1": board(1)}),
        (f"{LIN_DEAL}mb|1C!|mb|d!|an|takeout|mb|r!|mb|p!|", {"1": board(1, "1C,X,XX,P")}),
        (f"{LIN_DEAL}mb|1N|pc|CA|mc|7|", {"1": board(1, "1NT,P,P,P,AC")}),
        (
            f"pn|a,b,c,d|st||{LIN_DEAL}rh||ah|Board 9|sv|e|mb|1C|\n" * 2,
            {"9": board(9, "1C"), "9.2": board(9, "1C")},
        ),
    ],
    ids=["a bare deal", "alerts", "no closing passes", "two hands"],
)
def test_other_shapes_of_lin(opened, text, games):
    assert {key: table.game for key, table in opened(text, ".lin").items()} == games


@pytest.mark.parametrize(
    ("data", "suffix", "reason"),
    [
        ("", ".pbn", "holds no board"),
        ("<html>", ".lin", "holds no board"),
        (DEAL.encode("utf-16"), ".pbn", "must be PBN, in UTF-8"),
        (DEAL, ".txt", "must end in .pbn or .lin"),
        (" " * (4 * 2**20 + 1), ".pbn", "over 4,194,304 bytes"),
        ('[Board "1"]', ".pbn", "board 1: It has no deal"),
        (f'[Deal "N:{HANDS[0]} - {HANDS[2]} -"]', ".pbn", "fewer than three of the hands"),
        (DEAL.replace("AKQ2", "AKQ3"), ".pbn", "3S is given twice"),
        (DEAL.replace("AKQ2", "AKQ"), ".pbn", "must hold 13 cards, not 12"),
        (DEAL + '[Auction "N"]\n1S 1C', ".pbn", "move 2, 'bid 1 C': .* That move is East's"),
        (DEAL + '[Auction "N"]\n1Z', ".pbn", "endplay cannot read it: .*Z"),
        (DEAL + '[Auction "N"]\n1S AP 2S', ".pbn", "'bid 2 S': You must play a card"),
        (DEAL + '[Auction "N"]\n' + "Pass " * 10**4, ".pbn", "over 10,000 characters"),
        (DEAL + '[Play "E"]\nCA C4 C8 C2', ".pbn", "has cards played, but no contract"),
        (DEAL + '[Contract "3NT"]', ".pbn", "has a contract, but no declarer"),
        (DEAL + '[Auction "N"]\n1S AP\n[Play "E"\nCA', ".pbn", "tag '.Play .* is broken"),
        (LIN_DEAL + "pc|CA|", ".lin", "has cards played, but no contract"),
    ],
    ids=lambda value: ascii(value[-20:]),
)
def test_a_bad_file_says_why(opened, data, suffix, reason):
    with pytest.raises(tr.RecordError, match=reason) as caught:
        opened(data, suffix)["1"]
    assert_short_and_printable(caught.value)


def test_a_hash_repeats_an_auction_with_its_calls(opened):
    boards = opened(f'{DEAL}[Auction "N"]\n1S 2C\n\n[Deal "#"]\n[Auction "#"]\n')
    assert boards["2"].game == boards["1"].game == board(1, "1S,2C")


def test_max_size_lowers_and_raises_the_limit(opened):
    with pytest.raises(tr.RecordError, match="over 10 bytes. Raise max_size"):
        opened(DEAL, max_size=10)
    assert [*opened(DEAL + " " * 2**22, max_size=2**23)] == ["1"]


def test_without_endplay_the_extra_is_named(monkeypatch):
    monkeypatch.setitem(sys.modules, "endplay", None)
    with pytest.raises(ModuleNotFoundError, match=r"trickrules\[bridge\]"):
        Bridge.load_boards(CLUB)


def test_a_board_is_written_in_pbns_export_format():
    table = tr.Table(board(5, MOVES), names=['Zoë "Z"', None, "Sam\n[x]", "W\\"])
    assert to_pbn(table).splitlines() == [
        *["% PBN 2.1", "% EXPORT", '[Event "?"]', '[Site "?"]', '[Date "?"]', '[Board "5"]'],
        *[r'[West "W\\"]', r'[North "Zoë \"Z\""]', '[East "?"]', '[South "Sam [x]"]'],
        *['[Dealer "N"]', '[Vulnerable "NS"]', DEAL.strip(), '[Scoring "?"]'],
        *['[Declarer "N"]', '[Contract "2SXX"]', '[Result "?"]'],
        *['[Auction "N"]', "1S Pass 2S X", "XX Pass Pass Pass"],
        *['[Play "E"]', "CA C4 C8 C2", "HT H2 HA H4", "S4 S8 S3 SA", "- - - DT", "*"],
    ]


@pytest.mark.parametrize("seed", range(3))
def test_a_match_that_is_written_opens_with_the_same_moves_and_scores(opened, endplay, seed):
    start = play(tr.Game.new(Bridge(boards=3, first_board=14), seed=seed), "P,P,P,P")
    end = play_randomly(start, seed=seed)
    for game in (*end.history()[::17], end):
        boards = [table.game for table in opened(to_pbn(game)).values()]
        assert sum((each.actions for each in boards), ()) == game.actions
    assert [each.scores for each in boards] == [row.points for row in end.score_sheet()]
    # endplay reads the file as it stands, and scores it by the Contract and Result tags.
    theirs = endplay.parsers.pbn.loads(to_pbn(end))
    assert [each.contract.score(each.vul) for each in theirs] == [
        each.scores[their.contract.declarer] for each, their in zip(boards, theirs, strict=True)
    ]


@pytest.mark.parametrize(
    ("game", "reason"), [(ending("bridge"), "no whole deal"), (tr.new_game("spades"), "of Bridge")]
)
def test_what_cannot_be_written(game, reason):
    with pytest.raises(tr.RecordError, match=reason):
        to_pbn(game)
