import re
from collections import Counter
from xml.etree import ElementTree

import pytest

import trickrules as tr

TAROT = tr.new_game("tarot").rules.pack
EVERY_CARD = sorted({*tr.PACK_54, *TAROT})
MOONS = tr.CustomSuit("M", "moons", symbol="☾", colour="#1f4fa3")


def drawing(card):
    card = tr.parse_cards(card, pack=EVERY_CARD)[0] if isinstance(card, str) else card
    return ElementTree.fromstring(tr.to_svg(card))


def words(card):
    return [*drawing(card).itertext()]


def outlines(card):
    """What is left of a face without its colours and its letters."""
    return tuple(node.get("d") for node in drawing(card).iter() if node.get("d"))


def pips(card):
    """Across, down and scale of each sign that is not in an index."""
    *picture, _letters, _sign, _other_index = drawing(card)[0]
    moves = [node.get("transform") for node in picture if node.get("transform")]
    return [[*map(float, re.findall(r"-?[\d.]+", move))] for move in moves]


@pytest.mark.parametrize("suit", "CDHS")
def test_pips_lie_in_the_standard_rows_and_the_lower_ones_are_upside_down(suit):
    layouts = ["1", "11", "111", "22", "212", "222", "2122", "21212", "22122", "212212"]
    for rank, layout in zip("A23456789T", layouts, strict=True):
        rows = Counter(down for _, down, _ in pips(rank + suit))
        assert "".join(str(rows[down]) for down in sorted(rows)) == layout
        assert all((scale < 0) == (down > 0) for _, down, scale in pips(rank + suit))


@pytest.mark.parametrize(
    ("card", "index"), [("TD", "10"), ("QS", "Q"), ("NH", "N"), ("RJ", "RJ"), ("EX", "EX")]
)
def test_the_index_is_in_two_corners_and_no_sign_needs_a_font(card, index):
    assert words(card) == [index, index]
    *_, letters, sign, turned = drawing(card)[0]
    assert turned.get("transform") == "rotate(180)"
    assert [node.attrib for node in turned] == [letters.attrib, sign.attrib]


def test_no_two_cards_differ_by_colour_alone():
    assert len({(outlines(card), *words(card)) for card in EVERY_CARD}) == 80


def test_each_kind_of_picture_card_has_a_picture_of_its_own():
    assert len({outlines(card) for card in ["KH", "QH", "NH", "JH", "RJ", "T21", "EX"]}) == 7
    assert words("T21") == ["21"] * 3


def test_a_face_is_small_and_a_strict_page_can_hold_it():
    for picture in map(tr.to_svg, [*EVERY_CARD, None]):
        assert len(picture.encode()) < 3000
        assert not re.search(r" id=|href|url\(|style", picture)


def test_a_card_that_is_not_known_is_a_back_of_the_same_size():
    back, face = drawing(None), drawing("QS")
    assert back.get("viewBox") == face.get("viewBox") == "0 0 60 84"
    assert (back.get("aria-label"), face.get("aria-label")) == ("face-down card", "queen of spades")
    assert (back[0].get("class"), back[0].get("data-card"), words(None)) == ("back", None, [])


def test_a_games_own_card_is_drawn_by_its_corner_and_not_by_its_rank():
    king, thirteen = tr.CustomCard("KM", tr.Rank.KING, MOONS), tr.CustomCard("13M", 13, MOONS)
    assert set(outlines(king)) == set(outlines("KH")) - set(outlines("AH"))
    assert words(thirteen).count("13") == 3 and drawing(thirteen)[0].get("fill") == "#1f4fa3"
    assert len(pips(tr.CustomCard("S7", 1, "S", corner="7"))) == 7


@pytest.mark.parametrize("suit", [None, "H", MOONS])
def test_a_games_own_marks_stay_text(suit):
    card = tr.CustomCard("X", 1, suit, corner="<&", symbol='">', name='"><script>')
    assert set(words(card)) == {"<&", '">'} and drawing(card).get("aria-label") == card.name


@pytest.mark.parametrize(
    ("corner", "ems"), [("7", 0.556), ("10", 1.112), ("Q", 0.778), ("WWW", 2.832), ("大王", 2)]
)
def test_an_index_of_any_length_fits_the_strip_that_a_fan_shows(corner, ems):
    """The widths are those of bold Arial, and of full-width characters."""
    *_, letters, _, _ = drawing(tr.CustomCard("X", corner=corner))[0]
    x, _, squeeze, _ = map(float, re.findall(r"-?[\d.]+", letters.get("transform")))
    half = ems * float(letters.get("font-size")) * squeeze / 2
    assert 1 < 30 + x - half < 30 + x + half < 17
