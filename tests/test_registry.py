import pytest

import trickrules as tr
from tests.support import JUNK, assert_short_and_printable
from trickrules import registry
from trickrules.games.highlow_cross import HighLowCross
from trickrules.games.pickle import Pickle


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
    names = "bridge euchre hearts highlow-cross oh-hell pickle schnapsen spades"
    assert tr.available_games() == tuple(names.split())
    assert tr.new_game("pickle", players=3, seed=7) == tr.Game.new(Pickle(players=3), seed=7)


@pytest.mark.parametrize("name", ["highlow-cross", "HighLow Cross", " highlow_cross\n"])
def test_case_and_punctuation_in_a_name_do_not_matter(name):
    assert tr.find_rules(name) is HighLowCross


@pytest.mark.parametrize("name", ["pikle", "", None, *JUNK.values()], ids=lambda _: "")
def test_an_unknown_game_lists_the_known_ones(name):
    with pytest.raises(tr.SetupError, match="no game .* Choose bridge, .* or spades") as caught:
        tr.new_game(name)
    assert_short_and_printable(caught.value)


def test_an_installed_game_is_saved_and_loaded_by_its_name(install):
    install("toy-box", "toy", "from tests.toy import Toy")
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
    install("squatter", "pickle", "from tests.toy import Toy")
    with pytest.raises(tr.SetupError, match="squatter and trickrules each have a game 'pickle'"):
        tr.new_game("pickle")
    assert tr.available_games().count("pickle") == 1
    assert tr.new_game("highlow-cross").step == 0
    game = tr.Game.new(Pickle())
    assert tr.loads(tr.dumps(game), rules=Pickle) == game


def test_the_exact_name_wins_over_one_that_looks_like_it(install):
    install("look-alike", "Pickle", "from tests.toy import Toy")
    assert [tr.find_rules(name).__name__ for name in ("pickle", "Pickle")] == ["Pickle", "Toy"]
