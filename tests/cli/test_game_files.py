"""A game in a file of its own is taken wherever a game's name is."""

import json
import shlex
import sys
from pathlib import Path

import pytest

import trickrules as tr
from tests.support import ROOT

LADDER = (ROOT / "examples/ladder.py").read_text().replace("== 6", "== 2")  # Two deals.
BY_BOTS = "--people none --bot random --seed 1"
TWO = f"{LADDER}\n\n@tr.rule_module\nclass Tall(Ladder):\n    lowest_bid: int = 3\n"


@pytest.fixture(autouse=True)
def own_import_path(monkeypatch):
    """Running a file puts its folder on the path, where later tests would find what it holds."""
    monkeypatch.setattr(sys, "path", [*sys.path])


def write(source=LADDER, name="mine.py", old="", new=""):
    """Write a game's file, and give the number of the line that was changed."""
    assert old in source
    Path(name).parent.mkdir(exist_ok=True)
    Path(name).write_text(source.replace(old, new), "utf-8")
    return source[: source.index(old)].count("\n") + 1


@pytest.mark.parametrize("name", ["mine.py", "games/my-game.py", "random.py", "2.py", "大富豪.py"])
def test_a_file_of_any_name_plays_with_its_options(run, name):
    write(name=name)
    assert "bids 1" not in (out := run(f"play {name} --lowest-bid 2 {BY_BOTS}"))
    assert "Total" in out
    assert "Ladder" not in tr.available_games()


def test_a_file_as_windows_saves_it_plays_and_imports_the_file_beside_it(run):
    write("DEALS = 1", "games/house.py")
    source = f"from house import DEALS\n{LADDER}".replace("== 2", "== DEALS").replace("\n", "\r\n")
    Path("games/mine.py").write_bytes(source.encode("utf-8-sig"))
    assert "Deal 2" not in run("play --seed 1 games/mine.py --people none --bot random")


@pytest.mark.parametrize("encoding", ["utf-16", "utf-16-le", "utf-16-be", "utf-32", "cp1252"])
@pytest.mark.parametrize("source", [f"# Zoë\n{LADDER}", f"{LADDER}BY = 'Zoë'"], ids=["top", "end"])
def test_a_file_in_another_encoding_is_refused_with_the_cause(run, source, encoding):
    Path("mine.py").write_text(source, encoding)
    out = " ".join(run("play mine.py", status=2).split())
    assert "mine.py is in an encoding that Python cannot read. Save it as UTF-8." in out


def test_a_file_that_declares_its_encoding_is_read_in_it(run):
    Path("mine.py").write_text(f"# coding: cp1252\n{LADDER}print('Zoë')", "cp1252")
    assert "Zoë" in run("play mine.py")


def test_a_file_with_several_games_needs_one_named(run):
    write(TWO)
    assert "Name one: mine.py:Ladder or mine.py:Tall" in run("play mine.py", status=2)
    assert "It has Ladder and Tall" in run("play mine.py:Short", status=2)
    assert "bids 2" not in run(f"play mine.py:Tall {BY_BOTS}")


@pytest.mark.parametrize(
    ("source", "words"),
    [
        (None, "There is no file mine.py"),
        ("from trickrules.games.hearts import Hearts", "mine.py has no game"),
        (LADDER.replace("def is_won", "def is_over"), "Ladder in mine.py must still define is_won"),
    ],
    ids=["missing", "empty", "unfinished"],
)
def test_a_file_without_a_whole_game_is_refused(run, source, words):
    if source:
        write(source)
    assert words in run("play mine.py", status=2)


MISTAKES = {
    "syntax": ("return 5", "return 5 +", "SyntaxError"),
    "import": ("import trickrules as", "import trickrule as", "ModuleNotFoundError"),
    "score": ("play.tricks_won[declarer]", "play.tricks[declarer].count", "AttributeError"),
}


@pytest.mark.parametrize("kind", MISTAKES)
@pytest.mark.parametrize(
    ("command", "status"),
    [("play mine.py --people none", 2), ("simulate mine.py", 2), ("check mine.py", 1)],
)
def test_a_mistake_is_shown_at_the_authors_own_line(run, command, status, kind):
    old, new, error = MISTAKES[kind]
    line, out = write(old=old, new=new), run(command, status=status)
    assert f"mine.py, line {line}:" in out and new in out and error in out
    assert "Traceback" not in out


@pytest.mark.filterwarnings("ignore:.*has no return")
def test_a_method_that_gives_the_wrong_thing_is_shown_at_its_first_line(run):
    line = write(old="return deal.contract.declarer\n", new="pass\n") - 1
    out = run(f"play mine.py {BY_BOTS}", status=2)
    assert f"mine.py, line {line}:" in out and "first_leader gave None" in out


