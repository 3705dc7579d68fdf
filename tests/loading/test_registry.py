import json

import pytest

import trickrules as tr
from tests.support import JUNK, ROOT, assert_short_and_printable, play_randomly, python
from tests.toy import Toy
from trickrules.cli import main
from trickrules.games.hearts import Hearts
from trickrules.games.highlow_cross import HighLowCross
from trickrules.games.pickle import Pickle
from trickrules.games.spades import Spades
from trickrules.games.tarot import Tarot
from trickrules.loading import registry

TOY = "from tests.toy import Toy"


@pytest.fixture
def install(tmp_path, monkeypatch):
    """Lay out an installed package that registers one game."""

    def forget():
        registry._entries.cache_clear()
        registry.name_of.cache_clear()

    def install(package, game, source):
        module = package.replace("-", "_")
        (tmp_path / f"{module}.py").write_text(source)
        info = tmp_path / f"{module}-1.0.dist-info"
        info.mkdir()
        (info / "METADATA").write_text(f"Metadata-Version: 2.1\nName: {package}\nVersion: 1.0\n")
        (info / "entry_points.txt").write_text(f"[trickrules.games]\n{game} = {module}:Toy\n")
        monkeypatch.syspath_prepend(tmp_path)
        forget()

    yield install
    forget()


def test_the_built_in_games_and_the_example_plug_ins_are_found():
    names = "bridge euchre hearts highlow-cross napoleon oh-hell pickle schnapsen skat spades tarot"
    assert tr.available_games() == tuple(names.split())
    assert tr.new_game("pickle", players=3, seed=7) == tr.Game.new(Pickle(players=3), seed=7)


@pytest.mark.parametrize("name", ["highlow-cross", "HighLow Cross", " highlow_cross\n"])
def test_case_and_punctuation_in_a_name_do_not_matter(name):
    assert tr.find_rules(name) is HighLowCross


@pytest.mark.parametrize("name", ["pikle", "", None, *JUNK.values()], ids=lambda _: "")
def test_an_unknown_game_lists_the_known_ones(name):
    with pytest.raises(tr.SetupError, match="no game .* Choose bridge, .* or tarot") as caught:
        tr.new_game(name)
    assert_short_and_printable(caught.value)


def test_an_installed_game_is_saved_and_loaded_by_its_name(install):
    install("toy-box", "toy", TOY)
    game = tr.new_game("toy", size=2)
    assert '"game": "toy"' in tr.dumps(game)
    assert tr.loads(tr.dumps(game)) == game


@pytest.mark.parametrize(
    ("package", "source", "cause"),
    [
        ("no-import", "import missing_thing", "failed to import: ModuleNotFoundError"),
        ("it-exits", "raise SystemExit(1)", "failed to import: SystemExit"),
        ("no-rules", "Toy = 3", "is not a subclass of trickrules.Rules"),
    ],
)
def test_a_broken_plug_in_names_its_package_and_spoils_nothing(install, package, source, cause):
    install(package, "broken", source)
    with pytest.raises(tr.SetupError, match=f"'broken' of the package {package} {cause}"):
        tr.new_game("broken")
    game = tr.new_game("pickle")
    assert tr.loads(tr.dumps(game)) == game
    assert registry.name_of(type("Unregistered", (Pickle,), {})) == "Unregistered"


def test_a_name_taken_twice_names_both_packages_and_spoils_no_other(install):
    install("one-toy", "toy", TOY)
    install("other-toy", "toy", TOY)
    with pytest.raises(tr.SetupError, match="one-toy and other-toy each have a game 'toy'"):
        tr.new_game("toy")
    assert tr.available_games().count("toy") == 1
    assert tr.new_game("oh-hell").step == 0


@pytest.mark.parametrize(("name", "ours"), [("pickle", Pickle), ("highlow-cross", HighLowCross)])
def test_a_plug_in_with_the_name_of_a_first_game_is_hidden(install, capsys, name, ours):
    install("squatter", name, TOY)
    assert tr.find_rules(name) is tr.find_rules(name.upper()) is ours
    assert tr.loads(tr.dumps(game := tr.new_game(name))) == game
    main(["games"])
    out = capsys.readouterr().out
    assert (
        f"{name}\n  A plug-in also has this name, and is hidden" in out and out.count("A plug") == 1
    )
    record = json.loads(tr.dumps(theirs := tr.Game.new(Toy())))
    assert record["game"] == "Toy"
    as_once_saved = json.dumps(record | {"game": name})
    assert tr.loads(as_once_saved, rules=Toy) == theirs


