"""The API pages, as read by Griffe, from which mkdocstrings builds them."""

import re

import griffe
import pytest

from tests.support import ROOT
from tests.test_api import PUBLIC


@pytest.fixture(scope="module")
def api():
    extensions = griffe.load_extensions(str(ROOT / "tools/api_pages.py"))
    return griffe.load("trickrules", search_paths=[ROOT / "src"], extensions=extensions)


def test_every_public_module_has_a_page():
    pages = "".join(page.read_text("utf-8") for page in ROOT.glob("docs/reference/api-*.md"))
    assert sorted(re.findall(r"(?m)^::: (\S+)", pages)) == sorted(PUBLIC)


def test_every_public_name_has_the_docstring_without_which_it_is_not_shown(api):
    paths = [f"{module}.{name}" for module, names in PUBLIC.items() for name in names.split()]
    assert [path for path in paths if not api.modules_collection[path].docstring] == []


@pytest.mark.parametrize(
    "name",
    ["players", "pack", "partners", "start_scores", "first_dealer", "all_calls", "counts_kept"],
)
def test_a_value_of_the_rules_is_an_attribute_with_no_placeholder(api, name):
    value = api["tricks.TrickGame"].all_members[name]
    assert value.is_attribute and value.docstring
    assert not re.match("REQUIRED|derived", str(value.value))


@pytest.mark.parametrize(
    ("name", "ending"),
    [
        ("tricks.CardPlayed", "**Fields:** `seat: int`, `card: Card`"),
        ("tricks.Contract", "**Fields:** `declarer: int`, `tricks: int`, `trump: Suit | None`"),
        ("Suit", "**Members:** `CLUBS`, `DIAMONDS`, `HEARTS`, `SPADES`"),
    ],
)
def test_a_class_lists_its_fields_or_members(api, name, ending):
    assert api[name].docstring.value.endswith(ending)
