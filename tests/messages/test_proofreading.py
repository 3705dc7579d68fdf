"""The kit's check of a user's folder of words."""

import shutil

import pytest

import trickrules as tr
from tests.support import ROOT, play, play_randomly
from trickrules.testing import catalogues_are_complete

GAME = play(tr.new_game("pickle", players=2, seed=7), "bid 5 H, pass")
TRICKS, CLI = "trickrules.tricks.toml", "trickrules.cli.toml"


@pytest.fixture
def french(tmp_path):
    (tmp_path / "fr").mkdir()
    return tmp_path / "fr"


def mistakes(folder):
    with pytest.raises(AssertionError) as caught:
        catalogues_are_complete(GAME, folder=folder)
    return str(caught.value).splitlines()


@pytest.mark.parametrize(
    ("file", "entry", "text", "mistake"),
    [
        (TRICKS, "sentences.CardPlayed", "{crad}", "there is no fact 'crad'. Did you mean 'card'?"),
        (TRICKS, "sentences.CardKept", "[{cards}]", "there is no fact 'cards'."),
        (TRICKS, "sentences.AuctionWon", "[{contract.trmp}]", "there is no fact 'trmp'."),
        (TRICKS, "sentences.Play", "{card:saet}", "there is no form or phrase 'saet'."),
        (TRICKS, "sentences.Bid", "{trump:strain}", "there is no form or phrase 'strain'."),
        (TRICKS, "sentences.Play", "{card:seat}", "card is missing, or of another kind."),
        (TRICKS, "sentences.Play", "[{card}", "its brackets do not pair up."),
        (TRICKS, "sentences.Plya", "Jouer", "trickrules.tricks has no class Plya."),
        (TRICKS, "sentences.GameEnded", "Fin", "has no class GameEnded. Put it in trickrules.toml"),
        (TRICKS, "refusals.must_trump", "{card}", "no fact 'card'. Did you mean 'cards'?"),
        (TRICKS, "refusals.must_trmp", "Coupez", "nothing reads this entry. Did you mean 'must_tr"),
        (TRICKS, "scene.plate.dealer", "[{is.dealr?}D]", "there is no fact 'dealr'."),
        (CLI, "phrases.line.exists", "{pth}", "there is no fact 'pth'. Did you mean 'path'?"),
        (CLI, "phrases.line.welcom", "Salut", "nothing reads this entry. Did you mean 'welcome'?"),
        ("trickrules.games.bridge.toml", "sentences.Contract", "{levle}", "no fact 'levle'."),
    ],
)
def test_a_mistake_is_named_with_its_file_and_entry(french, file, entry, text, mistake):
    (french / file).write_text(f'{entry} = "{text}"')
    [line] = mistakes(french)
    assert line.startswith(f"In fr/{file}, {entry}: ") and mistake in line


@pytest.mark.parametrize(
    ("file", "data", "mistake"),
    [
        ("trickrules.trick.toml", b"", "package with words. Did you mean 'trickrules.tricks'?"),
        ("fr.toml", b"", "fr.toml is not named after a package"),
        (TRICKS, b"\n[sentences", f"{TRICKS} is not TOML"),
        (TRICKS, b'sentences.Pass = "\xe9"', f"{TRICKS} must be saved as UTF-8."),
        ("Pickle.fr.md", b"# Pickle", "Pickle.fr.md must be named after its class: Pickle.md."),
        (f"{TRICKS}.txt", b"", "has no catalogue"),
    ],
)
def test_a_file_that_would_not_be_read_is_named(french, file, data, mistake):
    (french / file).write_bytes(data)
    [line] = mistakes(french)
    assert mistake in line


def test_every_mistake_is_listed_until_it_is_corrected(french):
    (french / TRICKS).write_text('sentences.Play = "{card:seat}"\nsentences.Discard = "{crad}"')
    assert len(mistakes(str(french))) == 2
    (french / TRICKS).write_text('sentences.Play = "Jouer {card}"')
    catalogues_are_complete(GAME, folder=french)
    assert tr.say(GAME.legal_actions[0], language=french).startswith("Jouer ")


@pytest.mark.parametrize("tag", ["en", "ja"])
def test_a_copy_of_the_librarys_own_words_has_no_mistake(french, tag):
    for file in (ROOT / "src").glob(f"trickrules/**/words/{tag}.toml"):
        shutil.copy(file, french / f"{'.'.join(file.relative_to(ROOT / 'src').parts[:-2])}.toml")
    assert (french / CLI).exists()
    catalogues_are_complete(play_randomly(tr.new_game("euchre", target=2, seed=1)), folder=french)


@pytest.mark.parametrize("folder", ["nowhere", 7])
def test_what_is_no_folder_is_refused(folder):
    with pytest.raises(tr.SetupError, match="folder"):
        catalogues_are_complete(GAME, folder=folder)
