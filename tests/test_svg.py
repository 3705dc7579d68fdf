import re
from xml.etree import ElementTree

import pytest

import trickrules as tr
from tests.support import play, play_randomly, texts
from tests.toy import Toy


def drawn(view):
    """The face-up cards of a picture, each with where it lies."""

    def walk(node, x, y):
        dx, dy = map(int, re.findall(r"-?\d+", node.get("transform", "0 0")))
        if node.get("data-card"):
            yield node.get("data-card"), (x, y)
        for child in node:
            yield from walk(child, x + dx, y + dy)

    return list(walk(ElementTree.fromstring(tr.to_svg(view)), 0, 0))


@pytest.mark.parametrize("name", tr.available_games())
def test_a_picture_shows_no_hidden_card_unless_asked_to_show_them_all(name):
    for game in play_randomly(tr.new_game(name, seed=1), 60).history()[::6]:
        view = game.view(0)
        recap = [card for zone in view.recap for card in texts(zone.cards)]
        known = {card for zone in view.zones for card in texts(zone.cards)}
        shown = {card for card, _ in drawn(view)}
        assert {*texts(view.zone("hand", 0).cards), *recap} <= shown <= {*known, *recap}
        revealed = [card for card, _ in drawn(game.reveal())]
        assert sorted(revealed) == sorted(texts(game.rules.pack) + recap)


def test_a_view_draws_itself_and_a_game_does_not():
    game = tr.new_game("pickle")
    assert game.view(1)._repr_svg_() == tr.to_svg(game.view(1))
    with pytest.raises(tr.SetupError, match=r"game.view\(seat\) or game.reveal\(\)"):
        tr.to_svg(game)


def test_each_card_of_a_trick_lies_toward_its_player():
    game = play(tr.new_game("pickle", seed=1), "bid 2 H, pass, pass, pass")
    view = play_randomly(game, 3).view(0)
    left, top, right = map(dict(drawn(view)).get, texts(view.zone("trick").cards))
    assert left[0] < top[0] < right[0] and top[1] < left[1] == right[1]


@pytest.mark.parametrize(
    ("players", "corners"), [(4, ["2C", "5C", "3C", "4C"]), (1, ["2C", "3C", "4C", "5C"])]
)
def test_the_cross_lies_as_the_rules_say(players, corners):
    game = tr.new_game("highlow-cross", players=players, decks=["2C 3C 4C 5C AS"]).apply("pile 1")
    places = dict(drawn(game.view(0)))
    x, y = places.pop("AS")
    quadrants = {card: (down > y, across > x) for card, (across, down) in places.items()}
    assert len(set(quadrants.values())) == 4
    assert sorted(quadrants, key=quadrants.get) == corners  # In reading order.


def test_a_games_words_stay_text():
    class Rude(Toy):
        def details(self, state, seat):
            return "</text><script>&\x00"

    picture = ElementTree.fromstring(tr.to_svg(tr.Game.new(Rude()).view(0)))
    assert "</text><script>& " in picture.itertext()
