"""The tutorial can be typed in: its files grow page by page, and do what the pages say."""

import ast
import doctest
import io
import re
import runpy
import shlex
import sys
import textwrap
from contextlib import redirect_stderr, redirect_stdout
from typing import NamedTuple
from unittest.mock import patch
from xml.etree import ElementTree

import pytest

import trickrules as tr
from tests.support import ROOT
from trickrules.cli import main

FOLDER = ROOT / "docs/modelling"
NAMES = re.findall(r"- modelling/(\S+)", (ROOT / "mkdocs.yml").read_text())
PAGES = {name: (FOLDER / name).read_text("utf-8") for name in NAMES}
FENCE = re.compile(r'(?ms)^( *)```(\w*)(?: title="([^"]*)")?\n(.*?)^\1```$')

# One of these is always legal, so typing them round and round finishes any of the games.
EVERY_MOVE = [*(f"bid {tricks}" for tricks in range(8)), *(f"play {card}" for card in tr.PACK_52)]
MOST_TURNS = 12


class Block(NamedTuple):
    kind: str
    title: str
    code: str


def blocks(name):
    """A page's blocks, each named for its part in the tutorial."""
    for indent, language, title, code in FENCE.findall(PAGES[name]):
        kind = {"python": "listing", "pycon": "experiment"}.get(language, language)
        if language == "py":
            kind = "solution" if indent else "exercise" if title == "exercise.py" else "excerpt"
        yield Block(kind, title, textwrap.dedent(code))


def of_kind(kind, *names):
    return [block for name in names for block in blocks(name) if block.kind == kind]


class Student:
    """Somebody who types the listings into files in the current folder."""

    def __init__(self, folder):
        self.folder, self.latest = folder, None

    def type_in(self, *listings):
        for listing in listings:
            self.latest = self.folder / listing.title
            with self.latest.open("a", encoding="utf-8") as file:
                file.write(listing.code + "\n\n")

    def forget_imports(self):
        for path in self.folder.glob("*.py"):
            sys.modules.pop(path.stem, None)

    def start_python(self):
        """The names at the prompt of `python -i`, on the file that was last added to."""
        self.forget_imports()
        names = {"__name__": "__main__"}
        exec(compile(self.latest.read_text("utf-8"), self.latest, "exec"), names)
        return names

    def run_exercise(self, code):
        (path := self.folder / "exercise.py").write_text(code, "utf-8")
        runpy.run_path(str(path))


@pytest.fixture
def student(name, tmp_path, monkeypatch):
    """One who has typed in the pages before this one."""
    monkeypatch.chdir(tmp_path)
    monkeypatch.syspath_prepend(tmp_path)
    monkeypatch.setenv("COLUMNS", "80")
    for variable in ("FORCE_COLOR", "TTY_COMPATIBLE"):
        monkeypatch.delenv(variable, raising=False)
    student = Student(tmp_path)
    student.type_in(*of_kind("listing", *NAMES[: NAMES.index(name)]))
    yield student
    student.forget_imports()


def trickrules(command, typed=()):
    keys, screen = io.StringIO("".join(f"{line}\n" for line in typed)), io.StringIO()
    with patch("sys.stdin", keys), redirect_stdout(screen), redirect_stderr(screen):
        status = main(shlex.split(command)[1:])
    assert status == 0, screen.getvalue()
    return screen.getvalue()


def run_console(code):
    """Type what the page shows after each prompt, and then play the match to its end."""
    command, shown = code.removeprefix("$ ").split("\n", 1)
    typed = re.findall(r"(?m)^Seat \d> (.*)$", shown)
    printed = trickrules(command, [*typed, *EVERY_MOVE * MOST_TURNS])
    assert doctest.OutputChecker().check_output(shown, printed, doctest.ELLIPSIS), printed[:2500]
    assert not command.startswith("trickrules play") or "Final scores" in printed


def test_every_page_is_in_the_manual_and_has_only_blocks_that_are_tested():
    assert set(NAMES) == {path.name for path in FOLDER.glob("*.md")}
    kinds = [block.kind for name in NAMES for block in blocks(name)]
    assert 2 * len(kinds) == "".join(PAGES.values()).count("```")
    assert {*kinds} == {"listing", "experiment", "console", "exercise", "solution", "excerpt", "sh"}


