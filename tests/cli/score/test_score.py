"""`trickrules score`."""

import json
import os
import shutil
from pathlib import Path

import attrs
import pytest

import trickrules as tr
from tests.support import play_randomly
from trickrules.cli import main
from trickrules.cli.sheet import Sheet, dumps, loads
from trickrules.games.highlow_cross import HighLowCross
from trickrules.games.pickle import Pickle
from trickrules.scorekeeping import read_numbers
from trickrules.tricks import Finished, Score

HERE = Path(__file__).parent
FILE = Path("trickrules-score-1.json")
THREE = "pickle --names Ann,Bo,Cy"
TIE = f"{THREE} --target 50 --totals 0,25,25"


@pytest.fixture
def run(run):
    """Type lines that are separated by bars. Gives the output, with its spaces squeezed."""

    def score(command, typed=None, status=0):
        lines = typed.split("|") if typed else ()
        return " ".join(run(f"score {command}", *lines, status=status).split())

    return score


def last(path=FILE):
    return loads(path.read_bytes()).work_out()[0][-1]


def test_sheets_of_format_1_keep_opening(run):
    """People hold files like these. If this fails, fix the code and never the file."""
    tally = last(HERE / "format-1-pickle.json")
    assert (tally.totals, tally.tie_break, tally.winners) == ((50, 50, 25), {0: 9, 1: 30}, (1,))
    shutil.copy(HERE / "format-1-highlow-cross.json", FILE)
    assert "Start -5 20 1 -29 -80 Total -34 -60 Round 2: Bo deals. Cards (Bo)>" in run(
        f"--resume {FILE}"
    )


def test_a_deal_gives_its_working_the_sheet_and_the_next_dealer(run):
    out = run(THREE, "ann|5|8 1 1")
    assert "Deal 1: Ann's bid of 5 is made, with 8 of the 10 tricks." in out
    assert "Ann: 25 (bid) + 6 (overtricks) = 31 Bo: 0" in out
    assert "1 +31 0 0 Total 31 0 0 Deal 2: Bo deals." in out


@pytest.mark.parametrize("totals", ["--totals 280,85", "--start-scores 280,85,280,85"])
@pytest.mark.parametrize("tricks", ["6 4", "1 2 5 2"])
def test_partners_share_a_total_and_their_tricks(run, totals, tricks):
    out = run(f"pickle --partners --names Ann,Bo,Cy,Di {totals}", f"Cy|4 NT|{tricks}")
    assert "Ann and Cy: 20 (bid) + 4 (overtricks) = 24 Bo and Di: 0" in out
    assert "Total 304 85 Ann and Cy win." in out


def test_the_score_is_kept_in_japanese(run):
    out = run("pickle --language ja", "あき、ぼー、ちえ||あ|5ハート|8 1 2|8 1 1")
    assert "トリック数の合計が11です。" in out
    assert "あき：25（ビッド達成） + 6（余剰のトリック） = 31" in out
    assert "第2ディール：ぼーが配ります。" in out
    out = run("highlow-cross --names あき --rounds 1 --language ja", "9H 3C 5D QS|9H|KH KD")
    assert "9♥は2回入力されています。" in out and "合計 -168 負けです。" in out


def test_names_and_totals_are_asked_for(run):
    out = run("pickle --partners", "Ann Bo Cy|Ann ann Cy Di|Ann Bo Cy Di|1 2 3 4|300 0|１０、20")
    for words in ("needs 4 players", "the same name", "Partners share one total", "from 0 to 299"):
        assert words in out
    assert last().totals == (10, 20, 10, 20)


def test_a_tie_is_broken_by_the_lowest_trump_that_anybody_took(run):
    out = run(TIE, "Ann|3|0 5 5|♥|5H AS|3H 10C")
    assert "Tie-break: Bo 9, Cy 25." in out and "Cy wins." in out
    out = run(f"{THREE} --target 45 --totals 0,25,25", "Ann|3 H|2 4 4|2H|5H AS|3H 3C")
    assert "Tie-break: Bo 9, Cy 0." in out and "Bo wins." in out