def test_reserved_names_are_found_saved_and_loaded_with_no_search_for_plug_ins():
    script = (
        "import sys, trickrules as tr\n"
        "for name in ('pickle', 'highlow-cross', 'trickrules:hearts'):\n"
        "    tr.loads(tr.dumps(tr.new_game(name)))\n"
        "print('importlib.metadata' in sys.modules)"
    )
    assert python("-c", script) == "False\n"


def test_the_exact_name_wins_over_one_that_looks_like_it(install):
    install("look-alike", "Pickle", TOY)
    assert [tr.find_rules(name).__name__ for name in ("pickle", "Pickle")] == ["Pickle", "Toy"]


OLD_HEARTS = "from trickrules.games.hearts import Hearts\nclass Toy(Hearts): pass"
RIVALS = [("hearts", Hearts), ("tarot", Tarot)]


@pytest.mark.parametrize(("name", "ours"), RIVALS)
def test_a_plug_in_keeps_the_name_of_a_classic_and_its_records(install, name, ours):
    install(f"old-{name}", name, TOY)
    game = play_randomly(tr.new_game(name, seed=1), 4)
    assert not isinstance(game.rules, ours)
    assert json.loads(tr.dumps(game))["game"] == name
    assert tr.loads(tr.dumps(game)) == game
    assert tr.available_games().count(name) == 1


@pytest.mark.parametrize(("name", "ours"), RIVALS)
def test_a_classic_and_its_records_work_whatever_is_installed(install, name, ours):
    game = play_randomly(tr.new_game(name, seed=1), 20)
    record = tr.dumps(game)
    assert json.loads(record)["game"] == f"trickrules:{name}"
    install(f"old-{name}", name, TOY)
    assert tr.loads(record) == tr.loads(record, rules=ours) == game
    assert tr.new_game(f"trickrules:{name}", seed=1) == tr.Game.new(ours(), seed=1)
    assert tr.dumps(game) == record


def test_no_plug_in_can_take_the_full_name_of_a_classic(install):
    install("usurper", "trickrules:spades", TOY)
    assert tr.find_rules("trickrules:spades") is tr.find_rules("spades") is Spades


def test_a_record_of_plain_hearts_opens_with_the_plug_in_or_else_with_ours(install):
    path = ROOT / "tests/loading/format-1-hearts.json"
    ours = tr.load(path)
    install("own-hearts", "hearts", OLD_HEARTS)
    theirs = tr.load(path)
    assert (type(ours.rules), type(theirs.rules).__name__) == (Hearts, "Toy")
    assert ours.scores == theirs.scores != (0, 0, 0, 0)
    assert tr.load(path, rules=Hearts) == ours


@pytest.mark.parametrize(
    ("package", "name", "source"),
    [
        ("old-spades", "spades", TOY),
        ("bad-spades", "spades", "import missing_thing"),
        ("odd-spades", "Spades", TOY),
    ],
)
def test_the_list_of_games_says_when_a_plug_in_has_a_classics_name(
    install, capsys, package, name, source
):
    main(["games"])
    assert "A plug-in has this name" not in capsys.readouterr().out
    install(package, name, source)
    main(["games"])
    notice = f"{name}\n  A plug-in has this name. The built-in game is trickrules:spades\n"
    assert notice in capsys.readouterr().out


def test_the_terminal_plays_a_displaced_classic_by_its_full_name(install, capsys):
    install("old-spades", "spades", TOY)
    command = "play trickrules:spades --target 1 --people none --bot random --seed 1"
    assert main(command.split()) == 0
    assert "Seat 2 bids nil." in capsys.readouterr().out


def test_a_misspelt_entry_point_spoils_no_other_game(install, tmp_path):
    install("my-game", "mine", "")
    points = tmp_path / "my_game-1.0.dist-info/entry_points.txt"
    points.write_text("[trickrules.games]\nmine = my-game.rules:Game\n")
    for rules in (Pickle(), Toy()):
        assert tr.loads(tr.dumps(tr.Game.new(rules)), rules=type(rules)).rules == rules
    with pytest.raises(tr.SetupError, match="'mine' of the package my-game failed to import"):
        tr.new_game("mine")


def test_without_package_metadata_the_built_in_games_are_there_under_their_names(monkeypatch):
    names = [name for name in tr.available_games() if name != "oh-hell"]
    monkeypatch.setattr(registry, "_entries", tuple)
    saved = [registry.name_of.__wrapped__(tr.find_rules(name)) for name in tr.available_games()]
    assert [name.removeprefix("trickrules:") for name in saved] == names


@pytest.mark.parametrize("rules", [Pickle(), HighLowCross()])
def test_a_record_saved_without_package_metadata_under_its_classs_name_opens(rules):
    game = tr.Game.new(rules)
    record = json.loads(tr.dumps(game)) | {"game": type(rules).__name__}
    assert tr.loads(json.dumps(record)) == game