def test_the_listings_borrow_no_ready_made_game():
    code = "".join(block.code for block in of_kind("listing", *NAMES))
    assert not re.search(r"trickrules\.games|trickrules_example|new_game|find_rules|--8<--", code)


@pytest.mark.parametrize("name", NAMES)
def test_a_page_does_what_it_shows_and_leaves_a_game_that_plays(name, student):
    *_, last = (block for block in blocks(name) if block.kind not in ("exercise", "solution"))
    assert re.match(r"\$ trickrules play \w+\.py", last.code)
    names = None
    for block in blocks(name):
        if block.kind == "listing":
            student.type_in(block)
            names = None
        elif block.kind == "experiment":
            names = names or student.start_python()
            test = doctest.DocTestParser().get_doctest(block.code, names, name, None, 0)
            runner = doctest.DocTestRunner(optionflags=doctest.ELLIPSIS)
            result = runner.run(test, clear_globs=False)
            assert result.attempted and not result.failed
            names = test.globs
        elif block.kind == "console":
            run_console(block.code)


def solved(exercise, solution):
    """The exercise, with the solution's classes and functions in place of its own."""
    answers = {node.name: node for node in ast.parse(solution.code).body}
    tree = ast.parse(exercise.code)
    tree.body = [answers.pop(getattr(node, "name", None), node) for node in tree.body]
    assert not answers
    return ast.unparse(tree)


@pytest.mark.parametrize("name", NAMES)
def test_each_exercise_fails_as_given_and_passes_with_its_solution(name, student):
    student.type_in(*of_kind("listing", name))
    exercises, solutions = of_kind("exercise", name), of_kind("solution", name)
    assert 1 <= len(exercises) == PAGES[name].count('??? success "Solution"')
    for exercise, solution in zip(exercises, solutions, strict=True):
        with pytest.raises((AssertionError, AttributeError, TypeError)):
            student.run_exercise(exercise.code)
        student.run_exercise(solved(exercise, solution))


@pytest.mark.parametrize("name", ["actions.md"])
def test_a_solved_exercise_can_be_played(name, student):
    exercise, solution = of_kind("exercise", "state.md")[0], of_kind("solution", "state.md")[0]
    student.run_exercise(solved(exercise, solution))
    printed = trickrules("trickrules play exercise.py --people none")
    [scores] = re.findall(r"Final scores: (\d) for .*; (\d) for .*; (\d) for", printed)
    assert sum(map(int, scores)) == 4  # Three tricks, and the last counts double.


def source_of(function, file):
    text = (ROOT / "src/trickrules" / file).read_text("utf-8")
    node = ast.parse(text)
    for part in function.split("."):
        [node] = [each for each in node.body if getattr(each, "name", None) == part]
    return textwrap.dedent("\n".join(text.splitlines()[node.body[0].lineno - 1 : node.end_lineno]))


@pytest.mark.parametrize("excerpt", of_kind("excerpt", *NAMES), ids=lambda excerpt: excerpt.title)
def test_an_excerpt_is_the_librarys_source(excerpt):
    lines = [
        r"(?:.*\n)+" if line.strip() == "..." else re.escape(line) + r"\n"
        for line in excerpt.code.splitlines()
    ]
    assert re.search("(?m)^" + "".join(lines), source_of(*excerpt.title.split(", in ")) + "\n")


def test_the_excerpts_come_in_the_order_of_the_trace():
    trace = of_kind("experiment", "one-move.md")[0].code.split()
    quoted = [excerpt.title.split(",")[0] for excerpt in of_kind("excerpt", "one-move.md")]
    assert quoted == [function for function in trace if function in quoted]


def test_each_diagram_is_shown_with_alt_text_and_needs_no_other_file():
    shown = re.findall(r"!\[[^\]]+\]\((.*?)\)", "".join(PAGES.values()))
    assert sorted(shown) == sorted(path.name for path in FOLDER.glob("*.svg"))
    for file in shown:
        text = (FOLDER / file).read_text("utf-8")
        assert ElementTree.fromstring(text).findtext("{*}title")
        assert not re.search(r"href|@import|url\((?!#)", text)