def test_workers_play_the_file_and_show_its_mistakes(run):
    write(name="random.py")
    command = "simulate random.py --matches 4 --seed 1 --json --workers"
    assert run(f"{command} 2") == run(f"{command} 1")
    line = write(name="random.py", old="== 2", new="== six")
    out = run(f"{command} 2", status=2)
    assert f"random.py, line {line}:" in out and "NameError: name 'six'" in out


def test_a_saved_game_goes_on_only_when_its_file_is_named_again(run):
    write(f"{LADDER}\nopen('ran', 'w').close()")
    command = run("play mine.py --bot random --seed 1 --save saved.json").splitlines()[-1]
    assert shlex.split(command)[-1] == str(Path("mine.py").resolve())
    assert "Your hand" in run(command.removeprefix("trickrules "))
    assert "Step 0" in run("replay saved.json --game mine.py")
    Path("ran").unlink()
    record = json.loads(Path("saved.json").read_text())
    for name in (record["game"], "mine.py", "mine.py:Ladder", "mine"):
        Path("saved.json").write_text(json.dumps(record | {"game": name}))
        for opening in ("play --resume", "replay", "review"):
            assert "give its file" in " ".join(run(f"{opening} saved.json", status=2).split())
    assert not Path("ran").exists()


def test_a_file_may_take_the_class_name_of_a_built_in_game(run):
    write(old="Ladder", new="Hearts")
    run(f"play mine.py {BY_BOTS} --save saved.json")
    assert "Step 0" in run("replay saved.json --game mine.py")
    assert "not installed" in run("replay saved.json", status=2)


def test_check_passes_a_sound_game(run):
    write()
    assert "It passes every check." in run("check mine.py --matches 1")


def test_check_says_what_failed_and_how_to_see_it(run):
    leak = "\n    def details(self, state, seat):\n        return state.deal.stock\n"
    write(LADDER + leak)
    *_, advice, command = (out := run("check mine.py", status=1)).strip().splitlines()
    assert "failed." in out and advice == "To step through that match:"
    assert "Step 0" in run(command.removeprefix("trickrules "))


def test_check_reads_a_folder_of_words(run):
    write('[sentences]\nCardPlayed = "{seat:seat} joue {crad}."', "fr/trickrules.tricks.toml")
    write()
    assert "crad" in run("check mine.py --language ./fr --matches 1", status=1)


def test_a_study_compares_a_variant_given_as_an_option_or_as_a_class(run):
    write(TWO)
    command = "study mine.py:Ladder --deals 6 --seed 1 --bots random,random --workers"
    by_option = run(f"{command} 1 --vs lowest-bid=3")
    assert by_option.startswith("A study of Ladder, and of lowest_bid=3\n")
    by_class = run(f"{command} 1 --vs mine.py:Tall")
    assert by_class.splitlines()[1:] == by_option.splitlines()[1:]


def test_the_other_game_of_a_study_takes_the_flags_that_it_has(run):
    command = "study euchre --target 5 --deals 2 --bots random,random --workers 1"
    assert "same rules" in run(f"{command} --vs euchre", status=2)
    assert "A study of" in run(f"{command} --stick-the-dealer false --vs spades")


def test_a_study_writes_its_page(run, monkeypatch):
    """Without its plots, which are slow to draw and have tests of their own."""
    pytest.importorskip("matplotlib")
    monkeypatch.setattr("trickrules.simulate.Study.to_html", lambda it: str(it))
    run("study pickle --deals 2 --bots random,random --workers 1 --vs jump_bids=true --html a.html")
    assert "A study of Pickle, and of jump_bids" in Path("a.html").read_text("utf-8")


@pytest.mark.parametrize(
    ("flags", "words"),
    [
        ("--vs jump_bid=true", "has no option 'jump_bid'"),
        ("--vs jump_bids=perhaps", "true or false"),
        ("--vs jump_bids=false", "same rules"),
        ("--html mine.py", "ends in .html"),
        ("--bots hard", "a weak bot and a strong one"),
        ("--deals 0", "deals must be"),
    ],
)
def test_a_study_refuses_bad_flags_before_it_plays(run, flags, words):
    assert words in " ".join(run(f"study pickle --workers 1 {flags}", status=2).split())


def test_a_misspelt_rule_is_warned_of_at_its_class(run):
    write(LADDER.replace("def first_leader", "def first_lead"))
    with pytest.warns(UserWarning, match="Ladder.first_lead. Did you mean first_leader") as caught:
        run(f"play mine.py {BY_BOTS}")
    assert Path(caught[0].filename).name == "mine.py"


@pytest.mark.parametrize(
    ("old", "new", "member"),
    [
        ("return []", "return", "legal_calls"),
        ("return [Score(", "[Score(", "score_play"),
        ("return ThrownIn()", "return ThrownIn", "contract_of"),
    ],
)
@pytest.mark.filterwarnings("ignore:.*has no return")
def test_a_method_that_gives_the_wrong_thing_is_named(run, old, new, member):
    write(LADDER.replace(old, new))
    assert f"def {member}(" in run("check mine.py --matches 2", status=1)
