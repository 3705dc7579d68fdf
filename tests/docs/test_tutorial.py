"""The tutorial can be typed in: it is one script, which prints what its pages say."""

import re
import textwrap

import pytest

from tests.support import ROOT, python

NAMES = re.findall(r"- modelling/(\S+)", (ROOT / "mkdocs.yml").read_text())
PAGES = {name: (ROOT / "docs/modelling" / name).read_text("utf-8") for name in NAMES}

# What goes in place of the dots in each page's exercise.
SOLUTIONS = {
    "state.md": """
        points = state.tricks_won
        if not any(state.hands):
            points[state.finished[-1].winner] += 1
        return points
    """,
    "actions.md": """
        hand = sorted(state.hands[state.turn])
        for suit in (state.trick[0].suit, state.trump) if state.trick else ():
            if demanded := [Play(card) for card in hand if card.suit == suit]:
                return demanded
        return [Play(card) for card in hand]
    """,
    "phases.md": """
        is_bidding = isinstance(view.legal_actions[0], Bid)
        size = view.zone("hand", view.seat).count
        if is_bidding and isinstance(action, Bid) and action.tricks <= size:
            return tr.Refusal("bids_would_add_up", f"You cannot make the bids total {size}.")
        return super().explain(view, action)
    """,
    "hidden.md": """
        for zone in zones_of(state):
            if zone.name == "hand" and self.hand_sizes[state.deal.number] == 1:
                others = tuple(seat for seat in range(self.players) if seat != zone.owner)
                zone = attrs.evolve(zone, seen_by=others)
            yield zone
    """,
    "properties.md": """
        for row, size in zip(game.score_sheet(), game.rules.hand_sizes):
            assert all(0 <= points <= size + 10 for points in row.points)
    """,
    "shortcut.md": """
        return Terms(Ranking(deal.turned_trump), duties=[FOLLOW_SUIT, PLAY_A_TRUMP])
    """,
}


def fences(language, *pages):
    return [
        code for page in pages for code in re.findall(rf"(?ms)^```{language}\n(.*?)^```$", page)
    ]


def test_every_page_is_in_the_manual_and_has_only_blocks_that_are_run():
    assert set(NAMES) == {path.name for path in (ROOT / "docs/modelling").iterdir()}
    languages = re.findall(r"(?ms)^```(\w*)\n.*?^```$", "".join(PAGES.values()))
    assert set(languages) == {"python", "text", "py", "sh"}


def test_the_listings_run_as_one_script_and_print_what_is_shown(tmp_path):
    script = "\n".join(fences("python", *PAGES.values()))
    assert not re.search(r"trickrules\.games|trickrules_example|new_game|find_rules|--8<--", script)
    (tmp_path / "oh_hell.py").write_text(script, "utf-8")
    assert python("oh_hell.py", cwd=tmp_path) == "".join(fences("text", *PAGES.values()))


@pytest.fixture(scope="module")
def typed_so_far(tmp_path_factory):
    """For each page, the names that a student has by the end of it."""
    names, by_page = {"__name__": "__main__"}, {}
    with pytest.MonkeyPatch.context() as patch:
        patch.chdir(tmp_path_factory.mktemp("tutorial"))
        for name, page in PAGES.items():
            exec("\n".join(fences("python", page)), names)
            by_page[name] = dict(names)
    return by_page


@pytest.mark.parametrize("name", NAMES)
def test_an_exercises_check_fails_as_given_and_passes_once_solved(name, typed_so_far):
    [exercise] = fences("py", PAGES[name])
    with pytest.raises((AssertionError, AttributeError, TypeError)):
        exec(exercise, dict(typed_so_far[name]))

    def solution(dots):
        return textwrap.indent(textwrap.dedent(SOLUTIONS[name]), dots[1])

    exec(re.sub(r"(?m)^( +)\.\.\.$", solution, exercise), dict(typed_so_far[name]))