def test_after_an_unbroken_tie_anybody_may_still_win(run):
    out = run(TIE, "Ann|3 nt|0 5 5|AS|AH|Ann|10|10 0 0")
    assert "Tie-break: Bo 4, Cy 4. It is still a tie" in out
    assert "Total 100 50 50 Ann wins." in out


@pytest.mark.parametrize(
    ("flags", "typed", "words"),
    [
        ("--names A,B,C,D", "9H|3C|5D|KS|KH 4D", "Total 13 -7 9 17 D wins."),
        ("--names A", "RJ BJ 5D KS|6S", "-10 × (centre 6 + own cards 18) = -240"),
        ("--names A", "9H 3C 5D QS|KH KD", "Total -168 The match is lost."),
        ("--names A --cards-each 5", "9H 3C 5D KS 4C|2S", "Total 144 A wins."),
        ("--names A,B", "RJ 3C 5D KS|2C 2D AH 7S|8♦", "Total -29 -80 A wins."),
        ("--names A,B,C,D,E", "9H|9C|5D|2S|3S|5S", "Total 14 14 0 -7 -8 A and B win."),
    ],
)
def test_every_layout_of_the_cross_is_scored(run, flags, typed, words):
    assert words in run(f"highlow-cross --rounds 1 {flags}", typed)


@pytest.mark.parametrize("seed", range(4))
@pytest.mark.parametrize(
    "rules", [Pickle(players=5, target=30), Pickle(partners=True, target=60, first_dealer=2)]
)
def test_a_sheet_agrees_with_a_match_that_is_played(rules, seed):
    game = play_randomly(tr.Game.new(rules, seed=seed), seed=seed)
    history, deals = game.history(), []
    for row in game.score_sheet():
        before = history[row.step - 1].state
        play = before.play.after(game.actions[row.step - 1].card)
        contract, seats = before.deal.contract, range(rules.players)
        deals.append(
            {f"captured {seat}": " ".join(map(str, play.taken(seat))) for seat in seats}
            | {"declarer": str(contract.declarer), "tricks": " ".join(map(str, play.tricks_won))}
            | {"bid": f"{contract.tricks} {contract.trump or 'NT'}"}
        )
    sheet = Sheet(rules, tuple("ABCDE"[: rules.players]), rules.start_scores, tuple(deals))
    tallies, question = sheet.work_out()
    assert [tally.totals for tally in tallies[1:]] == [row.totals for row in game.score_sheet()]
    assert isinstance(game.state, Finished) and tallies[-2].dealer == game.state.deal.dealer
    assert (tallies[-1].winners, question) == (game.winners, None)


def test_house_rules_are_obeyed():
    class Flat(Pickle):
        def score_deal(self, *, declarer, bid, tricks_won):
            return (Score(300),) * 2

        def tie_break(self, captured, *, trump):
            return tuple(map(len, captured))

    class Reversed(HighLowCross):
        def score_round(self, hands, centre):
            return super().score_round(hands[::-1], centre)

    deal = {"declarer": "0", "bid": "4 S", "tricks": "5 5", "captured 0": "RJ"}
    sheet = Sheet(Flat(players=2), ("A", "B"), (0, 0), (deal | {"captured 1": "2C 3C"},))
    assert sheet.work_out()[0][-1].winners == (1,)
    deal = {"hand 0": "RJ 3C 5D KS", "hand 1": "2C 2D AH 7S", "centre": "8D"}
    sheet = Sheet(Reversed(players=2), ("A", "B"), (0, 0), (deal,))
    assert sheet.work_out()[0][-1].totals == (-80, -29)


def test_a_house_rule_that_needs_the_play_is_refused_rather_than_ignored():
    class Counting(Pickle):
        def score_play(self, deal, play):
            return [Score(len(play.taken(seat))) for seat in range(self.players)]

    with pytest.raises(tr.SetupError, match="house rule in score_play"):
        Sheet(Counting(players=2), ("A", "B"), (0, 0))


