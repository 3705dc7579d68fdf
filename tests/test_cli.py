import io
import json
import os
import re
import signal
import subprocess
import sys

import pytest

import trickrules as tr
from tests.support import play, play_randomly, python, texts
from tests.toy import Toy
from trickrules.cli import commands, main
from trickrules.cli.screen import Screen

DUEL = "play pickle --players 2 --first-dealer 1 --seed 7"
START = tr.new_game("pickle", players=2, first_dealer=1, seed=7)


@pytest.fixture
def run(monkeypatch, capsys, tmp_path):
    monkeypatch.chdir(tmp_path)
    monkeypatch.setenv("COLUMNS", "200")
    for name in ("FORCE_COLOR", "NO_COLOR", "TTY_COMPATIBLE"):
        monkeypatch.delenv(name, raising=False)

    def run(command, *lines, status=0):
        monkeypatch.setattr(sys, "stdin", io.StringIO("".join(f"{line}\n" for line in lines)))
        assert main(command.split()) == status
        return "".join(capsys.readouterr())

    return run


def test_games_lists_every_game_with_its_options(run):
    out = run("games")
    assert re.findall(r"(?m)^\S+", out) == list(tr.available_games())
    assert re.search(r"--target +300 +the score that ends the match", out)


@pytest.mark.parametrize(
    "game",
    [
        "pickle --players 5 --target 20",
        "highlow-cross --players 4 --cards-each 8",
        "oh-hell --players 7 --hand-sizes 7,1",
        "hearts --target 1",
        "spades --target 1",
        "euchre --target 2",
        "bridge --boards 1",
        "schnapsen --target 2",
    ],
)
def test_any_game_is_played_to_its_end_within_80_columns_and_replayed(run, game):
    run(f"play {game} --people none --bot random --seed 1 --save all.json")
    end = tr.load("all.json")
    moves = [line for action in end.actions for line in ("", str(action))]
    out = run(f"play {game} --people all --seed 1 --save again.json", *moves)
    assert tr.load("again.json") == end
    out += run("replay all.json")
    assert out.count(str(end.events(None)[-1])) == 2
    assert max(map(len, out.splitlines())) <= 80
    assert "\x1b" not in out


def test_a_mistyped_or_illegal_move_gets_the_reason_and_another_try(run):
    out = run(f"{DUEL} --bot random", "bid 2 h", "[bold]\x1b[2J", "as", "Bid 10 spades")
    assert "You must bid 4 or more tricks, or pass." in out
    assert "'[bold]\\x1b[2J' is no action of this game" in out and "\x1b" not in out
    assert "You must bid or pass: the auction is not over." in out
    assert texts(tr.load("trickrules-1.json").actions) == ["bid 10 S", "pass"]


def test_the_table_shows_the_contract_the_tricks_and_the_legal_cards(run):
    deck = START.rules.stack(["AH 2C 3C 4C 5C 6C 7C 8C TD 9D", "4H 2D 2S 3S 4S 5S 6S 7S 8S AD"])
    game = tr.Game.new(START.rules, decks=[deck])
    tr.save(play(game, "pass, bid 4 S, play 4H, play AH, play 2C, play 2S, play AD"), "g.json")
    lines = [" ".join(line.split()) for line in run("play --resume g.json").splitlines()]
    assert {
        "Deal 1. Contract: 4 S by seat 1. Tricks: 1 / 1.",
        "Scores seat 0: 0 seat 1: 0",
        "Last trick (seat 1) seat 0: 2♣ seat 1: 2♠",
        "Trick seat 1: A♦",
        "Hand (yours) 3♣ 4♣ 5♣ 6♣ 7♣ 8♣ [9♦] [10♦]",
        "You may play 9D, TD",
    } <= set(lines)
    assert "8♠" not in " ".join(lines)


def test_hint_undo_save_and_resume(run):
    out = run(DUEL, "undo", "hint", "10h", "undo", "10 ♠", "save mine.json", "quit", "ignored")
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


@pytest.mark.parametrize(("flag", "name"), [("", "seat 1"), ("--names Ann,Bo", "Bo")])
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


def test_a_name_is_plain_text(run):
    tr.save(tr.Table(START, names=["[bold]{0}\x1b[2J", None], bots=[1]), "g.json")
    out = run("play --resume g.json")
    assert "[bold]{0}?[2J> " in out and "\x1b" not in out


def test_a_fair_undo_is_refused_once_a_card_has_been_seen(run):
    game = play_randomly(play(START, "bid 10 S, pass"), 1)
    tr.save(tr.Table(game), "g.json")
    assert "since a card has been seen" in run("play --resume g.json --fair-undo", "", "undo")
    assert tr.load("g.json") == game
    run("play --resume g.json", "", "undo")
    assert tr.load("g.json") == game.previous


def test_a_bot_that_fails_shows_no_card_and_the_game_is_saved(run, monkeypatch):
    monkeypatch.setattr(commands, "random_bot", lambda view, rng: {}[view.zone("hand", 1).cards])
    out = run(f"{DUEL} --bot random", "pass", status=2)
    assert "The bot in seat 1 raised KeyError." in out
    assert not set(re.findall(r"\w+", out)) & set(texts(START.state.hands[1]))
    assert tr.load("trickrules-1.json") == START.apply("pass")


def test_the_top_of_a_face_up_pile_is_shown(capsys):
    class Discarding(Toy):
        def zones(self, state):
            return [tr.Zone("discard", tr.parse_cards("AS QH"), layout="pile", seen_by=tr.EVERYONE)]

    Screen().show(tr.Game.new(Discarding()).view(0))
    assert re.search("Top of discard +Q♥", capsys.readouterr().out)


