"""`trickrules play`: what is shown, and what may be typed."""

import re

import pytest

import trickrules as tr
from examples.one_page_game import OneSwap
from tests.cli.support import DUEL, START, posix_only, rows, terminal
from tests.support import play, play_randomly, texts
from tests.toy import Toy
from trickrules.cli import board
from trickrules.cli.commands import parse
from trickrules.cli.screen import Screen


@pytest.mark.parametrize(
    "game",
    [
        "pickle --players 5 --target 1",
        "highlow-cross --players 4 --cards-each 8 --rounds 2",
        "oh-hell --players 7 --hand-sizes 2,1",
        "hearts --target 1",
        "spades --target 1",
        "euchre --target 1",
        "bridge --boards 1",
        "schnapsen --target 2",
        "napoleon --deals 1",
        "skat --deals 1",
        "tarot --deals 1",
    ],
)
def test_any_game_is_played_to_its_end_and_replayed_within_80_columns(run, game):
    args = parse(["play", *game.split()])
    end = play_randomly(tr.new_game(args.game, seed=1, **args.options))
    typed = [line for action in end.actions for line in ("", str(action))]
    out = run(f"play {game} --people all --seed 1 --save a.json", *typed)
    assert tr.load("a.json") == end
    out += run("replay a.json", end.step // 2, end.step - 1)
    assert " ".join(out.split()).count(tr.say(end.events(None)[-1], rules=end.rules)) == 2
    assert max(map(len, out.splitlines())) <= 80
    assert "\x1b" not in out


def test_a_mistyped_or_illegal_move_gets_the_reason_and_another_try(run):
    out = run(DUEL, "bid 2 h", "[bold]\x1b[2J", "as", "Bid 10 spades")
    assert "You must bid 4 or more tricks, or pass." in out
    assert "[bold]?[2J\nThat is no action of this game" in out and "\x1b" not in out
    assert "You must bid or pass: the auction is not over." in out
    assert texts(tr.load("trickrules-1.json").actions) == ["bid 10 S", "pass"]


def test_the_table_shows_the_contract_the_tricks_and_the_legal_cards(run):
    deck = START.rules.stack(["AH 2C 3C 4C 5C 6C 7C 8C TD 9D", "4H 2D 2S 3S 4S 5S 6S 7S 8S AD"])
    game = tr.Game.new(START.rules, decks=[deck])
    tr.save(play(game, "pass, bid 4 S, play 4H, play AH, play 2C, play 2S, play AD"), "g.json")
    lines = rows(run("play --resume g.json --names Ann,Bo"))
    assert {
        "Deal 1. Contract: 4♠ by Bo.",
        "Game ends at 300 · Trump ♠ · Bo: 1 of the 4 tricks needed · Defence: 1 trick",
        "Ann (you) 0 pts · Tricks 1",
        "Bo 0 pts · Declarer · Tricks 1",
        "Last: Trick won by Bo Ann: 2♣ (led) Bo: 2♠",
        "Trick Bo: A♦ (led)",
        "Your hand 8♣ 7♣ 6♣ 5♣ 4♣ 3♣ [10♦] [9♦]",
        "You may play 9♦, 10♦",
    } <= set(lines)
    assert not re.search("8♠|Cards taken", " ".join(lines))


def test_a_hint_lists_the_advised_move_first_with_a_reason_and_no_figures(run):
    out = run(DUEL, "hint", "quit")
    advice, reason, first = re.search(r"Try: (.*)\n +((?s:.*?))\n +(bid.*)", out).groups()
    assert first.strip() == advice and reason.startswith("Your side then makes its bid about")
    assert " to +" not in out and "For the figures, type: hint figures" in out


def test_hint_undo_save_and_resume(run):
    out = run(
        DUEL, "undo", "hint figures", "10h", "undo", "10 ♠", "save mine.json", "quit", "ignored"
    )
    assert "There is no move to take back." in out and "Taken back." in out
    advice = re.search("Try: (.*)", out)[1]
    assert START.check(advice) is None
    assert re.search(rf"{advice} +[-+][\d.]+ \([-+][\d.]+ to [-+][\d.]+\)", out)
    game = tr.load("mine.json")
    assert game == play(START, "bid 10 S, pass")
    run("play --resume mine.json", game.legal_actions[0].card)
    assert tr.load("mine.json").history()[3] == game.apply(game.legal_actions[0])


def test_resuming_a_plain_record_never_lets_a_bot_move_for_a_person_unasked(run):
    tr.save(START.apply("pass"), "two.json")
    assert "Seat 1 is to act" in run("play --resume two.json", status=2)
    assert tr.load("two.json") == START.apply("pass")


@pytest.mark.parametrize(("flag", "name"), [("", "Seat 1"), ("--names Ann,Bo", "Bo")])
def test_names_and_seating_are_saved_with_the_game(run, flag, name):
    out = run(f"{DUEL} --people all {flag} --save two.json", "", "pass", "q")
    assert "trickrules play --resume two.json\n" in out
    assert f"Pass the keyboard to {name}, then press Enter. \n" in run("play --resume two.json", "")
    assert tr.load("two.json") == START.apply("pass")


def test_flags_override_the_saved_names_and_seating(run):
    run("play pickle --people 1,3 --names Ann、Bo --save g.json")
    table = tr.load_table("g.json")
    assert (table.names, table.bots) == ((None, "Ann", None, "Bo"), (0, 2))
    assert "Ann> " in run("play --resume g.json --people 1")
    run("play --resume g.json --names Hal,Cy,,Di")
    table = tr.load_table("g.json")
    assert (table.names, table.bots) == (("Hal", "Cy", None, "Di"), (0, 2, 3))


def test_a_resumed_match_keeps_its_bots_level_unless_another_is_asked_for(run):
    run(f"{DUEL} --bot easy --save g.json")
    run("play --resume g.json", "pass")
    assert (
        tr.load_table("g.json") == tr.Table(START.apply("pass"), bots=[1], level="easy").play_bots()
    )
    for bot, level in [("random", "easy"), ("medium", "medium")]:
        run(f"play --resume g.json --bot {bot}")
        assert tr.load_table("g.json").level == level


def test_each_person_is_told_once_what_has_happened_since_their_turn(run):
    game = "pickle --players 3 --people all --first-dealer 2 --seed 1"
    _, *turns = run(f"play {game}", "", "3c", "", "4c", "", "pass", "").split("press Enter.")
    told = [re.findall(r"Seat \d bids (\d)", turn) for turn in turns]
    assert told == [[], ["3"], ["3", "4"], ["4"]]


def test_each_deal_that_bots_finish_is_paused_on_before_the_next_is_told(run, monkeypatch):
    monkeypatch.setattr(Screen, "is_typed", True)
    out = run("play highlow-cross --players 3 --rounds 4 --bot random", "1", "", "", "", "1", "n")
    parts = out.split("Press Enter to go on. ")
    assert [re.findall(r"  Round (\d): ", part) for part in parts] == [["1"], ["2"], ["3"], ["4"]]
    assert [re.findall(r"(?m)^(\d) ", part)[-1] for part in parts] == ["1", "2", "3", "4"]


@pytest.mark.parametrize("command", ["play", "simulate", "check", "study"])
@pytest.mark.parametrize("text", ["1,200;1,050", "1,200;1,250", "1,200,1,050"])
def test_two_start_scores_in_thousands_for_four_seats_are_blamed_on_the_commas(run, command, text):
    out = run(f"{command} pickle --target 5000 --start-scores {text}", status=2)
    assert "start_scores could be one number or several" in out


def test_start_scores_in_thousands_are_read_where_they_fit(run):
    run("play pickle --players 2 --target 5000 --start-scores 1,200;1,050 --bot random --save g")
    assert tr.load("g").scores == (1200, 1050)


def test_a_name_is_plain_text(run):
    tr.save(tr.Table(START, names=["[bold]{0}\x1b[2J", None], bots=[1]), "g.json")
    out = run("play --resume g.json")
    assert "[bold]{0}?[2J> " in out and "\x1b" not in out


@pytest.mark.parametrize(
    ("flags", "is_fair"),
    [
        ("--people all", True),
        ("--people all --no-fair-undo", False),
        ("--people 1", False),
        ("--people 1 --fair-undo", True),
    ],
)
def test_undo_is_fair_by_default_where_several_people_play(run, flags, is_fair):
    tr.save(game := play_randomly(play(START, "bid 10 S, pass"), 2), "g.json")
    out = run(f"play --resume g.json --bot random {flags}", "", "undo")
    assert ("since a card has been seen" in out, "Taken back." in out) == (is_fair, not is_fair)
    assert (tr.load("g.json").step < game.step) != is_fair


def test_the_top_of_a_face_up_pile_is_shown(capsys):
    class Discarding(Toy):
        def zones(self, state):
            return [tr.Zone("discard", tr.parse_cards("AS QH"), layout="pile", seen_by=tr.EVERYONE)]

    board.show_scene(Screen(), tr.Table(tr.Game.new(Discarding())).scene(0))
    assert re.search("Discards +Q♥ +2 cards", capsys.readouterr().out)


def test_no_color_is_honoured(run, monkeypatch):
    monkeypatch.setenv("FORCE_COLOR", "1")
    monkeypatch.setenv("TERM", "xterm")
    assert "\x1b[31m" in run(DUEL)
    monkeypatch.setenv("NO_COLOR", "1")
    assert not re.search(r"\x1b\[(\d+;)*3\d", run(DUEL))


def test_the_search_bot_needs_a_game_that_can_be_sampled(run, monkeypatch):
    monkeypatch.setattr(tr, "find_rules", lambda name: Toy)
    assert "cannot be sampled" in run("play pickle --bot search", status=2)


def test_partners_are_named_and_share_a_score(run):
    game = "pickle --partners --start-scores 20,5,20,5 --first-dealer 3 --names Ann,Bo,Cy,Di"
    lines = rows(run(f"play {game}", "sheet"))
    assert "People: Ann. Bots: Bo, Cy and Di. Partners: Ann and Cy, Bo and Di." in lines
    assert {
        "Ann (you) 20 pts ★",
        "Cy (partner) 20 pts ★",
        "Bo 5 pts",
        "Start 20 5",
        "Total 20 5",
    } <= set(lines)


def test_it_is_played_in_japanese(run):
    out = run(f"{DUEL} --names あき,ぼー --language ja", "2h", "♥で10をビッド", "help")
    assert "ビッドが低すぎます。" in out
    assert "300点で終了 · 切り札 ♥ · あき：必要な10トリックのうち0" in out
    assert out.endswith("trickrules play --resume trickrules-1.json --language ja\n")
    assert texts(tr.load("trickrules-1.json").actions) == ["bid 10 H", "pass"]
    assert re.findall("[A-Z][a-z]+", out) == []


def test_a_language_without_words_is_said_to_be_english(run):
    assert "no words in fr, so it speaks English" in run(f"{DUEL} --language fr")


def test_a_pile_is_offered_as_cards_to_lay_and_a_solo_loss_is_a_loss(run):
    out = run("play highlow-cross --players 1 --rounds 1 --seed 1 --names Ann", "1")
    assert "pile 3 (Lay 3 cards in the centre)" in rows(out)
    assert "The centre is Q♥, worth 12. Turned up: 9♣ 4♣ 6♦ 2♥ for Ann." in out
    assert "-4 × (centre 12 + own cards 21) = -132" in out and "Ann loses" in out


def test_a_plug_in_with_no_words_or_rules_has_every_command(run, monkeypatch):
    monkeypatch.setattr(tr, "find_rules", lambda name: OneSwap)
    card = min(tr.Game.new(OneSwap(), seed=1).state.hands[0])
    typed = "rules", "hint", "sheet", "look", "moves", card.label
    out = run("play pickle --seed 1 --language ja", *typed)
    assert "OneSwapにはルールの説明がありません。" in out and "おすすめ：" in out
    assert "Swap one card for the top of the stock, or stand." in out
    assert f"stand, swap {card.label}, " in out and "最終得点" in out


def test_piped_moves_are_not_taken_by_a_pause_or_a_rematch(run):
    out = run("play highlow-cross --players 1 --rounds 3 --save g.json", "pile 1", "2", "3", "y")
    assert texts(tr.load("g.json").actions) == ["pile 1", "pile 2", "pile 3"]
    assert "Press Enter" not in out and "Play again" not in out


@posix_only
def test_a_terminal_pauses_on_a_result_and_offers_a_rematch():
    with terminal("play highlow-cross --players 1 --rounds 2 --names Ann --save g.json") as talk:
        talk("", "Ann> ")
        result = talk("1\n", "Press Enter to go on. ")
        assert "The centre is" in result and "Total" in result and "Round 2" not in result
        assert "Round 2: Ann deals" in talk("\n", "Ann> ")
        talk("2\n", "Play again? Type y or n> ")
        assert "Round 1 of 2" in talk("y\n", "Ann> ")
        talk("quit\n", "--resume trickrules-1.json")
    first, second = tr.load_table("g.json"), tr.load_table("trickrules-1.json")
    assert texts(first.game.actions) == ["pile 1", "pile 2"]
    assert (second.names, second.game.step, second.game.rules) == (("Ann",), 0, first.game.rules)


def test_three_cards_are_passed_on_one_line_and_taken_back_together(run):
    out = run("play hearts --people all --seed 3 --save g.json", "", "pass 9c Q♠ 2d", "9c, Q♠, AH")
    assert "You do not hold 2♦" in out
    assert texts(tr.load("g.json").actions) == ["pass 9C", "pass QS", "pass AH"]
    run("play hearts --people all --seed 3 --save h.json", "", "9c Q♠ AH", "", "undo")
    assert tr.load("h.json").step == 0


def test_hearts_shows_penalties_as_players_count_them(run):
    tr.save(game := play_randomly(tr.new_game("hearts", seed=1), 64), "g.json")
    lines = rows(run("play --resume g.json --people all", "", "sheet"))
    assert min(game.scores) < 0 and f"Total {' '.join(str(-n) for n in game.scores)}" in lines


def test_a_bad_option_is_refused_in_the_language_asked_for(run):
    out = run("play highlow-cross --players 3 --cards-each 1 --language ja", status=2)
    assert "cards_each: 3人で遊ぶときは、1人4〜8枚にしてください。" in out