@pytest.mark.parametrize(
    ("command", "before", "bad", "words"),
    [
        ("pickle --names Ann,Andy,Cy", "sheet", "an", "Type one name: Ann or Andy."),
        (THREE, "Ann", "2", "The bid must be a whole number from 3 to 10, not 2."),
        (THREE, "Ann", "lots", "Give the number of tricks bid"),
        (f"{THREE} --no-trump no", "Ann", "5 NT", "The trump must be C, D, H, or S"),
        (THREE, "Ann|5", "8 1", "Give one number a player (3), not 2."),
        (THREE, "Ann|5", "8 1 2", "The tricks must add up to 10, not 11."),
        (THREE, "Ann|5", "8 3 -1", "from 0 to 10, not -1"),
        (THREE, "Ann|5", "8 1 \x1b[2J", "'\\x1b[2J' is not a whole number"),
        (THREE, "Ann|5|8 1 1", "fix 2", "Give a deal from 1 to 1."),
        (TIE, "Ann|3 H|0 5 5|AS", "AS", "A♠ is given twice"),
        ("highlow-cross --names A,B", "sheet", "AS KS", "Give 4 cards, not 2."),
        ("highlow-cross --names A", "2C 3C 4C 5C", "5C", "5♣ is given twice"),
        ("highlow-cross --names A --rounds 1", "2C 3C 4C 5C|6C", "7C", "The match is over."),
    ],
)
def test_a_bad_answer_gets_the_reason_and_changes_nothing(run, command, before, bad, words):
    run(command, before)
    saved = FILE.read_bytes()
    assert words in run(f"--resume {FILE}", bad)
    assert FILE.read_bytes() == saved


@pytest.mark.parametrize("text", ["8 1 1", "8-1-1", "8/1/1", " 8,1, +1", "８、１、１", "eight 1 1"])
def test_numbers_are_read_as_people_type_them(text):
    assert read_numbers(text, Pickle(players=3)) == (8, 1, 1)
    assert read_numbers("-5 −3,-2", Pickle(players=3)) == (-5, -3, -2)


@pytest.mark.parametrize(
    ("text", "numbers"),
    [
        ("1,200 1,050", (1200, 1050)),
        ("-1,200; 12,000", (-1200, 12000)),
        ("120,150", (120, 150)),
        ("5,120", (5, 120)),
    ],
)
def test_a_comma_marks_thousands_only_where_something_else_parts_the_numbers(text, numbers):
    assert read_numbers(text, Pickle(players=2)) == numbers


@pytest.mark.parametrize("flag", ["--totals", "--start-scores"])
@pytest.mark.parametrize(
    "text",
    [
        "1,200 1,050",
        "1,200, 1,250",
        "1,200,1,050",
        "1,200,1,250",
        "1 200 1 050",
        "１，２００ １，２５０",
    ],
)
def test_two_totals_in_thousands_are_never_taken_for_four(flag, text, capsys):
    assert main(["score", "pickle", "--target=5000", "--names=A,B,C,D", flag, text]) == 2
    assert "one number or several" in " ".join(capsys.readouterr().err.split())
    assert not FILE.exists()


@pytest.mark.parametrize(
    ("typed", "totals"),
    [
        ("fix 1|Cy||", (40, 25, 0)),
        ("fix 1|||8 1|5 4 1", (25, 20, 0)),
        ("fix 1|Cy|cancel", (31, 20, 0)),
        ("fix 1|Cy|quit", (31, 20, 0)),
        ("fix|Bo|3|", (31, 17, 0)),
        ("delete 1", (0, 20, 0)),
        ("delete 1|undo", (31, 20, 0)),
        ("insert 2|Cy|3|4 3 3", (31, 20, 15)),
        ("undo|5 3 2", (56, 0, 10)),
        ("totals 1 2 3|names X,Y,Z|Z|3|4 3 3", (32, 22, 18)),
    ],
)
def test_any_deal_can_be_corrected(run, typed, totals):
    run(THREE, f"Ann|5|8 1 1|Bo|4|3 4 3|{typed}")
    assert last().totals == totals