def test_a_game_is_never_saved_over_another_file_and_is_never_lost(run, tmp_path):
    for name in ("notes.txt", "trickrules-1.json"):
        (tmp_path / name).write_text("precious")
    assert "already exists" in run(f"{DUEL} --save notes.txt", status=2)
    assert run(DUEL, "save notes.txt", "save no/such/folder.json").count("Not saved") == 2
    assert tr.load("trickrules-2.json") == START
    run(f"{DUEL} --save no/such/folder.json")
    assert tr.load("trickrules-3.json") == START
    assert {(tmp_path / name).read_text() for name in ("notes.txt", "trickrules-1.json")} == {
        "precious"
    }


def test_hands_are_hidden_between_people_who_share_the_keyboard(run, monkeypatch):
    monkeypatch.setenv("FORCE_COLOR", "1")
    monkeypatch.setenv("TERM", "xterm")
    screens = run(f"{DUEL} --people 0,1", "", "bid 4 H", "oops", "", "undo", "").split("\x1b[2J")
    hands = [
        {str(card) for card in hand} | {card.label for card in hand} for hand in START.state.hands
    ]
    words = [set(re.findall(r"\w+[♣♦♥♠]?", re.sub(r"\x1b\[[\d;]*\w", "", s))) for s in screens]
    seen = [[bool(hand & each) for hand in hands] for each in words]
    assert seen == [[True, False], [False, True], [True, False], [False, False]]
    assert screens[1].split("is dealt")[0].count("Pass the keyboard to seat 1") == 2


def test_no_color_is_honoured(run, monkeypatch):
    monkeypatch.setenv("FORCE_COLOR", "1")
    monkeypatch.setenv("TERM", "xterm")
    assert "\x1b[31m" in run(DUEL)
    monkeypatch.setenv("NO_COLOR", "1")
    assert not re.search(r"\x1b\[(\d+;)*3\d", run(DUEL))


@pytest.mark.skipif(os.name != "posix", reason="sends SIGINT")
def test_ctrl_c_saves_and_leaves_without_a_traceback(tmp_path):
    pipes = dict.fromkeys(["stdin", "stdout", "stderr"], subprocess.PIPE)
    with subprocess.Popen(
        [sys.executable, "-m", "trickrules", *DUEL.split()],
        cwd=tmp_path,
        preexec_fn=lambda: signal.signal(signal.SIGINT, signal.SIG_DFL),
        **pipes,
    ) as process:
        next(line for line in process.stdout if b"You may" in line)
        process.send_signal(signal.SIGINT)
        assert (process.wait(30), process.stderr.read()) == (130, b"")
    assert tr.load(tmp_path / "trickrules-1.json") == START


def test_replay_steps_both_ways_and_can_keep_to_one_seat(run):
    tr.save(play_randomly(START, 9), "g.json")
    out = run("replay g.json --seat 0", "", "", "b", "7", "99", "q")
    assert re.findall(r"Step (\d+) of 9", out) == ["0", "1", "2", "1", "7"]
    assert "The steps go from 0 to 9." in out and "Hand (seat 1)" not in out
    assert "Hand (seat 1)" in run("replay g.json", "q")


def test_simulate_gives_a_table_or_json(run):
    command = (
        "simulate pickle --players 2 --target 20 --no-trump no --jump-bids --seed 1 --matches 8"
    )
    data = json.loads(run(f"{command} --start-scores 5,0 --json"))
    assert data == json.loads(run(f"{command} --start_scores [5,0] --json --workers 2"))
    options = data["rules"]["options"]
    assert (options["no_trump"], options["jump_bids"], options["start_scores"]) == (
        False,
        True,
        [5, 0],
    )
    assert (sum(data["wins"]), data["seed"]) == (8, "1")
    assert f"{data['win_rates'][0]['value']:.1%}" in run(f"{command} --start-scores 5,0")
    one = json.loads(run("simulate highlow-cross --matches 1 --json"), parse_constant=pytest.fail)
    assert one["mean_scores"][0]["low"] is None


@pytest.mark.parametrize(
    ("command", "words"),
    [
        ("play pikle", "There is no game 'pikle'"),
        ("play pickle --players four", "players must be a whole number from 2 to 5, not 'four'"),
        ("play pickle --people 4", "--people takes seats from 0 to 3"),
        ("play pickle --names Ann,Bo", "--names takes one name a person (1) or a seat (4), not 2"),
        ("replay missing.json", "No such file"),
        ("simulate pickle --bots clever", "There is no bot 'clever'"),
        ("simulate pickle --workers 0", "--workers must be from 1"),
    ],
)
def test_a_bad_command_gets_one_clear_message(run, command, words):
    assert words in run(command, status=2)


def test_the_search_bot_needs_a_game_that_can_be_sampled(run, monkeypatch):
    monkeypatch.setattr(tr, "new_game", lambda name, **options: tr.Game.new(Toy()))
    assert "cannot be sampled" in run("play pickle --bot search", status=2)


def test_a_failed_simulation_leaves_its_record(run):
    out = run("simulate --max-steps 5 pickle --players 2", status=2)
    assert "trickrules replay trickrules-1.json" in out
    game = tr.load("trickrules-1.json")
    assert (game.step, game.rules.players) == (5, 2)


def test_without_the_extra_one_line_says_what_to_install():
    script = "import sys; sys.modules['rich'] = None; sys.stderr = sys.stdout\n"
    script += "from trickrules.cli import main; print(main(['games']))"
    assert python("-c", script) == (
        'The command needs Rich: pip install "trickrules[cli]" or, in a clone, ".[cli]"\n1\n'
    )
