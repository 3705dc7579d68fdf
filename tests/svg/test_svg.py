import re
from xml.etree import ElementTree

import pytest

import trickrules as tr
from tests.support import JUNK, assert_short_and_printable, play, play_randomly, texts
from tests.toy import Toy
from trickrules.games.pickle import Pickle


def drawn(view):
    """The face-up cards of a picture, each with where it lies."""

    def walk(node, x, y):
        if node.get("data-card"):
            yield node.get("data-card"), (x, y)
            return
        dx, dy = map(int, re.findall(r"-?\d+", node.get("transform", "0 0")))
        for child in node:
            yield from walk(child, x + dx, y + dy)

    return list(walk(ElementTree.fromstring(tr.to_svg(view)), 0, 0))


@pytest.mark.parametrize("name", tr.available_games())
def test_a_picture_shows_no_hidden_card_unless_asked_to_show_them_all(name):
    for game in play_randomly(tr.new_game(name, seed=1), 60).history()[::10]:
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


def cards_in(picture):
    nodes = ElementTree.fromstring(picture).iter()
    return sorted(node.get("data-card") for node in nodes if node.get("data-card"))


def backs_in(picture):
    return sum(node.get("class") == "back" for node in ElementTree.fromstring(picture).iter())


def second_trick():
    rules = Pickle(players=2)
    hands = ["2C 3C 4C 5C 6C 7C 8C 9C TC JC", "2S 3S 4S 5S 6S 7S 8S 9S TS AC"]
    game = tr.Game.new(rules, decks=[rules.stack(hands)])
    return play(game, "bid 4 S, pass, play AC, play 3C, play 2S")


@pytest.mark.parametrize(
    ("zones", "cards", "backs"),
    [
        (["trick"], "2S", 0),
        ("trick", "2S", 0),
        (["hand"], "3S 4S 5S 6S 7S 8S 9S TS", 9),
        ([("hand", 1), "trick", ["trick", None]], "2S 3S 4S 5S 6S 7S 8S 9S TS", 0),
        (("hand", 0), "", 9),
        (("recap", "stock"), "3C AC", 1),
        ([], "", 0),
    ],
)
def test_a_picture_of_chosen_zones_shows_those_alone(zones, cards, backs):
    picture = tr.to_svg(second_trick().view(1), zones=zones)
    assert (cards_in(picture), backs_in(picture)) == (cards.split(), backs)
    assert isinstance(picture, str) and picture._repr_svg_() == picture


def test_a_seat_with_nothing_in_the_picture_is_named_only_beside_a_trick():
    view = second_trick().view(1)
    assert "Seat 0" not in tr.to_svg(view, zones=[("hand", 1)])
    assert "Seat 0" in tr.to_svg(view, zones=[("hand", 1), "trick"])


@pytest.mark.parametrize("name", tr.available_games())
def test_each_zone_of_any_game_can_be_drawn_alone(name):
    game = play_randomly(tr.new_game(name, seed=1), 23)
    for zone in game.reveal().zones:
        picture = tr.to_svg(game.reveal(), zones=[(zone.name, zone.owner)])
        assert cards_in(picture) == sorted(texts(zone.cards))
    for zone in (*game.view(0).zones, *game.view(0).recap):
        assert cards_in(zone._repr_svg_()) == sorted(texts(zone.cards))
        assert backs_in(zone._repr_svg_()) == zone.count - len(zone.cards)


def test_a_zone_that_is_not_there_is_refused_with_those_that_are():
    view = second_trick().view(1)
    with pytest.raises(tr.SetupError, match="no zone 'hands'. Choose 'hand', 'trick', 'taken'"):
        tr.to_svg(view, zones=["hands"])
    with pytest.raises(tr.SetupError, match=r"no zone \('hand', 2\)"):
        tr.to_svg(view, zones=[("hand", 2)])
    for junk in JUNK.values():
        for zones in (junk, [junk], [("hand", junk)], [(junk, 0)]):
            with pytest.raises(tr.SetupError) as caught:
                tr.to_svg(view, zones=zones)
            assert_short_and_printable(caught.value)
    with pytest.raises(tr.SetupError, match="takes game.view"):
        tr.to_svg(view.zone("trick"))


def test_a_zone_is_captioned_in_text_and_a_trick_names_its_players():
    rude = tr.ZoneView("</text><script>&", 1, "row", 2, (), ())
    assert [*ElementTree.fromstring(rude._repr_svg_()).itertext()] == [f"{rude.name} of seat 1 (2)"]
    words = ElementTree.fromstring(second_trick().view(0).recap[0]._repr_svg_()).itertext()
    assert " ".join(words).startswith("A A Seat 1 3 3 Seat 0")


def test_an_empty_pile_is_drawn_only_when_it_is_asked_for():
    view = second_trick().view(1)
    assert "taken by Seat 1" in tr.to_svg(view) and "taken by Seat 0" not in tr.to_svg(view)
    assert "taken by Seat 0" in tr.to_svg(view, zones=["taken"])


def test_a_table_has_the_same_drawings_as_single_cards_and_nothing_that_could_clash():
    picture = tr.to_svg(second_trick().view(1))
    for card in (tr.Card.parse("TS"), None):
        assert tr.to_svg(card).partition(">")[2].removesuffix("</svg>") in picture
    assert not re.search(r" id=|href|url\(|<style", picture)