def test_a_correction_may_end_the_match_sooner_or_tie_it_and_no_deal_is_lost(run):
    run(TIE, "Ann|3|3 3 4|Ann|3|3 3 4")
    assert "after deal 1 is kept" in run(f"--resume {FILE}", "fix 1||10|10 0 0")
    assert (last().totals, last().winners) == ((100, 25, 25), (0,))
    run(f"--resume {FILE}", "fix 1||3|3 3 4")
    assert last().totals == (30, 25, 25)
    assert "The lead is tied at 50. Trump>" in run(
        f"--resume {FILE}", "fix 2|||2 4 4|totals 0 30 30"
    )


def test_a_name_is_plain_text_and_may_be_a_command(run):
    out = run("pickle --names [b]{0}\x1b[2J,Q", "q|4|0 10")
    assert "[b]{0}?[2J: 0 Q: 20 (bid) + 12 (overtricks) = 32" in out and "\x1b" not in out


@pytest.mark.parametrize(("names", "hand"), [("A,B", "Q 3 5 K"), ("A,B,C,D", "q")])
def test_a_queen_is_not_taken_for_quit(run, names, hand):
    run(f"highlow-cross --names {names}", hand)
    assert json.loads(FILE.read_bytes())["deals"] == [{"hand 0": hand}]
    run(f"--resume {FILE}", f"fix 1|{hand}|undo|delete 1")
    assert json.loads(FILE.read_bytes())["deals"] == []


def test_a_name_keeps_its_joiners(run):
    alireza, farmer = "علی\u200cرضا", "👩\u200d🌾"
    out = run(f"pickle --names {alireza},{farmer}", f"{farmer}|4|0 10")
    assert f"{alireza}: 0 {farmer}: 20 (bid)" in out


def test_a_sheet_is_never_saved_over_another_file(run):
    FILE.write_text("precious")
    assert "already exists" in run(f"{THREE} --save {FILE}", status=2)
    assert "not a score sheet" in run(f"--resume {FILE}", status=2)
    assert "--resume trickrules-score-2.json" in run(THREE)
    assert "goes on in trickrules-score-3.json" in run(f"{THREE} --save no/such.json")
    assert FILE.read_text() == "precious"


@pytest.mark.parametrize("failing", ["fsync", "replace"])
def test_a_full_disk_leaves_the_old_sheet_whole_and_prints_the_new(run, monkeypatch, failing):
    def fail(*args):
        raise OSError(28, "No space left on device")

    run(THREE, "Ann|5|8 1 1")
    monkeypatch.setattr(os, failing, fail)
    out = run(f"--resume {FILE}", "Bo|4|3 4 3", status=1)
    assert "Not saved: [Errno 28]" in out and '"tricks": "3 4 3"' in out
    assert (last().totals, list(Path().iterdir())) == ((31, 0, 0), [FILE])


@pytest.mark.parametrize(
    ("change", "words"),
    [
        ({"format": 2}, "format is 2, not 1. Upgrade"),
        ({"names": None}, "names must be a list, not None"),
        ({"names": [1, 2, 3]}, "A name is 1 to 20"),
        ({"totals": [0, 0, True]}, "all whole numbers"),
        ({"deals": [{"bid": 5}]}, "deal 1 must be an object of texts"),
        ({"game": "hearts", "options": {}}, "Hearts has no scoring for a real table."),
        ({"note": "Friday"}, "Unknown key 'note'. A sheet has kind, format, game,"),
        ({"options": {"players": 3, "seed": 1}}, "Pickle has no option 'seed'"),
        ({"options": {"players": 3, "start_scores": [1, 2, 3]}}, "start_scores and totals differ"),
    ],
)
def test_a_damaged_sheet_is_refused_and_left_alone(run, change, words):
    text = json.dumps(json.loads((HERE / "format-1-pickle.json").read_bytes()) | change)
    FILE.write_text(text)
    assert words in run(f"--resume {FILE}", status=2)
    assert FILE.read_text() == text


def test_an_answer_that_was_spoilt_in_the_file_is_asked_again(run):
    sheet = Sheet(Pickle(players=2), ("A", "B"), (0, 0))
    deal = {"declarer": "0", "bid": "11", "tricks": "4 6"}
    FILE.write_text(dumps(attrs.evolve(sheet, deals=(deal,))))
    assert "will not do. The bid must be" in run(f"--resume {FILE}", "4")
    assert last().totals == (20, 0)


DEAL = {"declarer": "0", "bid": "4", "tricks": "4 6"}  # It is worth 20.


def by_hand(**changes):
    sheet = {"kind": "score sheet", "format": 1, "game": "pickle", "options": {"players": 2}}
    return json.dumps(sheet | {"names": ["A", "B"], "totals": [0, 0], "deals": [DEAL]} | changes)


@pytest.mark.parametrize(
    ("first", "words", "typed"),
    [
        (DEAL | {"declarer": "A"}, 'It has "A" in place of a seat\'s number, from 0 to 1.', "A"),
        (DEAL | {"declarer": "2"}, 'will not do. It has "2" in place of', "A"),
        (DEAL | {"tricks": "4 7"}, "will not do. The tricks must add up to 10", "4 6"),
        ({"declarer": "0", "bid": "4", "trics": "4 6"}, "Tricks taken", "4 6"),
    ],
)
def test_a_sheet_says_why_it_stops_short_and_keeps_the_later_deals(run, first, words, typed):
    FILE.write_text(by_hand(deals=[first, DEAL, DEAL]))
    out = run(f"--resume {FILE}", typed)
    assert "Deal 1 needs an answer. What was entered after it is kept" in out and words in out
    assert last().totals == (60, 0)


@pytest.mark.parametrize("totals", [[0, 0], [100, 50]])
def test_start_scores_that_are_set_by_hand_count_once_and_can_be_corrected(run, totals):
    FILE.write_text(by_hand(options={"players": 2, "start_scores": [100, 50]}, totals=totals))
    assert "Total 120 50" in run(f"--resume {FILE}")
    run(f"--resume {FILE}", "totals 0 0")
    assert last().totals == (20, 0)


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16"])
def test_opening_a_sheet_does_not_change_its_file(run, encoding):
    FILE.write_bytes(text := by_hand(deals=[DEAL | {"note": "close"}]).encode(encoding))
    assert "Total 20 0" in run(f"--resume {FILE}", "sheet")
    assert FILE.read_bytes() == text
    run(f"--resume {FILE}", "B")
    assert json.loads(FILE.read_bytes())["deals"] == [DEAL | {"note": "close"}, {"declarer": "1"}]


@pytest.mark.parametrize(
    ("text", "words"),
    [
        ('{\n  "kind": "score sheet"\n  "format": 1\n}', "line 3, column 3: the JSON is broken"),
        (by_hand().replace('"bid"', '"bid": "5", "bid"'), "The key 'bid' is repeated."),
        (by_hand().replace('"A"', '"Zoë"'), "not utf-8. Save it as UTF-8."),
        ("[" * 100_000, "nested too deeply"),
    ],
    ids=["no comma", "repeated key", "Latin-1", "nested"],
)
def test_json_that_cannot_be_read_is_refused_with_its_place(run, text, words):
    FILE.write_text(text, "latin-1")
    assert words in run(f"--resume {FILE}", status=2)


@pytest.mark.parametrize(
    ("stored", "typed"), [(" Ann ", "Ann"), ("Zoe\u0308 Lefe\u0300vre-Be\u0301ranger", "Zoë")]
)
def test_a_name_can_be_typed_however_it_is_stored(run, stored, typed):
    FILE.write_text(by_hand(names=[stored, "B"], deals=[]))
    run(f"--resume {FILE}", f"{typed}|4|4 6")
    assert last().totals == (20, 0)
